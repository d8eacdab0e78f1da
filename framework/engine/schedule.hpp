#pragma once

#include <vector>

#include "framework/pipeline/graph.hpp"

namespace landweave {

struct Step {
  int task = 0;
  Coord margin = 0;            ///< How far past the tile it runs.
  std::vector<int> inherits;   ///< For each output, the input slot whose memory it may take over, or none.
  std::vector<int> last_uses;  ///< The slots that no later step of the chain reads.
};

/// Tasks that run one after another on one tile, while it is in the cache.
struct Chain {
  struct Load {
    int slot;
    Coord margin;
  };
  std::vector<Load> loads;  ///< The stored grids that it reads.
  std::vector<Step> steps;
};

/// A chain over all the tiles of the area, then the global passes that waited for it.
struct Stage {
  Chain tiled;
  Coord margin = 0;            ///< How far past the area the tiles go.
  std::vector<int> plans;      ///< Plans whose metrics to gather.
  std::vector<Chain> globals;  ///< One step each, and independent of each other.
  std::vector<int> releases;   ///< The stored slots that no later stage reads.
};

/// How to run a graph. It depends on what is wanted, and not on the seed or the region.
struct Schedule {
  std::vector<Stage> stages;
  std::vector<Chain> plan_chains;  ///< By task: what a plan's square needs, ending with the plan itself.
  std::vector<char> stored;        ///< By slot: whether it is held over the whole area.
  std::vector<Coord> halos;        ///< By slot: the widest that any reader has.
  std::vector<Kept> kept;
  int pass_count = 0;
  bool needs_whole_map = false;
};

/// Runs the first `pass_count` passes. `stepwise` gives each task a stage of its own and stores every result, for a
/// cache. Throws `Error` if a layer to keep does not exist.
Schedule make_schedule(const Graph& graph, int pass_count, const Names& keep, bool stepwise);

}  // namespace landweave
