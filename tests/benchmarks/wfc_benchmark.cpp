#include <sys/resource.h>

#include <landweave/landweave.hpp>

#include "tests/benchmarks/side_by_side.hpp"

namespace landweave::testing {
namespace {

Pipeline sized(const char* preset, Coord side, std::vector<std::string> set = {}) {
  return Host().load(preset, {Point{side, side}, std::move(set)});
}

void run(const Pipeline& pipeline, std::uint64_t seed) {
  benchmark::DoNotOptimize(pipeline.generate({.seed = seed, .threads = 1}));
}

/// One town of 1024² beside 64 of 128², which have as many cells. A ratio of 0.5 is twice the cost for each cell.
void town_scaling(benchmark::State& state) {
  const Pipeline large = sized("town", 1024);
  const Pipeline small = sized("town", 128);
  side_by_side(
      state, 0.5, [&](std::uint64_t round) { run(large, round); },
      [&](std::uint64_t round) {
        for (std::uint64_t i = 0; i < 64; ++i) run(small, round * 64 + i);
      });
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  state.counters["peak_mb"] = static_cast<double>(usage.ru_maxrss) / 1024;
  state.counters["target_mb"] = 256;
}
BENCHMARK(town_scaling)->Iterations(9)->Unit(benchmark::kMillisecond);

void preset(benchmark::State& state, const char* name, const std::vector<std::string>& set) {
  const Pipeline pipeline = sized(name, state.range(0), set);
  std::uint64_t seed = 0;
  while (state.KeepRunning()) run(pipeline, seed++);
  state.SetItemsProcessed(state.iterations() * pipeline.area().area());
}
BENCHMARK_CAPTURE(preset, coast, "examples/coast", {})->Arg(128)->Arg(1024)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(preset, coast_in_blocks, "examples/coast", {"wfc.block=48"})
    ->Arg(1024)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(preset, overlapping, "examples/overlapping", {})->Arg(128)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace landweave::testing
