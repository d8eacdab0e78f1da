#include "framework/batch/coordinator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <map>

namespace landweave::batch {
namespace {

/// Long enough to hide the cost of dealing a unit, and short enough that little is lost with a worker.
constexpr std::uint64_t kUnitNanoseconds = 25'000'000;
constexpr std::uint64_t kMostUnitItems = 8192;
/// Results wait in memory for a slow item before them. Past this, the work waits too.
constexpr std::size_t kMostEarlyBytes = std::size_t{32} << 20;

/// Cuts units whose size follows the time that items take.
class Dealer {
 public:
  Dealer(const Unit& items, int workers) : rest_(items), workers_(static_cast<std::uint64_t>(workers)) {}

  bool empty() const { return rest_.count == 0; }
  Unit deal() {
    // Units shrink towards the end, so that all workers finish together.
    const Unit unit{rest_.first, std::clamp<std::uint64_t>(rest_.count / (4 * workers_), 1, size_)};
    rest_ = {unit.end(), rest_.count - unit.count};
    return unit;
  }
  void learn(const Harvest& harvest) {
    if (harvest.nanoseconds == 0) return;
    size_ = std::clamp<std::uint64_t>(kUnitNanoseconds * harvest.unit.count / harvest.nanoseconds, 1,
                                      std::min(4 * size_, kMostUnitItems));
  }

 private:
  Unit rest_;
  std::uint64_t workers_, size_ = 1;
};

}  // namespace

std::string Effort::json() const {
  return fmt::format(R"(, "generated": {}, "seconds": {:.4f}, "units": {}, "coordinator_seconds": {:.4f})", items,
                     seconds, units, coordinator_seconds);
}

Effort coordinate(Job& job, const Unit& slice, const Unit& missing, const BatchOptions& options, Ranks& ranks,
                  const std::function<void(std::string_view)>& keep) {
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t processor_start = std::clock();
  const Limits limits(options);
  Crew crew(job, limits);
  Dealer dealer(missing, limits.workers * ranks.size());
  Effort effort;
  std::map<std::uint64_t, Harvest> early;
  std::size_t early_bytes = 0;
  const std::uint64_t resumed = slice.count - missing.count;

  for (std::uint64_t next = missing.first; next < missing.end();) {
    report_progress(options, {resumed + effort.items, slice.count, resumed, effort.seconds});
    while (!dealer.empty() && early_bytes < kMostEarlyBytes && (ranks.wanted() || crew.room() > 0))
      ranks.wanted() ? ranks.assign(dealer.deal()) : crew.assign(dealer.deal());

    std::vector<Harvest> harvests = crew.collect(ranks.size() > 1 ? 2 : 20);
    ranks.collect(harvests);
    for (Harvest& harvest : harvests) {
      dealer.learn(harvest);
      effort.items += harvest.unit.count;
      ++effort.units;
      for (const Lap& lap : harvest.slowest) note_lap(lap, effort.slowest);
      early_bytes += harvest.records.size() + sizeof(Harvest);
      const std::uint64_t first = harvest.unit.first;
      early.emplace(first, std::move(harvest));
    }
    for (auto ready = early.begin(); ready != early.end() && ready->first == next; ready = early.erase(ready)) {
      keep(ready->second.records);
      early_bytes -= ready->second.records.size() + sizeof(Harvest);
      next = ready->second.unit.end();
    }
    effort.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  effort.coordinator_seconds = static_cast<double>(std::clock() - processor_start) / CLOCKS_PER_SEC;
  ranks.part();
  return effort;
}

Error resumable(const Error& error) {
  if (error.status() == Status::bad_input) return error;
  return {error.status(), fmt::format("{}\nthe same command resumes from here", error.what())};
}

}  // namespace landweave::batch
