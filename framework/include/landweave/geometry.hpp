#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "landweave/abi.h"

constexpr bool operator==(lw_point a, lw_point b) { return a.x == b.x && a.y == b.y; }
/// Reading order: by row, then by column.
constexpr bool operator<(lw_point a, lw_point b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }
constexpr lw_point operator+(lw_point a, lw_point b) { return {a.x + b.x, a.y + b.y}; }
constexpr lw_point operator-(lw_point a, lw_point b) { return {a.x - b.x, a.y - b.y}; }

namespace landweave {

using Coord = std::int64_t;
using Point = lw_point;

/// Up, right, down, left: the steps of a walker.
inline constexpr std::array<Point, 4> kSteps{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

/// Rounds down, so that cell -1 lies in chunk -1. The divisor is positive.
constexpr Coord floor_div(Coord value, Coord divisor) { return value / divisor - (value % divisor < 0 ? 1 : 0); }
constexpr Coord floor_mod(Coord value, Coord divisor) { return value - floor_div(value, divisor) * divisor; }
constexpr Coord round_up(Coord value, Coord step) { return floor_div(value + step - 1, step) * step; }

/// A rectangle of cells. `right` and `bottom` are one past its last column and row.
struct Rect : lw_rect {
  constexpr Rect() : lw_rect{0, 0, 0, 0} {}
  constexpr Rect(Coord left, Coord top, Coord columns, Coord rows) : lw_rect{left, top, columns, rows} {}
  constexpr Rect(const lw_rect& rect) : lw_rect(rect) {}

  static constexpr Rect of(Point cell) { return {cell.x, cell.y, 1, 1}; }
  /// The square at `index` in a lattice of squares with this side.
  static constexpr Rect square(Point index, Coord side) { return {index.x * side, index.y * side, side, side}; }

  constexpr Coord right() const { return x + width; }
  constexpr Coord bottom() const { return y + height; }
  constexpr Coord area() const { return width * height; }
  constexpr bool empty() const { return width <= 0 || height <= 0; }
  constexpr Point origin() const { return {x, y}; }
  constexpr Point centre() const { return {x + width / 2, y + height / 2}; }

  constexpr bool contains(Point p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }
  constexpr bool covers(const Rect& r) const {
    return r.x >= x && r.y >= y && r.right() <= right() && r.bottom() <= bottom();
  }
  constexpr bool overlaps(const Rect& r) const { return !clipped(r).empty(); }

  constexpr Rect grown(Coord by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
  constexpr Rect clipped(const Rect& to) const {
    const Coord left = std::max(x, to.x);
    const Coord top = std::max(y, to.y);
    return {left, top, std::max<Coord>(0, std::min(right(), to.right()) - left),
            std::max<Coord>(0, std::min(bottom(), to.bottom()) - top)};
  }
  /// The part inside a map. An infinite world's map is empty, and clips nothing.
  constexpr Rect within(const Rect& map) const { return map.empty() ? *this : clipped(map); }
  /// The smallest rectangle that covers both.
  constexpr Rect joined(const Rect& r) const {
    if (empty() || r.empty()) return empty() ? r : *this;
    const Coord left = std::min(x, r.x);
    const Coord top = std::min(y, r.y);
    return {left, top, std::max(right(), r.right()) - left, std::max(bottom(), r.bottom()) - top};
  }
  /// The indices of the lattice squares that this overlaps.
  constexpr Rect squares(Coord side) const {
    if (empty()) return {};
    const Coord left = floor_div(x, side);
    const Coord top = floor_div(y, side);
    return {left, top, floor_div(right() - 1, side) - left + 1, floor_div(bottom() - 1, side) - top + 1};
  }

  /// Calls `visit(Point)` for each cell, in reading order.
  template <class Visit>
  constexpr void each(Visit&& visit) const {
    for (Coord row = y; row < bottom(); ++row) {
      for (Coord column = x; column < right(); ++column) visit(Point{column, row});
    }
  }

  friend constexpr bool operator==(const Rect& a, const Rect& b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
  }
};

}  // namespace landweave
