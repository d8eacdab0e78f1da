#include <landweave/plugin.hpp>

#include "plugins/terrain/sites.hpp"

namespace landweave {
namespace {

struct Scatter {
  static constexpr double kWidestSpacing = 1024;
  static constexpr double kWidestSeekingSpacing = 32;

  struct Kind {
    std::string kind;
    double share = 1;
    std::optional<TileSet> tiles;
    std::optional<Condition> when;

    static void declare(Fields<Kind>& entry) {
      entry.param(&Kind::kind, "kind", "The kind of feature.")
          .param(&Kind::share, "share", "The share of the sites that it takes, where it applies.")
          .range(0, 1)
          .param(&Kind::tiles, "tiles", "It applies only on these tiles.")
          .param(&Kind::when, "when", "It applies only where this holds.");
    }
  };

  Adds props;
  Reads<Tile> terrain;
  Reads<Feature> avoid;
  Metric placed;
  std::optional<std::string> kind;
  std::vector<Kind> kinds;
  double spacing = 0;
  std::optional<Expression> density;
  std::optional<Condition> when;
  bool seek = false;
  Sites sites;
  /// For each tile, the entries of `kinds` that may stand on it.
  std::vector<std::vector<std::size_t>> kinds_on;

  static void declare(Declaration<Scatter>& pass) {
    pass.named("scatter", "Strews point features, such as trees, with a minimum spacing and no visible pattern.")
        .port(&Scatter::props, "props", "Gets the points.")
        .port(&Scatter::terrain, "terrain", "What the `tiles` of each entry in `kinds` refer to.")
        .optional()
        .port(&Scatter::avoid, "avoid", "Features to stay `spacing` away from, measured from their bounds.")
        .layer("")
        .metric(&Scatter::placed, "placed", "How many features it placed.")
        .param(&Scatter::kind, "kind", "The kind of feature, if there is only one.")
        .param(&Scatter::kinds, "kinds", "[]",
               "Several kinds that keep the spacing between them. Those that apply to a site take their shares from "
               "the top, until none is left.")
        .param(&Scatter::spacing, "spacing", "4", "No two features are closer than this, in a straight line.")
        .range(1, kWidestSpacing)
        .param(
            &Scatter::density, "density",
            "The share of the sites to use, from 0 to 1 (the default). There is about one site in 2 * spacing^2 cells.")
        .param(&Scatter::when, "when", "Where features may stand; everywhere, if left out.")
        .param(&Scatter::seek, "seek", "false",
               "Draws the sites from the cells where `when` holds. Slower, but it fills thin areas such as a shore.");
  }

  void prepare(Setup& setup) {
    if (kind.has_value() == !kinds.empty()) {
      setup.refuse(kind, R"(give either "kind", such as "kind: tree", or a list of "kinds")");
    }
    if (kind && kind->empty()) setup.refuse(kind, "a kind needs a name, such as tree");
    bool reads_tiles = false;
    for (const Kind& entry : kinds) {
      if (entry.kind.empty()) setup.refuse(entry.kind, "a kind needs a name, such as tree");
      if (entry.tiles && !terrain.used) {
        setup.refuse(entry.tiles, R"("tiles" needs a layer "terrain" from an earlier pass, or "in: {terrain: LAYER}")");
      }
      reads_tiles |= entry.tiles.has_value();
    }
    if (seek && !when) setup.refuse(seek, R"("seek" needs a "when" that says which cells to seek)");
    if (seek && spacing > kWidestSeekingSpacing) {
      setup.refuse(spacing, R"(with "seek", the spacing is at most 32, since it reads six times as far; for rarer )"
                            R"(features, lower "density")");
    }
    if (setup.refused()) return;

    if (kind) kinds.push_back({*kind, 1, {}, {}});
    if (!reads_tiles) setup.drop(terrain);
    kinds_on.resize(reads_tiles ? setup.palette().size() : 1);
    for (std::size_t tile = 0; tile < kinds_on.size(); ++tile) {
      for (std::size_t k = 0; k < kinds.size(); ++k) {
        if (!kinds[k].tiles || kinds[k].tiles->contains(static_cast<Tile>(tile))) kinds_on[tile].push_back(k);
      }
    }
    sites = Sites(spacing);
    setup.halo(avoid, static_cast<int>(spacing));
    if (seek) setup.expression_halo(static_cast<int>(sites.halo()));
  }

  /// Keeps the cells for which `wanted(index)` holds, in their order.
  template <class Wanted>
  static std::span<Point> only(std::span<Point> cells, const Wanted& wanted) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (wanted(i)) cells[kept++] = cells[i];
    }
    return cells.first(kept);
  }

  std::span<Point> allowed_sites(const Region& region) const {
    if (seek) {
      const Grid<const std::uint8_t> allowed =
          region.test(*when, region.rect().grown(sites.halo()).within(region.map()));
      return sites.find(region, &allowed);
    }
    const std::span<Point> cells = sites.find(region, nullptr);
    if (!when) return cells;
    const std::span<const double> holds = region.sample(*when, cells);
    return only(cells, [&](std::size_t i) { return holds[i] != 0; });
  }

  /// Files the sites by square, so that each other feature meets only the few around it.
  std::span<Point> clear_of_others(const Region& region, std::span<Point> cells) const {
    const auto reach = static_cast<Coord>(spacing);
    const int shift = std::bit_width(static_cast<std::uint64_t>(reach));
    const auto squares_of = [&](const Rect& rect) {
      const Point first{rect.x >> shift, rect.y >> shift};
      return Rect::of(first).joined(Rect::of({(rect.right() - 1) >> shift, (rect.bottom() - 1) >> shift}));
    };
    // Each square has a list of the sites that are still clear, in which sites count from 1.
    const Grid<std::uint32_t> first = region.scratch<std::uint32_t>(squares_of(region.rect()));
    const std::span<std::uint32_t> next = region.scratch<std::uint32_t>(cells.size() + 1);
    constexpr std::uint32_t kTooNear = UINT32_MAX;
    first.fill(0);
    for (std::uint32_t site = 1; site <= cells.size(); ++site) {
      next[site] = std::exchange(first(cells[site - 1].x >> shift, cells[site - 1].y >> shift), site);
    }
    for (const Feature& other : region.in(avoid)) {
      const Rect box = other.rect();
      squares_of(box.grown(reach)).clipped(first.rect()).each([&](Point square) {
        for (std::uint32_t* link = &first[square]; *link != 0;) {
          const Point cell = cells[*link - 1];
          const Coord dx = cell.x - std::clamp(cell.x, box.x, box.right() - 1);
          const Coord dy = cell.y - std::clamp(cell.y, box.y, box.bottom() - 1);
          if (static_cast<double>(dx * dx + dy * dy) < spacing * spacing) {
            *link = std::exchange(next[*link], kTooNear);
          } else {
            link = &next[*link];
          }
        }
      });
    }
    return only(cells, [&](std::size_t i) { return next[i + 1] != kTooNear; });
  }

  void place(Region& region, std::span<const Point> cells) const {
    const std::span<const double*> holds = region.scratch<const double*>(kinds.size());
    for (std::size_t k = 0; k < kinds.size(); ++k) {
      holds[k] = kinds[k].when ? region.sample(*kinds[k].when, cells).data() : nullptr;
    }
    const Grid<const Tile> tiles = terrain.used ? region.in(terrain) : Grid<const Tile>();
    const Random random = region.random().child("kind");
    std::int64_t count = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::vector<std::size_t>& entries = kinds_on[terrain.used ? tiles[cells[i]] : 0];
      if (entries.empty()) continue;
      double draw = random.at(cells[i]).unit();
      for (const std::size_t k : entries) {
        if (holds[k] == nullptr || holds[k][i] != 0) draw -= kinds[k].share;
        if (draw >= 0) continue;
        region.add(props, Feature::point(kinds[k].kind.c_str(), cells[i]));
        count += region.owned().contains(cells[i]) ? 1 : 0;
        break;
      }
    }
    region.report(placed, count);
  }

  void fill(Region& region) const {
    std::span<Point> cells = allowed_sites(region);
    if (avoid.used) cells = clear_of_others(region, cells);
    if (density) {
      const std::span<const double> shares = region.sample(*density, cells);
      const Random random = region.random().child("density");
      cells = only(cells, [&](std::size_t i) { return random.at(cells[i]).chance(shares[i]); });
    }
    place(region, cells);
  }
};

LANDWEAVE_PASS(Scatter);

}  // namespace
}  // namespace landweave
