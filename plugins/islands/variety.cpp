#include <landweave/kernels/noise.hpp>
#include <landweave/kernels/stencils.hpp>

#include "plugins/islands/contours.hpp"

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
    const Lattice lattice = lattice_for(frequency * (1 << (octaves - 1)), region.random().child("rims").key());
    const kernels::Noise noise{
        .frequency = frequency * static_cast<double>(lattice.step), .octaves = octaves, .gain = 0.55};
    const Coord side = std::max<Coord>(64, 16 * lattice.step);
    const Grid<float> room = region.scratch<float>(lattice.nodes_for({0, 0, side, side}));
    std::vector<Band> bands;
    each_square(region.rect(), side, [&](const Rect& square) {
      const Grid<Tile> out = region.out(terrain).part(square);
      if (!kernels::any_of(out, on)) return;
      const Grid<float> values(room.data(), room.stride(), lattice.nodes_for(square));
      kernels::fill_noise(noise, region.random().key(), values);
      bands.clear();
      for (const Patch& patch : patches) bands.push_back({values, patch.above, patch.below, patch.tile});
      paint_bands(bands, lattice, on, out);
    });
  }
};

LANDWEAVE_PASS(Variety);

}  // namespace
}  // namespace landweave
