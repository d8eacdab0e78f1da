#include "plugins/islands/chart.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/islands/coast.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Plain loops, which the compiler vectorises for each instruction set.
HWY_BEFORE_NAMESPACE();
namespace landweave::HWY_NAMESPACE {

void enlarge(Grid<const float> nodes, Coord step, Grid<float> rows, Grid<float> out) {
  const Rect rect = out.rect();
  const float per_cell = 1.0F / static_cast<float>(step);
  const Rect squares = rect.squares(step);
  for (Coord row = squares.y; row <= squares.bottom(); ++row) {
    for (Coord column = squares.x; column < squares.right(); ++column) {
      const float left = nodes(column, row);
      const float slope = (nodes(column + 1, row) - left) * per_cell;
      const Coord start = std::max(column * step, rect.x);
      const auto first = static_cast<int>(start - column * step);
      const auto count = static_cast<int>(std::min((column + 1) * step, rect.right()) - start);
      float* HWY_RESTRICT to = &rows(start, row);
      for (int i = 0; i < count; ++i) to[i] = left + slope * static_cast<float>(first + i);
    }
  }
  for (Coord row = squares.y; row < squares.bottom(); ++row) {
    const float* HWY_RESTRICT above = rows.row(row).data();
    const float* HWY_RESTRICT below = rows.row(row + 1).data();
    for (Coord y = std::max(row * step, rect.y); y < std::min((row + 1) * step, rect.bottom()); ++y) {
      const float share = static_cast<float>(y - row * step) * per_cell;
      float* HWY_RESTRICT to = out.row(y).data();
      for (Coord i = 0; i < rect.width; ++i) to[i] = above[i] + (below[i] - above[i]) * share;
    }
  }
}

void paint_coast(Grid<const float> coast, Grid<const float> inland, Grid<const float> ripples, float ripple, Tile beach,
                 Tile land, Grid<Tile> out) {
  const Rect rect = out.rect();
  for (Coord y = rect.y; y < rect.bottom(); ++y) {
    const float* HWY_RESTRICT to_shore = coast.row(y).data();
    const float* HWY_RESTRICT to_beach = inland.row(y).data();
    const float* HWY_RESTRICT waves = ripples.row(y).data();
    Tile* HWY_RESTRICT to = out.row(y).data();
    for (Coord i = 0; i < rect.width; ++i) {
      const float moved = waves[i] * ripple;
      const Tile old = to[i];
      const Tile shore = to_shore[i] > moved ? beach : old;
      to[i] = (static_cast<int>(to_beach[i] > moved) | static_cast<int>(old == land)) != 0 ? land : shore;
    }
  }
}

}  // namespace landweave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace landweave {

HWY_EXPORT(enlarge);
HWY_EXPORT(paint_coast);

void enlarge(Grid<const float> nodes, Coord step, Grid<float> rows, Grid<float> out) {
  HWY_DYNAMIC_DISPATCH(enlarge)(nodes, step, rows, out);
}
void paint_coast(Grid<const float> coast, Grid<const float> inland, Grid<const float> ripples, float ripple, Tile beach,
                 Tile land, Grid<Tile> out) {
  HWY_DYNAMIC_DISPATCH(paint_coast)(coast, inland, ripples, ripple, beach, land, out);
}

}  // namespace landweave
#endif
