#pragma once

#include <algorithm>
#include <landweave/sdk/parameters.hpp>

#include "search.hpp"

namespace landweave::wfc {

/// What a cell of the pass's layer holds: a tile or, if the pass writes no tiles, an id.
using Key = std::uint32_t;

/// The symbols that a list of names stands for.
struct Selection {
  std::vector<bool> symbols;
  /// Sorted. They stand in for the symbols in cells that earlier passes wrote.
  std::vector<Key> keys;

  bool holds(Key key) const { return std::binary_search(keys.begin(), keys.end(), key); }
};

/// Where the slots lie on the map.
struct Layout {
  /// Both are empty in an infinite world.
  Rect map, slots;
  Coord stride = 1;
  bool periodic = false;

  /// The slot that paints a cell. Those of the last row and column paint all that is left of the map.
  Point slot_of(Point cell) const {
    const Point slot{floor_div(cell.x, stride), floor_div(cell.y, stride)};
    return map.empty() ? slot : Point{std::min(slot.x, slots.width - 1), std::min(slot.y, slots.height - 1)};
  }
  Point corner_of(Point slot) const { return {slot.x * stride, slot.y * stride}; }
  Rect slots_of(const Rect& cells) const {
    return Rect::of(slot_of(cells.origin())).joined(Rect::of(slot_of({cells.right() - 1, cells.bottom() - 1})));
  }
  Rect cells_of(const Rect& some) const {
    const bool finite = !map.empty();
    const Coord right = finite && some.right() == slots.width ? map.width : some.right() * stride;
    const Coord bottom = finite && some.bottom() == slots.height ? map.height : some.bottom() * stride;
    return {some.x * stride, some.y * stride, right - some.x * stride, bottom - some.y * stride};
  }

  /// Copies into `out` the drawings of the `states` of some slots. `drawings` is in the order of `Model::drawings`.
  template <class Cell>
  void paint(Grid<const State> states, std::span<const Cell> drawings, Coord side, Grid<Cell> out) const {
    const Rect cells = cells_of(states.rect()).clipped(out.rect());
    if (cells.empty()) return;
    const Rect some = slots_of(cells);
    for (Coord y = cells.y; y < cells.bottom(); ++y) {
      const Point first = slot_of({cells.x, y});
      const Cell* line = drawings.data() + (y - first.y * stride) * side;
      const State* state = &states[first];
      Cell* to = &out(cells.x, y);
      Coord x = cells.x;
      for (Coord column = some.x; column < some.right(); ++column, ++state) {
        const Coord end = column + 1 == some.right() ? cells.right() : (column + 1) * stride;
        const Cell* from = line + *state * side * side + (x - column * stride);
        for (; x < end; ++x) *to++ = *from++;
      }
    }
  }
};

/// All that one use of the pass asks for.
struct Brief {
  struct Zone {
    Condition when;
    Selection allowed;
  };

  Model model;
  Layout layout;
  /// For each of the model's symbols.
  std::vector<Key> keys;
  Selection fixed;
  /// By direction.
  std::array<std::optional<Selection>, 4> border;
  std::vector<Zone> zones;
  /// What must form one region, if anything, and the other symbols.
  std::optional<Selection> passable;
  Selection impassable;
  Effort effort;
};

}  // namespace landweave::wfc
