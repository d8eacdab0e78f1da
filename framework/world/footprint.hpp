#pragma once

#include <cstddef>

#include "landweave/world.hpp"

namespace landweave {

/// The memory that a generated world holds, rounded up. It leaves out the legend and the other features of a plan,
/// which the world shares with its neighbours.
std::size_t footprint(const World& world);

}  // namespace landweave
