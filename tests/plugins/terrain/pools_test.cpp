#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

Rows flooded(const Rows& rows, const std::string& with) {
  return glyphs(generate(drawn(rows) + "  - {use: pools, with: {through: floor, " + with + "}}\n"));
}

TEST(Pools, LieLevelAndRiseNoHigherThanAsked) {
  const Rows bowl{"#.....#", "#.....#", "##...##", "###.###", "#######"};
  EXPECT_THAT(flooded(bowl, "rise: 2"), ElementsAre("#.....#", "#.....#", "##~~~##", "###~###", "#######"));
  EXPECT_EQ(flooded(bowl, "rise: 0.9"), bowl);
  EXPECT_THAT(flooded(bowl, "rise: 99, span: 4"), ElementsAre("#.....#", "#.....#", "##~~~##", "###~###", "#######"));
}

TEST(Pools, StopWhereTheyWouldSpillIntoADryHollow) {
  EXPECT_THAT(flooded({"#.....#", "#..#..#", "#..#..#", "#######"}, "rise: 9 * (x < 3)"),
              ElementsAre("#.....#", "#~~#..#", "#~~#..#", "#######"));
}

TEST(Pools, StandAsHighInBothArmsOfABend) {
  // The right arm overflows at the second row, so the left one may not fill that row either.
  EXPECT_THAT(flooded({"#.#...#", "#.#...#", "#.#.#.#", "#...#.#", "#######"}, "rise: 9 * (x < 5)"),
              ElementsAre("#.#...#", "#.#...#", "#~#~#.#", "#~~~#.#", "#######"));
}

TEST(Pools, NeverHangInTheAirAndHaveNoSeams) {
  const Pipeline mine = host().load("examples/mine");
  const World world = mine.generate({.seed = 2, .region = Rect(-300, 0, 600, 400)}).world;
  const Grid<const Tile> tiles = world.layer("terrain").tiles();
  int wet = 0;
  int leaks = 0;
  world.area().grown(-1).each([&](Point cell) {
    if (tiles[cell] != world.tile("water") && tiles[cell] != world.tile("lava")) return;
    ++wet;
    for (const Point step : {Point{-1, 0}, {1, 0}, {0, 1}}) leaks += tiles[cell + step] == world.tile("cave") ? 1 : 0;
  });
  EXPECT_GT(wet, 500);
  EXPECT_EQ(leaks, 0);
  expect_seamless(mine, 2, {-100, 0, 200, 260}, 53);
}

TEST(Formula, ReadsAnotherCellByItsOffsetAndClampsAtTheEdge) {
  EXPECT_THAT(glyphs(generate(drawn({"....", ".#..", "...#"}) + R"(
  - {use: formula, with: {value: terrain == wall}}
  - {id: moved, use: formula, with: {value: height, offset: [1, 1]}}
  - {use: classify, with: {rules: [{when: height == 1, tile: sand}]}}
)")),
              ElementsAre(":...", ".#::", "..::"));
}

}  // namespace
}  // namespace landweave::testing
