#include "landweave/paths.hpp"

#include <cmath>
#include <numbers>

#include "landweave/owned_grid.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

/// The cost of one step on a map of wall, floor and mud, which costs 2.5; infinite if it is not allowed.
double step_cost(Grid<const Tile> tiles, Point from, Point to, bool diagonal) {
  const auto open = [&](Point cell) { return tiles.rect().contains(cell) && tiles[cell] != 0; };
  const bool slanted = from.x != to.x && from.y != to.y;
  if (!open(to) || !open({from.x, to.y}) || !open({to.x, from.y}) || (slanted && !diagonal)) return INFINITY;
  return (tiles[to] == 1 ? 1 : 2.5) * (slanted ? std::numbers::sqrt2 : 1);
}

void relax_until_settled(Grid<const Tile> tiles, bool diagonal, Grid<double> costs) {
  for (bool changed = true; std::exchange(changed, false);) {
    tiles.rect().each([&](Point from) {
      Rect::of(from).grown(1).clipped(tiles.rect()).each([&](Point to) {
        const double cost = costs[from] + step_cost(tiles, from, to, diagonal);
        if (cost < costs[to]) costs[to] = cost, changed = true;
      });
    });
  }
}

TEST(FindPath, GivesAWalkAsCheapAsThatOfAPlainSearch) {
  const World world = generate(R"(size: [45, 37]
tiles: {wall: {walkable: false}, floor: {}, mud: {}}
passes:
  - {use: fill, with: {weights: {wall: 3, floor: 5, mud: 2}}}
  - {use: classify, with: {rules: [{when: "hypot(x - 22, y - 18) < 5", tile: floor}]}})");
  const Grid<const Tile> tiles = world.layer("terrain").tiles();
  const Point start{22, 18};
  for (const bool diagonal : {false, true}) {
    const OwnedGrid<double> costs(world.area());
    costs.fill(INFINITY);
    costs[start] = 0;
    relax_until_settled(tiles, diagonal, costs);
    int reached = 0;
    Rect(0, 0, 15, 12).each([&](Point third) {
      const Point goal{3 * third.x, 3 * third.y};
      const std::optional<Path> path = find_path(world, start, goal, {.diagonal = diagonal, .costs = {{"mud", 2.5}}});
      ASSERT_EQ(path.has_value(), std::isfinite(costs[goal]));
      if (!path) return;
      ++reached;
      double walked = 0;
      for (std::size_t i = 1; i < path->cells.size(); ++i)
        walked += step_cost(tiles, path->cells[i - 1], path->cells[i], diagonal);
      EXPECT_EQ(path->cells.back(), goal);
      EXPECT_NEAR(walked, costs[goal], 0.01);
      EXPECT_NEAR(path->cost, costs[goal], 0.01);
    });
    EXPECT_GT(reached, 30);
  }
}

TEST(FindPath, CutsNoCornerOfAClosedCell) {
  const World world = generate(drawn({"..", ".."}));
  EXPECT_EQ(find_path(world, {0, 0}, {1, 1}, {.diagonal = true, .closed = {{1, 0}}})->cells.size(), 3U);
}

}  // namespace
}  // namespace landweave::testing
