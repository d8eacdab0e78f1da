#include <landweave/kernels/masks.hpp>
#include <landweave/kernels/noise.hpp>
#include <landweave/kernels/stencils.hpp>

#include "plugins/islands/shore.hpp"

namespace landweave {
namespace {

struct Variety {
  struct Patch {
    Tile tile;
    float above, below;

    static void declare(Fields<Patch>& patch) {
      patch.param(&Patch::tile, "tile", "The patch's tile.")
          .param(&Patch::above, "above", "-2", "It lies where the noise, from -1 to 1, is above this")
          .range(-2, 2)
          .param(&Patch::below, "below", "2", "and below this.")
          .range(-2, 2);
    }
  };

  Modifies<Tile> terrain;
  TileSet on;
  std::vector<Patch> patches;
  double frequency;
  int octaves;

  static void declare(Declaration<Variety>& pass) {
    pass.named("variety", "Breaks up plain ground with patches of other tiles, from fractal noise.")
        .port(&Variety::terrain, "terrain", "The ground to vary.")
        .param(&Variety::on, "on", "grass", "The tiles that patches may cover.")
        .param(&Variety::patches, "patches",
               "[{tile: dirt, above: 0.32}, {tile: stone, above: 0.52}, {tile: dirt, below: -0.62}]",
               "Later ones lie on top.")
        .param(&Variety::frequency, "frequency", "0.035", "One over the size of a patch, in cells.")
        .range(1e-12, 1)
        .param(&Variety::octaves, "octaves", "4", "More give the patches more ragged rims.")
        .range(1, kernels::kMaxOctaves);
  }

  void fill(Region& region) const {
    const BlockBuffer<float> values(region);
    const BlockBuffer<std::uint8_t> open(region), covered(region);
    each_block(region.rect(), [&](const Rect& block) {
      const Grid<Tile> out = region.out(terrain).part(block);
      if (!kernels::any_of(out, on)) return;
      kernels::mask_tiles(out, on, open.over(block));
      kernels::fill_noise({.frequency = frequency, .octaves = octaves, .gain = 0.55}, region.random().key(),
                          values.over(block));
      for (const Patch& patch : patches) {
        kernels::mask_between(values.over(block), patch.above, patch.below, open.over(block), covered.over(block));
        kernels::paint(covered.over(block), patch.tile, out);
      }
    });
  }
};

LANDWEAVE_PASS(Variety);

}  // namespace
}  // namespace landweave
