#include <landweave/kernels/noise.hpp>
#include <landweave/kernels/stencils.hpp>

#include "plugins/islands/contours.hpp"

namespace landweave {
namespace {

struct Clearings {
  Modifies<Tile> terrain;
  Reads<Feature> islands;
  Tile tile;
  TileSet over;
  double size;
  Coord smallest;

  static void declare(Declaration<Clearings>& pass) {
    pass.named("clearings", "Opens a round clearing, with a ragged rim, at the heart of each large island.")
        .port(&Clearings::terrain, "terrain", "The ground to clear.")
        .port(&Clearings::islands, "islands", "Features with a `depth`: their distance from the shore.")
        .param(&Clearings::tile, "tile", "grass", "The clearing's tile.")
        .param(&Clearings::over, "over", "[dirt, stone]", "The tiles that it may replace.")
        .param(&Clearings::size, "size", "0.35", "Its radius, as a share of the island's depth.")
        .range(0, 0.7)
        .param(&Clearings::smallest, "smallest", "3",
               "An island whose clearing would have a smaller radius, in cells, gets none.")
        .range(1, 1 << 30);
  }

  void clear(const Region& region, const Feature& island, double radius, Grid<Tile> out) const {
    // The rim lies where the squared distance, in radii, is 1 give or take this.
    constexpr float kRagged = 0.8F;
    const std::uint64_t key = region.random().child(island.id).key();
    const Lattice lattice = lattice_for(8 * 1.2 / radius, key);
    const Grid<float> rim = region.scratch<float>(lattice.nodes_for(out.rect()));
    kernels::fill_noise({.frequency = 1.2 / radius * static_cast<double>(lattice.step), .octaves = 4}, key, rim);
    const auto scale = static_cast<float>(1 / (radius * radius));
    rim.rect().each([&](Point node) {
      const auto dx = static_cast<float>(node.x * lattice.step - island.anchor.x);
      const auto dy = static_cast<float>(node.y * lattice.step - island.anchor.y);
      rim[node] = rim[node] * kRagged + (dx * dx + dy * dy) * scale;
    });
    paint_bands(std::array{Band{rim, -2, 1, tile}}, lattice, over, out);
  }

  void fill(Region& region) const {
    for (const Feature& island : region.in(islands)) {
      const double radius = size * std::min(island["depth"].number(), 1e9);
      if (radius < static_cast<double>(smallest)) continue;
      const Rect box = Rect::of(island.anchor).grown(static_cast<Coord>(radius * 1.35)).clipped(island.rect());
      const Grid<Tile> out = region.out(terrain).part(box);
      if (kernels::any_of(out, over)) clear(region, island, radius, out);
    }
  }
};

LANDWEAVE_PASS(Clearings);

}  // namespace
}  // namespace landweave
