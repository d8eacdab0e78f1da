#include <landweave/kernels/checks.hpp>
#include <landweave/plugin.hpp>
#include <tuple>

#include "plugins/places/network.hpp"

namespace landweave {
namespace {

struct Roads {
  Modifies<Tile> terrain;
  Reads<Feature> props;
  Adds roads;
  Metric count, loops, paved;
  std::optional<std::vector<std::string>> between;
  Tile tile;
  Expression cost;
  Table<Tile, Tile> bridges;
  Coord width;
  double reuse;
  std::optional<double> detour;
  /// What a road makes of each tile; none for a tile that it cannot cross.
  std::vector<std::optional<Tile>> paving;
  std::vector<std::string> tile_names;

  static void declare(Declaration<Roads>& pass) {
    pass.named("roads", "Joins features by the cheapest roads over the terrain, which merge where they can.")
        .global()
        .port(&Roads::terrain, "terrain", "Roads keep to the walkable tiles, and to those under `bridges`.")
        .port(&Roads::props, "props", "The features to join, at their anchors; rectangles at their middles.")
        .port(&Roads::roads, "roads", "A `road` polyline for each, with the ids that it leads `from` and `to`.")
        .metric(&Roads::count, "count", "The number of roads.")
        .metric(&Roads::loops, "loops", "The roads beyond those needed to join all the features.")
        .metric(&Roads::paved, "paved", "The cells that they cover.")
        .param(&Roads::between, "between", "The kinds of feature to join; all, if left out.")
        .length(1)
        .param(&Roads::tile, "tile", "road", "The roads' tile.")
        .param(&Roads::cost, "cost", "1", "What it costs to cross each cell. No road crosses one that costs 0 or less.")
        .param(&Roads::bridges, "bridges", "{}", "Tiles that become another under a road, as in `{water: bridge}`.")
        .param(&Roads::width, "width", "1", "In cells, where there is space.")
        .range(1, 16)
        .param(&Roads::reuse, "reuse", "0.5",
               "Multiplies the cost along an earlier road; less makes roads merge sooner.")
        .range(0.05, 1)
        .param(&Roads::detour, "detour",
               "Neighbours get a road of their own if the way round costs over this many times as much; never, if left "
               "out.")
        .range(1, 16);
  }

  void prepare(Setup& setup) {
    kernels::require_walkable(setup, tile);
    const TileSet walkable = setup.walkable();
    for (std::size_t old = 0; old < setup.palette().size(); ++old) {
      paving.push_back(walkable.contains(static_cast<Tile>(old)) ? std::optional(tile) : std::nullopt);
      tile_names.emplace_back(setup.palette()[old].name);
    }
    for (const auto& [old, bridge] : bridges) {
      kernels::require_walkable(setup, bridge);
      paving[old] = bridge;
    }
    // The bridges of an earlier pass stay bridges.
    for (const auto& [old, bridge] : bridges) {
      if (paving[bridge] == tile) paving[bridge] = bridge;
    }
  }

  Grid<float> costs_in(const Region& region) const {
    const Grid<float> costs = region.scratch<float>(region.rect());
    region.evaluate(cost, costs);
    const Grid<Tile> tiles = region.out(terrain);
    const std::optional<Condition> where = region.where();
    const Grid<const std::uint8_t> allowed = where ? region.test(*where, region.rect()) : Grid<const std::uint8_t>();
    region.rect().each([&](Point cell) {
      const bool open = costs[cell] > 0 && paving[tiles[cell]] && (!where || allowed[cell] != 0);
      // The floor keeps a cell open when a road makes it cheaper.
      costs[cell] = open ? std::max(costs[cell], 1e-20F) : 0;
    });
    return costs;
  }

  static Point cell_of(const Feature* stop) {
    return stop->shape == LW_RECTANGLE ? stop->rect().centre() : stop->anchor;
  }
  static std::string name_of(const Feature* stop) {
    return "the " + std::string(stop->kind) + " at " + to_text(cell_of(stop));
  }

  /// In reading order, and one to a cell.
  std::vector<const Feature*> stops_in(const Region& region) const {
    std::vector<const Feature*> stops;
    for (const Feature& feature : region.in(props)) {
      if (!between || std::ranges::find(*between, feature.kind) != between->end()) stops.push_back(&feature);
    }
    std::ranges::sort(stops, {}, [](const Feature* stop) { return std::pair(cell_of(stop), stop->id); });
    stops.erase(std::ranges::unique(stops, {}, cell_of).begin(), stops.end());
    return stops;
  }

  enum Laid : std::uint8_t { kBare, kVerge, kCrown };

  /// Marks the cells of a way, with one more at each diagonal step so that it can be walked, and makes it cheaper.
  void lay(std::span<const Point> way, Grid<float> costs, Grid<std::uint8_t> laid) const {
    const auto brush = [&](Point middle) {
      const Rect box(middle.x - (width - 1) / 2, middle.y - (width - 1) / 2, width, width);
      box.clipped(laid.rect()).each([&](Point cell) {
        const Coord dx = 2 * (cell.x - box.x) + 1 - width;
        const Coord dy = 2 * (cell.y - box.y) + 1 - width;
        // A round brush, which is a cross at a width of 3.
        const bool covered = dx * dx + dy * dy <= width * width - width / 2 * 2;
        if (covered && costs[cell] > 0 && laid[cell] == kBare) laid[cell] = kVerge;
      });
    };
    Point last = way.front();
    for (const Point cell : way) {
      if (laid[cell] != kCrown) costs[cell] *= static_cast<float>(reuse);
      laid[cell] = kCrown;
      brush(cell);
      if (const Point a{cell.x, last.y}, b{last.x, cell.y}; laid[a] == kBare && laid[b] == kBare) {
        laid[std::tuple(costs[a], a.y) < std::tuple(costs[b], b.y) ? a : b] = kVerge;
      }
      last = cell;
    }
  }

  static std::vector<Point> bends_of(std::span<const Point> way) {
    std::vector<Point> bends{way.front()};
    for (std::size_t i = 1; i < way.size(); ++i) {
      if (i + 1 == way.size() || way[i] - way[i - 1] != way[i + 1] - way[i]) bends.push_back(way[i]);
    }
    return bends;
  }

  void pave(const Region& region, Grid<const std::uint8_t> laid) const {
    const Grid<Tile> tiles = region.out(terrain);
    std::int64_t cells = 0;
    region.rect().each([&](Point cell) {
      if (laid[cell] == kBare) return;
      tiles[cell] = *paving[tiles[cell]];
      ++cells;
    });
    region.report(paved, cells);
  }

  void fill(Region& region) const {
    const Grid<float> costs = costs_in(region);
    const std::vector<const Feature*> stops = stops_in(region);
    std::vector<Point> cells;
    for (const Feature* stop : stops) {
      const Point cell = cells.emplace_back(cell_of(stop));
      if (!region.rect().contains(cell)) return region.fail(name_of(stop) + " lies outside the map");
      if (costs[cell] > 0) continue;
      const Tile under = region.out(terrain)[cell];
      return region.fail(name_of(stop) + (paving[under] ? R"( stands where "cost" or "where" lets no road go)"
                                                        : " stands on " + kernels::in_quotes(tile_names[under]) +
                                                              R"(, which is neither walkable nor under "bridges")"),
                         cell);
    }
    Router router(region, costs, reuse);
    const Network network = plan_network(stops.size(), router.neighbours(cells), detour);
    if (region.cancelled()) return;
    if (const std::optional<std::uint32_t> lost = network.stranded) {
      return region.fail("no road can lead to " + name_of(stops[*lost]) + " from " + name_of(stops[0]) +
                             "; \"bridges\" lets roads cross tiles that are not walkable",
                         cells[*lost]);
    }
    const Grid<std::uint8_t> laid = region.scratch<std::uint8_t>(region.rect());
    laid.fill(kBare);
    for (const Router::Link& link : network.links) {
      const std::vector<Point> way = router.way(cells[link.from], cells[link.to]);
      if (way.empty()) return;
      lay(way, costs, laid);
      region.add(roads, Feature::polyline("road", bends_of(way)),
                 {{"from", stops[link.from]->identity()}, {"to", stops[link.to]->identity()}});
    }
    pave(region, laid);
    region.report(count, std::ssize(network.links));
    region.report(loops, static_cast<std::int64_t>(network.shortcuts));
  }
};

LANDWEAVE_PASS(Roads);

}  // namespace
}  // namespace landweave
