#include <cmath>
#include <cstring>
#include <set>
#include <sstream>

#include "framework/formats/format.hpp"
#include "framework/formats/png_codec.hpp"
#include "framework/formats/scene.hpp"
#include "framework/views/graphviz.hpp"
#include "landweave/companion.hpp"
#include "landweave/stages.hpp"

namespace landweave {
namespace {

/// Fields such as distances would be all white between -1 and 1.
std::pair<float, float> range_to_show(const Layer& layer, const Rect& area) {
  if (layer.type() != LayerType::field) return {-1.0F, 1.0F};
  float low = 0;
  float high = 0;
  for (Coord y = area.y; y < area.bottom(); y += 1 + area.height / 128) {
    for (const float value : layer.field().row(y)) {
      if (std::abs(value) < 1e30F) low = std::min(low, value), high = std::max(high, value);
    }
  }
  return std::max(-low, high) < 1.5F ? std::pair(-1.0F, 1.0F) : std::pair(low, high);
}

ExportOptions options_to_show(const World& world, const StageView& view) {
  ExportOptions options;
  std::tie(options.low, options.high) = view.range ? *view.range : range_to_show(main_layer(world, {}), world.area());
  if (const Layer* named = world.find(view.layer); named != nullptr) options.layer = view.layer;
  return options;
}

std::string encode_shades(Point size, const std::vector<std::uint16_t>& shades, std::span<const std::uint32_t> colors) {
  const bool indexed = colors.size() <= 256;
  std::ostringstream out;
  std::vector<std::uint8_t> bytes(static_cast<std::size_t>(size.x) * 3);
  encode_png(out, size, indexed ? PixelFormat::indexed : PixelFormat::rgb, colors, [&](Coord y) {
    const std::span row(shades.data() + y * size.x, static_cast<std::size_t>(size.x));
    if (indexed) return std::copy(row.begin(), row.end(), bytes.begin()), bytes.data();
    std::uint8_t* to = bytes.data();
    for (const std::uint16_t shade : row) {
      for (const int shift : {16, 8, 0}) *to++ = static_cast<std::uint8_t>(colors[shade] >> shift);
    }
    return bytes.data();
  });
  return std::move(out).str();
}

/// Every `step`th cell of every `step`th row.
std::vector<std::uint16_t> sample_shades(const Scene& scene, Point size, Coord step) {
  std::vector<std::uint16_t> shades(static_cast<std::size_t>(size.x * size.y));
  std::vector<std::uint8_t> row(static_cast<std::size_t>(scene.area.width));
  for (Coord y = 0; y < size.y; ++y) {
    scene.shade_row(scene.area.y + y * step, row.data());
    for (Coord x = 0; x < size.x; ++x) shades[y * size.x + x] = row[x * step];
  }
  return shades;
}

/// Calls `visit` with the index of each cell that differs between two versions of a grid. Returns their number.
template <class Visit>
std::int64_t each_changed(const Layer& before, const Layer& now, const Visit& visit) {
  const std::span<const std::byte> old = before.bytes();
  const std::span<const std::byte> fresh = now.bytes();
  const bool narrow = now.type() == LayerType::tiles;
  std::int64_t changed = 0;
  for (std::size_t i = 0; i < old.size() / (narrow ? 1 : 4); ++i) {
    if (narrow ? old[i] == fresh[i] : std::memcmp(&old[i * 4], &fresh[i * 4], 4) == 0) continue;
    ++changed;
    visit(i);
  }
  return changed;
}

/// Moves the cells that two versions share into a second, faded half of the colours. Returns how many differ.
std::int64_t fade_unchanged(const Layer* before, const Layer* now, std::vector<std::uint16_t>& shades,
                            std::vector<std::uint32_t>& colors) {
  if (now != nullptr && before == nullptr) return std::ssize(shades);
  const auto count = static_cast<std::uint16_t>(colors.size());
  const auto brightness = [](std::uint32_t color) {
    return ((color >> 16) + 2 * (color >> 8 & 255) + (color & 255)) / 4;
  };
  // Some hue stays, or tiles of one brightness, such as water and grass, would merge.
  for (std::size_t i = 0; i < count; ++i)
    colors.push_back(0x0e1015 + (colors[i] >> 3 & 0x1f1f1f) + brightness(colors[i]) / 10 * 0x010101);
  for (std::uint16_t& shade : shades) shade += count;
  const std::int64_t changed =
      now != nullptr ? each_changed(*before, *now, [&](std::size_t cell) { shades[cell] -= count; }) : 0;
  // A dark tile, such as a new wall, would be lost among the faded ones, so it is tinted.
  for (std::uint32_t& color : std::span(colors).first(count)) {
    if (brightness(color) < 72) color = (color >> 1 & 0x7f7f7f) + 0x704060;
  }
  return changed;
}

std::uint64_t content_of(const lw_feature* feature) { return Layer("", {&feature, 1}, nullptr).hash(); }

/// The tiles' colours and names in Graphviz's markup, as many as fit beside a picture of this height.
std::string tile_key(const Legend& legend, Coord height) {
  const std::size_t count = std::min(legend.tiles.size(), static_cast<std::size_t>(std::max<Coord>(height / 22, 12)));
  std::string text = " ";
  for (const TileKind& tile : std::span(legend.tiles).first(count)) {
    text += fmt::format(R"(<font point-size="20" color="#{:06x}">■ </font>{}<br/> )", tile.color,
                        entities(tile.name, "&#"));
  }
  return count < legend.tiles.size() ? text + fmt::format("and {} more<br/>", legend.tiles.size() - count) : text;
}

}  // namespace

World Stages::shown(const StageView& view) const {
  const World world = after(view.pass);
  const auto only = [&](std::vector<Layer> layers) {
    return World(std::make_shared<const Legend>(world.legend()), world.seed(), world.area(), std::move(layers));
  };
  if (world.layers().empty()) return only({Layer("", {}, nullptr)});
  std::vector<Layer> written;
  bool adds_features = false;
  for (const std::string& name : view.pass < made_ ? graph_.passes[view.pass].writes : std::vector<std::string>()) {
    const Layer& layer = world.layer(name);
    layer.type() == LayerType::features ? static_cast<void>(adds_features = true) : written.push_back(layer);
  }
  const Layer* named = world.find(view.layer);
  const Layer grid = named != nullptr && named->type() != LayerType::features ? *named
                     : written.empty()                                        ? main_layer(world, {})
                                                                              : main_layer(only(written), {});
  std::vector<Layer> layers;
  for (const Layer& layer : world.layers()) {
    const bool over = &layer == named || grid.type() == LayerType::tiles || adds_features || written.empty();
    if (layer.name() == grid.name() || (layer.type() == LayerType::features && over)) layers.push_back(layer);
  }
  return only(std::move(layers));
}

StagePicture Stages::picture(const StageView& view) const {
  const World world = shown(view);
  const Scene scene(world, options_to_show(world, view));
  const Point size{scene.area.width, scene.area.height};
  StagePicture picture{{}, scene.grid != nullptr ? scene.grid->name() : "", scene.low, scene.high, {}, 0, scene.markers,
                       {}};
  std::vector<std::uint16_t> shades = sample_shades(scene, size, 1);
  std::vector<std::uint32_t> colors = scene.colors;
  if (scene.grid != nullptr && scene.grid->type() == LayerType::tiles) {
    picture.tile_counts.resize(colors.size());
    for (const std::uint16_t shade : shades) ++picture.tile_counts[shade];
  }

  std::set<std::uint64_t> unchanged;
  if (view.changes && view.pass < made_) {
    picture.changed_cells =
        fade_unchanged(version(picture.grid, view.pass), version(picture.grid, view.pass + 1), shades, colors);
    for (const Layer& layer : world.layers()) {
      const Layer* before = layer.type() == LayerType::features ? version(layer.name(), view.pass) : nullptr;
      for (const Feature& feature : before != nullptr ? before->features() : Features())
        unchanged.insert(content_of(&feature));
    }
  }
  for (const Scene::Mark& mark : scene.marks) {
    if (unchanged.empty() || !unchanged.contains(content_of(mark.feature)))
      picture.marks.push_back({mark.feature, mark.marker});
  }
  picture.png = encode_shades(size, shades, colors);
  return picture;
}

std::string Stages::thumbnail(std::size_t pass, Coord side) const {
  const World world = shown({pass});
  ExportOptions options = options_to_show(world, {});
  const Rect area = world.area();
  const Coord longest = std::max(area.width, area.height);
  if (longest <= side) {
    std::ostringstream out;
    options.scale = static_cast<int>(std::min<Coord>(side / longest, 64));
    write(world, "png", out, options);
    return std::move(out).str();
  }
  const Scene scene(world, options);
  const Coord step = longest / side;
  const Point size{(area.width + step - 1) / step, (area.height + step - 1) / step};
  std::vector<std::uint16_t> shades = sample_shades(scene, size, step);
  std::vector<std::uint32_t> colors = scene.colors;
  for (const Marker& marker : scene.markers) colors.push_back(marker.color);
  // Dense marks are sampled as the cells are, or they would bury them.
  const bool dense = scene.marks.size() > shades.size() / 64;
  for (const Scene::Mark& mark : scene.marks) {
    const Point at = mark.feature->anchor - area.origin();
    if (mark.feature->shape != LW_POINT || (dense && (at.x % step != 0 || at.y % step != 0))) continue;
    shades[at.y / step * size.x + at.x / step] = static_cast<std::uint16_t>(scene.colors.size() + mark.marker);
  }
  return encode_shades(size, shades, colors);
}

std::string Stages::poster() const {
  constexpr Coord kPosterWidth = 1600;
  const Rect area = result_.world.area();
  const double shape = static_cast<double>(area.width) / static_cast<double>(area.height);
  // The key to the tiles takes the place after the last stage.
  const auto count = static_cast<Coord>(made_ + 1);
  const Coord widest = std::clamp<Coord>(std::llround(std::sqrt(static_cast<double>(count) * 3 / shape)), 1, 8);
  const Coord rows = (count + widest - 1) / widest;
  const Coord columns = (count + rows - 1) / rows;
  const Coord longest = std::max(area.width, area.height);
  Coord side = std::min<Coord>(kPosterWidth / columns, shape > 2 ? 1024 : 512);
  // A whole number of pixels for each cell keeps small maps sharp.
  if (longest <= side) side = std::min<Coord>(side / longest, 64) * longest;
  const Point panel{std::max<Coord>(area.width * side / longest, 1), std::max<Coord>(area.height * side / longest, 1)};

  const TemporaryFolder folder;
  std::string table = fmt::format(
      R"(<tr><td colspan="{}" align="left"><font point-size="22"><b>{} </b></font><font color="#9aa5b8">  seed {}, {} × {}</font></td></tr>)",
      columns, entities(graph_.name, "&#"), result_.world.seed().value(), area.width, area.height);
  for (std::size_t i = 0; i < made_; ++i) {
    const PassGraph::Pass& pass = graph_.passes[i];
    const std::filesystem::path file = folder.path() / fmt::format("{}.png", i);
    save_bytes(file, thumbnail(i, side));
    const std::string detail =
        fmt::format("{}→ {}", pass.id == pass.use ? "" : pass.use + " ", fmt::join(pass.writes, ", "));
    std::int64_t changed = -1;
    for (const std::string& name : pass.writes) {
      const Layer* before = version(name, i);
      if (before != nullptr && before->type() != LayerType::features)
        changed = std::max(changed, each_changed(*before, *version(name, i + 1), [](std::size_t) {}));
    }
    const std::string effect =
        changed < 0 ? " " : fmt::format("   changed {} cell{}", fmt::group_digits(changed), changed == 1 ? "" : "s");
    table += fmt::format(
        R"({}<td><table border="0" cellspacing="0" cellpadding="0"><tr><td align="left" fixedsize="true" width="{}" height="{}"><img scale="both" src="{}"/></td></tr>)"
        R"(<tr><td height="6"></td></tr><tr><td align="left"><b>{}. {}</b><font point-size="13" color="#9aa5b8">{}</font></td></tr><tr><td align="left"><font point-size="13" color="#9aa5b8">{}</font></td></tr></table></td>{})",
        i % columns == 0 ? "<tr>" : "", panel.x, panel.y, entities(file.string(), "&#"), i + 1, entities(pass.id, "&#"),
        effect, entities(detail, "&#"), (i + 1) % columns == 0 ? "</tr>" : "");
  }
  table += fmt::format(R"({}<td align="left" balign="left" valign="top">{}</td></tr>)",
                       made_ % columns == 0 ? "<tr>" : "", tile_key(result_.world.legend(), panel.y));
  return run_graphviz(fmt::format(R"(digraph stages {{ graph [bgcolor="#14171d", dpi=72, pad=0.1];
stages [shape=plain, fontname="Helvetica", fontsize=16, fontcolor="#eef1f6",
label=<<table border="0" cellspacing="14" cellpadding="0">{}</table>>]; }})",
                                  table),
                      "png");
}

}  // namespace landweave
