#include "framework/batch/crew.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "framework/batch/journal.hpp"

namespace landweave::batch {
namespace {

using Clock = std::chrono::steady_clock;
using Arrival = platform::Channel::Arrival;

constexpr std::size_t kSlowestKept = 5;
constexpr double kWatchSeconds = 0.02;
/// A longer wait between two looks means that we were suspended, and the workers with us.
constexpr double kLongestCountedWait = 0.25;

/// Where a worker is, in memory that outlives it.
struct Trail {
  std::atomic<std::uint64_t> item;
  char pass[248];
};

class TrailWriter : public Observer {
 public:
  explicit TrailWriter(Trail& trail) : trail_(trail) {}
  void running(const char* pass) override {
    const std::size_t length = pass != nullptr ? std::min(std::strlen(pass), sizeof(trail_.pass) - 1) : 0;
    std::copy_n(pass, length, trail_.pass);
    trail_.pass[length] = '\0';
  }

 private:
  Trail& trail_;
};

void perform_item(Job& job, std::uint64_t item, Observer& observer, Packer& record) {
  record.bytes.clear();
  Verdict verdict;
  try {
    verdict.pack(record);
    return job.perform(item, observer, record);
  } catch (const GenerationError& error) {
    const Failure& failure = error.failure();
    verdict = error.status() == Status::fault ? fault_in(Fate::error, failure.pass, failure.message)
                                              : Verdict{Fate::failed, failure};
  } catch (const std::bad_alloc&) {
    verdict = fault_in(Fate::error, {}, "it ran out of memory");
  }
  record.bytes.clear();
  verdict.pack(record);
}

Harvest perform_unit(Job& job, const Unit& unit, Trail& trail) {
  Harvest harvest{unit};
  TrailWriter observer(trail);
  Packer record;
  platform::Stopwatch stopwatch;
  for (std::uint64_t item = unit.first; item < unit.end(); ++item) {
    trail.item.store(item, std::memory_order_relaxed);
    perform_item(job, item, observer, record);
    frame(item, record.bytes, harvest.records);
    const std::uint64_t time = stopwatch.lap();
    harvest.nanoseconds += time;
    note_lap({time, item}, harvest.slowest);
  }
  return harvest;
}

void work_until_dismissed(Job& job, Trail& trail, platform::Channel& channel) {
  for (std::string order; channel.receive(order, true) == Arrival::message;) {
    Unpacker from{order};
    try {
      channel.send(perform_unit(job, {from.number(), from.number()}, trail).message());
    } catch (const Error& error) {
      channel.send(Harvest::message(error));
    } catch (const std::exception& error) {
      channel.send(Harvest::message({Status::fault, error.what()}));
    }
  }
}

}  // namespace

void note_lap(const Lap& lap, std::vector<Lap>& slowest) {
  if (slowest.size() == kSlowestKept && lap.nanoseconds <= slowest.back().nanoseconds) return;
  const auto quicker = [&](const Lap& other) { return other.nanoseconds < lap.nanoseconds; };
  slowest.insert(std::find_if(slowest.begin(), slowest.end(), quicker), lap);
  if (slowest.size() > kSlowestKept) slowest.pop_back();
}

std::string Harvest::message() const {
  Packer to;
  to.number(0).number(unit.first).number(unit.count).text(records).number(nanoseconds);
  for (const Lap& lap : slowest) to.number(lap.nanoseconds).number(lap.item);
  return std::move(to.bytes);
}

std::string Harvest::message(const Error& error) {
  return Packer().number(static_cast<std::uint64_t>(error.status())).text(error.what()).bytes;
}

Harvest Harvest::from(std::string_view message) {
  Unpacker from{message};
  if (const std::uint64_t status = from.number()) throw Error(static_cast<Status>(status), std::string(from.text()));
  Harvest harvest{{from.number(), from.number()}, std::string(from.text()), from.number()};
  while (!from.rest.empty()) harvest.slowest.push_back({from.number(), from.number()});
  return harvest;
}

struct Crew::Worker {
  Trail& trail() const { return *static_cast<Trail*>(memory.get()); }

  std::shared_ptr<void> memory = platform::shared_memory(sizeof(Trail));
  std::unique_ptr<platform::Child> process;
  std::optional<Task> task;
  std::uint64_t seen = 0;  ///< The item that it was on at the last look.
  double seconds = 0;      ///< How long it has been on that item.
};

Crew::Crew(Job& job, const Limits& limits)
    : job_(job), limits_(limits), workers_(static_cast<std::size_t>(limits.workers)) {}
Crew::~Crew() = default;

int Crew::room() const {
  // With one unit in hand, a worker that finishes never waits for another machine.
  const auto idle = std::count_if(workers_.begin(), workers_.end(), [](const Worker& worker) { return !worker.task; });
  return static_cast<int>(idle + 1 - std::ssize(waiting_));
}

void Crew::assign(const Unit& unit) {
  waiting_.push_back({unit});
  start_tasks();
}

void Crew::start_tasks() {
  for (Worker& worker : workers_) {
    if (worker.task || waiting_.empty()) continue;
    worker.task = waiting_.front();
    waiting_.pop_front();
    const Unit unit = worker.task->unit;
    worker.trail().item = worker.seen = unit.first;
    worker.trail().pass[0] = '\0';
    worker.seconds = 0;
    if (!worker.process || worker.task->retrial) {
      worker.process = std::make_unique<platform::Child>(
          [&](platform::Channel& channel) { work_until_dismissed(job_, worker.trail(), channel); });
    }
    // If it has died meanwhile, `collect` finds out.
    worker.process->channel().send(Packer().number(unit.first).number(unit.count).bytes);
  }
}

std::vector<Harvest> Crew::collect(int milliseconds) {
  std::vector<platform::Child*> busy;
  for (const Worker& worker : workers_) {
    if (worker.task) busy.push_back(worker.process.get());
  }
  platform::wait_for_any(busy, milliseconds);
  const double waited = std::chrono::duration<double>(Clock::now() - watched_).count();
  if (waited >= kWatchSeconds) watched_ = Clock::now();

  std::vector<Harvest> harvests;
  for (std::string message; Worker & worker : workers_) {
    if (!worker.task) continue;
    const Arrival arrival = worker.process->channel().receive(message, false);
    if (arrival == Arrival::message) {
      harvests.push_back(Harvest::from(message));
      worker.task.reset();
    } else if (arrival == Arrival::closed) {
      bury(worker, Fate::crashed, harvests);
    } else if (waited >= kWatchSeconds) {
      watch(worker, std::min(waited, kLongestCountedWait), harvests);
    }
  }
  start_tasks();
  return harvests;
}

void Crew::watch(Worker& worker, double seconds, std::vector<Harvest>& harvests) {
  const std::uint64_t item = worker.trail().item;
  worker.seconds = item == worker.seen ? worker.seconds + seconds : 0;
  worker.seen = item;
  if (worker.process->resident_bytes() >> 20 >= limits_.mebibytes) return bury(worker, Fate::memory, harvests);
  if (limits_.seconds > 0 && worker.seconds > limits_.seconds) bury(worker, Fate::timeout, harvests);
}

void Crew::bury(Worker& worker, Fate fate, std::vector<Harvest>& harvests) {
  const std::string ending = worker.process->end();
  const auto [unit, retrial] = *worker.task;
  worker.process.reset();
  worker.task.reset();
  const Trail& trail = worker.trail();
  const std::uint64_t item =
      std::clamp(fate == Fate::timeout ? worker.seen : trail.item.load(), unit.first, unit.end() - 1);

  if (item + 1 < unit.end()) waiting_.push_front({{item + 1, unit.end() - item - 1}});
  if (fate != Fate::timeout && !retrial) {
    // The cause may be an earlier item's leak or damage, or a kill from outside.
    waiting_.push_front({{item, 1}, true});
  } else {
    const std::string pass(trail.pass, std::find(trail.pass, std::end(trail.pass), '\0'));
    const Verdict verdict = fate == Fate::crashed   ? fault_in(fate, pass, ending)
                            : fate == Fate::timeout ? limits_.out_of_time(pass)
                                                    : limits_.out_of_memory(pass);
    Packer record;
    verdict.pack(record);
    frame(item, record.bytes, harvests.emplace_back(Harvest{{item, 1}}).records);
  }
  if (item > unit.first) waiting_.push_front({{unit.first, item - unit.first}});
}

}  // namespace landweave::batch
