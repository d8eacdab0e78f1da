#pragma once

#include <landweave/plugin.hpp>

namespace landweave {

inline TileSet tiles_outside(const TileSet& set) {
  TileSet others;
  for (int tile = 0; tile <= LW_NO_TILE; ++tile) {
    if (!set.contains(static_cast<Tile>(tile))) others.insert(static_cast<Tile>(tile));
  }
  return others;
}

}  // namespace landweave
