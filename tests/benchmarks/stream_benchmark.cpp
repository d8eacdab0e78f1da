#include <malloc.h>

#include "landweave/chunk_stream.hpp"
#include "landweave/host.hpp"
#include "tests/benchmarks/side_by_side.hpp"

namespace landweave::testing {
namespace {

constexpr double kMebibyte = 1 << 20;

/// What the allocator has handed out, on all threads: a measure that owes nothing to the stream's own counting.
double heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// The unload radius is so wide that only the budget ever unloads a chunk.
void walk(benchmark::State& state, const char* preset, std::size_t chunks) {
  const Pipeline pipeline = Host().load(preset);
  const StreamOptions options{.seed = 1, .load_radius = 4, .unload_radius = 256, .memory_budget = 16 << 20};
  std::vector<double> moves;
  moves.reserve(chunks);
  while (state.KeepRunning()) {
    const double before = heap_bytes();
    ChunkStream stream(pipeline, options);
    double heap = 0;
    std::size_t counted = 0;
    std::size_t loaded = 0;
    for (Coord step = 0; loaded < chunks; ++step) {
      moves.push_back(microseconds([&] { stream.move_to({step * options.chunk, step * options.chunk / 3}); }));
      while (const std::optional<ChunkEvent> event = stream.wait()) {
        if (event->error) return state.SkipWithError(event->error->what());
        loaded += event->world ? 1 : 0;
      }
      counted = std::max(counted, stream.stats().bytes);
      heap = std::max(heap, heap_bytes() - before);
    }
    state.counters["chunks"] = static_cast<double>(loaded);
    state.counters["budget_MiB"] = static_cast<double>(options.memory_budget) / kMebibyte;
    state.counters["counted_MiB"] = static_cast<double>(counted) / kMebibyte;
    state.counters["heap_MiB"] = heap / kMebibyte;
    state.counters["move_us"] = median(moves);
  }
}

BENCHMARK_CAPTURE(walk, overworld, "overworld", 100'000)->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
// Planned passes add their cache of plans to the heap. These chunks are far dearer, so the walk is shorter.
BENCHMARK_CAPTURE(walk, archipelago, "endless-archipelago", 5'000)
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace landweave::testing
