#pragma once

#include <string>
#include <vector>

#include "landweave/pipeline.hpp"

namespace landweave {

struct Drops {
  World world;        ///< Its features are the items.
  std::string state;  ///< For the next roll, and for the saved game.
};

/// Rolls on a pipeline, such as `examples/loot`, that hands its knob `state` to a `loot` pass. `state` is empty at
/// first, and then that of the last drops; keep the seed the same. `set` holds other knobs, such as `table=boss`.
Drops roll_loot(const Pipeline& pipeline, Seed seed, const std::string& state, std::vector<std::string> set = {});

}  // namespace landweave
