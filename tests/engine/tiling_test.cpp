#include <cfenv>
#include <thread>

#include "landweave/random.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

/// A chain of random local and planned passes and, on a finite map, global ones.
std::vector<std::string> random_steps(Random& random, bool finite) {
  std::vector<std::string> pool{
      "use: smoothing, with: {iterations: 3}",
      "use: smoothing, in: terrain@start, out: side, with: {iterations: 1}",
      "use: automaton, with: {alive: water, dead: grass, iterations: 2}",
      "use: hierarchy",
      "use: cleanup, with: {islet: 5}",
      "use: variety, with: {frequency: 0.1}",
      "use: noise, with: {type: simplex, warp: 6}",
      "use: formula, out: height, with: {value: height * 0.5 + sin(x / 9)}",
      "use: classify, with: {rules: [{when: height > 0.3 and terrain != water, tile: stone}]}",
      "use: classify, with: {rules: [{when: height < -0.4, tile: water}]}",
      "use: fill, with: {weights: {sand: 1, water: 2}}",
      "use: scatter, out: islands, with: {kind: rock, spacing: 14, when: terrain == grass}",
      "use: paths, with: {cell: 48}",
      "use: clearings",
      "use: merge, in: terrain@start, with: {transparent: [water]}"};
  if (finite) pool.insert(pool.end(), {"use: connect, with: {tile: sand}", "use: regions"});
  std::vector<std::string> steps(random.range<std::size_t>(2, 8));
  for (std::string& step : steps) {
    step = random.pick(pool);
    if (!step.starts_with("use: connect") && random.chance(0.25))
      step += random.chance(0.5) ? ", where: height > 0" : ", where: terrain != sand";
  }
  return steps;
}

std::string pipeline_of(const std::string& head, const std::vector<std::string>& steps) {
  std::string yaml = head + R"(
tiles: {water: {walkable: false}, sand: {}, grass: {}, dirt: {}, stone: {}}
passes:
  - {id: start, use: shape, with: {cell: 40}}
  - {use: noise, with: {frequency: 0.08}}
)";
  for (std::size_t i = 0; i < steps.size(); ++i) yaml += "  - {id: p" + std::to_string(i) + ", " + steps[i] + "}\n";
  return yaml;
}

TEST(Tiling, ChunksOfRandomInfinitePipelinesEqualTheWhole) {
  for (std::uint64_t seed = 0; seed < static_cast<std::uint64_t>(seed_count(120)); ++seed) {
    Random random(seed);
    const std::string yaml = pipeline_of("size: infinite", random_steps(random, false));
    SCOPED_TRACE(yaml);
    const Coord far = random.pick(std::array<Coord, 3>{60, 1'000'000, (Coord{1} << 40) - 200});
    const Point sign{random.chance(0.5) ? 1 : -1, random.chance(0.5) ? 1 : -1};
    const Rect region{sign.x * random.range(far - 60, far), sign.y * random.range(far - 60, far), random.range(1, 110),
                      random.range(1, 110)};
    expect_seamless(load(yaml), seed, region, random.range(9, 70));
  }
}

TEST(Tiling, RandomFinitePipelinesGiveOneWorldHoweverTheyAreRun) {
  for (std::uint64_t seed = 0; seed < static_cast<std::uint64_t>(seed_count(80)); ++seed) {
    Random random(seed);
    const Rect map{0, 0, random.range(16, 140), random.range(16, 90)};
    const std::string head = "size: " + std::to_string(map.width) + "x" + std::to_string(map.height) +
                             (random.chance(0.5) ? "\nedge: stone" : "");
    const std::string yaml = pipeline_of(head, random_steps(random, true));
    SCOPED_TRACE(yaml);
    expect_repeatable(load(yaml), {.seed = seed});
    expect_seamless(load(yaml), seed, map, random.range(20, 70));
  }
}

TEST(Caching, WarmEqualsColdAfterRandomEdits) {
  for (std::uint64_t seed = 0; seed < static_cast<std::uint64_t>(seed_count(40)); ++seed) {
    Random random(seed);
    const bool finite = seed % 2 == 0;
    const std::size_t budget = seed % 3 == 0 ? 60'000 : 1 << 24;
    const Cache cache(budget);
    std::vector<std::string> steps = random_steps(random, finite);
    for (int edit = 0; edit < 6; ++edit) {
      random.pick(steps) = random_steps(random, finite)[0];
      const std::string yaml = pipeline_of(finite ? "size: 70x50" : "size: infinite\nwindow: 70x50", steps);
      const Result warm = load(yaml).generate({.seed = seed, .cache = &cache});
      const Result cold = load(yaml).generate({.seed = seed});
      ASSERT_EQ(warm.world.hash(), cold.world.hash()) << yaml;
      for (const Report::Measure& metric : cold.report.metrics)
        EXPECT_EQ(warm.report.metric(metric.name), metric.value) << yaml;
      EXPECT_LE(cache.bytes(), budget);
    }
  }
}

TEST(Caching, AnEditToTheLastPassRerunsOnlyItAndTheGuarantees) {
  const Cache cache(1 << 26);
  const Pipeline pipeline = host().load("archipelago");
  pipeline.generate({.seed = 1, .cache = &cache});
  std::vector<std::string> ran;
  for (const auto& pass :
       pipeline.with({.set = {"cleanup.islet=3"}}).generate({.seed = 1, .cache = &cache}).report.passes) {
    if (pass.ran) ran.push_back(pass.id);
  }
  EXPECT_THAT(ran, ElementsAre("cleanup", "connected", "shoreline"));
}

TEST(Edges, WhatLiesPastTheMapHoldsAtEveryStep) {
  const std::string yaml = drawn({"....", "....", "....", "...."}) + "  - {use: smoothing, with: {iterations: 2}}\n";
  EXPECT_THAT(glyphs(generate(yaml)), ElementsAre("....", "....", "....", "...."));
  EXPECT_THAT(glyphs(generate(yaml + "edge: wall")), ElementsAre("#..#", "....", "....", "#..#"));
}

TEST(Edges, TheyHoldAfterAChainOfChangesInPlace) {
  const std::string yaml = drawn({"....", "....", "....", "...."}) + R"(
  - {id: one, use: stamp, with: {map: ".", at: [1, 1]}}
  - {id: two, use: stamp, with: {map: ".", at: [2, 2]}}
  - {use: smoothing, with: {iterations: 2}}
edge: wall)";
  EXPECT_THAT(glyphs(generate(yaml)), ElementsAre("#..#", "....", "....", "#..#"));
}

TEST(Versions, AnEarlierVersionOfALayerCanBeReadKeptAndStoppedAt) {
  const Pipeline pipeline = load(drawn({".#."}) +
                                 "  - {use: fill, where: x > 0, with: {weights: {sand: 1}}}\n  - {use: classify, with: "
                                 "{rules: [{when: terrain@drawing == wall, tile: dirt}]}}");
  EXPECT_THAT(glyphs(pipeline.generate().world), ElementsAre(".%:"));
  EXPECT_THAT(glyphs(pipeline.generate({.until = "fill"}).world), ElementsAre(".::"));
  EXPECT_THAT(glyphs(pipeline.generate({.keep = {"terrain@drawing", "terrain"}}).world, "terrain@drawing"),
              ElementsAre(".#."));
}

TEST(Requests, BadOnesAreRefusedAtOnce) {
  const Pipeline endless = host().load("endless-archipelago");
  const auto refused = [](const char* words) { return ::testing::ThrowsMessage<Error>(HasSubstr(words)); };
  EXPECT_THAT([&] { endless.generate({.region = Rect(0, 0, 0, 5)}); }, refused("empty"));
  EXPECT_THAT([&] { endless.generate({.region = Rect(Coord{1} << 40, 0, 2, 2)}); }, refused("2^40"));
  EXPECT_THAT([&] { endless.generate({.region = Rect(5, 5, INT64_MAX, 2)}); }, refused("2^40"));
  EXPECT_THAT([&] { endless.generate({.region = Rect(0, 0, 1 << 20, 1 << 20)}); }, refused("bake"));
  EXPECT_THAT([&] { endless.generate({.until = "shap"}); }, refused("did you mean \"shape\"?"));
  EXPECT_THAT([&] { host().load("archipelago").generate({.region = Rect(250, 0, 9, 9)}); }, refused("not inside"));
  std::stop_source stop;
  stop.request_stop();
  EXPECT_THAT([&] { endless.generate({.stop = stop.get_token()}); }, refused("cancelled"));
}

TEST(Requests, NeitherOtherThreadsNorTheCallersRoundingChangeAWorld) {
  const Pipeline pipeline = host().load("overworld", {.size = Point{90, 90}});
  const std::string expected = pipeline.generate({.seed = 4}).world.hash();
  std::vector<std::jthread> callers;
  for (const int rounding : {FE_UPWARD, FE_TOWARDZERO, FE_TONEAREST}) {
    callers.emplace_back([&, rounding] {
      std::fesetround(rounding);
      for (int i = 0; i < 5; ++i) EXPECT_EQ(pipeline.with({}).generate({.seed = 4, .tile = 32}).world.hash(), expected);
      EXPECT_EQ(std::fegetround(), rounding);
    });
  }
}

}  // namespace
}  // namespace landweave::testing
