#include <map>

#include "wang.hpp"

namespace landweave::autotile {
namespace {

/// Clockwise from the top, as in a ring.
constexpr std::array<Point, 8> kAround{{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

std::string listed(const std::vector<std::string_view>& names) {
  std::string text;
  for (const std::string_view name : names) text.append(text.empty() ? "\"" : ", \"").append(name).append("\"");
  return text;
}

std::string colors_of(const Feature& set) {
  std::vector<std::string_view> names;
  for (const Value& color : set["colors"].items()) names.push_back(color.text());
  return "the Wang set " + listed({set["name"].text()}) + " has the colors " + listed(names);
}

struct Autotile {
  Reads<Tile> terrain;
  Writes<std::uint32_t> art;
  Metric inexact;
  RawMap tileset;
  std::optional<std::string> set;
  Table<Tile, std::string> colors;
  std::vector<Tile> priority;

  WangTiles tiles;
  /// A spot that several cells touch takes the colour of the lowest rank among them.
  std::array<std::uint8_t, 256> rank_of_tile{}, color_of_rank{};

  static void declare(Declaration<Autotile>& pass) {
    pass.named("autotile", "Draws the terrain with the tiles of a Tiled tileset's Wang set: corner, edge or mixed.")
        .port(&Autotile::terrain, "terrain", "The tiles to draw.")
        .port(&Autotile::art, "art", "Gids with their flip flags, and 0 where the Wang set has nothing to show.")
        .metric(&Autotile::inexact, "inexact", "Cells that got the nearest tile, since the set has none that fits.")
        .param(&Autotile::tileset, "tileset", "`{file: PATH}` to a .tsx or .tsj file, or `{builtin: meadow}`.")
        .param(&Autotile::set, "set", "The Wang set's name; needed only if the tileset has several.")
        .param(&Autotile::colors, "colors", "{}", "Each tile's Wang color, where it does not have the tile's name.")
        .param(&Autotile::priority, "priority", "[]",
               "Tiles whose color takes the edges and corners that they share with others. After these come tiles "
               "without a color, and then the colors in the set's order.");
  }

  const Feature* find_set(Setup& setup) const {
    std::vector<const Feature*> found;
    std::vector<std::string_view> names;
    for (const Feature& object : tileset.objects()) {
      if (!object.is("wang_set")) continue;
      names.push_back(object["name"].text());
      if (!set || same_name(*set, names.back())) found.push_back(&object);
    }
    if (found.size() == 1) return found[0];
    if (names.empty()) {
      setup.refuse(tileset,
                   "this needs a tileset with a Wang set, which Tiled 1.5 and later call a terrain set; write "
                   "{file: PATH.tsx} or {builtin: meadow}");
    } else {
      setup.refuse(set, "choose one Wang set with set:; the tileset has " + listed(names));
    }
    return nullptr;
  }

  void prepare(Setup& setup) {
    setup.halo(terrain, 1);
    const Feature* wang = find_set(setup);
    if (wang == nullptr) return;
    tiles = WangTiles(*wang);
    std::vector<std::uint8_t> color_of;
    for (const lw_tile& tile : setup.palette()) color_of.push_back(color_named(*wang, tile.name));
    for (const auto& [tile, name] : colors) {
      if ((color_of[tile] = color_named(*wang, name)) == 0)
        setup.refuse(name, "there is no color " + listed({name}) + "; " + colors_of(*wang));
    }
    if (setup.refused()) return;
    if (std::ranges::count(color_of, 0) == std::ssize(color_of))
      return setup.refuse(
          tileset, "no tile has a color's name, and " + colors_of(*wang) + "; match them with colors: {TILE: COLOR}");
    if (tiles.empty()) return setup.refuse(tileset, "this Wang set has no tiles; paint its colors onto some in Tiled");

    std::vector<std::uint8_t> order;
    const auto rank = [&](std::size_t color) {
      if (std::ranges::find(order, color) == order.end()) order.push_back(static_cast<std::uint8_t>(color));
      return static_cast<std::uint8_t>(std::ranges::find(order, color) - order.begin());
    };
    for (const Tile tile : priority) rank(color_of[tile]);
    for (std::size_t color = 0; color < 256; ++color) color_of_rank[rank(color)] = static_cast<std::uint8_t>(color);
    for (std::size_t tile = 0; tile < color_of.size(); ++tile) rank_of_tile[tile] = rank(color_of[tile]);
  }

  Ring ring_around(Grid<const Tile> cells, Point cell) const {
    const auto rank = [&](int spot) { return rank_of_tile[cells[cell + kAround[spot & 7]]]; };
    Ring ring = 0;
    for (int spot = 0; spot < 8; ++spot) {
      std::uint8_t lowest = std::min(rank_of_tile[cells[cell]], rank(spot));
      if (spot % 2 == 1) lowest = std::min({lowest, rank(spot - 1), rank(spot + 1)});
      ring |= Ring{color_of_rank[lowest]} << 8 * spot;
    }
    return ring & tiles.spots();
  }

  void fill(Region& region) const {
    const Grid<const Tile> cells = region.in(terrain);
    const Grid<std::uint32_t> out = region.out(art);
    const Random random = region.random();
    std::map<std::pair<Ring, std::uint8_t>, Variants> known;
    const auto variants_at = [&](Point cell) {
      const Ring ring = ring_around(cells, cell);
      const std::uint8_t own = color_of_rank[rank_of_tile[cells[cell]]];
      const auto [entry, fresh] = known.try_emplace({ring, own});
      if (fresh) entry->second = own == 0 && ring == 0 ? Variants{{0}, {1}} : tiles.best(own, ring);
      return &entry->second;
    };
    std::int64_t misses = 0;
    const Rect rect = region.rect();
    for (Coord y = rect.y; y < rect.bottom(); ++y) {
      const auto column = [&](Coord x) {
        return std::uint64_t{cells(x, y - 1)} << 16 | std::uint64_t{cells(x, y)} << 8 | cells(x, y + 1);
      };
      const Random in_row = random.child(static_cast<std::uint64_t>(y));
      const Variants* variants = nullptr;
      // Most cells have the same nine tiles around them as the cell to their left.
      int same = 0;
      for (Coord x = rect.x; x < rect.right(); ++x) {
        same = column(x + 1) == column(x) ? same + 1 : 0;
        if (same < 3) variants = variants_at({x, y});
        out(x, y) = variants->gids.size() == 1 ? variants->gids[0]
                                               : variants->pick(in_row.child(static_cast<std::uint64_t>(x)).unit());
        misses += !variants->exact && region.owned().contains({x, y}) ? 1 : 0;
      }
    }
    region.report(inexact, misses);
  }
};

LANDWEAVE_PASS(Autotile);

}  // namespace
}  // namespace landweave::autotile
