#pragma once

#include <cstdint>
#include <vector>

namespace landweave::batch {

/// The values of one metric, in constant memory. Each is given to `measure` and then, in a second reading, to `place`.
class Distribution {
 public:
  void measure(std::int64_t value, std::uint64_t seed);
  void place(std::int64_t value);

  double mean() const { return sum_ / static_cast<double>(count); }
  double deviation() const;
  /// Exact if the values span at most 8192; otherwise within that fraction of their span.
  std::int64_t quantile(double share) const;

  /// At most `most` bars of one whole width, the first of which begins at `least`.
  struct Bars {
    std::uint64_t width = 1;
    std::vector<std::uint64_t> counts;
  };
  Bars bars(std::uint64_t most) const;
  /// Which of the `bars(most)` holds a value.
  std::size_t bar_of(std::int64_t value, std::uint64_t most) const { return bin_of(value) / bins_per_bar(most); }

  std::uint64_t count = 0;
  std::int64_t least = 0, greatest = 0;
  std::uint64_t least_seed = 0, greatest_seed = 0;

 private:
  static constexpr std::uint64_t kBins = 8192;

  std::uint64_t above_least(std::int64_t value) const {
    return static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(least);
  }
  std::uint64_t bin_width() const { return above_least(greatest) / kBins + 1; }
  std::uint64_t bin_of(std::int64_t value) const { return above_least(value) / bin_width(); }
  std::uint64_t bins_per_bar(std::uint64_t most) const { return bin_of(greatest) / most + 1; }

  double sum_ = 0, squares_ = 0;  ///< The squares are of the differences from `first_`, which keeps them small.
  double first_ = 0;
  std::vector<std::uint64_t> bins_;
};

}  // namespace landweave::batch
