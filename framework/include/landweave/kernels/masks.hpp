#pragma once

#include <cstdint>
#include <span>

#include "landweave/grid.hpp"

/// Byte masks, in which 255 selects a cell and 0 leaves it, and bit rows, in which bit i of word w is column 64w + i.
/// Each function works over the rectangle of its output, which its inputs cover.
namespace landweave::kernels {

void mask_tiles(Grid<const Tile> tiles, const TileSet& wanted, Grid<std::uint8_t> mask);
void paint(Grid<const std::uint8_t> mask, Tile tile, Grid<Tile> out);
/// Copies the cells of `ink` that are not `LW_NO_TILE` onto those of `out` that are in `over`. Unlike the others, it
/// writes nothing past the end of a row, so `out` may be any part of a grid.
void overlay(Grid<const Tile> ink, const TileSet& over, Grid<Tile> out);
/// The same for the cells of `ink` that are not `transparent`, whatever lies under them.
void overlay_opaque(Grid<const Tile> ink, const TileSet& transparent, Grid<Tile> out);

/// Puts the old cells back wherever the mask is 0.
void restore_unmasked(Grid<const std::uint8_t> mask, Grid<const Tile> old, Grid<Tile> out);
void restore_unmasked(Grid<const std::uint8_t> mask, Grid<const std::uint32_t> old, Grid<std::uint32_t> out);

constexpr std::size_t words_for(Coord width) { return static_cast<std::size_t>((width + 63) / 64); }

/// Packs `tiles` into `words_for(width)` words a row, `stride` words apart. Bits past the last column are 0.
void pack_tiles(Grid<const Tile> tiles, const TileSet& wanted, std::uint64_t* words, std::size_t stride);

}  // namespace landweave::kernels
