#include <sys/resource.h>

#include <nlohmann/json.hpp>

#include "landweave/batch.hpp"
#include "tests/benchmarks/side_by_side.hpp"

namespace landweave::testing {
namespace {

namespace fs = std::filesystem;

/// The most that this process, or any one of its finished workers, has ever held. So small jobs are measured first.
double peak_megabytes(int who) {
  rusage usage{};
  getrusage(who, &usage);
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

fs::path empty_folder() {
  fs::path folder = fs::temp_directory_path() / ("landweave-benchmark-" + Seed::fresh().code());
  fs::create_directory(folder);
  return folder;
}

void report_memory(benchmark::State& state) {
  state.counters["supervisor_MB"] = peak_megabytes(RUSAGE_SELF);
  state.counters["worker_MB"] = peak_megabytes(RUSAGE_CHILDREN);
}

/// From the first fork to the finished summary, beside a plain loop that generates and hashes the same worlds.
void sweep_rate(benchmark::State& state) {
  constexpr std::uint64_t kSeeds = 10'000;
  const Host host;
  const Pipeline dungeon = host.load("dungeon");
  const auto jobs = static_cast<int>(state.range(0));
  side_by_side(
      state, 0.9 * jobs,
      [&](std::uint64_t) {
        sweep(host, dungeon, {1, kSeeds}, {.jobs = jobs});
      },
      [&](std::uint64_t) {
        for (std::uint64_t seed = 1; seed <= kSeeds; ++seed)
          benchmark::DoNotOptimize(dungeon.generate({.seed = seed, .threads = 1}).world.hash());
      });
}
BENCHMARK(sweep_rate)->Arg(1)->Arg(2)->Iterations(5)->UseRealTime()->Unit(benchmark::kSecond);

/// The targets: a million in under a minute, in no more memory than a tenth of that.
void sweep_to_csv(benchmark::State& state) {
  const Host host;
  const fs::path folder = empty_folder();
  const SweepOptions options{
      .first = 1, .last = static_cast<std::uint64_t>(state.range(0)), .outputs = {folder / "s.csv"}};
  BatchResult result;
  while (state.KeepRunning()) result = sweep(host, host.load("dungeon"), options, {.jobs = 2});
  fs::remove_all(folder);
  const auto summary = nlohmann::json::parse(result.json);
  state.counters["failed"] = static_cast<double>(result.failed);
  state.counters["coordinator_us_per_unit"] =
      1e6 * summary["coordinator_seconds"].get<double>() / summary["units"].get<double>();
  report_memory(state);
}
BENCHMARK(sweep_to_csv)->Arg(100'000)->Arg(1'000'000)->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);

/// The target: the supervisor and both workers together in under 200 MB.
void bake_to_png(benchmark::State& state) {
  const Host host;
  const BakeOptions options{empty_folder(), 1024, 1, Rect(0, 0, 65'536, 65'536), "png"};
  while (state.KeepRunning())
    state.counters["failed"] = static_cast<double>(bake(host, host.load("overworld"), options, {.jobs = 2}).failed);
  fs::remove_all(options.folder);
  report_memory(state);
}
BENCHMARK(bake_to_png)->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);

}  // namespace
}  // namespace landweave::testing
