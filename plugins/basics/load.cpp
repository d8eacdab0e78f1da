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
    check_cells(setup);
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

  void check_cells(Setup& setup) const {
    const Tile* all = map.source->tiles;
    const Tile* end = all + map.rect().area();
    const std::uint32_t* symbols = map.source->symbols;
    const auto is_stranger = [&](const Tile& tile) { return tile == LW_NO_TILE && symbols[&tile - all] != 0; };
    const auto is_number = [&](const Tile& tile) {
      return tile == LW_NO_TILE && std::isfinite(std::bit_cast<float>(symbols[&tile - all]));
    };
    if (const Tile* first = tiles.used ? std::find_if(all, end, is_stranger) : end; first != end) {
      setup.refuse(map, "the cell " + to_text({(first - all) % map.rect().width, (first - all) / map.rect().width}) +
                            " is none of the pipeline's tiles; give the Tiled tile a tile's name as its "
                            "class, list its gid under tiles: beside file:, or load it with out: {ids: NAME}");
    } else if (field.used && !std::all_of(all, end, is_number)) {
      setup.refuse(map, "this is not a field; name one of a saved world with layer:");
    }
  }

  void fill(Region& region) const {
    const Rect rect = placed().clipped(region.rect());
    const Grid<const std::uint32_t> symbols(map.source->symbols, map.source->width, placed());
    for (Coord y = rect.y; y < rect.bottom() && !rect.empty(); ++y) {
      const std::uint32_t* symbol = &symbols(rect.x, y);
      const Tile* from = map.source->tiles + (symbol - symbols.data());
      if (field.used) std::memcpy(&region.out(field)(rect.x, y), symbol, rect.width * sizeof(float));
      if (!tiles.used) continue;
      Tile* to = &region.out(tiles)(rect.x, y);
      for (Coord i = 0; i < rect.width; ++i) to[i] ^= (to[i] ^ from[i]) & -int{symbol[i] != 0};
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
