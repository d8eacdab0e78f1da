#include <cstdlib>
#include <landweave/plugin.hpp>

using namespace landweave;

namespace {

enum class Outline { square, round, octagon, cross };
enum class Pattern { aisle, columns, grid, ring, disc, rug };

/// A cell as seen from the middle of its room, in half cells, so that every shape is symmetric at any size.
struct Spot {
  Coord along, across;    // From the middle, along the room's longer side and across it.
  Coord length, breadth;  // The same for the room's outermost cells.

  Spot(const Rect& room, Point cell)
      : along(std::abs(2 * (cell.x - room.x) + 1 - room.width)),
        across(std::abs(2 * (cell.y - room.y) + 1 - room.height)),
        length(room.width - 1),
        breadth(room.height - 1) {
    if (length >= breadth) return;
    std::swap(along, across);
    std::swap(length, breadth);
  }

  // In whole cells, from the short wall and from the long one.
  Coord from_end() const { return (length - along) / 2; }
  Coord from_side() const { return (breadth - across) / 2; }
  /// Whether it lies in the ellipse that keeps this many cells from the walls.
  bool in_ellipse(Coord inset) const {
    const auto a = static_cast<double>(length + 1 - 2 * inset);
    const auto b = static_cast<double>(breadth + 1 - 2 * inset);
    const auto u = static_cast<double>(along);
    const auto v = static_cast<double>(across);
    return b > 0 && u * u * b * b + v * v * a * a <= a * a * b * b;
  }

  bool inside(Outline outline) const {
    const Coord corner = (breadth + 2) / 4;
    switch (outline) {
      case Outline::round: return in_ellipse(0);
      case Outline::octagon: return from_end() + from_side() >= corner;
      case Outline::cross: return from_end() >= corner || from_side() >= corner;
      default: return true;
    }
  }
  bool in(Pattern pattern) const {
    const bool regular = from_end() % 2 == 1 && along > 1;
    switch (pattern) {
      case Pattern::aisle: return across <= 2 && from_end() > 0;
      case Pattern::columns: return regular && from_side() == 1;
      case Pattern::grid: return regular && from_side() % 2 == 1 && across > 1;
      case Pattern::ring: return in_ellipse(1) && !in_ellipse(3);
      case Pattern::disc: return in_ellipse(2);
      default: return std::min(from_end(), from_side()) >= std::max<Coord>(2, breadth / 4);
    }
  }
};

/// A struct with a `declare` of its own can be a parameter.
struct Style {
  std::string name;
  std::optional<std::vector<std::string>> roles;
  double weight;
  Outline outline;
  std::optional<Tile> aisle, columns, grid, ring, disc, rug;

  static void declare(Fields<Style>& style) {
    style.param(&Style::name, "name", "Becomes the `style` of its rooms.")
        .param(&Style::roles, "roles", "The roles that it is for; any that no style names, if left out.")
        .param(&Style::weight, "weight", "1", "How often it is drawn.")
        .range(0.001, 1000)
        .param(&Style::outline, "outline", "square", "The room's shape.")
        .choices("square round octagon cross")
        .param(&Style::rug, "rug", "The tile of a rectangle in the middle.")
        .param(&Style::disc, "disc", "The tile of an oval in the middle.")
        .param(&Style::ring, "ring", "The tile of a band around the middle.")
        .param(&Style::aisle, "aisle", "The tile of a strip down the room's length.")
        .param(&Style::columns, "columns", "The tile of a row of single cells by each long wall.")
        .param(&Style::grid, "grid", "The tile of single cells all over.");
  }

  bool names(std::string_view role) const {
    return roles && std::find(roles->begin(), roles->end(), role) != roles->end();
  }

  std::optional<Tile> tile_at(const Spot& spot) const {
    for (const auto& [pattern, tile] : {std::pair(Pattern::grid, grid),
                                        {Pattern::columns, columns},
                                        {Pattern::aisle, aisle},
                                        {Pattern::ring, ring},
                                        {Pattern::disc, disc},
                                        {Pattern::rug, rug}}) {
      if (tile && spot.in(pattern)) return tile;
    }
    return std::nullopt;
  }
};

/// Turns the bare rectangles of `bsp` into halls, rotundas and crypts.
struct Furnish {
  Modifies<Tile> terrain;
  Modifies<Feature> rooms;
  std::vector<Style> styles;
  Tile wall, bridge;
  TileSet walkable;

  static void declare(Declaration<Furnish>& pass) {
    pass.named("furnish", "Gives each room an outline and furniture, and keeps a way from each door to its middle.")
        .global()
        .port(&Furnish::terrain, "terrain", "Only the insides of rooms change.")
        .port(&Furnish::rooms, "rooms", "The rooms and their doors. Each room that is furnished gets a `style`.")
        .param(&Furnish::styles, "styles", "[{name: hall, outline: octagon}]", "The styles to draw from.")
        .param(&Furnish::wall, "wall", "wall", "The tile outside an outline.")
        .param(&Furnish::bridge, "bridge", "floor", "The tile of a way where it crosses furniture that blocks it.");
  }

  void prepare(Setup& setup) {
    walkable = setup.walkable();
    if (!walkable.contains(bridge)) setup.refuse(bridge, "a bridge must be walkable");
  }

  void fill(Region& region) const {
    const Features features = region.in(rooms);
    for (const Feature& feature : features) {
      // Randomness by place keeps a room's style when other rooms change.
      const Style* style =
          feature.is("room") ? pick(feature["role"].text(), region.random().at(feature.anchor)) : nullptr;
      if (style == nullptr) {
        region.keep(rooms, feature);
        continue;
      }
      region.keep(rooms, feature, {{"style", style->name}});
      const Rect room = feature.rect().clipped(region.rect());
      const Grid<std::uint8_t> ways = region.scratch<std::uint8_t>(room);
      ways.fill(0);
      for (const Feature& door : features) {
        if (door.is("door") && door["room"].reference() == feature.identity()) mark_way(ways, door.anchor);
      }
      draw(*style, ways, region.out(terrain));
    }
  }

  const Style* pick(std::string_view role, Random random) const {
    const bool named = std::any_of(styles.begin(), styles.end(), [&](const Style& s) { return s.names(role); });
    const auto weight_of = [&](const Style& style) {
      return (named ? style.names(role) : !style.roles) ? style.weight : 0;
    };
    if (std::none_of(styles.begin(), styles.end(), weight_of)) return nullptr;
    return &styles[random.weighted(styles, weight_of)];
  }

  /// Straight in from the door, and then sideways to the middle, where the start or the exit may stand.
  static void mark_way(Grid<std::uint8_t> ways, Point door) {
    const Rect& room = ways.rect();
    const Point middle = room.centre();
    const bool from_side = door.x < room.x || door.x >= room.right();
    const Rect bend = Rect::of(from_side ? Point{middle.x, door.y} : Point{door.x, middle.y});
    ways.part(bend.joined(Rect::of(door))).fill(1);
    ways.part(bend.joined(Rect::of(middle))).fill(1);
  }

  void draw(const Style& style, Grid<const std::uint8_t> ways, Grid<Tile> out) const {
    ways.rect().each([&](Point cell) {
      const Spot spot(ways.rect(), cell);
      const bool way = ways[cell] != 0;
      if (!spot.inside(style.outline)) {
        if (!way) out[cell] = wall;
      } else if (const std::optional<Tile> tile = style.tile_at(spot)) {
        // A way bridges a pool, but a pillar is simply left out.
        const bool single = tile == style.columns || tile == style.grid;
        if (!way || walkable.contains(*tile)) {
          out[cell] = *tile;
        } else if (!single) {
          out[cell] = bridge;
        }
      }
    });
  }
};

LANDWEAVE_PASS(Furnish);

}  // namespace
