#include "plugins/islands/chart.hpp"
#include "plugins/islands/contours.hpp"

namespace landweave {
namespace {

constexpr Coord kSmallestIslandMap = 16;

struct Shape {
  Writes<Tile> terrain;
  Plans islands, charts;
  Metric island_count, layout_used;
  Layout layout;
  Tile water, beach, land;
  double land_scale, roughness, beach_width;
  Coord cell;
  ChartStyle style;
  TileSet lower;  ///< Where layouts overlap, land wins.

  static void declare(Declaration<Shape>& pass) {
    pass.named("shape", "Lays out islands from rotated ellipses, with fractal coasts and beaches of varying width.")
        .port(&Shape::terrain, "terrain", "Every cell becomes water, beach or land.")
        .port(&Shape::islands, "islands",
              "An `island` at the heart of each, with its `area`, its `depth` from the shore, and `landings` along the "
              "shore as x, y, x, y and so on.")
        .port(&Shape::charts, "charts", "The coasts on a coarse lattice; for the pass's own use.")
        .layer("")
        .metric(&Shape::island_count, "islands", "How many islands there are.")
        .metric(&Shape::layout_used, "layout", "The layout, from 1 for dominant to 6 for scattered.", LW_MAX)
        .param(&Shape::layout, "layout", "random", "How the islands are arranged.")
        .choices("random dominant continent twins chain atoll scattered")
        .param(&Shape::land_scale, "amount", "1", "Scales the area of every island.")
        .range(0.2, 2)
        .param(&Shape::roughness, "roughness", "1", "How far noise bends the coasts; 0 leaves bare ellipses.")
        .range(0, 2)
        .param(&Shape::beach_width, "beach_width", "0.035", "The widest beach, as a share of the map's side.")
        .range(0, 0.5)
        .param(&Shape::cell, "cell", "200", "In an infinite world, each square of this side gets a layout.")
        .range(32, 8192)
        .param(&Shape::water, "water", "water", "The sea's tile.")
        .param(&Shape::beach, "beach", "sand", "The beach's tile.")
        .param(&Shape::land, "land", "grass", "The tile behind the beach.");
  }

  /// Layouts overlap their neighbours, or the squares would show as lanes of open water.
  Coord overlap() const { return cell / 10; }

  void prepare(Setup& setup) {
    const Rect area = setup.infinite() ? Rect(0, 0, cell, cell).grown(overlap()) : setup.map();
    if (std::min(area.width, area.height) < kSmallestIslandMap)
      return setup.refuse("shape needs a map of at least 16x16 for an island with water around it");
    if (std::max(area.width, area.height) / (1 << 12) > std::min(area.width, area.height)) {
      return setup.refuse(
          "shape needs a map at most 4096 times as long as it is wide; for a longer one, use size: infinite");
    }
    style = {land_scale, roughness, beach_width, chart_step(area.width, area.height)};
    setup.plan_cells(setup.infinite() ? cell : 0, 2 * overlap());
    setup.halo(islands, LW_UNREAD);
    lower = {water, beach};
  }

  void plan(Region& region) const {
    Random random = region.random().at(region.rect().origin());
    const Layout drawn = static_cast<Layout>(random.range(1, 6));
    const Layout chosen = layout == Layout::random ? drawn : layout;
    Rect area = region.rect();
    if (region.map().empty()) {
      area = area.grown(overlap());
      area.x += random.range(-overlap(), overlap());
      area.y += random.range(-overlap(), overlap());
    }
    std::vector<Island> found;
    const Chart chart = chart_islands(region, area, lay_out(chosen, random), style, random, found);
    const auto bytes = [](Grid<const float> field) {
      return Value::bytes(std::span(field.data(), static_cast<std::size_t>(field.rect().area())));
    };
    const Rect nodes = chart.coast.rect();
    region.add(charts, Feature::rectangle("chart", area),
               {{"nodes", Value::bytes(std::span(&nodes, 1))},
                {"coast", bytes(chart.coast)},
                {"inland", bytes(chart.inland)}});
    for (const Island& island : found) {
      Feature feature = Feature::point("island", island.heart, island.depth);
      feature.bounds = feature.rect().clipped(area);
      std::vector<Value> landings;
      for (const Point landing : island.landings) landings.insert(landings.end(), {Value(landing.x), Value(landing.y)});
      region.add(islands, feature,
                 {{"area", island.area}, {"depth", island.depth}, {"landings", Value::list(landings)}});
    }
    region.report(island_count, std::ssize(found));
    region.report(layout_used, static_cast<int>(chosen));
  }

  void fill(Region& region) const {
    const Grid<Tile> out = region.out(terrain);
    out.fill(water);
    const Lattice lattice{style.step, static_cast<float>(0.3 * std::min(roughness, 1.0)), region.random().key()};
    for (const Feature& chart : region.in(charts)) {
      const Rect nodes = chart["nodes"].data<Rect>()[0];
      const auto band = [&](const char* field, Tile tile) {
        return Band{
            {chart[field].data<float>().data(), nodes.width, nodes}, 0, std::numeric_limits<float>::max(), tile};
      };
      paint_bands(std::array{band("coast", beach), band("inland", land)}, lattice, lower, out.part(chart.rect()));
    }
  }
};

LANDWEAVE_PASS(Shape);

}  // namespace
}  // namespace landweave
