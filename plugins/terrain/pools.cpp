#include <landweave/plugin.hpp>

#include "landweave/kernels/groups.hpp"

namespace landweave {
namespace {

/// Works upwards through the runs of open cells. A run is wet if the hollow that it forms with the runs at and below
/// its row is narrow enough, and every floor of that hollow lets the liquid rise so high.
struct Pools {
  Filters<Tile> terrain;
  Tile tile;
  TileSet through;
  Expression rise;
  int span;

  static void declare(Declaration<Pools>& pass) {
    pass.named("pools", "Fills the hollows of a side view with a liquid that lies level and cannot run off.")
        .port(&Pools::terrain, "terrain", "The caves or valleys. The edge of a finite map holds liquid in.")
        .param(&Pools::tile, "tile", "water", "The liquid.")
        .param(&Pools::through, "through", "cave", "The tiles that it flows through and replaces.")
        .param(
            &Pools::rise, "rise", "6",
            "The most rows that it stands above a hollow's floor, as worked out there. Below 1, the hollow stays dry.")
        .param(&Pools::span, "span", "48", "No pool is wider or deeper than this.")
        .range(1, 256);
  }

  void prepare(Setup& setup) const { setup.halo(span); }

  struct Run {
    Coord y, left, right;
  };
  struct Hollow {
    Coord left, right;
    Coord top;  ///< The highest row that may be wet.
  };

  /// From the bottom row up, and from left to right.
  std::vector<Run> runs_in(Grid<const Tile> tiles) const {
    const Rect& window = tiles.rect();
    const auto open = [&](Tile cell) { return through.contains(cell); };
    std::vector<Run> runs;
    for (Coord y = window.bottom() - 1; y >= window.y; --y) {
      const std::span<const Tile> row = tiles.row(y);
      for (auto left = row.begin(); (left = std::find_if(left, row.end(), open)) != row.end();) {
        const auto right = std::find_if_not(left, row.end(), open);
        runs.push_back({y, window.x + (left - row.begin()), window.x + (right - row.begin())});
        left = right;
      }
    }
    return runs;
  }

  /// For each run, the range of the runs that it lies on.
  static std::vector<std::pair<std::uint32_t, std::uint32_t>> runs_beneath(std::span<const Run> runs) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> beneath;
    std::uint32_t first = 0;
    for (const Run& run : runs) {
      while (runs[first].y > run.y + 1 || (runs[first].y == run.y + 1 && runs[first].right <= run.left)) ++first;
      std::uint32_t end = first;
      while (runs[end].y == run.y + 1 && runs[end].left < run.right) ++end;
      beneath.emplace_back(first, end);
    }
    return beneath;
  }

  void fill(Region& region) const {
    const Rect rect = region.rect();
    const Grid<Tile> out = region.out(terrain);
    out.copy_from(region.in(terrain));
    // A hollow that this window cuts is too wide or too deep to be wet within the rectangle.
    const Rect window = Rect(rect.x - span, rect.y, rect.width + 2 * span, rect.height + span).within(region.map());
    const std::vector<Run> runs = runs_in(region.in(terrain).part(window));
    const auto beneath = runs_beneath(runs);

    std::vector<Point> floors;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (beneath[i].first == beneath[i].second)
        floors.push_back({runs[i].left + (runs[i].right - runs[i].left) / 2, runs[i].y});
    }
    const double* next_rise = region.sample(rise, floors).data();

    kernels::Groups groups(runs.size());
    std::vector<Hollow> hollows(runs.size());
    std::uint32_t row_start = 0;
    for (std::uint32_t i = 0; i < runs.size(); ++i) {
      const auto [first, end] = beneath[i];
      const auto rows = static_cast<Coord>(first == end ? std::clamp<double>(*next_rise++, 0, span) : span);
      Hollow hollow{runs[i].left, runs[i].right, runs[i].y + 1 - rows};
      for (std::uint32_t under = first; under < end; ++under) {
        const Hollow& other = hollows[groups.find(under)];
        hollow = {std::min(hollow.left, other.left), std::max(hollow.right, other.right),
                  std::max(hollow.top, other.top)};
        groups.join(i, under);
      }
      hollows[groups.find(i)] = hollow;
      // Only when a row is done is it known which of its runs are joined from below.
      if (i + 1 < runs.size() && runs[i + 1].y == runs[i].y) continue;
      for (; row_start <= i; ++row_start) {
        const auto [y, left, right] = runs[row_start];
        const Hollow& whole = hollows[groups.find(row_start)];
        if (y >= whole.top && whole.right - whole.left <= span) out.part({left, y, right - left, 1}).fill(tile);
      }
    }
  }
};

LANDWEAVE_PASS(Pools);

}  // namespace
}  // namespace landweave
