#pragma once

#include <cstddef>

#include "landweave/geometry.hpp"

/// The limits that docs/pipelines.md states.
namespace landweave::limits {

inline constexpr std::size_t kFileBytes = std::size_t{16} << 20;
inline constexpr std::size_t kDepth = 64;
inline constexpr std::size_t kNodes = 1'000'000;
inline constexpr std::size_t kPasses = 10'000;
inline constexpr std::size_t kTiles = 255;
inline constexpr Coord kCells = Coord{1} << 30;
inline constexpr Coord kCoordinate = Coord{1} << 40;
/// How far past a chunk the passes may read, in total.
inline constexpr Coord kHalo = 1024;
inline constexpr int kRetries = 100'000;

/// Safe from overflow for any sides.
constexpr bool too_many_cells(Coord width, Coord height) { return width > kCells / std::max<Coord>(height, 1); }

}  // namespace landweave::limits
