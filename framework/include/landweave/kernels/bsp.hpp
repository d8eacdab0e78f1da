#pragma once

#include <cstdint>
#include <span>

#include "landweave/kernels/workspace.hpp"

namespace landweave::kernels {

/// An area holds at least `min_room + 2 * padding` cells each way, and so does `min_leaf`.
struct BspSettings {
  int min_leaf = 10;
  int max_depth = 64;
  double aspect = 1.25;
  int padding = 1;
  int min_room = 4;
  double room_share = 0.5;
  double loops = 0;
};

/// A way from one room to another. It runs straight from a door to the bend, and straight on to the other door.
struct Corridor {
  std::array<std::uint32_t, 2> rooms;
  std::array<Point, 2> doors;  ///< Each lies just outside its room.
  Point bend;
};

/// No corridor touches another, or any room but through its own two doors.
struct RoomLayout {
  std::span<const Rect> rooms;
  std::span<const Corridor> corridors;
};

/// Splits the area, puts a room in every leaf, and joins the two halves of every split.
RoomLayout lay_out_bsp(Workspace& workspace, const BspSettings& settings, const Rect& area, Random random);

void carve_layout(const RoomLayout& layout, Tile floor, Tile corridor, Grid<Tile> out);

}  // namespace landweave::kernels
