#include <landweave/kernels/noise.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct NoisePass : kernels::Noise {
  Writes<float> height;
  std::optional<int> given_octaves;
  std::optional<kernels::Cellular> given_cellular;
  std::optional<double> given_jitter, given_warp, given_warp_frequency;
  int dimensions = 2;

  static void declare(Declaration<NoisePass>& pass) {
    pass.named("noise", "Fills a field with fractal noise between -1 and 1.")
        .port(&NoisePass::height, "height", "The noise.")
        .param(&NoisePass::type, "type", "perlin",
               "Perlin for rolling land, simplex for less of a grain, value for a blocky look, cellular for cells.")
        .choices("perlin simplex value cellular")
        .param(&NoisePass::frequency, "frequency", "0.02", "The largest shapes are about 1 / frequency cells across.")
        .range(1e-6, 4)
        .param(&NoisePass::given_octaves, "octaves",
               "How many layers of ever finer detail: 4, or 1 for cellular noise.")
        .range(1, kernels::kMaxOctaves)
        .param(&NoisePass::lacunarity, "lacunarity", "2", "Each octave's frequency, as a multiple of the one before.")
        .range(1, 16)
        .param(&NoisePass::gain, "gain", "0.5", "Each octave's strength, as a multiple of the one before.")
        .range(0, 2)
        .param(&NoisePass::fractal, "fractal", "fbm", "fbm adds the octaves; ridged folds each into sharp crests at 1.")
        .choices("fbm ridged")
        .param(&NoisePass::given_cellular, "cellular",
               "What cellular noise gives: distance (the default; -1 at a cell's point), border (-1 between two "
               "cells) or value (one for each cell).")
        .choices("distance border value")
        .param(&NoisePass::given_jitter, "jitter",
               "How irregular cellular noise is, from 0 (squares) to 1 (the default).")
        .range(0, 1)
        .param(&NoisePass::stretch, "stretch", "1", "Makes the shapes this many times wider.")
        .range(1.0 / 64, 64)
        .param(&NoisePass::given_warp, "warp",
               "Domain warp: bends the shapes by up to this many cells; none by default.")
        .range(0, kernels::kMaxWarp)
        .param(&NoisePass::given_warp_frequency, "warp_frequency",
               "The frequency of the bends; `frequency` by default.")
        .range(1e-6, 4)
        .param(&NoisePass::warp_octaves, "warp_octaves", "1", "More octaves make the bends ragged.")
        .range(1, kernels::kMaxOctaves)
        .param(&NoisePass::dimensions, "dimensions", "2", "With 1, the value depends on x alone, as for a ground line.")
        .range(1, 2);
  }

  void prepare(Setup& setup) {
    const bool cells = type == kernels::NoiseType::cellular;
    if (given_cellular && !cells) setup.refuse(given_cellular, R"("cellular" needs "type: cellular")");
    if (given_jitter && !cells) setup.refuse(given_jitter, R"("jitter" needs "type: cellular")");
    // A warp that a knob has turned down to 0 is no mistake, but one that was never given is.
    if (given_warp_frequency && !given_warp) {
      setup.refuse(given_warp_frequency, R"("warp_frequency" needs a "warp", such as "warp: 10")");
    }
    warp = given_warp.value_or(0);
    octaves = given_octaves.value_or(cells ? 1 : octaves);
    cellular = given_cellular.value_or(cellular);
    jitter = given_jitter.value_or(jitter);
    warp_frequency = given_warp_frequency.value_or(frequency);
  }

  void fill(Region& region) const {
    const Grid<float> out = region.out(height);
    if (dimensions == 2) return kernels::fill_noise(*this, region.random().key(), out);
    const Rect rect = region.rect();
    const Grid<float> line = region.scratch<float>({rect.x, 0, rect.width, 1});
    kernels::fill_noise(*this, region.random().key(), line);
    for (Coord y = rect.y; y < rect.bottom(); ++y) std::copy_n(line.data(), rect.width, out.row(y).data());
  }
};

LANDWEAVE_PASS(NoisePass);

}  // namespace
}  // namespace landweave
