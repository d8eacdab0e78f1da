#include <landweave/kernels/masks.hpp>
#include <landweave/kernels/noise.hpp>
#include <landweave/kernels/stencils.hpp>

#include "plugins/islands/shore.hpp"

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

  void fill(Region& region) const {
    // The rim lies where the squared distance, in radii, is 1 give or take this.
    constexpr float kRagged = 0.8F;
    const BlockBuffer<float> values(region);
    const BlockBuffer<std::uint8_t> covered(region), inside(region);
    for (const Feature& island : region.in(islands)) {
      const double radius = size * island["depth"].number();
      if (radius < static_cast<double>(smallest)) continue;
      const Rect box = Rect::of(island.anchor).grown(static_cast<Coord>(radius * 1.35)).clipped(island.rect());
      each_block(box.clipped(region.rect()), [&](const Rect& block) {
        const Grid<Tile> out = region.out(terrain).part(block);
        if (!kernels::any_of(out, over)) return;
        const Grid<float> rim = values.over(block);
        kernels::fill_noise({.frequency = 1.2 / radius, .octaves = 4}, region.random().child(island.id).key(), rim);
        const auto scale = static_cast<float>(1 / (radius * radius));
        const auto left = static_cast<int>(std::clamp<Coord>(block.x - island.anchor.x, -(1 << 30), 1 << 30));
        for (Coord y = block.y; y < block.bottom(); ++y) {
          const auto dy = static_cast<float>(y - island.anchor.y);
          float* row = rim.row(y).data();
          for (int i = 0; i < kIslandBlock.x; ++i)
            row[i] = row[i] * kRagged + (static_cast<float>(left + i) * static_cast<float>(left + i) + dy * dy) * scale;
        }
        kernels::mask_tiles(out, over, covered.over(block));
        kernels::mask_between(rim, -2, 1, covered.over(block), inside.over(block));
        // The block may start anywhere in a row, where a kernel's whole vectors would run past the region.
        for (Coord y = block.y; y < block.bottom(); ++y) {
          std::transform(out.row(y).begin(), out.row(y).end(), inside.over(block).row(y).begin(), out.row(y).begin(),
                         [own = tile](Tile old, std::uint8_t chosen) { return chosen != 0 ? own : old; });
        }
      });
    }
  }
};

LANDWEAVE_PASS(Clearings);

}  // namespace
}  // namespace landweave
