#pragma once

#include <array>
#include <map>

#include "framework/formats/map_import.hpp"
#include "landweave/world.hpp"

namespace pugi {
class xml_node;
}

namespace landweave {

class TiledFile;

/// The top bits of a gid. The diagonal flip is applied first.
inline constexpr std::uint32_t kFlipX = 1U << 31, kFlipY = 1U << 30, kFlipDiagonal = 1U << 29, kGidFlags = 15U << 28;

struct Tileset {
  struct Image {
    std::filesystem::path path;  ///< Only a name, if `own`.
    std::shared_ptr<const std::string> bytes;
    Point size{};
    std::optional<std::uint32_t> transparent{};
    bool own = false;  ///< It came with Landweave or was made by it, so an export carries a copy.
  };
  struct Sprite {
    std::size_t image = 0;
    Rect rect;
  };
  struct Entry {
    std::string type;
    double probability = 1;
    std::optional<Sprite> sprite;  ///< In a collection of images.
  };
  struct WangSet {
    std::string name, type;
    std::vector<std::string> colors;
    /// Each tile's colours, clockwise from the top and counted from 1.
    std::vector<std::pair<std::uint32_t, std::array<std::uint8_t, 8>>> tiles;
  };

  /// None if there is no tile with this id.
  std::optional<Sprite> sprite(std::uint32_t id) const;
  const Entry& entry(std::uint32_t id) const;

  std::string name;
  Point tile{}, offset{};
  Coord margin = 0, spacing = 0;
  Coord columns = 0;        ///< 0 in a collection of images.
  std::uint32_t count = 0;  ///< One more than the highest id.
  std::vector<Image> images;
  std::map<std::uint32_t, Entry> entries;
  std::vector<WangSet> wang_sets;
  bool flip_x = false, flip_y = false, rotate = false, prefer_upright = false;
  /// The whole `<tileset>`, so that an export keeps what Landweave has no use for, such as animations.
  std::string xml;
};

/// The tilesets that give gids their meaning.
struct Art {
  struct Member {
    std::uint32_t first_gid = 1;
    std::shared_ptr<const Tileset> tileset;
  };
  struct Found {
    const Tileset* tileset = nullptr;  ///< Null if no tileset has the gid.
    std::uint32_t id = 0;
  };

  Found find(std::uint32_t gid) const;
  /// One more than the highest gid.
  std::uint32_t end_gid() const {
    return members.empty() ? 1 : members.back().first_gid + members.back().tileset->count;
  }

  Point cell{};                 ///< In pixels.
  std::vector<Member> members;  ///< By rising `first_gid`.
};

/// With its transparent colour, if it has one, cleared. Throws `Error` unless it is a whole PNG.
Pixels decode_tileset_image(const Tileset::Image& image);

/// Reads a `<tileset>` that holds its own definition.
Tileset read_tileset(const TiledFile& file, pugi::xml_node node);
/// Reads a tileset file.
Art read_art(const TiledFile& file, bool own);
/// The file of a tileset that comes with Landweave. Throws `Error`, with the names that exist.
std::filesystem::path builtin_tileset(const std::string& name);
/// One square of flat colour for each tile, with the tile's name as its class.
Tileset palette_tileset(std::span<const TileKind> tiles, Point cell);

/// Names are compared without regard to case, since Tiled's habit is `Grass` and a pipeline's is `grass`.
std::optional<Tile> tile_named(std::span<const TileKind> tiles, std::string_view name);

}  // namespace landweave
