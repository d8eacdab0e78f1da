#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "landweave/feature.hpp"
#include "landweave/grid.hpp"
#include "landweave/seed.hpp"

namespace landweave {

struct TileKind {
  std::string name;
  std::uint32_t color = 0;  ///< 0xRRGGBB
  std::string glyph;        ///< One character.
  bool walkable = true;
};

enum class MarkerShape { dot, square, diamond, triangle, ring, cross, none };

/// How pictures and text show the features of one kind.
struct Marker {
  std::string kind;
  std::uint32_t color = 0;
  std::string glyph;
  MarkerShape shape = MarkerShape::dot;
};

struct Art;

/// The Tiled tilesets whose gids an ids layer holds. Pictures and tile maps draw the layer with them.
struct LayerArt {
  std::string layer;
  std::shared_ptr<const Art> tilesets;
};

/// What a pipeline says about all of its worlds.
struct Legend {
  std::string pipeline;
  std::vector<TileKind> tiles;
  std::vector<Marker> markers;
  std::vector<LayerArt> art{};
};

enum class LayerType { tiles = LW_TILES, field = LW_FIELD, ids = LW_IDS, features = LW_FEATURES };

const char* name_of(LayerType type);

/// An immutable layer. Copies share its data, and keep it alive after the world is gone.
class Layer {
 public:
  /// `cells` is row-major over `area`, with no gaps between rows and `LW_ROW_SLACK` readable bytes after the last.
  Layer(std::string name, LayerType type, const Rect& area, std::shared_ptr<const void> cells);
  Layer(std::string name, std::span<const lw_feature* const> features, std::shared_ptr<const void> owner);

  const std::string& name() const { return name_; }
  LayerType type() const { return type_; }

  // Each of these throws `Error` for a layer of another type.
  Grid<const Tile> tiles() const { return grid<Tile>(LayerType::tiles); }
  Grid<const float> field() const { return grid<float>(LayerType::field); }
  Grid<const std::uint32_t> ids() const { return grid<std::uint32_t>(LayerType::ids); }
  Features features() const;

  /// The cells of a grid of any type; empty for features.
  std::span<const std::byte> bytes() const;
  std::uint64_t hash() const;

 private:
  void require(LayerType type) const;
  template <class Cell>
  Grid<const Cell> grid(LayerType type) const {
    require(type);
    return {static_cast<const Cell*>(owner_.get()), area_.width, area_};
  }

  std::string name_;
  LayerType type_;
  Rect area_;
  std::shared_ptr<const void> owner_;
  std::span<const lw_feature* const> features_;
};

/// A rectangle of a generated world. It is immutable, and does not need its pipeline or any plugin.
class World {
 public:
  World(std::shared_ptr<const Legend> legend, Seed seed, const Rect& area, std::vector<Layer> layers);

  const Legend& legend() const { return *legend_; }
  Seed seed() const { return seed_; }
  const Rect& area() const { return area_; }
  /// In the order in which the pipeline first wrote them.
  const std::vector<Layer>& layers() const { return layers_; }

  const Layer* find(std::string_view name) const;
  /// These throw `Error`, with the names that do exist.
  const Layer& layer(std::string_view name) const;
  Tile tile(std::string_view name) const;

  /// Sixteen hex digits that stand for the area and all the layers.
  std::string hash() const;

 private:
  std::shared_ptr<const Legend> legend_;
  Seed seed_;
  Rect area_;
  std::vector<Layer> layers_;
};

/// Sixteen hex digits: the form of hashes and feature ids in files.
std::string to_hex(std::uint64_t bits);

}  // namespace landweave
