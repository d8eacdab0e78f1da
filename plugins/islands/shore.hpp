#pragma once

#include <landweave/plugin.hpp>

namespace landweave {

inline TileSet tiles_outside(const TileSet& set) {
  TileSet others;
  for (int tile = 0; tile < LW_NO_TILE; ++tile) {
    if (!set.contains(static_cast<Tile>(tile))) others.insert(static_cast<Tile>(tile));
  }
  return others;
}

/// Working in blocks of this size lets a pass skip those that are all one tile, and keeps the rest in the first cache.
inline constexpr Point kIslandBlock{64, 32};

template <class Visit>
void each_block(const Rect& rect, Visit&& visit) {
  for (Coord y = rect.y; y < rect.bottom(); y += kIslandBlock.y) {
    for (Coord x = rect.x; x < rect.right(); x += kIslandBlock.x)
      visit(Rect(x, y, kIslandBlock.x, kIslandBlock.y).clipped(rect));
  }
}

/// Room for any one block's values.
template <class Cell>
class BlockBuffer {
 public:
  explicit BlockBuffer(const Region& region)
      : cells_(region.scratch<Cell>(Rect(0, 0, kIslandBlock.x, kIslandBlock.y + 2))) {}
  Grid<Cell> over(const Rect& block) const { return {cells_.data(), cells_.stride(), block}; }

 private:
  Grid<Cell> cells_;
};

}  // namespace landweave
