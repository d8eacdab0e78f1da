#pragma once

#include <unordered_map>

#include "framework/formats/tile_map.hpp"

namespace landweave {

/// Draws a tile map as Tiled does, one row of cells at a time. Pixels are 0xAARRGGBB, premultiplied by their alpha.
class SpriteRenderer {
 public:
  explicit SpriteRenderer(const TileMap& map);

  /// Fills the canvas, which is whole rows of cells at `cell` pixels each, counted from the map's top left.
  void draw(Grid<std::uint32_t> canvas, Point cell);

 private:
  /// A tile's pixels, flipped as its gid says.
  struct Stamp {
    Rect rect;  ///< From the top left of its cell.
    std::vector<std::uint32_t> pixels;
    bool opaque = true;
  };

  const Stamp& stamp_of(std::uint32_t gid);
  const Pixels& pixels_of(const Tileset::Image& image);
  /// `band` is one row of cells, at the tilesets' own size.
  void draw_row(Coord row, Grid<std::uint32_t> band);

  const TileMap& map_;
  Coord above_ = 0, below_ = 0;  ///< How many rows away a tile can still reach into a row.
  std::map<const Tileset::Image*, Pixels> images_;
  std::unordered_map<std::uint32_t, Stamp> stamps_;
  std::vector<std::uint32_t> gids_, band_;
};

/// A premultiplied pixel as the four bytes of a PNG.
inline std::array<std::uint8_t, 4> straight_rgba(std::uint32_t pixel) {
  const std::uint32_t alpha = pixel >> 24;
  const auto channel = [&](int shift) {
    const std::uint32_t value = (pixel >> shift) & 255;
    return static_cast<std::uint8_t>(alpha == 255 || alpha == 0 ? value : (value * 255 + alpha / 2) / alpha);
  };
  return {channel(16), channel(8), channel(0), static_cast<std::uint8_t>(alpha)};
}

}  // namespace landweave
