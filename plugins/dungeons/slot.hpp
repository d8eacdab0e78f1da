#pragma once

#include "templates.hpp"

namespace landweave {

/// A template inside a room that another pass made, with a way from each of the room's entrances to a door of its own.
struct Fitted {
  struct Way {
    Point entrance;            ///< In the old room's wall.
    Point door;                ///< In the template's wall.
    std::vector<Point> cells;  ///< Between the two. It touches no other way.
  };

  const Variant* variant;
  Point origin;
  std::vector<Way> ways;
};

/// Tries a few places for the variant in `room`, whose entrances are the walkable cells around it.
std::optional<Fitted> fit_into_slot(const Variant& variant, const Rect& room, std::span<const Point> entrances,
                                    Random& random);

}  // namespace landweave
