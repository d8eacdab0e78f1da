#pragma once

#include <bit>
#include <landweave/plugin.hpp>

/// Painting from a field that is known only on a lattice, whose node (i, j) lies on the cell (i, j) * step.
///
/// Between the nodes, the lattice is halved again and again, and each new value lies at a random place between its two
/// neighbours. That makes contours fractal, and yet raises no peak and digs no pit: the painted shapes are connected
/// exactly as their nodes are. It also bounds each square by its corners, so only those on a contour cost any work.
namespace landweave {

/// The tile for the cells where a field lies strictly between two values.
struct Band {
  Grid<const float> nodes;
  float above, below;
  Tile tile;
};

struct Lattice {
  Coord step = 1;  ///< A power of two.
  /// How far a new value may lie from the middle, as a share of the way between its neighbours; under 0.5.
  float jitter = 0;
  std::uint64_t key = 0;

  /// The nodes that the cells depend on.
  Rect nodes_for(const Rect& cells) const {
    if (step == 1) return cells;
    const int shift = std::countr_zero(static_cast<std::uint64_t>(step));
    const Point first{cells.x >> shift, cells.y >> shift};
    return {first.x, first.y, ((cells.right() - 1) >> shift) - first.x + 2,
            ((cells.bottom() - 1) >> shift) - first.y + 2};
  }
};

/// Later bands lie on top. Only cells whose old tile is in `over` change, and none outside `out`.
void paint_bands(std::span<const Band> bands, const Lattice& lattice, const TileSet& over, Grid<Tile> out);

/// The coarsest lattice that still shows waves of this frequency.
inline Lattice lattice_for(double frequency, std::uint64_t key) {
  Coord step = 1;
  while (step < (1 << 20) && static_cast<double>(2 * step) * frequency <= 1.0 / 3) step *= 2;
  return {step, 0.15F, key};
}

/// Calls `visit(Rect)` for the parts of `rect` in each square of a lattice with this side.
template <class Visit>
void each_square(const Rect& rect, Coord side, Visit&& visit) {
  rect.squares(side).each([&](Point index) { visit(Rect::square(index, side).clipped(rect)); });
}

}  // namespace landweave
