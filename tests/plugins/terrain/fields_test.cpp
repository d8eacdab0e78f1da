#include <set>

#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

std::string endless_fields(const std::string& passes) { return "size: infinite\nwindow: [96, 64]\npasses:\n" + passes; }

std::vector<float> first_row(const World& world, const std::string& layer = "height") {
  const std::span<const float> row = world.layer(layer).field().row(world.area().y);
  return {row.begin(), row.end()};
}

TEST(NoisePass, EveryParameterChangesTheField) {
  std::set<std::string> hashes;
  for (const std::string with :
       {"", "type: simplex", "type: value", "type: cellular", "type: cellular, cellular: border",
        "type: cellular, cellular: value", "type: cellular, jitter: 0.5", "type: cellular, octaves: 4",
        "frequency: 0.1", "octaves: 2", "lacunarity: 3", "gain: 0.7", "fractal: ridged", "stretch: 2", "warp: 8",
        "warp: 8, warp_frequency: 0.1", "warp: 8, warp_octaves: 3", "dimensions: 1"}) {
    EXPECT_TRUE(hashes.insert(generate(endless_fields("  - {use: noise, with: {" + with + "}}")).hash()).second)
        << with;
  }
}

TEST(NoisePass, DiffersBetweenSeedsAndBetweenPasses) {
  const std::string yaml = endless_fields("  - {use: noise}\n  - {id: rain, use: noise, out: moisture}");
  EXPECT_NE(first_row(generate(yaml, 0)), first_row(generate(yaml, 1)));
  EXPECT_NE(first_row(generate(yaml)), first_row(generate(yaml), "moisture"));
}

TEST(NoisePass, InOneDimensionGivesEveryRowTheSameLine) {
  const Pipeline pipeline = load(endless_fields("  - {use: noise, with: {dimensions: 1, warp: 5}}"));
  const std::vector<float> line = first_row(pipeline.generate({.seed = 1, .region = Rect(-40, 0, 90, 3)}).world);
  EXPECT_GT(std::set(line.begin(), line.end()).size(), 80);
  EXPECT_EQ(first_row(pipeline.generate({.seed = 1, .region = Rect(-40, -987654321, 90, 3)}).world), line);
}

TEST(NoisePass, RefusesSettingsThatWouldDoNothing) {
  const auto error = [](const std::string& with) {
    return error_of(endless_fields("  - {use: noise, with: {" + with + "}}"));
  };
  EXPECT_THAT(error("cellular: border"), HasSubstr("type: cellular"));
  EXPECT_THAT(error("jitter: 0"), HasSubstr("type: cellular"));
  EXPECT_THAT(error("warp_frequency: 0.1"), HasSubstr(R"(needs a "warp")"));
  EXPECT_THAT(error("octaves: 0"), HasSubstr("octaves"));
  EXPECT_THAT(error("frequency: 0"), HasSubstr("frequency"));
}

TEST(Formula, ReadsTheLayerThatItReplaces) {
  const World world = generate(R"(size: [5, 1]
passes:
  - {id: ramp, use: formula, with: {value: x / 4}}
  - {id: terraces, use: formula, with: {value: floor(height * 2) / 2}})");
  EXPECT_THAT(first_row(world), ElementsAre(0, 0, 0.5, 0.5, 1));
}

TEST(Formula, GivesZeroForWhatIsNoNumberOnEveryProcessor) {
  const Pipeline pipeline = load(R"(size: [3, 1]
passes:
  - {id: ramp, use: formula, with: {value: x - 1}}
  - {id: inverse, use: formula, out: inverse, with: {value: 1 / height}}
  - {id: root, use: formula, out: root, with: {value: sqrt(height)}}
  - {id: huge, use: formula, out: huge, with: {value: height * 1e30 * 1e30 - height * 1e30 * 1e30}})");
  at_each_simd_level([&] {
    const World world = pipeline.generate({.seed = 1}).world;
    EXPECT_THAT(first_row(world, "inverse"), ElementsAre(-1, 0, 1));
    EXPECT_THAT(first_row(world, "root"), ElementsAre(0, 0, 1));
    EXPECT_THAT(first_row(world, "huge"), ElementsAre(0, 0, 0));
  });
}

std::string side_view(const std::string& size, const std::string& passes) {
  return "size: " + size + R"(
tiles:
  sky: {glyph: "."}
  grass: {glyph: "="}
  dirt: {glyph: "%"}
  stone: {glyph: "#"}
  gold: {glyph: "g"}
passes:
)" + passes;
}

TEST(Ground, LaysItsStrataUnderTheLine) {
  const World world = generate(side_view("[4, 6]", R"(
  - use: ground
    with: {level: 3, relief: x, strata: [{tile: grass, thickness: 1}, {tile: dirt, thickness: x - 1}, stone]})"));
  EXPECT_THAT(glyphs(world), ElementsAre("...=",  //
                                         "..=%",  //
                                         ".=%%",  //
                                         "=###",  //
                                         "####",  //
                                         "####"));
  EXPECT_THAT(first_row(world, "depth"), ElementsAre(-3, -2, -1, 0));
}

TEST(Ground, LiesAThirdOfTheWayDownAFiniteMap) {
  const World world = generate(side_view("[1, 9]", "  - {use: ground, with: {relief: 0}}"));
  EXPECT_THAT(glyphs(world), ElementsAre(".", ".", ".", "=", "%", "%", "%", "%", "#"));
}

TEST(Ground, KeepsItsStrataExactAtAFarLevel) {
  const Pipeline pipeline = load(side_view("infinite", "  - {use: ground, with: {relief: 0, level: 1000000000001}}"));
  const World world = pipeline.generate({.seed = 1, .region = Rect(0, 1000000000000, 1, 7)}).world;
  EXPECT_THAT(glyphs(world), ElementsAre(".", "=", "%", "%", "%", "%", "#"));
}

TEST(Ground, WantsAThicknessForEveryStratumButTheLast) {
  const auto error = [](const std::string& strata) {
    return error_of(side_view("[4, 4]", "  - {use: ground, with: {relief: 0, strata: " + strata + "}}"));
  };
  EXPECT_THAT(error("[grass, stone]"), HasSubstr(R"(needs a "thickness")"));
  EXPECT_THAT(error("[{tile: stone, thickness: 3}]"), HasSubstr("goes down for ever"));
}

/// The share of gold in a map whose top half is sky, which must stay whole, and whose bottom half was stone.
double gold_share(const std::string& with) {
  const World world = generate(side_view("[512, 512]", R"(
  - {use: ground, with: {relief: 0, level: 256, strata: stone}}
  - {use: veins, with: {tile: gold, size: 6, )" + with + "}}"));
  const Grid<const Tile> tiles = world.layer("terrain").tiles();
  const auto count = [&](const char* name) {
    return std::count(tiles.data(), tiles.data() + 512 * 512, world.tile(name));
  };
  EXPECT_EQ(count("sky"), 512 * 256);
  return static_cast<double>(count("gold")) / (512 * 256);
}

TEST(Veins, TakeTheShareThatWasAskedFor) {
  for (const std::string shape : {"pockets", "tunnels"}) {
    for (const double share : {0.0, 0.01, 0.1, 0.6}) {
      EXPECT_NEAR(gold_share("shape: " + shape + ", share: " + std::to_string(share)), share, share * 0.15) << shape;
    }
    EXPECT_EQ(gold_share("share: 1, shape: " + shape), 1);
  }
  EXPECT_NEAR(gold_share("share: 0.4 * x / 512"), 0.2, 0.02);
}

}  // namespace
}  // namespace landweave::testing
