#include <cmath>
#include <map>
#include <set>

#include "landweave/paths.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

/// A drawn map with a `town` on each of these cells.
std::string with_towns(const Rows& rows, const std::vector<Point>& towns) {
  std::string yaml = drawn(rows) + "  - {use: mark, out: props, with: {features: [";
  for (const Point town : towns)
    yaml += "{kind: town, at: [" + std::to_string(town.x) + ", " + std::to_string(town.y) + "]},";
  return yaml + "]}}\n";
}

std::string roads(const std::string& with = "") { return "  - {use: roads, with: {tile: dirt, " + with + "}}\n"; }

const std::string kSpeckled = R"(
tiles:
  grass: {color: "#00ff00", glyph: ","}
  water: {color: "#0000ff", glyph: "~", walkable: false}
  dirt: {color: "#884400", glyph: "%"}
passes:
  - {use: fill, with: {weights: {grass: 100, water: 1}}}
  - {use: scatter, with: {kind: town, spacing: 14, when: terrain == grass}}
)";

TEST(Proximity, IsTheExactDistanceToTheNearestFeatureOrCell) {
  for (const int within : {1, 3, 7, 40}) {
    const World world = generate(
        "size: [70, 45]" + kSpeckled +
            "  - {use: proximity, with: {to: town, when: terrain == water, within: " + std::to_string(within) + "}}\n",
        within);
    std::vector<Point> sources;
    for (const Feature& town : world.layer("props").features()) sources.push_back(town.anchor);
    world.area().each([&](Point cell) {
      if (world.layer("terrain").tiles()[cell] == world.tile("water")) sources.push_back(cell);
    });
    ASSERT_GT(sources.size(), 10U);
    int wrong = 0;
    world.area().each([&](Point cell) {
      auto nearest = static_cast<float>(within);
      for (const Point source : sources) {
        const Point apart = source - cell;
        nearest = std::min(nearest, std::sqrt(static_cast<float>(apart.x * apart.x + apart.y * apart.y)));
      }
      wrong += world.layer("proximity").field()[cell] == nearest ? 0 : 1;
    });
    EXPECT_EQ(wrong, 0) << "within " << within;
  }
}

TEST(Proximity, MeasuresFromTheWholeOfALineAndOfARectangle) {
  const std::string near = "  - {use: classify, with: {rules: [{when: proximity <= 1, tile: sand}]}}\n";
  EXPECT_THAT(glyphs(generate(with_towns(Rows(4, "........"), {{1, 1}, {5, 1}}) + roads() +
                              "  - {use: proximity, in: roads, with: {to: road}}\n" + near)),
              ElementsAre(".:::::..", ":::::::.", ".:::::..", "........"));
  const World world =
      generate(drawn(Rows(12, "............")) + "  - bsp\n  - {use: proximity, in: rooms, with: {to: room}}\n");
  world.area().each([&](Point cell) {
    EXPECT_EQ(world.layer("proximity").field()[cell] == 0, world.layer("terrain").tiles()[cell] == world.tile("floor"));
  });
}

TEST(Proximity, SaysWhatItLacks) {
  EXPECT_THAT(error_of(drawn({"."}) + "  - proximity\n"), HasSubstr(R"(give "to")"));
  EXPECT_THAT(error_of(drawn({"."}) + "  - {use: proximity, with: {to: town}}\n"), HasSubstr("in: {props: LAYER}"));
}

TEST(Structures, StandOnTheirAnchorsAndTheLowerLiesOnTop) {
  EXPECT_THAT(glyphs(generate(with_towns(Rows(4, ",,,,,,,"), {{2, 2}, {1, 1}, {6, 0}}) + R"(
  - use: structures
    with:
      transparent: floor
      drawings:
        - {kind: town, anchor: [1, 1], map: [".#.", "%^:"]}
        - {kind: town, weight: 0, map: ["~"]}
        - {kind: camp, map: ["~"]}
)")),
              ElementsAre(",#,,,%^", "%^#,,,,", ",%^:,,,", ",,,,,,,"));
}

TEST(Structures, MirrorAboutTheirAnchors) {
  const Pipeline pipeline =
      load(with_towns({"....."}, {{2, 0}}) +
           R"(  - {use: structures, with: {mirror: true, drawings: [{kind: town, anchor: [0, 0], map: ["#%^"]}]}}
)");
  std::set<std::string> seen;
  for (int seed = 0; seed < 20; ++seed) seen.insert(glyphs(pipeline.generate({.seed = seed}).world)[0]);
  EXPECT_THAT(seen, ElementsAre("..#%^", "^%#.."));
}

TEST(Structures, RefuseAnAnchorOutsideTheDrawing) {
  EXPECT_THAT(error_of(with_towns({"."}, {{0, 0}}) +
                       R"(  - {use: structures, with: {drawings: [{kind: town, anchor: [2, 0], map: ["##"]}]}}
)"),
              HasSubstr("the drawing is 2x1, so (2, 0) is outside it"));
}

TEST(Places, ProximityAndOverlappingStructuresHaveNoSeams) {
  const Pipeline pipeline = load("size: infinite" + kSpeckled + R"(
  - {id: huts, use: scatter, with: {kind: hut, spacing: 2}}
  - use: structures
    with: {mirror: true, drawings: [{kind: hut, anchor: [0, 0], map: ["%%,%%", "%,,,,", ",%%%,"]}, {kind: hut, map: [",%"]}]}
  - {use: proximity, with: {to: town, when: terrain == water, within: 11}}
)");
  expect_repeatable(pipeline, {.seed = 1, .region = Rect(-30, -20, 90, 70)});
  expect_seamless(pipeline, 2, {-(Coord{1} << 39), -20, 90, 70}, 13);
}

TEST(Roads, GoAroundWhatIsNotWalkableAndCanBeWalked) {
  EXPECT_THAT(glyphs(generate(with_towns({"..~..", "..~..", "....."}, {{1, 0}, {3, 0}}) + roads())),
              ElementsAre(".%~%.", ".%~%.", ".%%%."));
}

TEST(Roads, BridgeWhereThatIsCheaper) {
  const std::string river = with_towns({"..~..", "..~..", "....."}, {{1, 0}, {3, 0}});
  EXPECT_THAT(glyphs(generate(river + roads("bridges: {water: sand}"))), ElementsAre(".%:%.", "..~..", "....."));
  EXPECT_THAT(glyphs(generate(river + roads("bridges: {water: sand}, cost: 1 + 9 * (terrain == water)"))),
              ElementsAre(".%~%.", ".%~%.", ".%%%."));
}

TEST(Roads, KeepOutOfClosedCellsAndOfWhatWhereExcludes) {
  const std::string lawn = with_towns({"..,..", "....."}, {{1, 0}, {3, 0}});
  const Rows around{".%,%.", ".%%%."};
  EXPECT_EQ(glyphs(generate(lawn + roads("cost: terrain != grass"))), around);
  EXPECT_EQ(glyphs(generate(lawn + "  - {use: roads, where: terrain != grass, with: {tile: dirt}}\n")), around);
}

TEST(Roads, HaveTheirWidthWhereThereIsSpace) {
  EXPECT_THAT(glyphs(generate(with_towns({".......", "...~...", ".......", ".......", "......."}, {{1, 2}, {5, 2}}) +
                              roads("width: 3"))),
              ElementsAre(".......", ".%%~%%.", "%%%%%%%", ".%%%%%.", "......."));
}

TEST(Roads, CloseALoopOnlyIfTheDetourIsLong) {
  const std::string square = with_towns(Rows(9, ".........."), {{0, 0}, {9, 0}, {0, 8}, {9, 8}});
  const auto count = [&](const std::string& with) {
    return load(square + roads(with)).generate({.seed = 1}).report.metric("roads.count");
  };
  EXPECT_EQ(count(""), 3);
  EXPECT_EQ(count("detour: 2.7"), 4);  // The way round costs 25, and the fourth side 9.
  EXPECT_EQ(count("detour: 2.8"), 3);
}

TEST(Roads, NameTheFeatureThatTheyCannotReach) {
  const auto failure = [](const std::string& yaml) { return error_of(yaml, Status::no_valid_world); };
  EXPECT_THAT(failure(with_towns({".~", "~."}, {{0, 0}, {1, 1}}) + roads()),
              HasSubstr("no road can lead to the town at (1, 1) from the town at (0, 0)"));
  EXPECT_THAT(failure(with_towns({".~"}, {{0, 0}, {1, 0}}) + roads()), HasSubstr(R"((1, 0) stands on "water")"));
  EXPECT_THAT(failure(with_towns({".."}, {{0, 0}, {1, 0}}) + roads("cost: x")),
              HasSubstr(R"((0, 0) stands where "cost")"));
  EXPECT_THAT(error_of(with_towns({".."}, {{0, 0}}) + roads("bridges: {water: wall}")), HasSubstr("not walkable"));
}

TEST(Roads, AreNoneForFewerThanTwoPlaces) {
  EXPECT_THAT(glyphs(generate(with_towns({"..."}, {{1, 0}, {1, 0}}) + roads())), ElementsAre("..."));
  EXPECT_THAT(glyphs(generate(with_towns({"..."}, {{0, 0}, {2, 0}}) + roads("between: camp"))), ElementsAre("..."));
}

double length_of(const Feature& line) {
  double length = 0;
  for (std::size_t i = 1; i < line.vertices().size(); ++i) {
    const Point step = line.vertices()[i] - line.vertices()[i - 1];
    length += std::hypot(step.x, step.y);
  }
  return length;
}

TEST(Roads, FormAMinimumSpanningTreeOfShortestWays) {
  const Pipeline pipeline = load("size: [70, 50]" + kSpeckled + roads("reuse: 1") +
                                     "guarantees: [{use: connected, with: {tiles: dirt}}]\nretries: 0\n",
                                 {.set = {"fill.weights.water=12"}});
  for (int seed = 0; seed < 5; ++seed) {
    const World world = pipeline.generate({.seed = seed}).world;
    const Features towns = world.layer("props").features();
    // Prim's algorithm, over the library's own path queries.
    std::map<std::size_t, double> outside;
    for (std::size_t i = 1; i < towns.size(); ++i) outside[i] = 1e9;
    double least = 0;
    for (std::size_t latest = 0; !outside.empty();) {
      for (auto& [town, cost] : outside)
        cost = std::min(cost, find_path(world, towns[latest].anchor, towns[town].anchor, {.diagonal = true})->cost);
      const auto next = std::ranges::min_element(outside, {}, [](const auto& entry) { return entry.second; });
      latest = next->first;
      least += next->second;
      outside.erase(next);
    }
    double built = 0;
    for (const Feature& road : world.layer("roads").features()) built += length_of(road);
    EXPECT_GT(least, 50);
    EXPECT_NEAR(built, least, 0.01);
  }
}

TEST(Roads, MergeWhenReuseIsCheap) {
  const auto paved = [](const std::string& reuse) {
    return load("size: [120, 120]" + kSpeckled + roads("detour: 1.2, reuse: " + reuse))
        .generate({.seed = 1})
        .report.metric("roads.paved");
  };
  EXPECT_LT(paved("0.2"), paved("1") * 9 / 10);
}

TEST(Desert, IsValidAndRepeatable) {
  const Pipeline desert = host().load("examples/desert");
  for (int seed = 0; seed < seed_count(20); ++seed) {
    const Report report = desert.generate({.seed = seed}).report;
    EXPECT_GE(report.metric("roads.count"), report.metric("towns.placed") - 1);
  }
  expect_repeatable(desert, {.seed = 1});
}

}  // namespace
}  // namespace landweave::testing
