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

  /// Calls `visit(slot, first, count)` for each stretch of a row of these cells that one slot paints.
  template <class Visit>
  void each_stretch(const Rect& cells, const Visit& visit) const {
    if (cells.empty()) return;
    const Rect some = slots_of(cells);
    for (Coord y = cells.y; y < cells.bottom(); ++y) {
      const Coord row = slot_of({cells.x, y}).y;
      for (Coord column = some.x, x = cells.x; column < some.right(); ++column) {
        const Coord end = column + 1 == some.right() ? cells.right() : (column + 1) * stride;
        visit(Point{column, row}, Point{x, y}, end - x);
        x = end;
      }
    }
  }

  /// Copies into `out` the drawings of the `states` of some slots. `drawings` is in the order of `Model::drawings`.
  template <class Cell>
  void paint(Grid<const State> states, std::span<const Cell> drawings, Coord side, Grid<Cell> out) const {
    each_stretch(cells_of(states.rect()).clipped(out.rect()), [=, *this](Point slot, Point first, Coord count) {
      const Point offset = first - corner_of(slot);
      const Cell* from = drawings.data() + (states[slot] * side + offset.y) * side + offset.x;
      Cell* to = &out[first];
      for (Coord i = 0; i < count; ++i) to[i] = from[i];
    });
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
