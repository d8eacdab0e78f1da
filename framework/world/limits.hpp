#pragma once

#include <cstddef>

#include "landweave/geometry.hpp"

/// The limits that docs/pipelines.md states.
namespace landweave::limits {

inline constexpr std::size_t kFileBytes = std::size_t{16} << 20;
/// Of a pipeline or a Tiled map, with all that it names counted at each use.
inline constexpr std::size_t kExpandedBytes = 8 * kFileBytes;
inline constexpr std::size_t kDepth = 64;
inline constexpr std::size_t kNodes = 1'000'000;
inline constexpr std::size_t kPasses = 10'000;
inline constexpr std::size_t kTiles = 255;
inline constexpr Coord kCells = Coord{1} << 30;
inline constexpr Coord kCoordinate = Coord{1} << 40;
/// How far past a chunk the passes may read, in total.
inline constexpr Coord kHalo = 1024;
/// How many squares one pass may have to plan for the sake of a single cell.
inline constexpr Coord kPlanSquares = 4096;
/// The longest side of a map that is too large to hold, and yet is planned as a whole.
inline constexpr Coord kPlannedSide = Coord{1} << 20;
inline constexpr int kRetries = 100'000;

/// Safe from overflow for any sides.
constexpr bool too_many_cells(Coord width, Coord height) { return width > kCells / std::max<Coord>(height, 1); }
/// The same for a grid in memory, whose rows are padded to whole vectors.
constexpr bool too_many_to_hold(Coord width, Coord height) {
  return too_many_cells(std::max<Coord>(width, LW_ROW_SLACK), height);
}
/// For a message that a grid is too large.
constexpr const char* note_on_narrow_rows(Coord width) {
  return width < LW_ROW_SLACK ? " (a row counts as at least 64)" : "";
}

}  // namespace landweave::limits
