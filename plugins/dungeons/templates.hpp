#pragma once

#include <landweave/owned_grid.hpp>
#include <landweave/plugin.hpp>
#include <memory_resource>

namespace landweave {

/// In the order of `kSteps`.
enum class Side { top, right, bottom, left };

constexpr Side opposite(Side side) { return static_cast<Side>((static_cast<int>(side) + 2) % 4); }
constexpr Point outwards(Side side) { return kSteps[static_cast<std::size_t>(side)]; }
constexpr Rect moved(const Rect& rect, Point by) { return {rect.x + by.x, rect.y + by.y, rect.width, rect.height}; }
const char* name_of(Side side);

/// A room as the user wrote it. Its outermost cells are its wall.
struct Template {
  struct Door {
    Side side;
    int offset, width;
    static void declare(Fields<Door>& door);
  };

  std::string name;
  RawMap map;
  std::vector<std::string> tags;
  double weight;
  std::optional<int> limit;
  std::optional<std::vector<Door>> doors;
  std::optional<bool> rotate, mirror;

  static void declare(Fields<Template>& room);
  bool has(std::string_view tag) const { return std::find(tags.begin(), tags.end(), tag) != tags.end(); }
};

/// What a glyph that is not a tile stands for.
struct MarkerGlyph {
  std::string kind;
  std::optional<Tile> tile;
  Table<std::string, std::string> properties;

  static void declare(Fields<MarkerGlyph>& marker);
};

/// A template in one orientation, with its top left cell at (0, 0).
struct Variant {
  struct Doorway {
    Side side;
    Rect cells;
    Coord width() const { return cells.area(); }
  };
  struct Marker {
    Point cell;
    const MarkerGlyph* glyph;
    const Feature* object = nullptr;  ///< In place of a glyph, in a template that was drawn in Tiled.

    const char* kind() const { return glyph != nullptr ? glyph->kind.c_str() : object->kind; }
  };

  const Template* source;
  OwnedGrid<Tile> tiles;  ///< With every doorway open.
  std::vector<Doorway> doorways;
  std::vector<Marker> markers;
  int turns = 0;  ///< Quarter turns clockwise, after any mirroring.
  bool mirrored = false;

  Rect rect() const { return tiles.rect(); }
  /// Draws it with every doorway walled up.
  void stamp(Point origin, Grid<Tile> out) const;
  /// Adds the properties of a room that was made from it.
  void describe(std::string_view role, std::pmr::vector<Value>& properties, std::pmr::vector<Value>& tag_list) const;
};

void add_marker(Region& region, Modifies<Feature> port, const Variant::Marker& marker, Point origin);

/// The parameters that passes over templates share. Derive the pass from it.
struct TemplateSet {
  std::vector<Template> templates;
  Table<std::string, MarkerGlyph> markers;
  bool rotate, mirror;
  Tile floor, wall;

  std::vector<Variant> variants;  ///< Of the templates whose weight is above 0; those of one template are together.
  TileSet walkable;

  template <class Pass>
  static void declare_parameters(Fields<Pass>& pass) {
    pass.param(&TemplateSet::templates, "templates", "The rooms to choose from.")
        .length(1)
        .param(&TemplateSet::markers, "markers", "{}", "Glyphs that become features, as in `{S: start, c: chest}`.")
        .param(&TemplateSet::rotate, "rotate", "false", "Whether templates may be turned by quarters.")
        .param(&TemplateSet::mirror, "mirror", "false", "Whether templates may be mirrored left to right.")
        .param(&TemplateSet::floor, "floor", "floor", "The tile of corridors, of opened walls and under markers.")
        .param(&TemplateSet::wall, "wall", "wall", "The tile around the rooms.");
  }

  /// Checks the templates and makes their variants.
  void read(Setup& setup);
  std::size_t index_of(const Variant& variant) const {
    return static_cast<std::size_t>(variant.source - templates.data());
  }
};

}  // namespace landweave
