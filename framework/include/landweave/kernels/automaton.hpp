#pragma once

#include <cstdint>
#include <optional>

#include "landweave/kernels/workspace.hpp"

namespace landweave::kernels {

/// A rule over the eight neighbours. Tiles other than `alive` and `dead` never change, and do not count as alive.
struct AutomatonRule {
  Tile alive = 0, dead = 1;
  std::uint32_t birth = 0, survive = 0;  ///< Bit n stands for n live neighbours.
  int iterations = 1;
};

/// `in` covers `out`'s rectangle grown by the iterations, as far as that lies in `map`, and may be `out` itself. At
/// every step, what lies past a finite map is `edge` or, without one, the nearest cell.
void run_automaton(Workspace& workspace, const AutomatonRule& rule, const Rect& map, std::optional<Tile> edge,
                   Grid<const Tile> in, Grid<Tile> out);

}  // namespace landweave::kernels
