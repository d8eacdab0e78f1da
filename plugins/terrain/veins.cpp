#include <landweave/kernels/noise.hpp>
#include <landweave/owned_grid.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Veins {
  enum class Shape { pockets, tunnels };
  static constexpr int kBins = 2048;

  Modifies<Tile> terrain;
  Tile tile;
  TileSet through;
  Expression share;
  Shape shape;
  double size, stretch;
  kernels::Noise noise;
  /// For each bin of the noise's values, the share of all cells that lie above its middle.
  std::vector<float> share_above;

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

  std::size_t bin_of(float value) const {
    const float merit = shape == Shape::tunnels ? 1 - std::abs(value) : (value + 1) / 2;
    return static_cast<std::size_t>(merit * (kBins - 1));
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
    share_above.assign(kBins, 0);
    const float each = 1.0F / static_cast<float>(samples.rect().area());
    samples.rect().each([&](Point cell) { share_above[bin_of(samples[cell])] += each; });
    float above = 0;
    for (auto bin = share_above.rbegin(); bin != share_above.rend(); ++bin) {
      const float within = std::exchange(*bin, std::min(above + *bin / 2, 1 - each));
      above += within;
    }
  }

  void fill(Region& region) const {
    const Rect rect = region.rect();
    const Grid<Tile> out = region.out(terrain);
    const Grid<float> values = region.scratch<float>(rect);
    const Grid<float> shares = region.scratch<float>(rect);
    kernels::fill_noise(noise, region.random().key(), values);
    region.evaluate(share, shares);
    for (Coord y = rect.y; y < rect.bottom(); ++y) {
      const std::span<Tile> row = out.row(y);
      const float* value = values.row(y).data();
      const float* wanted = shares.row(y).data();
      for (std::size_t i = 0; i < row.size(); ++i) {
        if (share_above[bin_of(value[i])] < wanted[i] && through.contains(row[i])) row[i] = tile;
      }
    }
  }
};

LANDWEAVE_PASS(Veins);

}  // namespace
}  // namespace landweave
