#include <map>

#include "framework/formats/format.hpp"
#include "framework/formats/scene.hpp"

namespace landweave {
namespace {

std::vector<std::string> glyphs_of(const World& world, const Scene& scene) {
  constexpr std::string_view kRamp = " .:-=+*#%@";
  constexpr std::string_view kLabels = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const LayerType type = scene.grid != nullptr ? scene.grid->type() : LayerType::ids;
  std::vector<std::string> glyphs;
  for (std::size_t i = 0; i < scene.colors.size(); ++i) {
    const char plain = type == LayerType::field ? kRamp[i * kRamp.size() / scene.colors.size()]
                       : i == 0                 ? '.'
                                                : kLabels[i % kLabels.size()];
    glyphs.push_back(type == LayerType::tiles ? world.legend().tiles[i].glyph : std::string(1, plain));
  }
  return glyphs;
}

std::string color_code(int layer, std::uint32_t color) {
  return fmt::format("\x1b[{};2;{};{};{}m", layer, color >> 16, (color >> 8) & 255, color & 255);
}

}  // namespace

// The default text is the grid alone, so that it reads back as a map. Naming a features layer shows it on top.
void write_text(const World& world, const ExportOptions& options, const Destination& to) {
  const Scene scene(world, options);
  const std::vector<std::string> glyphs = glyphs_of(world, scene);
  std::map<Point, const std::string*> marked;
  for (const Scene::Mark& mark : scene.marks) {
    const bool shown = !options.layer.empty() || scene.grid == nullptr;
    if (shown && mark.feature->shape == LW_POINT) marked[mark.feature->anchor] = &scene.markers[mark.marker].glyph;
  }
  TextWriter out(to.stream());
  std::vector<std::uint8_t> row(static_cast<std::size_t>(scene.area.width));
  const bool narrow = std::ranges::all_of(glyphs, [](const std::string& glyph) { return glyph.size() == 1; });
  std::array<char, 256> letters{};
  std::ranges::transform(glyphs, letters.begin(), [](const std::string& glyph) { return glyph[0]; });
  std::string line;
  auto next = marked.begin();
  for (Coord y = scene.area.y; y < scene.area.bottom(); ++y) {
    scene.shade_row(y, row.data());
    if (narrow && marked.empty()) {
      line.resize(row.size());
      std::ranges::transform(row, line.begin(), [&](std::uint8_t shade) { return letters[shade]; });
    } else {
      line.clear();
      for (Coord x = 0; x < scene.area.width; ++x) {
        const bool mark = next != marked.end() && next->first == Point{scene.area.x + x, y};
        const std::string& glyph = mark ? *(next++)->second : glyphs[row[x]];
        glyph.size() == 1 ? line.push_back(glyph[0]) : static_cast<void>(line.append(glyph));
      }
    }
    out.put(line += '\n');
  }
}

std::string terminal_preview(const World& world, int columns, int rows, const ExportOptions& options) {
  const Scene scene(world, options);
  const Rect area = scene.area;
  // Each character is two square pixels, one above the other.
  const Coord step = std::max((area.width - 1) / std::max(columns, 1), (area.height - 1) / std::max(2 * rows, 2)) + 1;
  const Rect shown = Rect(0, 0, area.width, area.height).squares(step);
  std::vector<std::uint32_t> pixels;
  std::vector<std::uint8_t> row(static_cast<std::size_t>(area.width));
  for (Coord y = 0; y < shown.height; ++y) {
    scene.shade_row(area.y + y * step, row.data());
    for (Coord x = 0; x < shown.width; ++x) pixels.push_back(scene.colors[row[x * step]]);
  }
  for (const Scene::Mark& mark : scene.marks) {
    const Point at = mark.feature->anchor - area.origin();
    if (mark.feature->shape != LW_POINT || (at.x % step != 0 && step > 2) || (at.y % step != 0 && step > 2)) continue;
    pixels[at.y / step * shown.width + at.x / step] = scene.markers[mark.marker].color;
  }
  std::string text;
  for (Coord y = 0; y < shown.height; y += 2) {
    std::string colors;
    for (Coord x = 0; x < shown.width; ++x) {
      std::string wanted = color_code(38, pixels[y * shown.width + x]);
      if (y + 1 < shown.height) wanted += color_code(48, pixels[(y + 1) * shown.width + x]);
      if (wanted != colors) text += colors = wanted;
      text += "\u2580";
    }
    text += "\x1b[0m\n";
  }
  return text;
}

}  // namespace landweave
