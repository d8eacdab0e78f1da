#pragma once

#include <cstdint>
#include <vector>

#include "landweave/grid.hpp"

/// Steps that look at each cell's neighbours. The input covers the output's rectangle and one cell around it.
namespace landweave::kernels {

/// A cell takes the tile that at least five of its 3x3 block have, unless either is in `fixed`.
void majority(Grid<const Tile> in, const TileSet& fixed, Grid<Tile> out);

/// 255 where a cell in `these` has a neighbour in `those`: one of four, or with `diagonal` of eight.
void mask_touching(Grid<const Tile> in, const TileSet& these, const TileSet& those, bool diagonal,
                   Grid<std::uint8_t> mask);

/// 255 where none of a cell's four neighbours has its tile.
void mask_isolated(Grid<const Tile> in, Grid<std::uint8_t> mask);

/// 255 where a cell is in `tiles`, and its left and upper neighbours are not. Every patch of them has such a corner.
void mask_corners(Grid<const Tile> in, const TileSet& tiles, Grid<std::uint8_t> mask);

/// The parts of `rect` where a step that looks `halo` cells around has any work: every other cell has the same tile
/// as all those near it. The input covers that halo. Each part starts at a multiple of `LW_ROW_SLACK` cells from the
/// left of `rect` and ends at another or at its right, so that kernels may write whole vectors to it.
std::vector<Rect> varied_parts(Grid<const Tile> in, const Rect& rect, Coord halo);

/// The first chosen cell at or after `from`, in reading order; none at the end.
std::optional<Point> next_chosen(Grid<const std::uint8_t> mask, Point from);

/// Calls `visit(Point)` for the chosen cells of a sparse mask, in reading order.
template <class Visit>
void each_chosen(Grid<const std::uint8_t> mask, Visit&& visit) {
  for (auto cell = next_chosen(mask, mask.rect().origin()); cell; cell = next_chosen(mask, *cell + Point{1, 0}))
    visit(*cell);
}

/// Whether any cell has one of the tiles.
bool any_of(Grid<const Tile> in, const TileSet& tiles);

}  // namespace landweave::kernels
