#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace landweave {

/// The most cells in a map that a pass takes as a parameter.
inline constexpr std::size_t kMostMapCells = std::size_t{1} << 24;

struct Pixels {
  std::uint32_t width = 0, height = 0;
  std::vector<std::uint32_t> colors;  ///< 0xRRGGBB, row-major.
};

/// Throws `Error` for a damaged file, or one past `kMostMapCells`.
Pixels decode_png(std::string_view bytes);

}  // namespace landweave
