#include "framework/batch/distribution.hpp"

#include <algorithm>
#include <cmath>

namespace landweave::batch {

void Distribution::measure(std::int64_t value, std::uint64_t seed) {
  const auto real = static_cast<double>(value);
  if (count == 0) first_ = real;
  if (count == 0 || value < least) least = value, least_seed = seed;
  if (count == 0 || value > greatest) greatest = value, greatest_seed = seed;
  ++count;
  sum_ += real;
  squares_ += (real - first_) * (real - first_);
}

void Distribution::place(std::int64_t value) {
  if (bins_.empty()) bins_.resize(bin_of(greatest) + 1);
  ++bins_[bin_of(value)];
}

double Distribution::deviation() const {
  return std::sqrt(std::max(0.0, squares_ / static_cast<double>(count) - (mean() - first_) * (mean() - first_)));
}

std::int64_t Distribution::quantile(double share) const {
  const auto rank = static_cast<std::uint64_t>(std::ceil(share * static_cast<double>(count)));
  std::size_t bin = 0;
  for (std::uint64_t seen = bins_[0]; seen < rank; seen += bins_[bin]) ++bin;
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(least) + bin * bin_width());
}

Distribution::Bars Distribution::bars(std::uint64_t most) const {
  Bars bars{bins_per_bar(most) * bin_width(), std::vector<std::uint64_t>(bar_of(greatest, most) + 1)};
  for (std::size_t bin = 0; bin < bins_.size(); ++bin) bars.counts[bin / bins_per_bar(most)] += bins_[bin];
  return bars;
}

}  // namespace landweave::batch
