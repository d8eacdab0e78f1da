#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "framework/world/feature_store.hpp"
#include "landweave/pipeline.hpp"

namespace landweave {

/// A slot's value over a whole area.
struct Stored {
  std::shared_ptr<std::byte> memory;
  lw_grid grid{};
  std::shared_ptr<FeatureStore> features;
};

/// Why a task failed.
struct Verdict {
  int task = 0;
  lw_failure kind = LW_BROKEN;
  std::string message;
  std::vector<Point> cells;

  /// Keeps the earlier task's verdict or, of one task's, the message about the earlier cell, whatever their order.
  static void merge(std::optional<Verdict>& into, Verdict other);
};

/// All that one task gave over one area. Whoever finds it not `done`, under its lock, computes it.
struct TaskResult {
  std::mutex mutex;
  bool done = false;
  std::vector<Stored> outputs;
  std::vector<std::int64_t> metrics;
  std::optional<Verdict> verdict;
};

/// Results by the hash of all that decides them. Small and large ones queue apart, so that a stream of large
/// ones cannot flush the small. The queue that holds more bytes gives up its least recently used.
struct Cache::Entries {
  explicit Entries(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  /// The entry for a key, which is new and empty if there was none.
  std::shared_ptr<TaskResult> at(std::uint64_t key);
  /// Counts a finished entry's memory, and evicts to make room.
  void weigh(std::uint64_t key, std::size_t bytes);
  std::size_t bytes();

 private:
  struct Entry {
    std::uint64_t key;
    std::shared_ptr<TaskResult> result;
    std::size_t bytes = 0;
  };
  struct Queue {
    std::list<Entry> recent;
    std::size_t bytes = 0;
  };
  Queue& queue_for(std::size_t bytes) { return bytes < (32 << 10) ? small_ : large_; }

  std::mutex mutex_;
  std::size_t most_bytes_;
  Queue small_, large_;
  std::unordered_map<std::uint64_t, std::list<Entry>::iterator> by_key_;
};

}  // namespace landweave
