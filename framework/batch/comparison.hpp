#pragma once

#include "framework/batch/rows.hpp"
#include "framework/batch/sweep_csv.hpp"

namespace landweave::batch {

/// Reads an earlier sweep's CSV in step with the new rows.
class Comparison {
 public:
  /// Throws `Error` if the file is not a sweep's.
  Comparison(const std::filesystem::path& earlier, const std::vector<Column>& columns, std::optional<double> tolerance);

  void add(const Row& row);
  /// Throws `Error` if no seed was in both.
  void finish() const;

  bool passed() const;
  std::string text() const;
  std::string json() const;

 private:
  /// One metric, over the seeds that have it in both sweeps.
  struct Drift {
    Column column;
    std::size_t ours = 0, theirs = 0;
    std::uint64_t count = 0, changed = 0;
    double before = 0, after = 0;  ///< Sums.

    double percent() const;
  };
  struct Seeds {
    std::uint64_t count = 0;
    std::vector<std::string> first;

    void add(std::uint64_t seed);
  };

  SweepCsv earlier_;
  std::optional<double> tolerance_;
  std::uint64_t compared_ = 0, unmatched_ = 0;
  std::vector<std::string> added_, removed_;  ///< The metrics that only one of the sweeps has.
  Seeds changed_, broken_, mended_;
  std::vector<Drift> drifts_;
};

}  // namespace landweave::batch
