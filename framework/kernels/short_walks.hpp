#pragma once

#include <optional>

#include "landweave/kernels/walking.hpp"

namespace landweave::kernels {

/// The distances on a map of the size of a usual level, at one byte a cell. The whole front moves in a few vector
/// operations a step, which is several times faster than following it around.
class ShortWalks {
 public:
  /// None unless the map is at most 128x127, the source is one cell, and every walk is shorter than 252 steps.
  /// It keeps the distances of the rows that `wanted` spans; `farthest` needs them all.
  static std::optional<ShortWalks> from(Workspace& workspace, const Bitmap& open, std::span<const Rect> sources,
                                        const Rect& wanted);

  std::int32_t at(Point cell) const { return widened(steps_[cell]); }
  /// The distance to the nearest cell of each target.
  void to(std::span<const Rect> targets, std::span<std::int32_t> distances) const;
  Farthest farthest() const;

  static constexpr std::uint8_t kNever = 255;
  static std::int32_t widened(int steps) { return steps == kNever ? kUnreached : steps; }

 private:
  ShortWalks(Grid<const std::uint8_t> steps, int longest) : steps_(steps), longest_(longest) {}

  Grid<const std::uint8_t> steps_;
  int longest_;
};

}  // namespace landweave::kernels
