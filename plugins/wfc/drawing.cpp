#include "drawing.hpp"

namespace landweave::wfc {

std::vector<Turn> turns_of(Symmetry symmetry) {
  const bool mirrors = symmetry == Symmetry::mirror || symmetry == Symmetry::all;
  const bool rotates = symmetry == Symmetry::rotate || symmetry == Symmetry::all;
  std::vector<Turn> turns;
  for (int quarters = 0; quarters < (rotates ? 4 : 1); ++quarters) {
    turns.push_back({false, quarters});
    if (mirrors) turns.push_back({true, quarters});
  }
  return turns;
}

void Drawing::append_to(std::u32string& out, const Rect& rect) const {
  rect.each([&](Point cell) {
    out += (*this)[{cell.x < width ? cell.x : cell.x - width, cell.y < height ? cell.y : cell.y - height}];
  });
}

Drawing Drawing::turned(Turn turn) const {
  Drawing result = *this;
  if (turn.quarters % 2 != 0) std::swap(result.width, result.height);
  Rect(0, 0, width, height).each([&](Point from) {
    Point to{turn.mirrored ? width - 1 - from.x : from.x, from.y};
    for (int done = 0; done < turn.quarters; ++done) to = {(done % 2 == 0 ? height : width) - 1 - to.y, to.x};
    result.cells[static_cast<std::size_t>(to.y * result.width + to.x)] = (*this)[from];
  });
  return result;
}

Tile tile_named(const Setup& setup, std::string_view name) {
  for (std::size_t tile = 0; tile < setup.palette().size(); ++tile) {
    if (name == setup.palette()[tile].name) return static_cast<Tile>(tile);
  }
  return LW_NO_TILE;
}

}  // namespace landweave::wfc
