#pragma once

#include <landweave/random.hpp>

#include "zones.hpp"

namespace landweave::gameplay {

/// A level as locked gates divide it. A sector is all that lies behind one of them and before the next, and goes by
/// that gate's node; sector 0 holds the start.
class Sectors {
 public:
  using Node = Zones::Node;

  /// A gate is worth locking only if the sectors on both sides would have at least `least` of the zones' `worth`.
  Sectors(kernels::Workspace& workspace, const Zones& zones, Node start, std::span<const std::uint32_t> worth,
          std::uint32_t least);

  bool reached(Node node) const { return node != 0 && sector_[node] != kUnreached; }
  /// A locked gate belongs to the sector before it.
  Node of(Node node) const { return sector_[node]; }

  /// Each of these is false if no gate will do. This one locks the last chokepoint on the way to a node.
  bool lock_before(Node node);
  /// Locks a chokepoint, most often one that splits a large sector evenly.
  bool lock_any(Random& random);

  /// The locked gates in an order in which they can be opened, with the way to `goal` opening as late as it can.
  std::vector<Node> opening_order(Node goal, Random& random) const;

 private:
  static constexpr Node kUnreached = UINT32_MAX;

  void lock(Node gate);
  void tally();
  /// The worth of the poorer side, or 0 if the gate will not do.
  std::uint32_t merit(Node gate) const;

  const Zones& zones_;
  Chokepoints chokepoints_;
  std::span<const std::uint32_t> worth_;
  std::uint32_t least_;
  std::vector<Node> locked_;
  std::span<bool> is_locked_;
  std::span<Node> sector_;
  std::span<std::uint32_t> behind_;  ///< The worth between a gate and the next locks. Element 0 is the first sector's.
};

}  // namespace landweave::gameplay
