#pragma once

#include <landweave/random.hpp>
#include <vector>

namespace landweave {

enum class Layout { random, dominant, continent, twins, chain, atoll, scattered };

/// In coordinates that run from -1 to 1 across the map.
struct Ellipse {
  double x, y;
  double along, across;  ///< Its two radii.
  double turns;          ///< The direction of the first.
  bool sunken = false;   ///< It takes land away: a lagoon or a gulf.
};

/// `layout` is not `random`.
std::vector<Ellipse> lay_out(Layout layout, Random& random);

}  // namespace landweave
