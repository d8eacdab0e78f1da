#pragma once

#include <landweave/plugin.hpp>

#include "plugins/islands/layouts.hpp"

namespace landweave {

/// Islands as two distance fields on a coarse lattice, whose node (i, j) lies on the cell (i, j) * step.
///
/// Noise can do as it likes with the lattice, where whole islands are cheap to see and count, and painting it makes no
/// new ones. So every island is known to the passes that must join them.
struct Chart {
  Grid<const float> coast;   ///< Cells to the shore; positive on land.
  Grid<const float> inland;  ///< The same to the back of the beach.
};

struct ChartStyle {
  double land, roughness, beach;
  Coord step;
  /// The most that ripples move a shore, in cells.
  float ripple() const { return static_cast<float>(step) * static_cast<float>(0.9 * std::min(roughness, 1.0)); }
};

struct Island {
  Point heart;  ///< Its point farthest from the shore.
  Coord depth;  ///< How far that is.
  Coord area;
  std::vector<Point> landings{};  ///< Some cells just inside its shore, all the way round.
};

/// The lattice spacing for a map of this size.
Coord chart_step(Coord width, Coord height);

/// Fits the ellipses into `area`, with open water along its rim. The grids are in the region's scratch memory.
Chart chart_islands(const Region& region, const Rect& area, const std::vector<Ellipse>& ellipses,
                    const ChartStyle& style, const Random& random, std::vector<Island>& islands);

}  // namespace landweave
