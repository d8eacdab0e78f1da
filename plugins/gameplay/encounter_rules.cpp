#include "encounters.hpp"
#include "messages.hpp"

namespace landweave::gameplay {
namespace {

template <class Record>
Fields<Record>& declare_creature(Fields<Record>& record) {
  return record.param(&Creature::type, "type", "Its name.")
      .shorthand()
      .param(&Creature::cost, "cost", "1", "What it takes from a budget.")
      .range(1, 1e6)
      .param(&Creature::tiles, "tiles", "The tiles that it stands on; any walkable one by default.")
      .param(&Creature::when, "when", "Where it lives, such as `biome == desert`; anywhere by default.");
}

void check_habitat(const Creature& creature, const TileSet& walkable, Setup& setup) {
  if (!creature.tiles) return;
  const std::string label = in_quotes(creature.type);
  if (creature.tiles->empty())
    setup.refuse(creature.tiles, label + " has nowhere to stand; list a tile, or leave out \"tiles\"");
  for (Tile tile = 0; tile < setup.palette().size(); ++tile) {
    if (!creature.tiles->contains(tile) || walkable.contains(tile)) continue;
    setup.refuse(creature.tiles, label + " cannot stand on " + setup.name_of(tile) + ", which is not walkable");
  }
}

void check_minions(const Boss& boss, const std::vector<Breed>& pool, Setup& setup) {
  if (!boss.minion_types) return;
  if (boss.minion_types->empty())
    setup.refuse(boss.minion_types, "\"minion_types\" is empty; name a type, or leave it out");
  for (const std::string& type : *boss.minion_types) {
    const auto drawn = [&](const Breed& breed) { return breed.type == type && breed.weight > 0; };
    if (std::any_of(pool.begin(), pool.end(), drawn)) continue;
    setup.refuse(type, "the minion " + in_quotes(type) + " is not in the pool with a weight above zero");
  }
}

}  // namespace

void Breed::declare(Fields<Breed>& breed) {
  declare_creature(breed)
      .param(&Breed::weight, "weight", "1", "How often it is drawn; 0 is never.")
      .param(&Breed::min_difficulty, "min_difficulty", "0", "It appears only where the difficulty is at least this.")
      .range(0, 1e6);
}

void RequiredSpawn::declare(Fields<RequiredSpawn>& spawn) {
  declare_creature(spawn)
      .param(&RequiredSpawn::count, "count", "1", "How many the level must hold.")
      .range(0, 1000)
      .param(&RequiredSpawn::room, "room", "The role of the rooms that they stand in; anywhere by default.");
}

void Boss::declare(Fields<Boss>& boss) {
  declare_creature(boss)
      .param(&Boss::room, "room", "boss", "The role of its room. Without rooms, it stands farthest from the start.")
      .param(&Boss::minions, "minions", "[2, 4]", "How many enemies of the pool stand with it.")
      .range(0, 1000)
      .param(&Boss::minion_types, "minion_types", "Which; by default, any that the difficulty there allows.");
}

void Scaling::declare(Fields<Scaling>& scaling) {
  scaling.param(&Scaling::count, "count", "4", "The most enemies in one encounter, at depth 1.")
      .range(1, 1000)
      .param(&Scaling::count_per_depth, "count_per_depth", "0.34", "Each further depth adds this many.")
      .range(0, 100)
      .param(&Scaling::budget_per_depth, "budget_per_depth", "0.15",
             "Each further depth adds this share of the budget.")
      .range(0, 100)
      .param(&Scaling::elite_per_depth, "elite_per_depth", "0.05",
             "Times the depth: the chance of an elite in an encounter.")
      .range(0, 1)
      .param(&Scaling::level_spread, "level_spread", "1", "An enemy's level is the depth, give or take this much.")
      .range(0, 1000);
}

void EncounterRules::check(Setup& setup) const {
  double total = 0;
  for (const Breed& breed : pool) {
    refuse_negative(breed.weight, in_quotes(breed.type) + " in the pool", setup);
    check_habitat(breed, walkable, setup);
    total += std::abs(breed.weight);
  }
  refuse_weightless(pool, total, "the pool of enemies", setup);
  for (const RequiredSpawn& spawn : required) check_habitat(spawn, walkable, setup);
  if (boss) {
    check_habitat(*boss, walkable, setup);
    check_minions(*boss, pool, setup);
  }
  if (per == Per::room && (!rooms.used || setup.infinite())) {
    setup.refuse(per, "budgets per room need a finite map with a layer of rooms; use \"per: area\"");
  }
  if (!setup.infinite()) return;
  if (boss) setup.refuse(boss, "the boss " + in_quotes(boss->type) + " needs a finite map; put it in the pool instead");
  for (const RequiredSpawn& spawn : required) {
    setup.refuse(spawn,
                 "the required spawn " + in_quotes(spawn.type) + " needs a finite map; put it in the pool instead");
  }
  if (spacing > area)
    setup.refuse(spacing, "in an infinite world, spacing is at most \"area\", which is " + std::to_string(area));
}

}  // namespace landweave::gameplay
