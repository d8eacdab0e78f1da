#pragma once

#include <cmath>
#include <landweave/sdk/region.hpp>
#include <span>

namespace landweave {

/// An endless, irregular set of cells, no two of them closer than a spacing. Any rectangle of it can be found alone.
///
/// The world is cut into squares about as wide as the spacing. In each of a few rounds, every square without a site
/// proposes one, which stands unless it is too close to an older site or to a proposal of a higher random rank.
class Sites {
 public:
  static constexpr int kRounds = 3;

  Sites() = default;
  explicit Sites(double spacing)
      : side_(std::lround(spacing)), least_square_(static_cast<float>(std::ceil(spacing * spacing))) {}

  /// How far past a rectangle `find` looks at `allowed`.
  Coord halo() const { return (kReach + 1) * side_ - 1; }

  /// The sites in the region's rectangle, in reading order. With `allowed`, squares propose only cells that it holds
  /// and marks.
  std::span<Point> find(const Region& region, const Grid<const std::uint8_t>* allowed) const;

 private:
  /// In squares: a round looks one aside for older sites and one more for rivals, and the first has no older sites.
  static constexpr Coord kReach = 2 * kRounds - 1;

  Coord side_ = 1;
  float least_square_ = 1;
};

}  // namespace landweave
