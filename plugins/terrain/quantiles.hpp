#pragma once

#include <landweave/grid.hpp>
#include <vector>

namespace landweave {

/// How the values of a noise are spread, so that its best cells can be picked by their share.
class Quantiles {
 public:
  static constexpr int kBins = 2048;

  Quantiles() = default;
  /// The best values are the highest or, if `central`, those nearest to 0.
  Quantiles(Grid<const float> samples, bool central);

  /// Clears the mask wherever the value is not among the best `shares` of all values.
  void keep_best(Grid<const float> values, Grid<const float> shares, Grid<std::uint8_t> mask) const;

 private:
  bool central_ = false;
  /// For each bin of values, from the worst up, the share of all cells that lie above its middle.
  std::vector<float> share_above_;
};

}  // namespace landweave
