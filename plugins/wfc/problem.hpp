#pragma once

#include "domains.hpp"

namespace landweave::wfc {

/// A rectangle of slots, each with the states that it may take.
struct Problem {
  Rect rect;
  std::vector<Domain> domains;
  /// Bit `d` is set if the rules bind the slot to its neighbour in direction `d`. A link over the edge wraps around.
  std::vector<std::uint8_t> links;

  /// Every slot is bound to all its neighbours.
  Problem(const Rect& slots, Domain domain, bool periodic);

  std::size_t index(Point slot) const {
    return static_cast<std::size_t>((slot.y - rect.y) * rect.width + slot.x - rect.x);
  }
  Point wrapped(Point slot) const {
    if (rect.contains(slot)) return slot;
    return {rect.x + floor_mod(slot.x - rect.x, rect.width), rect.y + floor_mod(slot.y - rect.y, rect.height)};
  }
  /// Frees a slot and its neighbour from each other.
  void cut(Point slot, int direction);
  /// A copy of some slots. Those past an edge come from the other side.
  Problem part(const Rect& slots) const;
};

}  // namespace landweave::wfc
