#include <landweave/kernels/masks.hpp>
#include <landweave/kernels/noise.hpp>
#include <landweave/kernels/stencils.hpp>
#include <landweave/owned_grid.hpp>
#include <landweave/plugin.hpp>

#include "plugins/terrain/quantiles.hpp"

namespace landweave {
namespace {

struct Veins {
  enum class Shape { pockets, tunnels };

  Modifies<Tile> terrain;
  Tile tile;
  TileSet through;
  Expression share;
  Shape shape;
  double size, stretch;
  kernels::Noise noise;
  Quantiles quantiles;

  static void declare(Declaration<Veins>& pass) {
    pass.named("veins", "Turns a share of some tiles into pockets or winding tunnels of another: ore, or caves.")
        .port(&Veins::terrain, "terrain", "The ground to run through.")
        .param(&Veins::tile, "tile", "What the veins are made of.")
        .param(&Veins::through, "through", "[stone]", "The tiles that they may replace.")
        .length(1)
        .param(&Veins::share, "share", "0.05", "How much of those tiles they replace, from 0 to 1.")
        .param(&Veins::shape, "shape", "pockets", "Separate lumps, or long bands that branch and join.")
        .choices("pockets tunnels")
        .param(&Veins::size, "size", "12", "About how many cells lie between one vein and the next.")
        .range(2, 4096)
        .param(&Veins::stretch, "stretch", "1", "Makes them this many times wider than tall.")
        .range(1.0 / 16, 16);
  }

  /// Tabulates the noise, so that the user can ask for a share and need not guess at a threshold.
  void prepare(Setup& /*setup*/) {
    noise = {.type = kernels::NoiseType::simplex, .frequency = 1 / size, .octaves = 4, .gain = 0.4, .stretch = stretch};
    // With more than a lattice square between them, the samples are independent.
    kernels::Noise sparse = noise;
    sparse.frequency = 1.337;
    sparse.stretch = 1;
    const OwnedGrid<float> samples({0, 0, 128, 256});
    kernels::fill_noise(sparse, 0, samples);
    quantiles = Quantiles(samples, shape == Shape::tunnels);
  }

  /// The noise is most of the work, so it is not made for rows of sky, or of another stratum.
  Rect rows_to_vein(Grid<const Tile> tiles) const {
    Rect rows = tiles.rect();
    const auto barren = [&](Coord y) { return !kernels::any_of(tiles.part({rows.x, y, rows.width, 1}), through); };
    for (; rows.height > 0 && barren(rows.y); --rows.height) ++rows.y;
    while (rows.height > 0 && barren(rows.bottom() - 1)) --rows.height;
    return rows;
  }

  void fill(Region& region) const {
    const Rect rect = rows_to_vein(region.out(terrain));
    if (rect.empty()) return;
    const Grid<Tile> out = region.out(terrain).part(rect);
    const Grid<float> values = region.scratch<float>(rect);
    const Grid<float> shares = region.scratch<float>(rect);
    const Grid<std::uint8_t> mask = region.scratch<std::uint8_t>(rect);
    kernels::fill_noise(noise, region.random().key(), values);
    region.evaluate(share, shares);
    kernels::mask_tiles(out, through, mask);
    quantiles.keep_best(values, shares, mask);
    kernels::paint(mask, tile, out);
  }
};

LANDWEAVE_PASS(Veins);

}  // namespace
}  // namespace landweave
