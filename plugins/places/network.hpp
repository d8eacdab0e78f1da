#pragma once

#include <optional>
#include <span>
#include <vector>

#include "plugins/places/router.hpp"

namespace landweave {

struct Network {
  /// A minimum spanning tree, and then the shortcuts.
  std::vector<Router::Link> links;
  std::size_t shortcuts = 0;
  /// A stop that no links lead to from the first.
  std::optional<std::uint32_t> stranded;
};

/// Chooses among `candidates`, which come cheapest first. With `detour`, one that the tree does not need is a shortcut
/// if the way by the links so far costs more than this many times its own.
Network plan_network(std::size_t stops, std::span<const Router::Link> candidates, std::optional<double> detour);

}  // namespace landweave
