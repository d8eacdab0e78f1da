#include <landweave/kernels/labelling.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

/// The cells outside the largest region.
class Strays {
 public:
  Strays(kernels::Workspace& workspace, const kernels::Labelling& regions) : rect_(regions.cells().rect()) {
    const kernels::Labelling::Label largest = regions.largest(workspace);
    regions.each_run([&](const Rect& run, kernels::Labelling::Label label) {
      runs_.push_back({static_cast<std::int32_t>(run.x), static_cast<std::int32_t>(run.right()),
                       static_cast<std::int32_t>(run.y), label != largest});
    });
    sweep(runs_.begin(), runs_.end());
    sweep(runs_.rbegin(), runs_.rend());
  }

  /// The one nearest to the largest region, then as many others as a picture can use.
  std::vector<Point> cells() const {
    constexpr std::size_t kMost = 4096;
    std::vector<Point> cells{nearest_.second};
    for (const Run& run : runs_) {
      for (Coord x = run.left; run.stray && x < run.right && cells.size() < kMost; ++x) {
        if (const Point cell{x, run.y}; cell != nearest_.second) cells.push_back(cell);
      }
    }
    return cells;
  }

 private:
  struct Run {
    std::int32_t left, right, y;
    bool stray;
  };
  static constexpr Coord kFar = Coord{1} << 40;

  /// Measures each stray cell against the rows of the largest region that the sweep has passed.
  template <class Iterator>
  void sweep(Iterator run, Iterator end) {
    std::vector<Coord> last_row(static_cast<std::size_t>(rect_.width), kFar);
    std::vector<Coord> distance(last_row.size());
    while (run != end) {
      const Coord y = run->y;
      const Iterator row_end = std::find_if(run, end, [&](const Run& other) { return other.y != y; });
      bool any_stray = false;
      for (Iterator it = run; it != row_end; ++it) {
        any_stray |= it->stray;
        if (!it->stray) std::fill(last_row.begin() + it->left, last_row.begin() + it->right, y);
      }
      if (any_stray) {
        Coord reach = kFar;
        for (Coord x = 0; x < rect_.width; ++x) distance[x] = reach = std::min(reach + 1, std::abs(last_row[x] - y));
        for (Coord x = rect_.width - 1; x >= 0; --x) distance[x] = reach = std::min(reach + 1, distance[x]);
      }
      for (; run != row_end; ++run) {
        for (Coord x = run->left; run->stray && x < run->right; ++x) {
          nearest_ = std::min(nearest_, {distance[x], Point{x, y}});
        }
      }
    }
  }

  Rect rect_;
  std::vector<Run> runs_;
  std::pair<Coord, Point> nearest_{kFar, {}};
};

struct Connected {
  Reads<Tile> terrain;
  Metric regions;
  std::optional<TileSet> tiles;

  static void declare(Declaration<Connected>& pass) {
    pass.named("connected", "All walkable cells form one region, and there is at least one.")
        .guarantee()
        .global()
        .port(&Connected::terrain, "terrain", "The map to walk on.")
        .metric(&Connected::regions, "regions", "The number of regions.")
        .param(&Connected::tiles, "tiles", "The tiles that must hang together; the walkable ones, if left out.")
        .length(1);
  }

  void prepare(Setup& setup) {
    if (!tiles) tiles = setup.walkable();
    if (tiles->empty()) setup.refuse("no tile is walkable; give one \"walkable: true\", or list some under \"tiles\"");
  }

  void fill(Region& region) const {
    kernels::Workspace workspace(region);
    const kernels::Labelling labelling(workspace, kernels::Bitmap(workspace, region.in(terrain), *tiles));
    region.report(regions, labelling.count());
    if (labelling.count() == 0) return region.fail("no cell is walkable");
    if (labelling.count() == 1) return;
    const std::vector<Point> strays = Strays(workspace, labelling).cells();
    region.fail(std::to_string(labelling.count()) + " regions, the nearest stray cell at " + to_text(strays.front()),
                strays);
  }
};

LANDWEAVE_PASS(Connected);

}  // namespace
}  // namespace landweave
