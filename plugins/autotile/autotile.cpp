#include "wang.hpp"

namespace landweave::autotile {
namespace {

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

  /// The rank of each cell's own colour, and of the edges to its right and below it and the corner between those.
  struct Ranks {
    Grid<std::uint8_t> own, right, below, corner;
  };

  static void lesser_of(Grid<const std::uint8_t> ranks, Point step, Grid<std::uint8_t> out) {
    const Rect rect = out.rect();
    for (Coord y = rect.y; y < rect.bottom(); ++y) {
      const std::uint8_t* first = &ranks(rect.x, y);
      std::transform(first, first + rect.width, &ranks(rect.x + step.x, y + step.y), out.row(y).data(),
                     [](std::uint8_t a, std::uint8_t b) { return std::min(a, b); });
    }
  }

  Ranks ranks_in(const Region& region) const {
    const Rect all = region.rect().grown(1);
    const auto grid = [&](Coord narrower, Coord shorter) {
      return region.scratch<std::uint8_t>({all.x, all.y, all.width - narrower, all.height - shorter});
    };
    const Ranks ranks{grid(0, 0), grid(1, 0), grid(0, 1), grid(1, 1)};
    for (Coord y = all.y; y < all.bottom(); ++y)
      std::ranges::transform(region.in(terrain).row(y), ranks.own.row(y).data(),
                             [&](Tile tile) { return rank_of_tile[tile]; });
    lesser_of(ranks.own, {1, 0}, ranks.right);
    lesser_of(ranks.own, {0, 1}, ranks.below);
    lesser_of(ranks.right, {0, 1}, ranks.corner);
    return ranks;
  }

  void fill(Region& region) const {
    const Rect rect = region.rect();
    const Ranks ranks = ranks_in(region);
    WangMemo memo(tiles);
    std::int64_t misses = 0;
    for (Coord y = rect.y; y < rect.bottom(); ++y) {
      const Coord x = rect.x;
      // Clockwise from the top, as in a ring.
      const std::array around{&ranks.below(x, y - 1), &ranks.corner(x, y - 1),    &ranks.right(x, y),
                              &ranks.corner(x, y),    &ranks.below(x, y),         &ranks.corner(x - 1, y),
                              &ranks.right(x - 1, y), &ranks.corner(x - 1, y - 1)};
      const std::uint8_t* own = &ranks.own(x, y);
      std::uint32_t* gids = region.out(art).row(y).data();
      const Random in_row = region.random().child(static_cast<std::uint64_t>(y));
      for (Coord i = 0; i < rect.width; ++i) {
        Ring ring = 0;
        for (int spot = 0; spot < 8; ++spot) ring |= Ring{color_of_rank[around[spot][i]]} << 8 * spot;
        const Variants& variants = memo.best(color_of_rank[own[i]], ring & tiles.spots());
        gids[i] = variants.pick(in_row.child(static_cast<std::uint64_t>(x + i)).unit());
        if (!variants.exact) misses += region.owned().contains({x + i, y}) ? 1 : 0;
      }
    }
    region.report(inexact, misses);
  }
};

LANDWEAVE_PASS(Autotile);

}  // namespace
}  // namespace landweave::autotile
