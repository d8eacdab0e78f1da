#include <landweave/plugin.hpp>

#include "encounters.hpp"

namespace landweave::gameplay {
namespace {

struct Enemies : EncounterRules {
  Adds output;
  Metric count, cost, elites;

  static void declare(Declaration<Enemies>& pass) {
    pass.named("enemies", "Spends budgets on enemies, room by room or area by area, more of them far from the start.")
        .port(&Stage::terrain, "terrain", "The tiles to stand on.");
    declare_ports(pass);
    pass.port(&Enemies::output, "enemies", "Gets features of kind `enemy`.")
        .metric(&Enemies::count, "count", "How many enemies there are.")
        .metric(&Enemies::cost, "cost", "What they cost together.")
        .metric(&Enemies::elites, "elites", "How many are elite.")
        .param(&Enemies::pool, "pool", "The enemies to draw from.")
        .param(&Enemies::budget, "budget", "[2, 8]", "What an encounter may cost, at the start and at the far end.")
        .range(0, 1e6)
        .param(&Enemies::difficulty, "difficulty", "[0, 1]",
               "Opens the pool: its value at the start and at the far end.")
        .range(0, 1e6)
        .param(&Enemies::depth, "depth", "1", "The number of this floor, or a range from the start to the far end.")
        .range(1, 1000)
        .param(&Enemies::scaling, "scaling", "{}", "What depth does to an encounter.")
        .param(&Enemies::boss, "boss",
               "One enemy that has a room, or the far end of a cave, to itself and its minions.")
        .param(&Enemies::required, "required", "[]", "Enemies that every level holds, outside the budgets.")
        .param(&Enemies::per, "per",
               "What gets an encounter; by default each room, or each area if there are no rooms.")
        .choices("room area")
        .param(&Enemies::roles, "roles", "{start: 0}", "Multiplies the budget of the rooms with these roles.")
        .range(0, 1000)
        .param(&Enemies::area, "area", "16", "The side of an area.")
        .range(4, 256)
        .param(&Enemies::chance, "chance", "1", "The share of rooms or areas that get an encounter.")
        .range(0, 1)
        .param(&Enemies::spacing, "spacing", "2", "The least distance between two enemies, in a straight line.")
        .range(1, 256)
        .param(&Enemies::door_clearance, "door_clearance", "2", "Cells kept empty on every side of a door.")
        .range(0, 64)
        .param(&Enemies::safe, "safe", "{start: 6}", "Kinds of feature, and the radius around each that stays empty.")
        .range(0, 1024);
    declare_params(pass);
  }

  void prepare(Setup& setup) {
    walkable = setup.walkable();
    check(setup);
    if (!setup.infinite()) return setup.reach(LW_GLOBAL);
    // An enemy depends on each area within `spacing` of it, and an area on the features whose zones reach into it.
    Coord widest = std::max(door_clearance, spacing);
    for (const auto& zone : safe) widest = std::max(widest, zone.second);
    setup.halo(static_cast<int>(area + spacing));
    for (const Reads<Feature> port : {rooms, spawns, landmarks})
      setup.halo(port, static_cast<int>(area + spacing + widest));
  }

  void fill(Region& region) const {
    kernels::Workspace workspace(region);
    const Rect areas = region.rect().grown(spacing - 1).within(region.map()).squares(area);
    const Rect covered{areas.x * area, areas.y * area, areas.width * area, areas.height * area};
    Ground ground(region, workspace, *this, covered.within(region.map()));
    Encounters encounters(region, *this, ground);
    if (region.map().empty()) return fill_endless(region, encounters, areas);

    if (const std::string trouble = place_fixed(encounters); !trouble.empty()) return region.give_up(trouble);
    if (per.value_or(ground.rooms().empty() ? Per::area : Per::room) == Per::area) {
      areas.each([&](Point index) {
        encounters.fill_area(index);
        encounters.settle();
      });
    } else {
      const Feature* lair = boss ? encounters.enemies.front().room : nullptr;
      for (const Feature* room : ground.rooms()) {
        if (room != lair) encounters.fill_room(*room);
        encounters.settle();
      }
    }
    for (const Enemy& enemy : encounters.enemies) emit(region, enemy);
  }

  /// Another attempt could only help by changing the layout, which an edit to the enemies must never do. So what cannot
  /// be placed ends the run.
  std::string place_fixed(Encounters& encounters) const {
    std::string trouble = boss ? encounters.place_boss() : "";
    for (std::size_t i = 0; i < required.size() && trouble.empty(); ++i) {
      encounters.settle();
      trouble = encounters.place_required(required[i]);
    }
    encounters.settle();
    return trouble;
  }

  /// Each area draws its group alone. Where two groups crowd each other, the area with the lower random rank gives up
  /// its enemy, which any chunk can work out for itself.
  void fill_endless(Region& region, Encounters& encounters, const Rect& areas) const {
    const auto slot = [&](Point index) { return (index.y - areas.y) * areas.width + index.x - areas.x; };
    const std::span<std::size_t> firsts = region.scratch<std::size_t>(areas.area() + 1);
    firsts[0] = 0;
    areas.each([&](Point index) {
      encounters.fill_area(index);
      firsts[slot(index) + 1] = encounters.enemies.size();
    });
    const auto rank = [&](Point index) { return std::tuple(region.random().at(index).key(), index.x, index.y); };
    for (const Enemy& enemy : encounters.enemies) {
      if (!region.rect().contains(enemy.cell)) continue;
      const Point home = Rect::of(enemy.cell).squares(area).origin();
      bool yields = false;
      Rect::of(enemy.cell).grown(spacing - 1).squares(area).each([&](Point index) {
        if (index == home || rank(index) < rank(home)) return;
        for (std::size_t i = firsts[slot(index)]; i < firsts[slot(index) + 1]; ++i) {
          yields = yields || encounters.too_close(enemy.cell, encounters.enemies[i].cell);
        }
      });
      if (!yields) emit(region, enemy);
    }
  }

  void emit(Region& region, const Enemy& enemy) const {
    const std::array<Value, 7> properties{{{"type", enemy.creature->type},
                                           {"cost", enemy.creature->cost},
                                           {"level", enemy.level},
                                           {"elite", enemy.elite},
                                           {"boss", enemy.boss},
                                           {"minion", enemy.minion},
                                           {"room", enemy.room != nullptr ? enemy.room->identity() : Value()}}};
    region.add(output, Feature::point("enemy", enemy.cell), std::span(properties).first(enemy.room != nullptr ? 7 : 6));
    if (!region.owned().contains(enemy.cell)) return;
    region.report(count, 1);
    region.report(cost, enemy.creature->cost);
    region.report(elites, enemy.elite ? 1 : 0);
  }
};

LANDWEAVE_PASS(Enemies);

}  // namespace
}  // namespace landweave::gameplay
