#pragma once

#include "framework/formats/tiled_file.hpp"
#include "framework/formats/tileset.hpp"
#include "framework/world/feature_store.hpp"

namespace landweave {

/// A Tiled map, moved so that its top left cell is (0, 0). An infinite map is cut to the cells that it has.
struct TiledMap {
  /// A layer of a finite map, or a chunk. Every gid is 0 or is in a tileset.
  struct Patch {
    Rect rect;
    std::vector<std::uint32_t> gids;
  };

  Point size{};
  std::shared_ptr<const Art> art;
  std::vector<Patch> patches;  ///< From the bottom layer up.
  std::shared_ptr<FeatureStore> objects = std::make_shared<FeatureStore>();
};

/// Reads the visible layers or, given a name, the tiles of that layer or group alone. A name that is an object layer's
/// picks the objects in the same way. Throws `Error`.
TiledMap read_tiled_map(const TiledFile& file, const std::string& layer);

/// Those of a map or an object template.
std::vector<Art::Member> read_tilesets(const TiledFile& file);

/// An `<objectgroup>`, and how far it and the groups around it are moved, in pixels.
struct ObjectLayer {
  pugi::xml_node node;
  double x = 0, y = 0;
};
/// Adds a feature for each object. `origin` is the cell of the map that becomes (0, 0).
void read_tiled_objects(const TiledFile& file, std::span<const ObjectLayer> layers, const Art& art, Point origin,
                        FeatureStore& store);

}  // namespace landweave
