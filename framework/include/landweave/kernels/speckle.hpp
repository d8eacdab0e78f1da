#pragma once

#include <cstdint>
#include <span>

#include "landweave/grid.hpp"

namespace landweave::kernels {

/// Each cell draws 32 random bits, and takes the tile of the last share that starts at or below them.
struct Share {
  std::uint32_t from = 0;
  Tile tile = 0;
};

/// Gives each cell a random tile that depends only on the seed and its coordinates. The shares ascend from 0.
void speckle(std::span<const Share> shares, std::uint64_t seed, Grid<Tile> out);

}  // namespace landweave::kernels
