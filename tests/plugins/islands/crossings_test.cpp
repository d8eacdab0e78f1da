#include "plugins/islands/crossings.hpp"

#include "landweave/random.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

Coord squared_span(const Crossing& crossing) {
  const Point offset = crossing.to - crossing.from;
  return offset.x * offset.x + offset.y * offset.y;
}

/// By trying every pair: its squared length, and the first of `those` that it reaches.
std::pair<Coord, std::size_t> plain_shortest(std::span<const Landings> these, std::span<const Landings> those) {
  std::pair<Coord, std::size_t> best{INT64_MAX, 0};
  for (std::size_t island = 0; island < those.size(); ++island) {
    for (const Landings& ours : these) {
      for (const Point from : ours) {
        for (const Point to : those[island]) best = std::min(best, {squared_span({from, to}), island});
      }
    }
  }
  return best;
}

TEST(Crossings, AreThoseThatTryingEveryPairFinds) {
  for (const Point size : {Point{12, 12}, Point{900, 700}, Point{5000, 3}}) {
    Random random(1);
    std::vector<Landings> waiting(60);
    for (Landings& island : waiting) {
      const Point heart{random.range<Coord>(-size.x, size.x), random.range<Coord>(-size.y, size.y)};
      island.resize(random.range<std::size_t>(1, 6));
      for (Point& cell : island) cell = heart + Point{random.range<Coord>(0, 9), random.range<Coord>(0, 9)};
    }
    const std::vector<Crossing> crossings = spanning_crossings(waiting);
    ASSERT_EQ(crossings.size(), 59U);
    std::vector<Landings> joined{waiting.front()};
    waiting.erase(waiting.begin());
    for (const Crossing& crossing : crossings) {
      const auto [least, island] = plain_shortest(joined, waiting);
      EXPECT_EQ(squared_span(crossing), least);
      EXPECT_EQ(squared_span(shortest_crossing(joined, waiting)), least);
      EXPECT_THAT(waiting[island], ::testing::Contains(crossing.to));
      joined.push_back(waiting[island]);
      waiting.erase(waiting.begin() + static_cast<std::ptrdiff_t>(island));
    }
  }
}

}  // namespace
}  // namespace landweave::testing
