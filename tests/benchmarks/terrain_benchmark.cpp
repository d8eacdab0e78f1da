#include <benchmark/benchmark.h>

#include "landweave/kernels/noise.hpp"
#include "landweave/landweave.hpp"
#include "landweave/owned_grid.hpp"

namespace landweave {
namespace {

using kernels::Cellular;
using kernels::NoiseType;

/// Four octaves over 512 x 512 cells. The arguments are the frequency in hundredths and the warp in cells.
void noise(benchmark::State& state, NoiseType type, Cellular cellular) {
  const kernels::Noise settings{.type = type,
                                .frequency = static_cast<double>(state.range(0)) / 100,
                                .cellular = cellular,
                                .warp = static_cast<double>(state.range(1))};
  const OwnedGrid<float> field({0, 0, 512, 512});
  for (std::uint64_t seed = 0; state.KeepRunning(); ++seed) {
    kernels::fill_noise(settings, seed, field);
    benchmark::ClobberMemory();
  }
  state.SetItemsProcessed(state.iterations() * field.rect().area());
}

void noise_cases(benchmark::internal::Benchmark* cases) {
  cases->ArgNames({"hundredths", "warp"})->Args({2, 0})->Args({20, 0})->Args({2, 20});
  cases->Unit(benchmark::kMicrosecond)->MinTime(0.1);
}

BENCHMARK_CAPTURE(noise, perlin, NoiseType::perlin, Cellular::distance)->Apply(noise_cases);
BENCHMARK_CAPTURE(noise, simplex, NoiseType::simplex, Cellular::distance)->Apply(noise_cases);
BENCHMARK_CAPTURE(noise, value, NoiseType::value, Cellular::distance)->Apply(noise_cases);
BENCHMARK_CAPTURE(noise, cellular_distance, NoiseType::cellular, Cellular::distance)->Apply(noise_cases);
BENCHMARK_CAPTURE(noise, cellular_border, NoiseType::cellular, Cellular::border)->Apply(noise_cases);
BENCHMARK_CAPTURE(noise, cellular_value, NoiseType::cellular, Cellular::value)->Apply(noise_cases);

/// Whole 64 x 64 chunks with all their layers, on one thread, from a strip of the world that is `rows` chunks tall.
void chunk(benchmark::State& state, const char* preset, Coord rows) {
  const Pipeline pipeline = Host().load(preset);
  for (Coord i = 0; state.KeepRunning(); ++i) {
    benchmark::DoNotOptimize(
        pipeline.generate({.seed = 1, .region = Rect::square({i / rows, i % rows}, 64), .threads = 1}));
  }
}

BENCHMARK_CAPTURE(chunk, overworld, "overworld", 100)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(chunk, sidescroller, "sidescroller", 4)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace landweave
