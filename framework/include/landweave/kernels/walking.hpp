#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "landweave/feature.hpp"
#include "landweave/kernels/bitmap.hpp"

/// Walking distance: the fewest steps up, down, left or right over the `open` cells, from the nearest open cell of any
/// source. Sources and targets may reach outside the map.
namespace landweave::kernels {

inline constexpr std::int32_t kUnreached = -1;

struct Farthest {
  Point cell{};  ///< The first in reading order among equals.
  std::int32_t steps = kUnreached;
};

/// Writes the distance of every cell, or `kUnreached`. `out` covers the same rectangle as `open`.
Farthest walk_everywhere(Workspace& workspace, const Bitmap& open, std::span<const Rect> sources,
                         Grid<std::int32_t> out);
Farthest walk_everywhere(Workspace& workspace, const Bitmap& open, std::span<const Rect> sources, Grid<float> out);

// These two keep no distance for each cell, and are several times faster.
Farthest walk_farthest(Workspace& workspace, const Bitmap& open, std::span<const Rect> sources);
/// The distance to the nearest cell of each target, or `kUnreached`.
std::span<std::int32_t> walk_to(Workspace& workspace, const Bitmap& open, std::span<const Rect> sources,
                                std::span<const Rect> targets);

/// The open cell of `area` that is nearest to its centre as the crow flies.
std::optional<Point> central_cell(const Bitmap& open, const Rect& area);

/// Where a walker meets a feature: anywhere in a rectangle, and at the anchor of any other shape.
inline Rect footprint(const Feature& feature) {
  return feature.shape == LW_RECTANGLE ? feature.rect() : Rect::of(feature.anchor);
}

}  // namespace landweave::kernels
