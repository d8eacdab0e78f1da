#include <landweave/kernels/checks.hpp>
#include <landweave/plugin.hpp>
#include <tuple>

namespace landweave {
namespace {

struct Structures {
  static constexpr Coord kLongestSide = 256;

  struct Drawing {
    std::string kind;
    Map map;
    std::optional<Point> anchor;
    double weight;

    static void declare(Fields<Drawing>& drawing) {
      drawing.param(&Drawing::kind, "kind", "The kind of feature that it stands on.")
          .param(&Drawing::map, "map", "The drawing, up to 256 cells to a side.")
          .param(&Drawing::anchor, "anchor", "Its cell that lies on the feature; the middle one, if left out.")
          .param(&Drawing::weight, "weight", "1", "How often it is drawn among those of its kind; 0 is never.")
          .range(0, 1e9);
    }
  };

  Modifies<Tile> terrain;
  Reads<Feature> props;
  std::vector<Drawing> drawings;
  TileSet transparent;
  bool mirror;

  static void declare(Declaration<Structures>& pass) {
    pass.named("structures", "Places a drawn map, such as a hut or a tree, on each feature of some kinds.")
        .port(&Structures::terrain, "terrain", "Cells outside the drawings stay as they were.")
        .port(&Structures::props, "props", "Where they stand. Of two that overlap, the lower one lies on top.")
        .param(&Structures::drawings, "drawings", "What to place.")
        .length(1)
        .param(&Structures::transparent, "transparent", "[]", "Tiles of the drawings that let the old cell show.")
        .param(&Structures::mirror, "mirror", "false", "Whether half of them are mirrored left to right.");
  }

  void prepare(Setup& setup) {
    Coord reach = 0;
    for (Drawing& drawing : drawings) {
      const Rect rect = drawing.map.rect();
      const std::string size = "the drawing is " + kernels::size_text(rect);
      if (std::max(rect.width, rect.height) > kLongestSide) {
        return setup.refuse(drawing.map,
                            size + ", and a side may have at most " + std::to_string(kLongestSide) + " cells");
      }
      const Point anchor = drawing.anchor.value_or(rect.centre());
      if (!rect.contains(anchor))
        return setup.refuse(drawing.anchor, size + ", so " + to_text(anchor) + " is outside it");
      drawing.anchor = anchor;
      reach = std::max({reach, anchor.x, anchor.y, rect.width - 1 - anchor.x, rect.height - 1 - anchor.y});
    }
    setup.halo(props, static_cast<int>(reach));
  }

  void draw(const Drawing& drawing, Point at, bool mirrored, Grid<Tile> out) const {
    const Grid<const Tile> tiles = drawing.map.tiles();
    const Coord last = tiles.rect().width - 1;
    const Point origin = at - Point{mirrored ? last - drawing.anchor->x : drawing.anchor->x, drawing.anchor->y};
    Rect(origin.x, origin.y, tiles.rect().width, tiles.rect().height).clipped(out.rect()).each([&](Point cell) {
      const Point own = cell - origin;
      if (const Tile tile = tiles(mirrored ? last - own.x : own.x, own.y); !transparent.contains(tile))
        out[cell] = tile;
    });
  }

  void fill(Region& region) const {
    const auto weight_on = [](const Feature& site) {
      return [&site](const Drawing& drawing) { return site.is(drawing.kind) ? drawing.weight : 0; };
    };
    std::vector<const Feature*> sites;
    for (const Feature& site : region.in(props)) {
      if (std::ranges::any_of(drawings, weight_on(site))) sites.push_back(&site);
    }
    // Every chunk must settle an overlap alike.
    std::ranges::sort(sites, {}, [](const Feature* site) { return std::pair(site->anchor, site->id); });
    for (const Feature* site : sites) {
      Random random = region.random().at(site->anchor);
      const Drawing& drawing = drawings[random.weighted(drawings, weight_on(*site))];
      draw(drawing, site->anchor, mirror && random.chance(0.5), region.out(terrain).part(region.rect()));
    }
  }
};

LANDWEAVE_PASS(Structures);

}  // namespace
}  // namespace landweave
