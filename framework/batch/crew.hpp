#pragma once

#include <chrono>
#include <deque>
#include <memory>
#include <vector>

#include "framework/batch/job.hpp"
#include "framework/platform/child.hpp"

namespace landweave::batch {

struct Lap {
  std::uint64_t nanoseconds = 0, item = 0;
};

/// Keeps the few slowest laps, slowest first.
void note_lap(const Lap& lap, std::vector<Lap>& slowest);

/// The results of a unit.
struct Harvest {
  Unit unit;
  std::string records{};  ///< Framed for a journal.
  std::uint64_t nanoseconds = 0;
  std::vector<Lap> slowest{};

  std::string message() const;
  /// The message for an error that ends the job.
  static std::string message(const Error& error);
  /// Throws the `Error` that such a message holds.
  static Harvest from(std::string_view message);
};

/// The worker processes of one machine. Each unit comes back as one or more harvests, whatever its items do.
class Crew {
 public:
  Crew(Job& job, const Limits& limits);
  ~Crew();

  /// How many more units would keep it busy.
  int room() const;
  void assign(const Unit& unit);
  /// Waits at most this long for a harvest.
  std::vector<Harvest> collect(int milliseconds);

 private:
  struct Task {
    Unit unit;
    bool retrial = false;  ///< One item that a worker died on, to be tried alone in a new one.
  };
  struct Worker;

  void start_tasks();
  void watch(Worker& worker, double seconds, std::vector<Harvest>& harvests);
  void bury(Worker& worker, Fate fate, std::vector<Harvest>& harvests);

  Job& job_;
  Limits limits_;
  std::vector<Worker> workers_;
  std::deque<Task> waiting_;
  std::chrono::steady_clock::time_point watched_ = std::chrono::steady_clock::now();
};

}  // namespace landweave::batch
