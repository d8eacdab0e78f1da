#include "landweave/landweave.hpp"
#include "tests/benchmarks/side_by_side.hpp"

namespace landweave::testing {
namespace {

/// A chain of passes that each do next to nothing, so that the host's own work is what is timed.
std::string chain_of(int passes) {
  std::string yaml = "landweave: 1\nsize: [640, 8]\ntiles: {a: {}, b: {}}\npasses:\n";
  for (int i = 0; i < passes; ++i)
    yaml += "  - {id: p" + std::to_string(i) + ", use: stamp, with: {map: ab, at: [0, 0]}}\n";
  return yaml;
}

void host_cost_for_each_pass_and_tile(benchmark::State& state) {
  const Pipeline pipeline = Host().load_text(chain_of(100));
  std::vector<double> times;
  while (state.KeepRunning())
    times.push_back(microseconds([&] { pipeline.generate({.seed = 1, .threads = 1, .tile = 8}); }));
  state.counters["us"] = median(times) / (100 * 80);
  state.counters["target_under"] = 1;
}
BENCHMARK(host_cost_for_each_pass_and_tile)->Iterations(100);

void checking_a_thousand_passes(benchmark::State& state) {
  const Host host;
  const std::string yaml = chain_of(1000);
  std::vector<double> times;
  while (state.KeepRunning()) times.push_back(microseconds([&] { host.load_text(yaml).finite_because(); }));
  state.counters["ms"] = median(times) / 1000;
  state.counters["target_under"] = 100;
}
BENCHMARK(checking_a_thousand_passes)->Iterations(9);

}  // namespace
}  // namespace landweave::testing
