#pragma once

#include <cstdint>
#include <functional>
#include <ostream>
#include <span>

#include "landweave/geometry.hpp"

namespace landweave {

enum class PixelFormat { indexed, grey16, rgb, rgba };

/// Encodes row by row: `row(y)` returns a row's pixels, 16-bit ones in the processor's own byte order.
void encode_png(std::ostream& out, Point size, PixelFormat format, std::span<const std::uint32_t> palette,
                const std::function<const void*(Coord y)>& row);

}  // namespace landweave
