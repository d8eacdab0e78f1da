#include <cmath>
#include <limits>
#include <map>
#include <numbers>

#include "landweave/paths.hpp"
#include "landweave/random.hpp"
#include "referee.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

std::string rubble(const std::string& size, double walls) {
  return "size: " + size + R"(
tiles: {wall: {walkable: false}, floor: {}, mud: {}}
passes:
  - {use: fill, with: {weights: {floor: 0.7, mud: 0.3, wall: )" +
         std::to_string(walls) + "}}}\n";
}

TEST(Navmesh, KeepsARoomWholeAndSharesVerticesWithItsCorridor) {
  const World world = generate(drawn({"....####", "........", "....####", "....####"}) + "  - use: navmesh");
  const Features polygons = world.layer("navmesh").features();
  ASSERT_EQ(polygons.size(), 2);
  EXPECT_EQ(polygons[0].shape, LW_POLYGON);
  const std::vector<Point> room(polygons[0].vertices().begin(), polygons[0].vertices().end());
  EXPECT_THAT(room, ElementsAre(Point{0, 0}, Point{4, 0}, Point{4, 1}, Point{4, 2}, Point{4, 4}, Point{0, 4}));
  EXPECT_EQ(navmesh_fault(world), "");
}

TEST(Navmesh, CellsThatMeetAtACornerAreNotNeighbours) {
  const World world = generate(drawn({".#", "#."}) + "  - use: navmesh");
  ASSERT_EQ(world.layer("navmesh").features().size(), 2);
  for (const Feature& polygon : world.layer("navmesh").features()) EXPECT_TRUE(polygon["neighbours"].items().empty());
}

TEST(Navmesh, AMapOfWallsHasNoPolygons) {
  EXPECT_TRUE(generate(drawn({"##"}) + "  - use: navmesh").layer("navmesh").features().empty());
}

TEST(Navmesh, CoversExactlyTheCellsThatAnAgentFitsOn) {
  Random random(1);
  for (int round = 0; round < seed_count(200); ++round) {
    const int width = round % 4 == 0 ? 64 * random.range(1, 3) : random.range(1, 200);
    const std::string size = std::to_string(width) + "x" + std::to_string(random.range(1, 40));
    const int radius = round % 3;
    const std::string yaml =
        rubble(size, std::pow(random.unit(), 4)) + "  - {use: navmesh, with: {radius: " + std::to_string(radius) + "}}";
    ASSERT_EQ(navmesh_fault(generate(yaml, round), radius), "") << yaml;
  }
}

TEST(Navmesh, JoinsUpAcrossTheChunksOfAnInfiniteWorld) {
  // Walls around an island of rubble, so that the referee sees the whole mesh.
  const Pipeline island = load(rubble("infinite", 0.02) + R"(
  - {use: classify, with: {rules: [{when: abs(x) > 28 or abs(y) > 28, tile: wall}]}}
  - {use: navmesh, with: {radius: 1, block: 16}})");
  const Rect around{-32, -32, 64, 64};
  const Result result = island.generate({.seed = 3, .region = around});
  EXPECT_EQ(navmesh_fault(result.world, 1), "");
  EXPECT_EQ(result.report.metric("navmesh.polygons"), result.world.layer("navmesh").features().size());

  const Pipeline endless = load(rubble("infinite", 0.2) + "  - use: navmesh");
  expect_seamless(endless, 5, {-50, (Coord{1} << 39) - 50, 100, 100}, 23);
  expect_repeatable(endless, {.seed = 5, .region = around});
}

/// Relaxes every step until nothing improves.
double plain_path_cost(const World& world, Point from, Point to, bool diagonal, double mud) {
  const Grid<const Tile> tiles = world.layer("terrain").tiles();
  std::map<Point, double> costs{{from, 0}};
  for (bool changed = walkable(world, from); std::exchange(changed, false);) {
    for (const auto& entry : costs) {
      const Point cell = entry.first;
      Rect::of(cell).grown(1).each([&](Point next) {
        const bool slanted = next.x != cell.x && next.y != cell.y;
        if (!walkable(world, next) || !walkable(world, {next.x, cell.y}) || !walkable(world, {cell.x, next.y})) return;
        const double cost = entry.second + (tiles[next] == 2 ? mud : 1) * (slanted ? std::numbers::sqrt2 : 1);
        if ((slanted && !diagonal) || (costs.contains(next) && costs[next] < cost + 1e-9)) return;
        costs[next] = cost;
        changed = true;
      });
    }
  }
  return walkable(world, to) && costs.contains(to) ? costs[to] : -1;
}

TEST(FindPath, IsAsCheapAsAnyOtherWay) {
  const Pipeline pipeline = load(rubble("infinite", 0.35));
  int found = 0;
  for (int seed = 0; seed < 120; ++seed) {
    const World world = pipeline.generate({.seed = seed, .region = Rect{-20, -5, 40, 10}}).world;
    Random random(seed);
    const Point from{random.range(-20, 19), random.range(-5, 4)};
    const Point to{random.range(-20, 19), random.range(-5, 4)};
    const bool diagonal = seed % 2 == 0;
    const double mud = std::array{0.25, 1.0, 7.5}[seed % 3];
    const std::optional<Path> path = find_path(world, from, to, {.diagonal = diagonal, .costs = {{"mud", mud}}});
    ASSERT_NEAR(path ? path->cost : -1, plain_path_cost(world, from, to, diagonal, mud), 0.01) << seed;
    if (!path) continue;
    ++found;
    EXPECT_TRUE(path->cells.front() == from && path->cells.back() == to);
    double cost = 0;
    for (std::size_t i = 1; i < path->cells.size(); ++i) {
      const Point step = path->cells[i] - path->cells[i - 1];
      ASSERT_TRUE(walkable(world, path->cells[i]) && std::abs(step.x) <= 1 && std::abs(step.y) <= 1);
      cost += std::hypot(step.x, step.y) * (world.layer("terrain").tiles()[path->cells[i]] == 2 ? mud : 1);
    }
    EXPECT_NEAR(cost, path->cost, 0.01);
  }
  EXPECT_GT(found, 30);
}

TEST(FindPath, ObeysClosedCellsAndCostsThatOpenOrShutATile) {
  const World world = generate(drawn({".~.", ".#.", ".:."}));
  const auto cost = [&](const PathRules& rules) {
    return find_path(world, {0, 0}, {2, 0}, rules).value_or(Path{{}, -1}).cost;
  };
  EXPECT_EQ(cost({}), 6);
  EXPECT_EQ(cost({.costs = {{"water", 3}}}), 4);
  EXPECT_EQ(cost({.costs = {{"sand", std::numeric_limits<double>::infinity()}}}), -1);
  EXPECT_EQ(cost({.closed = {{1, 2}, {99, 99}}}), -1);
  EXPECT_THAT(find_path(world, {0, 1}, {0, 1})->cells, ElementsAre(Point{0, 1}));
}

TEST(FindPath, SaysWhatIsWrongWithAQuery) {
  const World world = generate(drawn({"..."}));
  const auto refuses = [&](Point to, const PathRules& rules, const char* words) {
    EXPECT_THAT([&] { find_path(world, {0, 0}, to, rules); }, ::testing::ThrowsMessage<Error>(HasSubstr(words)));
  };
  refuses({3, 0}, {}, "the world covers (0, 0) to (2, 0)");
  refuses({2, 0}, {.costs = {{"flor", 1}}}, "did you mean \"floor\"");
  refuses({2, 0}, {.costs = {{"floor", 0}}}, "use 0.01 to 10000");
  refuses({2, 0}, {.costs = {{"floor", std::nan("")}}}, "use 0.01 to 10000");
}

}  // namespace
}  // namespace landweave::testing
