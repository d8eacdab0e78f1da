#pragma once

#include <string>

#include "landweave/world.hpp"

/// Judges levels by plain flood fills over the finished world, sharing no code with the passes. Each function returns
/// the first fault that it finds, or an empty string.
namespace landweave::testing {

/// A solid border, one region, one start, one exit elsewhere, and every spawn on a walkable cell.
std::string fault_of_level(const World& world);
/// The same, and one start room, one boss room that is the farthest and holds the exit, and true distances.
std::string fault_of_roles(const World& world);
/// Every corridor joins two rooms, with a door wherever it meets one, and the neighbours are exactly those.
std::string fault_of_graph(const World& world);

std::vector<Feature> features_of(const World& world, const std::string& layer, std::string_view kind);

}  // namespace landweave::testing
