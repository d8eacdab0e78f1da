#pragma once

#include <string>

#include "landweave/sdk/setup.hpp"

/// What passes that make a map walkable check of their parameters, and the words in which they say so.
namespace landweave::kernels {

/// "80x60".
inline std::string size_text(Coord width, Coord height) { return std::to_string(width) + "x" + std::to_string(height); }
inline std::string size_text(const Rect& rect) { return size_text(rect.width, rect.height); }
/// "1 room", "3 rooms".
inline std::string count_text(std::int64_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}
inline std::string in_quotes(std::string_view text) { return "\"" + std::string(text) + "\""; }

/// `tile` is the bound parameter.
inline void require_walkable(Setup& setup, const Tile& tile) {
  if (setup.walkable().contains(tile)) return;
  setup.refuse(tile, in_quotes(setup.name_of(tile)) + " is not walkable, and this pass carves ways with it; choose a " +
                         "walkable tile");
}
inline void require_solid(Setup& setup, const Tile& tile) {
  if (!setup.walkable().contains(tile)) return;
  setup.refuse(tile, in_quotes(setup.name_of(tile)) + " is walkable, and this pass builds walls with it; choose " +
                         "another tile, or give this one \"walkable: false\"");
}

}  // namespace landweave::kernels
