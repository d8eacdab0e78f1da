#pragma once

#include "drawing.hpp"

namespace landweave::wfc {

/// A tile or a drawing with a socket on each edge.
struct Piece {
  std::optional<Map> map;
  std::optional<Tile> tile;
  std::optional<std::vector<std::string>> sockets;
  Symmetry symmetry;
  double weight;
  std::optional<std::uint32_t> id;

  static void declare(Fields<Piece>& piece);
};
using Pieces = Table<std::string, Piece>;

/// The side of a slot is the largest that divides every drawing. A larger drawing is cut into parts that fit only
/// each other.
Model model_of(const Pieces& pieces, Setup& setup);

}  // namespace landweave::wfc
