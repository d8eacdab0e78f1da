#pragma once

#include <landweave/sdk/setup.hpp>

#include "model.hpp"

namespace landweave::wfc {

enum class Symmetry { none, mirror, rotate, all };
inline constexpr const char* kSymmetryNames = "none mirror rotate all";

/// A mirror from left to right, if any, and then quarter turns clockwise.
struct Turn {
  bool mirrored = false;
  int quarters = 0;
};

std::vector<Turn> turns_of(Symmetry symmetry);

/// A small grid of numbers, row by row.
struct Drawing {
  Coord width = 0, height = 0;
  std::u32string cells;

  char32_t operator[](Point cell) const { return cells[static_cast<std::size_t>(cell.y * width + cell.x)]; }
  /// Appends the cells of a rectangle, which wraps around where it sticks out to the right or below.
  void append_to(std::u32string& out, const Rect& rect) const;
  Drawing turned(Turn turn) const;
};

/// The palette's tile of this name, or `LW_NO_TILE`.
Tile tile_named(const Setup& setup, std::string_view name);

}  // namespace landweave::wfc
