#pragma once

#include <landweave/kernels/bitmap.hpp>
#include <vector>

namespace landweave::navigation {

/// Leaves the cells whose eight neighbours are all in the set.
void erode(kernels::Workspace& workspace, const kernels::Bitmap& cells);

/// Cuts a set into rectangles, and empties it. Broad ones are taken first, so a room stays whole beside its corridors.
std::vector<Rect> cut_into_rectangles(kernels::Workspace& workspace, const kernels::Bitmap& cells);

}  // namespace landweave::navigation
