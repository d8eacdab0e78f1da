#pragma once

#include <functional>

#include "framework/batch/ranks.hpp"

namespace landweave::batch {

/// What one run cost. It differs from run to run, so it stays out of every file.
struct Effort {
  std::uint64_t items = 0, units = 0;
  double seconds = 0;
  double coordinator_seconds = 0;  ///< Processor time of this process, without its workers'.
  std::vector<Lap> slowest;

  /// Members of a JSON object, each after a comma.
  std::string json() const;
};

/// Deals `missing`, the end of `slice`, to a crew and to the other ranks, and gives `keep` the framed records in order.
Effort coordinate(Job& job, const Unit& slice, const Unit& missing, const BatchOptions& options, Ranks& ranks,
                  const std::function<void(std::string_view framed)>& keep);

/// The error, with a word on resuming unless bad input caused it.
Error resumable(const Error& error);

}  // namespace landweave::batch
