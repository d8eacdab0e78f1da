#pragma once

#include <array>
#include <map>

#include "framework/batch/comparison.hpp"
#include "framework/batch/distribution.hpp"
#include "framework/batch/failures.hpp"

namespace landweave::batch {

/// All that a sweep reports about its rows. It holds no timings, so the same rows give the same reports.
struct Summary {
  static constexpr std::uint64_t kPlotBars = 40;

  struct Retries {
    std::uint64_t seeds = 0, first_seed = 0;
  };

  /// Reads the rows twice.
  Summary(const Pipeline& pipeline, const Rows& source, const SweepOptions& options, const BatchOptions& batch,
          RowFilter& filter, std::optional<Comparison>& earlier);

  /// The valid seeds that took more than one attempt.
  std::uint64_t retried_seeds() const;
  std::string headline() const;
  std::string text() const;
  /// The members of a JSON object.
  std::string json() const;

  std::string name, where;
  const Rows& rows;
  const std::optional<Comparison>& comparison;
  std::uint64_t count = 0, first_seed = 0;
  Failures failures;
  std::map<std::int64_t, Retries> attempts;  ///< Of the valid seeds, by how many they took.
  std::vector<Distribution> distributions;   ///< One for each column.
  std::uint64_t match_count = 0;
  std::vector<std::uint64_t> matches;                     ///< The first many.
  std::vector<std::pair<double, std::uint64_t>> typical;  ///< The seeds nearest to all the means, with their distances.
  std::optional<std::array<std::size_t, 2>> plotted;      ///< Two columns.
  std::vector<std::uint64_t> density;                     ///< Row-major counts, `kPlotBars` to a side.

 private:
  void choose_plot(const std::vector<std::vector<std::int64_t>>& sample);
  std::optional<std::size_t> plot_cell(const std::array<std::size_t, 2>& axes,
                                       std::span<const std::int64_t> values) const;
  void place_rows();
};

}  // namespace landweave::batch
