#pragma once

#include <cstdint>
#include <type_traits>

#include "landweave/feature.hpp"
#include "landweave/grid.hpp"

namespace landweave {

/// A pass's handle on one layer. `Cell` is `Tile`, `float`, `std::uint32_t` (ids) or `Feature`.
template <class Cell, lw_access Access>
struct Port {
  static constexpr lw_layer_type kType = std::is_same_v<Cell, Tile>            ? LW_TILES
                                         : std::is_same_v<Cell, float>         ? LW_FIELD
                                         : std::is_same_v<Cell, std::uint32_t> ? LW_IDS
                                                                               : LW_FEATURES;
  std::uint32_t index = 0;
  /// False for an optional port that has no layer.
  bool used = false;
};

template <class Cell>
using Reads = Port<Cell, LW_READS>;
/// Sets every cell of the region.
template <class Cell>
using Writes = Port<Cell, LW_WRITES>;
/// Changes some cells in place. For features, those that the pass adds or keeps replace those that it read.
template <class Cell>
using Modifies = Port<Cell, LW_MODIFIES>;
/// Reads the old cells, with a halo, and sets every new one.
template <class Cell>
using Filters = Port<Cell, LW_FILTERS>;
/// Adds features to those that the layer has.
using Adds = Port<Feature, LW_WRITES>;
/// Features that `plan` adds, and that `fill` and later passes read by overlap.
using Plans = Port<Feature, LW_PLANS>;

/// A whole number that a pass reports about the world.
struct Metric {
  std::uint32_t index = 0;
  lw_combine combine = LW_SUM;
};

}  // namespace landweave
