#pragma once

#include <landweave/geometry.hpp>
#include <span>
#include <vector>

namespace landweave {

/// The cells of one island where a sandbar may end; at least one.
using Landings = std::vector<Point>;

struct Crossing {
  Point from{}, to{};
};

/// The shortest crossings that join all the islands, each from one that is joined to the first island already.
std::vector<Crossing> spanning_crossings(std::span<const Landings> islands);
/// The shortest crossing from any of these islands to any of those. Both hold at least one.
Crossing shortest_crossing(std::span<const Landings> these, std::span<const Landings> those);

}  // namespace landweave
