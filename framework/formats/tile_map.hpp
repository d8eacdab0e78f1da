#pragma once

#include "framework/formats/format.hpp"
#include "framework/formats/tileset.hpp"

namespace landweave {

/// A world as a tile engine sees it: tilesets, layers of gids into them, and layers of objects. Fields, and ids that
/// belong to no tileset, have no such form and are left out. It refers to the world, and copies no cells.
class TileMap {
 public:
  struct Plane {
    const Layer* layer;
    bool visible = true;
    std::array<std::uint32_t, 256> gid_of_tile{};
    /// How many of those count up from the first, if all do. Adding is much quicker than looking up.
    std::uint32_t in_a_row = 0;
    /// For ids: the tilesets that they count in, and how far each of those has moved in `art`.
    const Art* source = nullptr;
    std::vector<std::uint32_t> shifts{};
  };

  /// Throws `Error` if `options` names a layer or a tileset that does not suit, or a gid is in no tileset.
  TileMap(const World& world, const ExportOptions& options);

  /// Whether a picture of the world is drawn with tilesets, and not in flat colours.
  static bool has_art(const World& world, const ExportOptions& options);

  /// The gids of the cells from `first` rightwards, which lie in the world.
  void read(const Plane& plane, Point first, std::span<std::uint32_t> gids) const;
  /// In pixels: the middle of the anchor of a point or a polyline, and the top left of an area.
  std::pair<double, double> position(const Feature& feature) const;
  /// In pixels from `position`: a polyline runs through the middles of cells, and a polygon between their corners.
  std::pair<double, double> offset(const Feature& feature, Point vertex) const;

  Rect area;
  Art art;
  std::vector<Plane> planes;  ///< From the bottom up.
  std::vector<const Layer*> objects;

 private:
  void add_tiles(const Layer& layer, bool visible, const Legend& legend);
  void add_ids(const Layer& layer, const Art& source);
  /// Returns the tileset's first gid in `art`.
  std::uint32_t include(const std::shared_ptr<const Tileset>& tileset);

  std::optional<Art> chosen_;
  std::shared_ptr<const Tileset> palette_;
};

/// Reads the tileset that `ExportOptions` names.
Art load_art(const std::filesystem::path& path);

/// The path by which an exported file refers to an image: where it lies or, if `copy`, a copy beside the export.
/// A copy is named after its content, so that maps in one folder share it and never overwrite each other's.
std::string link_image(const Tileset::Image& image, bool copy, const Destination& to);

}  // namespace landweave
