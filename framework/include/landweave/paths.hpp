#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "landweave/world.hpp"

namespace landweave {

/// How a walker moves. By default it steps up, down, left and right over walkable tiles, at a cost of 1 a step.
struct PathRules {
  std::string layer = "terrain";
  /// Allows diagonal steps, at √2 times the cost, where both cells beside the step are open.
  bool diagonal = false;
  /// The cost of stepping onto a tile, by name, from 0.01 to 10,000. A cost opens a tile that is not walkable, and
  /// infinity closes one that is.
  std::vector<std::pair<std::string, double>> costs{};
  /// Cells that are shut whatever their tile, such as locked doors. Those outside the world are ignored.
  std::vector<Point> closed{};
};

struct Path {
  std::vector<Point> cells;  ///< From the first cell to the last, both included.
  double cost = 0;
};

/// A cheapest path within the world's area, by A*; none if either end is shut or nothing joins them. The same query
/// gives the same path everywhere, and any number of threads may ask at once. Throws `Error` for an end outside the
/// area, an unknown layer or tile, or a cost out of range.
std::optional<Path> find_path(const World& world, Point from, Point to, const PathRules& rules = {});

}  // namespace landweave
