#include <cmath>
#include <map>
#include <set>

#include "referee.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

double gap(const Feature& a, const Feature& b) { return std::hypot(a.anchor.x - b.anchor.x, a.anchor.y - b.anchor.y); }

/// The least distance between a feature of one list and another feature of the other.
double least_gap(const std::vector<const Feature*>& some, const std::vector<const Feature*>& others) {
  Coord least = INT64_MAX;
  for (const Feature* a : some) {
    for (const Feature* b : others) {
      const Point away = a->anchor - b->anchor;
      if (a != b) least = std::min(least, away.x * away.x + away.y * away.y);
    }
  }
  return std::sqrt(least);
}

/// The rules of the preset's enemies, at its default knobs.
void expect_fair_rooms(const World& world, const Steps& steps) {
  static const std::map<std::string_view, double> kOpensAt{{"rat", 0},       {"bat", 0.1},    {"skeleton", 0.2},
                                                           {"cultist", 0.4}, {"wraith", 0.6}, {"ogre", 0.8}};
  std::size_t housed = 0;
  const std::vector<const Feature*> enemies = all_of_kind(world, "enemy");
  for (const Feature* room : all_of_kind(world, "room")) {
    const std::string_view role = (*room)["role"].text();
    const double progress = static_cast<double>(steps.to(room->rect())) / steps.farthest();
    std::int64_t count = 0, cost = 0, bosses = 0, minions = 0;
    for (const Feature* enemy : enemies) {
      if (!room->rect().contains(enemy->anchor)) continue;
      ++count;
      cost += (*enemy)["cost"].integer();
      bosses += (*enemy)["boss"].integer();
      minions += (*enemy)["minion"].integer();
      ASSERT_EQ((*enemy)["room"].reference(), room->identity());
      if (role != "boss") {
        ASSERT_LE(kOpensAt.at((*enemy)["type"].text()), 0.15 + 0.85 * progress + 1e-9);
      }
    }
    housed += count;
    if (role == "boss") {
      ASSERT_TRUE(bosses == 1 && minions >= 2 && minions <= 4 && count == minions + 1);
    } else {
      ASSERT_TRUE(bosses + minions == 0 && count <= (role == "start" ? 0 : 4));
      ASSERT_LE(cost, (2 + 7 * progress) * (role == "treasure" ? 1.25 : 1) + 0.5 + 1e-9);
    }
  }
  ASSERT_EQ(housed, enemies.size());
}

void expect_placement_rules(const World& world) {
  const std::vector<const Feature*> start = all_of_kind(world, "start");
  const std::vector<const Feature*> enemies = all_of_kind(world, "enemy");
  const Steps steps(world, start.at(0)->anchor);
  std::vector<const Feature*> things;
  for (const char* kind : {"start", "exit", "key", "item", "enemy"}) {
    for (const Feature* thing : all_of_kind(world, kind)) things.push_back(thing);
  }
  for (const Feature* thing : things) ASSERT_GE(steps.to(thing->anchor), 0) << thing->kind;
  ASSERT_GT(least_gap(things, things), 0);
  ASSERT_GE(least_gap(enemies, enemies), 2);
  ASSERT_GT(least_gap(enemies, start), 6);
  ASSERT_GE(least_gap(enemies, all_of_kind(world, "door")), 3);
  if (world.legend().pipeline == "roguelike") expect_fair_rooms(world, steps);
}

TEST(Roguelike, TenThousandLevelsCanBePlayedToTheExitAndKeepEveryRule) {
  const Pipeline pipeline = host().load("roguelike");
  int retried = 0;
  for (int seed = 0; seed < seed_count(10000); ++seed) {
    const Result result = pipeline.generate({.seed = seed, .threads = 1});
    ASSERT_TRUE(every_play_finishes(result.world)) << seed;
    ASSERT_EQ(unlocking_rounds(result.world), 2) << seed;
    ASSERT_GE(all_of_kind(result.world, "item").size(), 2) << seed;
    ASSERT_NO_FATAL_FAILURE(expect_placement_rules(result.world)) << seed;
    ASSERT_EQ(navmesh_fault(result.world), "") << seed;
    retried += result.report.attempts > 1 ? 1 : 0;
  }
  EXPECT_LE(retried, seed_count(10000) / 20);
}

TEST(Roguelike, IsTheSameEverywhere) { expect_repeatable(host().load("roguelike"), {.seed = 11}); }

TEST(Roguelike, WorksAtTheEndsOfItsKnobs) {
  for (const auto& knobs :
       {std::vector<std::string>{"depth=1", "difficulty=0", "locks=1"}, {"depth=50", "difficulty=1", "locks=6"}}) {
    const Pipeline pipeline = host().load("roguelike", {.set = knobs});
    for (int seed = 0; seed < seed_count(100); ++seed)
      ASSERT_TRUE(every_play_finishes(pipeline.generate({.seed = seed}).world));
  }
}

TEST(Roguelike, EditingLootOrEnemiesChangesNothingElseEvenThroughRetries) {
  const std::map<std::string, std::vector<std::string>> edits{
      {"enemies", {"enemies.spacing=3", "enemies.boss.minions=[0, 3]", "enough_enemies.that=enemies.cost % 3 == 0"}},
      {"items", {"loot.pity=2", "enough_loot.that=loot.count % 3 == 0"}}};
  // With many locks, the layout needs retries of its own.
  const Pipeline plain = host().load("roguelike", {.set = {"locks=6"}});
  for (const auto& [edited, settings] : edits) {
    const Pipeline changed = plain.with({.set = settings});
    int retried = 0;
    for (int seed = 0; seed < 30; ++seed) {
      const Result before = plain.generate({.seed = seed});
      const Result after = changed.generate({.seed = seed});
      retried += after.report.attempts > before.report.attempts ? 1 : 0;
      for (const Layer& layer : before.world.layers()) {
        if (layer.name() != edited) {
          ASSERT_EQ(layer.hash(), after.world.layer(layer.name()).hash()) << layer.name() << seed;
        }
      }
    }
    EXPECT_GT(retried, 10);
  }
}

struct Census {
  double count = 0, level = 0, elites = 0, near_cost = 0, far_cost = 0;
};

Census census_of(const std::string& knob) {
  const Pipeline pipeline = host().load("roguelike", {.set = {knob}});
  Census census;
  for (int seed = 0; seed < 50; ++seed) {
    const World world = pipeline.generate({.seed = seed}).world;
    const Steps steps(world, all_of_kind(world, "start")[0]->anchor);
    for (const Feature* enemy : all_of_kind(world, "enemy")) {
      ++census.count;
      census.level += (*enemy)["level"].number();
      census.elites += (*enemy)["elite"].number();
      (steps.to(enemy->anchor) < steps.farthest() / 2 ? census.near_cost : census.far_cost) +=
          (*enemy)["cost"].number();
    }
  }
  census.level /= census.count;
  return census;
}

TEST(Enemies, GrowWithDistanceDepthAndDifficulty) {
  const Census shallow = census_of("depth=2");
  const Census deep = census_of("depth=12");
  EXPECT_GT(shallow.far_cost, 1.5 * shallow.near_cost);
  EXPECT_GT(deep.count, 1.3 * shallow.count);
  EXPECT_GT(deep.elites, 4 * shallow.elites);
  EXPECT_NEAR(shallow.level, 2, 0.2);
  EXPECT_NEAR(deep.level, 12, 0.2);
  EXPECT_GT(census_of("difficulty=1").far_cost, 2 * census_of("difficulty=0").far_cost);
}

std::string meadow(const std::string& with, const std::string& size = "16x16") {
  return "size: " + size + R"(
tiles: {grass: {}, sand: {}, water: {walkable: false}}
passes:
  - {use: classify, with: {rules: [{when: x % 8 < 4, tile: sand}, {tile: grass}]}}
  - {use: enemies, with: {)" +
         with + "}}\n";
}

TEST(Enemies, ADearPickDoesNotEndTheSpendingAndAZeroWeightIsNeverDrawn) {
  const Pipeline pipeline = load(meadow(
      "budget: 9, scaling: {count: 9}, pool: [{type: ghost, weight: 0}, {type: ogre, cost: 5, weight: 99}, rat]"));
  for (int seed = 0; seed < 100; ++seed) {
    const Result result = pipeline.generate({.seed = seed});
    EXPECT_EQ(result.report.metric("enemies.cost"), 9);
    for (const Feature* enemy : all_of_kind(result.world, "enemy")) EXPECT_NE((*enemy)["type"].text(), "ghost");
  }
}

TEST(Enemies, StandOnlyWhereTheyLive) {
  const World world =
      generate(meadow("pool: [{type: crab, tiles: sand}, {type: yeti, when: y < 20}], "
                      "required: [{type: hermit, count: 3, tiles: grass}]",
                      "64x64"));
  std::map<std::string_view, int> seen;
  for (const Feature* enemy : all_of_kind(world, "enemy")) {
    const std::string_view type = (*enemy)["type"].text();
    EXPECT_TRUE(type == "yeti" ? enemy->anchor.y < 20 : (enemy->anchor.x % 8 < 4) == (type == "crab")) << type;
    ++seen[type];
  }
  EXPECT_EQ(seen.size(), 3);
  EXPECT_EQ(seen["hermit"], 3);
}

TEST(Enemies, FillACaveWithABossAtItsFarEnd) {
  const Pipeline pipeline = host().load("examples/cave-enemies");
  for (int seed = 0; seed < seed_count(200); ++seed) {
    const World world = pipeline.generate({.seed = seed}).world;
    ASSERT_NO_FATAL_FAILURE(expect_placement_rules(world)) << seed;
    const Steps steps(world, all_of_kind(world, "start")[0]->anchor);
    const std::vector<const Feature*> enemies = all_of_kind(world, "enemy");
    const Feature& boss = *enemies.at(0);
    ASSERT_EQ(boss["boss"].integer(), 1);
    ASSERT_GT(steps.to(boss.anchor), 0.7 * steps.farthest());
    for (const Feature* enemy : enemies) {
      if ((*enemy)["minion"].integer() != 0) {
        ASSERT_LT(gap(*enemy, boss), 9);
      }
    }
  }
}

TEST(Enemies, KeepTheirDistancesAcrossTheChunksOfAnInfiniteWorld) {
  std::string yaml = meadow("pool: [rat], area: 8, spacing: 5, budget: 9, safe: {start: 12, fire: 30}", "infinite");
  yaml.insert(yaml.find("  - {use: enemies"),
              "  - {use: mark, with: {features: [{kind: fire, at: [45, -45]}, {kind: enemy, at: [-30, 30]}]}}\n");
  const Pipeline pipeline = load(yaml);
  const Rect region{-70, -70, 140, 140};
  const World world = pipeline.generate({.seed = 4, .region = region}).world;
  const std::vector<const Feature*> enemies = all_of_kind(world, "enemy");
  const Feature origin = Feature::point("start", {0, 0});
  EXPECT_GT(enemies.size(), 200);
  EXPECT_GE(least_gap(enemies, enemies), 5);
  EXPECT_GT(least_gap(enemies, {&origin}), 12);
  EXPECT_GT(least_gap(enemies, all_of_kind(world, "fire")), 30);
  expect_seamless(pipeline, 4, region, 19);
  expect_repeatable(pipeline, {.seed = 4, .region = region});
}

TEST(Enemies, TheOverworldExampleHasNoSeamsNearOrFar) {
  const Pipeline pipeline = host().load("examples/overworld-enemies");
  for (const Coord at : {Coord{-64}, Coord{1} << 39}) expect_seamless(pipeline, 2, {at, at, 128, 128}, 37);
  EXPECT_GT(pipeline.generate({.seed = 2}).report.metric("enemies.count"), 20);
}

TEST(Enemies, NameTheEntryThatIsWrong) {
  EXPECT_THAT(error_of(meadow("pool: []")), HasSubstr("the pool of enemies is empty"));
  EXPECT_THAT(error_of(meadow("pool: [{type: rat, weight: 0}]")),
              HasSubstr("every weight in the pool of enemies is zero"));
  EXPECT_THAT(error_of(meadow("pool: [bat, {type: rat, weight: -2}]")),
              HasSubstr("\"rat\" in the pool has a negative weight"));
  EXPECT_THAT(error_of(meadow("pool: [{type: eel, tiles: water}]")), HasSubstr("\"eel\" cannot stand on water"));
  EXPECT_THAT(error_of(meadow("pool: [rat], boss: {type: king, minion_types: ratt}")),
              HasSubstr("the minion \"ratt\""));
  EXPECT_THAT(error_of(meadow("pool: [rat], boss: king", "infinite")), HasSubstr("\"king\" needs a finite map"));
  EXPECT_THAT(error_of(meadow("pool: [rat], per: room")), HasSubstr("use \"per: area\""));

  const auto impossible = [](const std::string& with) {
    return error_of(meadow("pool: [rat], " + with), Status::no_valid_world);
  };
  EXPECT_THAT(impossible("boss: king, safe: {start: 99}"), HasSubstr("the boss \"king\" has nowhere to stand"));
  EXPECT_THAT(impossible("boss: {type: king, minions: 50}"),
              HasSubstr("the minions of \"king\" have nowhere to stand"));
  EXPECT_THAT(impossible("required: [{type: imp, when: x > 99}]"),
              HasSubstr("the required spawn \"imp\" has nowhere to stand"));
  EXPECT_THAT(impossible("required: [{type: imp, room: shop}]"), HasSubstr("no \"shop\" room"));
}

}  // namespace
}  // namespace landweave::testing
