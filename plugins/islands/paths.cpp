#include <landweave/kernels/masks.hpp>
#include <landweave/plugin.hpp>

#include "plugins/islands/crossings.hpp"

namespace landweave {
namespace {

double length_of(Point offset) {
  return std::sqrt(static_cast<double>(offset.x) * static_cast<double>(offset.x) +
                   static_cast<double>(offset.y) * static_cast<double>(offset.y));
}

struct Paths {
  Modifies<Tile> terrain;
  Reads<Feature> islands;
  Plans sandbars;
  Metric count;
  Tile tile;
  TileSet over;
  double bias, width;
  Coord cell;

  static void declare(Declaration<Paths>& pass) {
    pass.named("paths", "Joins all the islands with wandering sandbars, laid over water only.")
        .port(&Paths::terrain, "terrain", "The sea to cross.")
        .port(&Paths::islands, "islands",
              "The features to join: at their nearest `landings` if they have them, or else at their anchors.")
        .port(&Paths::sandbars, "sandbars", "A `sandbar` polyline for each crossing.")
        .metric(&Paths::count, "sandbars", "How many crossings there are.")
        .param(&Paths::tile, "tile", "sand", "What the sandbars are made of.")
        .param(&Paths::over, "over", "water", "The tiles that they may replace.")
        .param(&Paths::bias, "bias", "0.7", "The share of a walk's steps that head for its goal.")
        .range(0.3, 1)
        .param(&Paths::width, "width", "3",
               "The narrowest that a sandbar gets, in cells. From 3 up, smoothing cannot cut it.")
        .range(3, 1 << 20)
        .param(&Paths::cell, "cell", "200",
               "In an infinite world, the islands of each square of this side join up, and join those of the next "
               "squares.")
        .range(32, 8192);
  }

  Coord reach() const { return static_cast<Coord>(width * 1.5) + 2; }
  Coord stride() const { return static_cast<Coord>(width * 2); }
  Coord wander() const { return 4 * stride(); }

  void prepare(Setup& setup) const {
    setup.plan_cells(setup.infinite() ? cell : 0, cell + cell / 2 + wander() + reach());
    setup.plan_reads(islands, setup.infinite() ? static_cast<int>(cell) : 0);
    setup.halo(islands, LW_UNREAD);
    if (setup.infinite() && width > static_cast<double>(cell) / 4)
      setup.refuse(width, "in an infinite world, width must be at most a quarter of cell");
  }

  std::vector<Landings> islands_in(const Region& region, const Rect& square) const {
    std::vector<Landings> found;
    for (const Feature& island : region.in(islands)) {
      if (!square.contains(island.anchor)) continue;
      Landings& landings = found.emplace_back(1, island.anchor);
      const std::span<const Value> numbers = island["landings"].items();
      for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
        const Point landing{numbers[i].integer(), numbers[i + 1].integer()};
        if (square.grown(cell / 2).within(region.map()).contains(landing)) landings.push_back(landing);
      }
    }
    // An empty square still carries its neighbours' routes.
    if (found.empty() && region.map().empty()) found.emplace_back(1, square.centre());
    return found;
  }

  /// A biased walk in strides, with its corners rounded off, as cells that lie close enough for discs on them to merge.
  std::vector<Point> walk(Point from, Point to, const Rect& map, Random random) const {
    const Rect allowed = Rect::of(from)
                             .joined(Rect::of(to))
                             .grown(wander())
                             .within(map.grown(-reach()))
                             .joined(Rect::of(from))
                             .joined(Rect::of(to));
    const auto step = static_cast<double>(stride());
    std::vector<Point> turns{from, from, from};
    double patience = 8 * length_of(to - from) / step;
    for (Point at = from; length_of(to - at) > step; turns.push_back(at)) {
      const Point goal = to - at;
      const double share = step / length_of(goal);
      const Point ahead{std::llround(static_cast<double>(goal.x) * share),
                        std::llround(static_cast<double>(goal.y) * share)};
      const Point aside = random.chance(0.5) ? Point{2 * ahead.y, -2 * ahead.x} : Point{-2 * ahead.y, 2 * ahead.x};
      at = at + (--patience < 0 || random.chance(bias) ? ahead : aside);
      at = {std::clamp(at.x, allowed.x, allowed.right() - 1), std::clamp(at.y, allowed.y, allowed.bottom() - 1)};
    }
    turns.insert(turns.end(), 3, to);

    std::vector<Point> cells;
    constexpr Coord kParts = 16;
    for (std::size_t i = 0; i + 3 < turns.size(); ++i) {
      for (Coord part = 0; part <= kParts; ++part) {
        // The mean of three neighbouring turns, sliding along the walk.
        const Point base = turns[i + 1];
        const auto mean = [&](Coord Point::*axis) {
          const Coord sum = (turns[i].*axis - base.*axis) * (kParts - part) +
                            (turns[i + 2].*axis - base.*axis) * kParts + (turns[i + 3].*axis - base.*axis) * part;
          return base.*axis + floor_div(2 * sum + 3 * kParts, 6 * kParts);
        };
        const Point next{mean(&Point::x), mean(&Point::y)};
        if (cells.empty() || length_of(next - cells.back()) >= width / 4) cells.push_back(next);
      }
    }
    if (cells.size() < 2) cells.push_back(to);
    return cells;
  }

  void lay(Region& region, const Crossing& crossing) const {
    const Random random = region.random().at(crossing.from).at(crossing.to);
    region.add(sandbars, Feature::polyline("sandbar", walk(crossing.from, crossing.to, region.map(), random), reach()));
    region.report(count, 1);
  }

  void plan(Region& region) const {
    const std::vector<Landings> own = islands_in(region, region.rect());
    for (const Crossing& crossing : spanning_crossings(own)) lay(region, crossing);
    if (!region.map().empty()) return;
    for (const Point side : {Point{cell, 0}, Point{0, cell}}) {
      const Rect beside{region.rect().x + side.x, region.rect().y + side.y, cell, cell};
      lay(region, shortest_crossing(own, islands_in(region, beside)));
    }
  }

  /// Swells and narrows along the way, and never falls below half the width.
  double radius_at(const Random& random, std::size_t index) const {
    const auto wave = [&](std::size_t period) {
      const double t = static_cast<double>(index % period) / static_cast<double>(period);
      const double from = random.child(period).child(index / period).unit();
      return from + (random.child(period).child(index / period + 1).unit() - from) * t * t * (3 - 2 * t);
    };
    const double swell = 0.75 * wave(13) + 0.25 * wave(3);
    return 0.3 + width * (0.5 + swell * swell);
  }

  void draw_disc(Point centre, double radius, Grid<Tile> ink) const {
    const Rect box = Rect::of(centre).grown(static_cast<Coord>(radius)).clipped(ink.rect());
    for (Coord y = box.y; y < box.bottom(); ++y) {
      const auto half =
          static_cast<Coord>(std::sqrt(radius * radius - static_cast<double>((y - centre.y) * (y - centre.y))));
      ink.part({centre.x - half, y, 2 * half + 1, 1}).fill(tile);
    }
  }

  void fill(Region& region) const {
    const Rect near = region.rect().grown(reach());
    Rect touched;
    for (const Feature& sandbar : region.in(sandbars)) {
      for (const Point centre : sandbar.vertices()) {
        if (near.contains(centre)) touched = touched.joined(Rect::of(centre).grown(reach()).clipped(region.rect()));
      }
    }
    if (touched.empty()) return;
    const Grid<Tile> ink = region.scratch<Tile>(touched);
    ink.fill(LW_NO_TILE);
    for (const Feature& sandbar : region.in(sandbars)) {
      const Random random = region.random().child(sandbar.id);
      for (const Point& centre : sandbar.vertices()) {
        if (near.contains(centre))
          draw_disc(centre, radius_at(random, static_cast<std::size_t>(&centre - sandbar.points)), ink);
      }
    }
    kernels::overlay(ink, over, region.out(terrain).part(touched));
  }
};

LANDWEAVE_PASS(Paths);

}  // namespace
}  // namespace landweave
