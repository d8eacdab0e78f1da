#include <sstream>

#include "landweave/random.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

std::string blank(const std::string& size, const std::string& passes) {
  return "size: " + size + R"(
tiles:
  wall: {color: "#000000", glyph: "#", walkable: false}
  floor: {color: "#ffffff", glyph: "."}
  water: {color: "#0000ff", glyph: "~", walkable: false}
passes:
)" + passes +
         "\n";
}

std::ptrdiff_t count_of(const Rows& rows, char glyph) {
  std::ptrdiff_t count = 0;
  for (const std::string& row : rows) count += std::count(row.begin(), row.end(), glyph);
  return count;
}

Rows after(const Rows& rows, const std::string& pass) { return glyphs(generate(drawn(rows) + "  - " + pass + "\n")); }

TEST(Fill, FollowsItsWeightsAndNeverDrawsAZero) {
  const Rows rows =
      glyphs(generate(blank("[200, 200]", "  - {use: fill, with: {weights: {wall: 3, water: 0, floor: 1}}}")));
  EXPECT_NEAR(static_cast<double>(count_of(rows, '.')), 10000, 400);
  EXPECT_EQ(count_of(rows, '~'), 0);
  EXPECT_THAT(glyphs(generate(blank("[3, 1]", "  - {use: fill, with: {weights: {water: 0.1}}}"))), ElementsAre("~~~"));
  EXPECT_THAT(error_of(blank("[3, 1]", "  - {use: fill, with: {weights: {water: 0}}}")),
              HasSubstr("all weights are 0"));
}

/// `edge` is 0 for the nearest cell.
Rows plain_step(const Rows& rows, unsigned birth, unsigned survive, char edge) {
  const Rect map{0, 0, std::ssize(rows[0]), std::ssize(rows)};
  Rows next = rows;
  map.each([&](Point cell) {
    int alive = 0;
    Rect::of(cell).grown(1).each([&](Point other) {
      const char nearest =
          rows[std::clamp<Coord>(other.y, 0, map.height - 1)][std::clamp<Coord>(other.x, 0, map.width - 1)];
      alive += other != cell && (map.contains(other) || edge == 0 ? nearest : edge) == '#' ? 1 : 0;
    });
    char& glyph = next[cell.y][cell.x];
    if (glyph != '~') glyph = (((glyph == '#' ? survive : birth) >> alive) & 1) != 0 ? '#' : '.';
  });
  return next;
}

std::string counts_in(unsigned bits) {
  std::string list = "[";
  for (int count = 0; count <= 8; ++count) list += ((bits >> count) & 1) != 0 ? std::to_string(count) + "," : "";
  return list + "]";
}

TEST(Automaton, AgreesWithAPlainLoopForAnyRuleSizeAndEdge) {
  for (int seed = 0; seed < seed_count(120); ++seed) {
    Random random(static_cast<std::uint64_t>(seed));
    const auto birth = random.range(0U, 511U);
    const auto survive = random.range(0U, 511U);
    const int iterations = seed % 40 == 0 ? 130 : random.range(0, 7);
    const Point size{random.pick(std::array{1, 2, 30, 62, 63, 64, 65, 126, 128, 140}), random.range(1, 20)};
    std::ostringstream text;
    text << "  - {use: fill, with: {weights: {wall: 5, floor: 5, water: 1}}}\n  - {use: automaton, with: {birth: "
         << counts_in(birth) << ", survive: " << counts_in(survive) << ", iterations: " << iterations
         << "}}\nedge: " << std::array{"clamp", "wall", "floor"}[seed % 3];
    const Pipeline pipeline = load(blank("[1, 1]", text.str()), {.size = size});
    Rows expected = glyphs(pipeline.generate({.seed = seed, .until = "fill"}).world);
    for (int step = 0; step < iterations; ++step) expected = plain_step(expected, birth, survive, "\0#."[seed % 3]);
    at_each_simd_level([&] {
      for (const int tile : {0, 17})
        ASSERT_EQ(glyphs(pipeline.generate({.seed = seed, .tile = tile}).world), expected) << text.str();
    });
  }
}

TEST(Automaton, EndlessCavesHaveNoSeams) {
  const Pipeline pipeline =
      load(blank("infinite", "  - {use: fill, with: {weights: {wall: 48, floor: 52}}}\n  - use: automaton"));
  for (const Coord at : {Coord{-50}, (Coord{1} << 32) - 40, (Coord{1} << 40) - 200, -(Coord{1} << 40)}) {
    expect_seamless(pipeline, 3, {at, at, 100, 70}, 23);
  }
}

TEST(Automaton, RefusesWhatCannotWork) {
  const std::string fill = "  - {use: fill, with: {weights: {wall: 1}}}\n";
  EXPECT_THAT(error_of(blank("[9, 9]", fill + "  - {use: automaton, with: {dead: wall}}")),
              HasSubstr("two different tiles"));
  EXPECT_THAT(error_of(blank("[9, 9]", fill + "  - {use: automaton, with: {birth: [9]}}")), HasSubstr("8"));
  EXPECT_THAT(error_of(blank("infinite", fill + "  - {use: automaton, with: {iterations: 500}}")),
              HasSubstr("at most 128"));
}

TEST(Border, WallsAMapInOrStatesTheMinimum) {
  EXPECT_THAT(after({"....", "....", "...."}, "use: border"), ElementsAre("####", "#..#", "####"));
  EXPECT_THAT(error_of(blank("[4, 9]", "  - {use: border, with: {width: 2}}")), HasSubstr("minimum size is 5x5"));
  EXPECT_THAT(error_of(blank("infinite", "  - use: border")), HasSubstr("no border"));
}

TEST(Connect, DigsTheShortestTunnels) {
  EXPECT_THAT(after({".####.#.", "#######."}, "{use: connect, with: {tile: sand}}"),
              ElementsAre(".::::.:.", "#######."));
  EXPECT_THAT(after({".###.", ".##..", ".###."}, "{use: connect, with: {tile: sand}}"),
              ElementsAre(".###.", ".::..", ".###."));
}

TEST(Connect, TunnelsHaveTheirWidthAndLeaveTheBorder) {
  EXPECT_THAT(after({"#######", "#######", "#######", "#.###.#", "#######"}, "{use: connect, with: {width: 3}}"),
              ElementsAre("#######", "#.....#", "#.....#", "#.....#", "#######"));
}

TEST(Connect, DropsSmallRegionsButNeverTheLargest) {
  EXPECT_THAT(after({".#..#..."}, "{use: connect, with: {min_size: 2, filler: water}}"), ElementsAre("~#......"));
  EXPECT_THAT(after({".#..#..."}, "{use: connect, with: {min_size: 99, join: false}}"), ElementsAre("#####..."));
}

TEST(Connect, GoesAroundWhatWhereProtects) {
  const std::string pass = "{use: connect, where: terrain != water}";
  EXPECT_THAT(after({".~.", "#~#", ".##"}, pass), ElementsAre(".~.", ".~.", "..."));
  EXPECT_THAT(error_of(drawn({".~."}) + "  - " + pass + "\n", Status::no_valid_world),
              HasSubstr("no way for a tunnel"));
}

TEST(Connect, JoinsAnySpeckledMapAtTheFirstAttempt) {
  for (int seed = 0; seed < seed_count(200); ++seed) {
    Random random(static_cast<std::uint64_t>(seed));
    const int width = random.range(1, 4);
    std::ostringstream text;
    text << "  - {use: fill, with: {weights: {floor: 1, wall: " << random.range(1, 30) << "}}}\n"
         << "  - {use: stamp, with: {map: ., at: [1, 1]}}\n  - use: border\n  - {use: connect, with: {width: " << width
         << "}}\nguarantees: [{use: connected}]\nretries: 0";
    const Point size{random.range(width + 2, 140), random.range(width + 2, 30)};
    const Rows rows = glyphs(load(blank("[9, 9]", text.str()), {.size = size}).generate({.seed = seed}).world);
    EXPECT_EQ(count_of({rows.front(), rows.back()}, '.'), 0);
    for (const std::string& row : rows) ASSERT_TRUE(row.front() == '#' && row.back() == '#');
  }
}

TEST(Regions, NumbersRegionsInReadingOrder) {
  const Result result = load(drawn({".#.", "#..", ".##"}) + "  - use: regions\n").generate();
  EXPECT_THAT(std::span(result.world.layer("regions").ids().data(), 9), ElementsAre(1, 0, 2, 0, 2, 2, 3, 0, 0));
  EXPECT_EQ(result.report.metric("regions.count"), 3);
  EXPECT_EQ(result.report.metric("regions.largest"), 3);
  EXPECT_EQ(result.report.metric("regions.cells"), 5);
}

TEST(Endpoints, TheExitIsTheLongestWalkFromTheStartInTheLargestRegion) {
  const Pipeline pipeline = load(drawn({"...#.", "##.##", "...#."}) + "  - use: endpoints\n  - use: distance\n");
  for (int seed = 0; seed < 20; ++seed) {
    const Result result = pipeline.generate({.seed = seed});
    const Grid<const float> distance = result.world.layer("distance").field();
    const Features spawns = result.world.layer("spawns").features();
    EXPECT_EQ(distance[spawns.find("start")->anchor], 0);
    EXPECT_EQ(distance[spawns.find("exit")->anchor], spawns.find("start")->anchor.x == 0 ? 6 : 4);
    EXPECT_EQ(distance[spawns.find("exit")->anchor], result.report.metric("distance.farthest"));
    EXPECT_EQ(distance(4, 0), -1);
    EXPECT_EQ(distance(3, 0), -1);
  }
}

TEST(Endpoints, SaysWhenThereIsNoPlace) {
  EXPECT_THAT(error_of(drawn({"##"}) + "  - use: endpoints\n", Status::no_valid_world),
              HasSubstr("no cell is walkable"));
  EXPECT_THAT(error_of(drawn({"#."}) + "  - use: endpoints\n", Status::no_valid_world), HasSubstr("need two cells"));
  EXPECT_THAT(error_of(drawn({".."}) + "  - use: distance\n", Status::no_valid_world), HasSubstr("no \"start\""));
}

Rows walked(const std::string& size, const std::string& settings) {
  return glyphs(
      generate(blank(size, "  - {use: walk, with: {" + settings + "}}\nguarantees: [{use: connected}]\nretries: 0")));
}

TEST(Walk, CarvesExactlyItsShareEvenWhenEveryWalkerIsStuck) {
  EXPECT_EQ(count_of(walked("[10, 10]", "share: 0.07"), '.'), 7);
  EXPECT_EQ(count_of(walked("[50, 40]", ""), '.'), 800);
  EXPECT_EQ(
      count_of(walked("[50, 40]", "share: 0.912, walkers: [{bias: [1, 1], strength: 1}, {bias: [-1, 0], strength: 1}]"),
               '.'),
      48 * 38);
}

TEST(Walk, EachWalkerFollowsItsOwnBiasForItsSteps) {
  EXPECT_THAT(walked("[7, 7]", "steps: 2, walkers: [{bias: [1, 0], strength: 1}, {bias: [0, -3], strength: 1}]"),
              ElementsAre("#######", "###.###", "###.###", "###...#", "#######", "#######", "#######"));
}

TEST(Walk, AStraightWalkerRetreadsLess) {
  EXPECT_GT(count_of(walked("[400, 400]", "steps: 2000, walkers: {straight: 0.9}"), '.'),
            2 * count_of(walked("[400, 400]", "steps: 2000"), '.'));
}

TEST(Walk, RefusesWhatCannotBeReached) {
  EXPECT_THAT(error_of(blank("[10, 10]", "  - {use: walk, with: {share: 0.9}}")), HasSubstr("at most 0.640"));
  EXPECT_THAT(error_of(blank("[2, 10]", "  - use: walk")), HasSubstr("minimum size is 3x3"));
  EXPECT_THAT(error_of(blank("[9, 9]", "  - {use: walk, with: {share: 0.1, steps: 4}}")), HasSubstr("not both"));
  EXPECT_THAT(error_of(blank("[9, 9]", "  - {use: walk, with: {from: [0, 4]}}")), HasSubstr("(1, 1) to (7, 7)"));
  EXPECT_THAT(error_of(blank("[9, 9]", "  - {use: walk, where: x == 4}"), Status::no_valid_world),
              HasSubstr("only 7 of the 33"));
}

}  // namespace
}  // namespace landweave::testing
