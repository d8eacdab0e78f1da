#pragma once

#include <vector>

#include "landweave/export.hpp"

namespace landweave {

/// What a picture of a world shows: one grid, and features over it.
struct Scene {
  struct Mark {
    const Feature* feature;
    std::size_t marker;  ///< An index into `markers`.
  };

  Scene(const World& world, const ExportOptions& options);

  /// An index into `colors` for each cell of a row.
  void shade_row(Coord y, std::uint8_t* indices) const;

  const Layer* grid = nullptr;  ///< Null if the world has only features.
  std::vector<Marker> markers;
  std::vector<Mark> marks;  ///< Areas and lines first, so that points lie on top.
  /// The grid's colours, at most 256.
  std::vector<std::uint32_t> colors;
  Rect area;
  float low, high;
};

}  // namespace landweave
