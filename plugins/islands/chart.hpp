#pragma once

#include <landweave/plugin.hpp>

#include "plugins/islands/layouts.hpp"

namespace landweave {

/// Islands as two distance fields on a coarse lattice, whose node (i, j) lies on the cell (i, j) * step.
///
/// Noise can do as it likes with the lattice, where whole islands are cheap to see and count. Below its resolution,
/// only ripples too low to cut a coast are added. So every island is known to the passes that must join them.
struct Chart {
  Coord step = 1;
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

/// Interpolates a field of the chart over `out`. `rows` is room for its columns, at each row of nodes around it.
void enlarge(Grid<const float> nodes, Coord step, Grid<float> rows, Grid<float> out);

/// Raises `out` to beach and land where the two fields, moved by the ripples, are positive.
void paint_coast(Grid<const float> coast, Grid<const float> inland, Grid<const float> ripples, float ripple, Tile beach,
                 Tile land, Grid<Tile> out);

}  // namespace landweave
