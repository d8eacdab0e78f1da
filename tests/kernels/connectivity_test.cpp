#include "landweave/kernels/labelling.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "landweave/kernels/speckle.hpp"
#include "landweave/kernels/walking.hpp"
#include "landweave/owned_grid.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::kernels {
namespace {

OwnedGrid<Tile> speckled(const Rect& rect, double walls, std::uint64_t seed) {
  OwnedGrid<Tile> tiles(rect);
  speckle(std::array{Share{0, 0}, Share{static_cast<std::uint32_t>(walls * 0x1p32), 1}}, seed, tiles);
  return tiles;
}

OwnedGrid<std::uint32_t> flood_labels(Grid<const Tile> tiles) {
  OwnedGrid<std::uint32_t> labels(tiles.rect());
  std::uint32_t count = 0;
  tiles.rect().each([&](Point first) {
    if (tiles[first] == 0 || labels[first] != 0) return;
    labels[first] = ++count;
    for (std::vector<Point> open{first}; !open.empty();) {
      const Point cell = open.back();
      open.pop_back();
      for (const Point step : kSteps) {
        if (const Point next = cell + step; tiles.rect().contains(next) && tiles[next] != 0 && labels[next] == 0) {
          labels[next] = count;
          open.push_back(next);
        }
      }
    }
  });
  return labels;
}

void expect_flood_labels(Grid<const Tile> tiles) {
  const OwnedGrid<std::uint32_t> expected = flood_labels(tiles);
  Workspace workspace;
  const Labelling labelling(workspace, Bitmap(workspace, tiles, {1}));
  const OwnedGrid<std::uint32_t> painted(tiles.rect(), 7);
  labelling.paint(workspace, painted);
  std::vector<std::uint32_t> sizes(1);
  int wrong = 0;
  tiles.rect().each([&](Point cell) {
    wrong += painted[cell] != expected[cell] || labelling.at(cell) != expected[cell] ? 1 : 0;
    if (expected[cell] == sizes.size()) sizes.push_back(0);
    if (expected[cell] != 0) ++sizes[expected[cell]];
  });
  EXPECT_EQ(wrong, 0);
  EXPECT_EQ(labelling.count(), sizes.size() - 1);
  EXPECT_TRUE(std::ranges::equal(labelling.sizes(workspace), sizes));
}

TEST(Labelling, AgreesWithAFloodFillAtAnyWidthAndDensity) {
  for (const Coord width : {1, 2, 63, 64, 65, 128, 200}) {
    for (const double walls : {0.0, 0.01, 0.3, 0.41, 0.6, 0.99}) {
      SCOPED_TRACE(::testing::Message() << width << " wide, " << walls << " walls");
      testing::at_each_simd_level([&] { expect_flood_labels(speckled({-5, 3, width, 37}, walls, 1)); });
    }
  }
}

TEST(Labelling, JoinsRegionsAcrossBands) {
  const Rect rect{0, 0, 20000, 60};
  ASSERT_GT(Workspace::band_count(rect), 2U);
  expect_flood_labels(speckled(rect, 0.38, 2));
}

TEST(Labelling, FollowsARunThatFirstTouchesAnotherSeveralWordsOn) {
  const OwnedGrid<Tile> tiles({0, 0, 300, 3});
  tiles.part({3, 1, 290, 1}).fill(1);
  tiles(250, 0) = tiles(280, 0) = tiles(1, 0) = tiles(130, 2) = 1;
  expect_flood_labels(tiles);
}

OwnedGrid<std::int32_t> queue_distances(Grid<const Tile> tiles, std::span<const Rect> sources) {
  OwnedGrid<std::int32_t> steps(tiles.rect(), kUnreached);
  std::vector<Point> queue;
  const auto reach = [&](Point cell, std::int32_t distance) {
    if (!tiles.rect().contains(cell) || tiles[cell] == 0 || steps[cell] != kUnreached) return;
    steps[cell] = distance;
    queue.push_back(cell);
  };
  for (const Rect& source : sources) source.each([&](Point cell) { reach(cell, 0); });
  for (std::size_t next = 0; next < queue.size();) {
    const Point cell = queue[next++];
    for (const Point step : kSteps) reach(cell + step, steps[cell] + 1);
  }
  return steps;
}

void expect_queue_distances() {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const Rect rect{random.range(-9, 9), random.range(-9, 9), random.range(1, 135), random.range(1, 135)};
    const OwnedGrid<Tile> tiles = speckled(rect, random.uniform(0, 0.45), seed);
    std::vector<Rect> areas(12);
    for (Rect& area : areas) {
      area = {random.range(rect.x - 2, rect.right()), random.range(rect.y - 2, rect.bottom()), random.range(1, 20),
              random.range(1, 12)};
    }
    // One source cell on a small map has a way of its own.
    if (seed % 2 == 0) areas[0] = Rect::of(areas[0].origin());
    const auto sources = std::span(areas).first(seed % 2 == 0 ? 1 : seed % 3 + 1);
    const OwnedGrid<std::int32_t> expected = queue_distances(tiles, sources);

    Workspace workspace;
    const Bitmap open(workspace, tiles, {1});
    const OwnedGrid<std::int32_t> steps(rect);
    walk_everywhere(workspace, open, sources, steps);
    Farthest farthest;
    rect.each([&](Point cell) {
      ASSERT_EQ(steps[cell], expected[cell]) << "seed " << seed;
      if (expected[cell] > farthest.steps) farthest = {cell, expected[cell]};
    });
    EXPECT_EQ(walk_farthest(workspace, open, sources).steps, farthest.steps);
    EXPECT_EQ(walk_farthest(workspace, open, sources).cell, farthest.cell);

    const std::span<const std::int32_t> to_areas = walk_to(workspace, open, sources, areas);
    for (std::size_t i = 0; i < areas.size(); ++i) {
      std::int32_t least = kUnreached;
      areas[i].clipped(rect).each([&](Point cell) {
        if (expected[cell] != kUnreached && (least == kUnreached || expected[cell] < least)) least = expected[cell];
      });
      EXPECT_EQ(to_areas[i], least) << "seed " << seed;
      if (i < 3) {
        EXPECT_EQ(walk_to(workspace, open, sources, {&areas[i], 1})[0], least) << "seed " << seed;
      }
    }
  }
}

TEST(Walking, AgreesWithAPlainQueue) { testing::at_each_simd_level(expect_queue_distances); }

TEST(Walking, CountsOnPastWhatAByteHolds) {
  const OwnedGrid<Tile> snake({0, 0, 100, 5}, 1);
  snake.part({0, 1, 99, 1}).fill(0);
  snake.part({1, 3, 99, 1}).fill(0);
  for (Coord length = 40; length <= 60; ++length) {
    snake.part({0, 4, 100, 1}).fill(0);
    snake.part({0, 4, length, 1}).fill(1);
    Workspace workspace;
    EXPECT_EQ(walk_farthest(workspace, Bitmap(workspace, snake, {1}), std::array{Rect::of({0, 0})}).steps,
              201 + length);
  }
}

TEST(Speckle, ACellDependsOnlyOnItsCoordinates) {
  for (const Coord x : {Coord{0}, Coord{1} << 32, Coord{1} << 40, -(Coord{1} << 40)}) {
    const OwnedGrid<Tile> whole = speckled({x - 70, x, 140, 4}, 0.5, 3);
    whole.rect().each([&](Point cell) { ASSERT_EQ(whole[cell], speckled(Rect::of(cell), 0.5, 3)[cell]); });
  }
}

TEST(Speckle, NeighboursAndDistantCellsAreIndependent) {
  const Rect rect{0, 0, 400, 400};
  const OwnedGrid<Tile> here = speckled(rect, 0.5, 4);
  for (const Point shift : {Point{1, 0}, {0, 1}, {1, 1}, {2, 0}, {16, 0}, {Coord{1} << 32, 0}, {0, Coord{1} << 40}}) {
    const OwnedGrid<Tile> there = speckled({shift.x, shift.y, rect.width, rect.height}, 0.5, 4);
    int both = 0;
    rect.each([&](Point cell) { both += here[cell] & there[cell + shift]; });
    EXPECT_NEAR(both, 40000, 900) << to_text(shift);
  }
}

}  // namespace
}  // namespace landweave::kernels
