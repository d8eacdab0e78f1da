#include "plugins/islands/chart.hpp"

#include <landweave/kernels/labelling.hpp>
#include <landweave/kernels/noise.hpp>

namespace landweave {
namespace {

constexpr float kOpenSea = -1;
constexpr std::uint32_t kSmallestCore = 6;

/// Maps lattice nodes to the layout's coordinates.
struct Frame {
  float left, top, per_column, per_row;

  Frame(const Rect& area, Coord step)
      : left(static_cast<float>(floor_div(area.x, step) * step - area.x) * 2 / static_cast<float>(area.width - 1) - 1),
        top(static_cast<float>(floor_div(area.y, step) * step - area.y) * 2 / static_cast<float>(area.height - 1) - 1),
        per_column(static_cast<float>(2 * step) / static_cast<float>(area.width - 1)),
        per_row(static_cast<float>(2 * step) / static_cast<float>(area.height - 1)) {}
};

void add_ellipse(Grid<float> height, const Frame& frame, const Ellipse& ellipse, double scale) {
  if (ellipse.sunken) scale = 1;
  const auto along = static_cast<float>(ellipse.along * scale);
  const auto across = static_cast<float>(ellipse.across * scale);
  const auto cosine = static_cast<float>(math::cos_turns(ellipse.turns));
  const auto sine = static_cast<float>(math::sin_turns(ellipse.turns));
  // Small islands are steeper, or the noise would drown them.
  const float summit = 0.09F + 0.55F * std::sqrt(along * across);
  const float sign = ellipse.sunken ? -1 : 1;
  const int width = static_cast<int>(height.rect().width);
  for (Coord row = 0; row < height.rect().height; ++row) {
    const float dy = frame.top + static_cast<float>(row) * frame.per_row - static_cast<float>(ellipse.y);
    const float first = frame.left - static_cast<float>(ellipse.x);
    if (std::abs(dy) > 4 * along) continue;
    float* cells = height.row(height.rect().y + row).data();
    for (int i = 0; i < width; ++i) {
      const float dx = first + static_cast<float>(i) * frame.per_column;
      const float u = (dx * cosine + dy * sine) * (1 / along);
      const float v = (dy * cosine - dx * sine) * (1 / across);
      const float own = summit * (1 - std::sqrt(u * u + v * v));
      const float old = sign * cells[i];
      cells[i] = sign * (own > old ? own : old);
    }
  }
}

/// Distances in nodes to the nearest one whose value is 0, by two sweeps.
void spread_distances(Grid<float> distance) {
  constexpr float kDiagonal = 1.4F;
  const Rect rect = distance.rect();
  for (const Coord way : {1, -1}) {
    for (Coord y = way > 0 ? rect.y + 1 : rect.bottom() - 2; rect.grown(-1).contains({rect.x + 1, y}); y += way) {
      float* __restrict row = distance.row(y).data();
      const float* __restrict before = distance.row(y - way).data();
      for (Coord i = 1; i < rect.width - 1; ++i) {
        row[i] = std::min(std::min(row[i], before[i] + 1), std::min(before[i - 1], before[i + 1]) + kDiagonal);
      }
      float last = row[way > 0 ? 0 : rect.width - 1];
      for (Coord i = way > 0 ? 1 : rect.width - 2; i > 0 && i < rect.width - 1; i += way)
        row[i] = last = std::min(row[i], last + 1);
    }
  }
}

class Surveyor {
 public:
  Surveyor(const Region& region, const Rect& area, const ChartStyle& style, const Random& random)
      : region_(region),
        area_(area),
        style_(style),
        random_(random),
        nodes_(area.squares(style.step)
                   .joined(Rect::of(
                       {floor_div(area.right() - 1, style.step) + 1, floor_div(area.bottom() - 1, style.step) + 1}))),
        step_(static_cast<float>(style.step)),
        // Land is the cores grown by this much, which neither ripples nor the blur can take back.
        skirt_(style.ripple() + 0.35F * step_ + 1.2F),
        size_(std::min(std::sqrt(static_cast<double>(area.width) * static_cast<double>(area.height)),
                       2.0 * static_cast<double>(std::min(area.width, area.height)))) {}

  /// The nodes that are surely land: 1, and otherwise 0.
  Grid<Tile> cores(const std::vector<Ellipse>& ellipses) const {
    const Frame frame(area_, style_.step);
    const Grid<float> height = region_.scratch<float>(nodes_);
    height.fill(kOpenSea);
    for (const Ellipse& ellipse : ellipses) add_ellipse(height, frame, ellipse, std::sqrt(style_.land));
    const Grid<const float> relief = noise("relief", 4.5, 5);

    const Grid<Tile> core = region_.scratch<Tile>(nodes_);
    core.fill(0);
    const Rect allowed = area_.grown(-static_cast<Coord>(skirt_ + style_.ripple() + step_ + 2)).squares(style_.step);
    const auto roughness = static_cast<float>(0.2 * style_.roughness);
    const float sea_level = skirt_ / static_cast<float>(size_);
    std::pair<float, Point> highest{-1e9F, nodes_.centre()};
    allowed.each([&](Point node) {
      const float u = std::abs(frame.left + static_cast<float>(node.x - nodes_.x) * frame.per_column);
      const float v = std::abs(frame.top + static_cast<float>(node.y - nodes_.y) * frame.per_row);
      // The sea deepens towards the rim, so that no coast is cut off straight.
      const float rim =
          std::max(u - 0.72F, 0.0F) * std::max(u - 0.72F, 0.0F) + std::max(v - 0.72F, 0.0F) * std::max(v - 0.72F, 0.0F);
      const float value = height[node] + roughness * relief[node] - 4 * rim;
      core[node] = value > sea_level ? 1 : 0;
      if (value > highest.first) highest = {value, node};
    });
    Rect::of(highest.second).grown(1).clipped(nodes_.grown(-1)).each([&](Point node) { core[node] = 1; });
    return core;
  }

  Chart survey(Grid<Tile> core, std::vector<Island>& islands) const {
    kernels::Workspace workspace(region_);
    const kernels::Labelling labelling(workspace, kernels::Bitmap(workspace, core, TileSet{1}));
    const std::span<const std::uint32_t> sizes = labelling.sizes(workspace);
    const Grid<float> to_land = region_.scratch<float>(nodes_);
    const Grid<float> to_sea = region_.scratch<float>(nodes_);
    constexpr float kFar = 64;
    to_land.fill(kFar);
    to_sea.fill(0);
    labelling.each_run([&](const Rect& run, std::uint32_t label) {
      if (sizes[label] >= kSmallestCore) to_land.part(run).fill(0), to_sea.part(run).fill(kFar);
    });
    spread_distances(to_land);
    spread_distances(to_sea);

    list_islands(labelling, sizes, to_sea, islands);
    nodes_.each([&](Point node) { to_sea[node] += to_land[node] > 0 ? 0.5F - to_land[node] : -0.5F; });
    return fields(to_sea, islands);
  }

 private:
  void list_islands(const kernels::Labelling& labelling, std::span<const std::uint32_t> sizes, Grid<const float> to_sea,
                    std::vector<Island>& islands) const {
    constexpr std::size_t kLandings = 24;
    std::vector<Island> all(sizes.size());
    std::vector<float> deepest(sizes.size());
    labelling.each_run([&](const Rect& run, std::uint32_t label) {
      run.each([&](Point node) {
        const Point cell{node.x * style_.step, node.y * style_.step};
        if (to_sea[node] == 1) all[label].landings.push_back(cell);
        if (to_sea[node] > deepest[label]) deepest[label] = to_sea[node], all[label].heart = cell;
      });
    });
    for (std::size_t label = 1; label < all.size(); ++label) {
      if (deepest[label] == 0) continue;
      Island& island = islands.emplace_back(std::move(all[label]));
      island.depth = static_cast<Coord>(deepest[label] * step_ + skirt_);
      island.area = sizes[label] * style_.step * style_.step;
      random_.child(label).shuffle(island.landings);
      island.landings.resize(std::min(island.landings.size(), kLandings + island.landings.size() / 16));
    }
  }

  /// `waves` is how many the first octave has across the map.
  Grid<const float> noise(const char* name, double waves, int octaves) const {
    const Grid<float> values = region_.scratch<float>(nodes_);
    kernels::fill_noise({.frequency = waves * step_ / size_, .octaves = octaves, .gain = 0.58},
                        random_.child(name).key(), values);
    return values;
  }

  /// Ripples can raise land that no island's heart is on, and that no sandbar would reach.
  void sink_strays(Grid<float> coast, Grid<float> inland, const std::vector<Island>& islands) const {
    kernels::Workspace workspace(region_);
    const Grid<Tile> dry = region_.scratch<Tile>(nodes_);
    for (Coord y = nodes_.y; y < nodes_.bottom(); ++y)
      std::ranges::transform(coast.row(y), dry.row(y).begin(), [](float value) -> Tile { return value > 0 ? 1 : 0; });
    const kernels::Labelling labelling(workspace, kernels::Bitmap(workspace, dry, TileSet{1}));
    const std::span<char> known = workspace.take<char>(labelling.count() + 1, 0);
    for (const Island& island : islands)
      known[labelling.at({island.heart.x / style_.step, island.heart.y / style_.step})] = 1;
    labelling.each_run([&](const Rect& run, std::uint32_t label) {
      if (known[label] == 0) coast.part(run).fill(-step_ / 2), inland.part(run).fill(-step_ / 2);
    });
  }

  Chart fields(Grid<const float> distance, const std::vector<Island>& islands) const {
    const auto packed = [&] {
      return Grid<float>(region_.scratch<float>(static_cast<std::size_t>(nodes_.area())).data(), nodes_.width, nodes_);
    };
    const Grid<float> coast = packed();
    const Grid<float> inland = packed();
    coast.fill(-4 * skirt_);
    inland.fill(-4 * skirt_);
    const Grid<const float> sand = noise("beach", 6, 2);
    const Grid<const float> ripples = noise("ripples", 0.25 * size_ / step_, style_.step > 2 ? 2 : 1);
    const float ripple = style_.ripple();
    const auto widest = static_cast<float>(style_.beach * size_);
    nodes_.grown(-1).each([&](Point node) {
      const auto across = [&](Coord y) {
        return distance(node.x - 1, y) + 2 * distance(node.x, y) + distance(node.x + 1, y);
      };
      coast[node] = (across(node.y - 1) + 2 * across(node.y) + across(node.y + 1)) * (step_ / 16) + skirt_ -
                    ripple * ripples[node];
      const float share = std::clamp(0.5F + 0.8F * sand[node], 0.2F, 1.0F);
      inland[node] = coast[node] - widest * share * share;
    });
    sink_strays(coast, inland, islands);
    return {coast, inland};
  }

  const Region& region_;
  Rect area_;
  const ChartStyle& style_;
  Random random_;
  Rect nodes_;
  float step_, skirt_;
  double size_;
};

}  // namespace

Coord chart_step(Coord width, Coord height) {
  Coord step = 1;
  while (std::min(width, height) / step >= 96 && width / step > 160 * 160 / (height / step)) step *= 2;
  return step;
}

Chart chart_islands(const Region& region, const Rect& area, const std::vector<Ellipse>& ellipses,
                    const ChartStyle& style, const Random& random, std::vector<Island>& islands) {
  const Surveyor surveyor(region, area, style, random);
  return surveyor.survey(surveyor.cores(ellipses), islands);
}

}  // namespace landweave
