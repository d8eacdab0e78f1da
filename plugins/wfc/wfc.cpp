#include <landweave/plugin.hpp>

#include "connect.hpp"
#include "review.hpp"
#include "settings.hpp"

namespace landweave::wfc {
namespace {

constexpr int kDefaultBlock = 48;

struct Wfc : Settings {
  Modifies<Tile> terrain;
  Modifies<std::uint32_t> ids;
  Plans plans;
  Metric backtracks, repairs, joins;

  Brief asked;
  std::optional<Blocks> blocks;
  /// The model's drawings, ready to paint.
  std::vector<Tile> drawn_tiles;
  std::vector<std::uint32_t> drawn_ids;

  static void declare(Declaration<Wfc>& pass) {
    pass.named("wfc", "Wave function collapse: fills the map so that neighbours obey rules, or resemble an example.")
        .port(&Wfc::terrain, "terrain", "The tiles. It is left alone if the pass places anything outside the palette.")
        .optional()
        .port(&Wfc::ids, "ids", "The id of each rule or piece, or the example's own symbols, for large tile sets.")
        .layer("")
        .optional()
        .port(&Wfc::plans, "blocks", "The solved blocks.")
        .layer("")
        .global()
        .metric(&Wfc::backtracks, "backtracks", "Choices that were taken back. Not counted in blocks.")
        .metric(&Wfc::repairs, "repairs", "Patches that were cleared around conflicts. Not counted in blocks.")
        .metric(&Wfc::joins, "joins", "Patches that were solved anew for the sake of `connected`.");
    declare_problem(pass);
    declare_demands(pass);
    pass.param(&Wfc::order, "order", "auto",
               "Which cell is settled next: the most constrained, or the next in reading order. `auto` turns from the "
               "first to the second if it gets stuck.")
        .choices("auto entropy scanline")
        .param(&Wfc::budget, "budget", "2000000", "How many steps the search may take without getting any further.")
        .range(1000, 1e12)
        .param(&Wfc::block, "block",
               "Solves in independent blocks with this side, in slots. An infinite world's default is 48.")
        .range(24, 512)
        .param(&Wfc::background, "background",
               "What blocks start from; by default the heaviest tile that can fill the map.")
        .length(1);
  }

  static void declare_problem(Fields<Wfc>& pass) {
    pass.param(&Wfc::rules, "rules", "For each tile, the tiles that may stand beside it.")
        .length(1, kMaxStates)
        .param(&Wfc::mutual, "mutual", "false", "Whether a rule that one of two tiles states holds for both.")
        .param(&Wfc::touching, "touching", "Short for rules: groups in which any tile may touch any other, or itself.")
        .length(1)
        .param(&Wfc::pieces, "pieces", "Tiles or drawings that may touch where their sockets fit.")
        .length(1, kMaxStates)
        .param(&Wfc::example, "example", "A map to learn from.")
        .param(&Wfc::pattern, "pattern", "1",
               "Every square of this side in the result occurs in the example. With 1, every pair of neighbours does.")
        .range(1, 8)
        .param(&Wfc::symmetry, "symmetry", "none", "The mirrored and rotated copies of the example to learn from too.")
        .choices(kSymmetryNames)
        .param(&Wfc::periodic_input, "periodic_input", "false", "Whether the example wraps around.")
        .param(&Wfc::weights, "weights", "{}", "Factors on how often tiles, rules or pieces are picked.")
        .range(0, 1e9);
  }

  static void declare_demands(Fields<Wfc>& pass) {
    pass.param(&Wfc::periodic, "periodic", "false", "Whether the result wraps around, so that it can be tiled.")
        .param(&Wfc::fixed, "fixed", "[]", "Cells that already hold one of these stay, and the rest fits around them.")
        .param(&Wfc::border, "border", "What the edges of the map may show.")
        .param(&Wfc::zones, "zones", "[]", "Limits on what may stand where.")
        .param(&Wfc::connected, "connected", "false", "Whether the walkable cells must form one region.")
        .param(&Wfc::through, "through", "What must connect, in place of the walkable tiles.")
        .length(1);
  }

  void prepare(Setup& setup) {
    Model stated = model(setup);
    for (const Symbol& symbol : stated.symbols) {
      if (!example && symbol.name.empty()) setup.refuse_at(symbol.place, "this name is empty; give it one");
    }
    if (setup.refused()) return;
    choose_layers(stated, setup);
    if (setup.refused()) return;
    asked = brief(std::move(stated), terrain.used, setup);
    review_tiles(asked, setup);
    for (const char32_t symbol : asked.model.drawings) {
      if (terrain.used) drawn_tiles.push_back(asked.model.symbols[symbol].tile);
      if (ids.used) drawn_ids.push_back(asked.model.symbols[symbol].id);
    }
    if (!block && !setup.infinite()) {
      setup.drop(plans);
    } else if (!setup.refused()) {
      prepare_blocks(setup);
    }
  }

  void choose_layers(const Model& stated, Setup& setup) {
    const auto stranger = std::find_if(stated.symbols.begin(), stated.symbols.end(),
                                       [](const Symbol& symbol) { return symbol.tile == LW_NO_TILE; });
    if (stranger == stated.symbols.end()) return;
    if (ids.used) return setup.drop(terrain);
    const std::string what =
        stranger->name.empty() ? "cell " + to_text(first_stranger()) + " of the example" : "\"" + stranger->name + "\"";
    setup.refuse_at(stranger->place, what + " is not a tile of the palette; add it under \"tiles\", or write ids " +
                                         "in place of tiles with \"out: {ids: LAYER}\"");
  }

  Point first_stranger() const {
    const Tile* tiles = example->tiles().data();
    const Coord index = std::find(tiles, tiles + example->rect().area(), LW_NO_TILE) - tiles;
    return {index % example->rect().width, index / example->rect().width};
  }

  /// How far past its square a block reads the layers.
  Coord block_halo() const { return blocks->reach() * asked.model.stride + asked.model.side; }

  void prepare_blocks(Setup& setup) {
    const std::string advice = setup.infinite() ? "; give the map a size" : "; remove \"block\"";
    if (periodic) setup.refuse(periodic, "a map that is solved in blocks cannot wrap around" + advice);
    if (connected) setup.refuse(connected, "\"connected\" needs the whole map, and blocks see only a part" + advice);
    const std::vector<bool> allowed = background ? symbols_named(*background, asked.model, setup)
                                                 : std::vector<bool>(asked.model.symbols.size(), true);
    if (setup.refused()) return;
    blocks = Blocks::with_background(asked, block.value_or(kDefaultBlock), allowed);
    if (!blocks) {
      return setup.refuse(background,
                          "blocks need a background: a tile that may touch itself on all four sides, or a " +
                              ("square of up to " + std::to_string(Blocks::kLongestPeriod)) +
                              " slots a side that repeats; " +
                              (background ? "these tiles form none; name others" : "add one") + advice);
    }
    review_background(asked, *blocks, setup);

    const Coord stride = asked.model.stride;
    const auto halo = static_cast<int>(block_halo());
    setup.plan_cells(blocks->side() * stride, blocks->shift() * stride, Blocks::kRounds);
    setup.plan_reads(plans, static_cast<int>(blocks->reach() * stride));
    setup.plan_evaluates(halo);
    if (terrain.used) {
      setup.plan_reads(terrain, halo);
    } else {
      setup.plan_reads(ids, halo);
    }
  }

  Site site_of(const Region& region, const Rect& cells) const {
    return {asked, region, cells, terrain.used ? region.in(terrain) : Grid<const Tile>(),
            terrain.used ? Grid<const std::uint32_t>() : region.in(ids)};
  }

  void paint(Grid<const State> states, const Region& region) const {
    if (terrain.used) asked.layout.paint<Tile>(states, drawn_tiles, asked.model.side, region.out(terrain));
    if (ids.used) asked.layout.paint<std::uint32_t>(states, drawn_ids, asked.model.side, region.out(ids));
  }

  void plan(Region& region) const {
    Site site = site_of(region, region.rect().grown(block_halo()).within(region.map()));
    blocks->plan(site, region, plans);
  }

  void fill(Region& region) const { blocks ? fill_from_blocks(region) : fill_whole(region); }

  void fill_from_blocks(const Region& region) const {
    for (const Feature& solved : region.in(plans)) {
      const Grid<const State> states = Blocks::states_of(solved).part(asked.layout.slots_of(region.rect()));
      std::optional<Point> unsettled;
      states.rect().each([&](Point slot) {
        if (!unsettled && states[slot] == Blocks::kUnsettled) unsettled = asked.layout.corner_of(slot);
      });
      if (unsettled) {
        return region.fail("no block could fit the rules to the fixed cells, zones or border at " +
                               to_text(*unsettled) + "; leave more room between them, or raise \"block\"",
                           *unsettled);
      }
      if (!states.rect().empty()) paint(states, region);
    }
  }

  void fill_whole(const Region& region) const {
    Site site = site_of(region, region.map());
    const Problem problem = site.pose(asked.layout.slots);
    Outcome outcome = solve(problem, site.domains(), region.random(), site.effort());
    region.report(backtracks, outcome.backtracks);
    region.report(repairs, outcome.repairs);
    if (!outcome.solved()) return report_failure(outcome, site, region);

    if (connected) {
      const Connection connection = connect(site, problem, outcome.states, region.random().child("connect"));
      region.report(joins, connection.patches);
      if (connection.stray) {
        return region.fail("the budget ran out with " + to_text(*connection.stray) + " still cut off; let the rules " +
                               "join paths more freely, or raise \"budget\"",
                           *connection.stray);
      }
    }
    paint({outcome.states.data(), problem.rect.width, problem.rect}, region);
  }

  void report_failure(const Outcome& outcome, const Site& site, const Region& region) const {
    const Point cell = asked.layout.corner_of(outcome.conflict);
    if (outcome.kind == Outcome::Kind::out_of_budget) {
      return region.fail("the budget ran out at a contradiction at " + to_text(cell) +
                             "; there may be no solution, so loosen the rules or raise \"budget\"",
                         cell);
    }
    const std::string message = "the rules have no solution: whatever is chosen, nothing fits at " + to_text(cell);
    // Another attempt can help only by changing what earlier passes ask for.
    if (site.open()) return region.give_up(message, {&cell, 1});
    region.fail(message + ", given the fixed cells and zones", cell);
  }
};

LANDWEAVE_PASS(Wfc);

}  // namespace
}  // namespace landweave::wfc
