#include <bit>
#include <cmath>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Load {
  Modifies<Tile> tiles;
  Modifies<float> field;
  Modifies<std::uint32_t> ids;
  Adds features;
  RawMap map;
  Point at;
  std::vector<const Feature*> objects;

  static void declare(Declaration<Load>& pass) {
    pass.named("load", "Brings in the cells or the objects of a Tiled map, or one layer of a saved world.")
        .port(&Load::tiles, "tiles", "The map's tiles. Empty cells, and those outside the map, stay as they were.")
        .layer("")
        .optional()
        .port(&Load::field, "field", "A saved world's field.")
        .layer("")
        .optional()
        .port(&Load::ids, "ids", "A Tiled map's gids with their flip flags, or a saved world's ids.")
        .layer("")
        .optional()
        .port(&Load::features, "features", "A Tiled map's objects, or a saved world's features with their ids.")
        .layer("")
        .param(&Load::map, "map", "`{file: PATH, layer: NAME}`.")
        .param(&Load::at, "at", "[0, 0]", "Where its top left cell goes.");
  }

  Rect placed() const { return {at.x, at.y, map.rect().width, map.rect().height}; }
  bool loads_cells() const { return tiles.used || field.used || ids.used; }

  void prepare(Setup& setup) {
    if (!loads_cells() && !features.used)
      return setup.refuse("name what to load, as in out: {tiles: terrain, features: spawns}");
    if (loads_cells() && placed().within(setup.map()).empty())
      return setup.refuse(at, "at " + to_text(at) + " the file's cells lie wholly outside the map");
    map.rect().each([&](Point cell) { check(setup, cell); });
    if (!features.used) return;
    Coord spread = 0;
    for (const Feature& object : map.objects()) {
      objects.push_back(&object);
      spread = std::max({spread, object.bounds.width - 1, object.bounds.height - 1});
    }
    // A finite map keeps the file's order. Chunks find their own objects by row.
    if (!setup.infinite()) return setup.reach(LW_GLOBAL);
    std::ranges::stable_sort(objects, {}, [](const Feature* object) { return object->anchor.y; });
    setup.spread(spread);
  }

  void check(Setup& setup, Point cell) const {
    if (setup.refused()) return;
    const bool is_tile = map.tiles()[cell] != LW_NO_TILE;
    if (tiles.used && !is_tile && map.symbols()[cell] != 0) {
      setup.refuse(map, "the cell " + to_text(cell) +
                            " is none of the pipeline's tiles; give the Tiled tile a tile's name as its "
                            "class, list its gid under tiles: beside file:, or load it with out: {ids: NAME}");
    }
    if (field.used && (is_tile || !std::isfinite(std::bit_cast<float>(map.symbols()[cell]))))
      setup.refuse(map, "this is not a field; name one of a saved world with layer:");
  }

  void fill(Region& region) const {
    const Rect rect = placed().clipped(region.rect());
    const Grid<const std::uint32_t> symbols(map.source->symbols, map.source->width, placed());
    if (tiles.used) {
      const Grid<Tile> out = region.out(tiles);
      const Grid<const Tile> from(map.source->tiles, map.source->width, placed());
      rect.each([&](Point cell) { out[cell] = symbols[cell] != 0 ? from[cell] : out[cell]; });
    }
    if (field.used) {
      const Grid<float> out = region.out(field);
      rect.each([&](Point cell) { out[cell] = std::bit_cast<float>(symbols[cell]); });
    }
    if (ids.used) region.out(ids).copy_from(symbols);
    if (features.used) add_objects(region);
  }

  void add_objects(Region& region) const {
    const auto first_in_row = [&](Coord y) {
      return std::ranges::partition_point(objects, [&](const Feature* object) { return object->anchor.y + at.y < y; });
    };
    const bool sorted = region.map().empty();
    std::vector<Point> points;
    for (const Feature* object :
         sorted ? std::span(first_in_row(region.rect().y), first_in_row(region.rect().bottom())) : std::span(objects)) {
      Feature moved = *object;
      moved.anchor = object->anchor + at;
      if (!region.rect().contains(moved.anchor)) continue;
      moved.bounds.x += at.x;
      moved.bounds.y += at.y;
      points.clear();
      for (const Point vertex : object->vertices()) points.push_back(vertex + at);
      moved.points = points.data();
      region.keep(features, moved);
    }
  }
};

LANDWEAVE_PASS(Load);

}  // namespace
}  // namespace landweave
