#include <map>
#include <set>

#include "landweave/kernels/stencils.hpp"
#include "landweave/owned_grid.hpp"
#include "landweave/random.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

constexpr Tile kSea = 0;
constexpr Tile kBeach = 1;

struct Survey {
  int landmasses = 0;
  int enclosed = 0;  ///< Landmasses that do not reach the rim.
  int bad_shores = 0;
};

Survey survey(const World& world) {
  const Grid<const Tile> tiles = world.layer("terrain").tiles();
  const Rect area = world.area();
  OwnedGrid<Tile> seen(area);
  Survey found;
  area.each([&](Point start) {
    if (tiles[start] == kSea || seen[start] != 0) return;
    bool at_rim = false;
    seen[start] = 1;
    for (std::vector<Point> waiting{start}; !waiting.empty();) {
      const Point cell = waiting.back();
      waiting.pop_back();
      for (const Point step : kSteps) {
        const Point next = cell + step;
        at_rim |= !area.contains(next);
        if (!area.contains(next)) continue;
        found.bad_shores += tiles[next] == kSea && tiles[cell] != kBeach ? 1 : 0;
        if (tiles[next] != kSea && std::exchange(seen[next], 1) == 0) waiting.push_back(next);
      }
    }
    ++found.landmasses;
    found.enclosed += at_rim ? 0 : 1;
  });
  return found;
}

TEST(Archipelago, TenThousandSeedsAreConnectedWithARightShoreNearlyAllAtOnce) {
  const Pipeline pipeline = host().load("archipelago");
  const int seeds = seed_count(10000);
  int retried = 0;
  std::set<std::int64_t> layouts;
  for (int seed = 0; seed < seeds; ++seed) {
    const Result result = pipeline.generate({.seed = seed, .threads = 1});
    const Survey found = survey(result.world);
    ASSERT_EQ(found.landmasses, 1) << seed;
    ASSERT_EQ(found.enclosed, 1) << seed;
    ASSERT_EQ(found.bad_shores, 0) << seed;
    retried += result.report.attempts > 1 ? 1 : 0;
    layouts.insert(result.report.metric("shape.layout"));
  }
  std::cout << retried << " of " << seeds << " seeds needed a retry\n";
  EXPECT_LE(retried, seeds / 100);
  EXPECT_EQ(layouts.size(), 6U);
}

TEST(Archipelago, LargeMapsNeedNoMoreRetriesThanSmallOnes) {
  int retried = 0;
  for (const Coord side : {1024, 2048, 4096}) {
    const Pipeline pipeline = host().load("archipelago", {.size = Point{side, side}});
    for (int seed = 0; seed < seed_count(20); ++seed) retried += pipeline.generate({.seed = seed}).report.attempts - 1;
  }
  EXPECT_LE(retried, 1);
}

TEST(Archipelago, AnySizeGivesIslandsOrStatesTheMinimum) {
  for (const Point size :
       {Point{16, 16}, Point{17, 90}, Point{42, 16}, Point{64, 64}, Point{2000, 40}, Point{333, 777}}) {
    for (const char* knob : {"land=0.2", "land=2", "roughness=2", "roughness=0"}) {
      const Pipeline pipeline = host().load("archipelago", {.size = size, .set = {knob}});
      for (int seed = 0; seed < seed_count(8); ++seed)
        EXPECT_EQ(survey(pipeline.generate({.seed = seed}).world).landmasses, 1);
    }
  }
  EXPECT_THAT(error_of("extends: archipelago\nsize: 2x50\nmin_size: 1"), HasSubstr("at least 16x16"));
}

TEST(Archipelago, IsTheSameForAnyThreadsTilesAndInstructionSet) {
  expect_repeatable(host().load("archipelago", {.size = Point{700, 450}}), {.seed = 11});
  expect_repeatable(host().load("archipelago", {.size = Point{1500, 1100}}), {.seed = 12});
}

TEST(EndlessArchipelago, NoLandIsCutOffAndChunksHaveNoSeams) {
  const Pipeline pipeline = host().load("endless-archipelago");
  for (int seed = 0; seed < seed_count(12); ++seed) {
    const Survey found = survey(
        pipeline.generate({.seed = seed, .region = Rect(Coord{seed} * 90'000'000'000 - 600, -600, 1200, 1200)}).world);
    EXPECT_EQ(found.enclosed, 0) << seed;
    EXPECT_EQ(found.bad_shores, 0) << seed;
  }
  expect_seamless(pipeline, 1, {-150, -220, 400, 300}, 64);
}

TEST(Paths, GoOverWaterOnly) {
  const World world = host()
                          .load("archipelago", {.set = {"layout=scattered"}})
                          .generate({.seed = 1, .keep = {"terrain@shape", "terrain@paths"}})
                          .world;
  int laid = 0;
  world.area().each([&](Point cell) {
    const Tile before = world.layers()[0].tiles()[cell];
    const Tile after = world.layers()[1].tiles()[cell];
    ASSERT_TRUE(before == after || (before == kSea && after == kBeach));
    laid += before != after ? 1 : 0;
  });
  EXPECT_GT(laid, 100);
}

TEST(Clearings, LeaveGrassAtTheHeartOfALargeIsland) {
  const Pipeline pipeline =
      host().load("archipelago", {.set = {"layout=continent", "variety.patches=[{tile: stone}]"}});
  const World world = pipeline.generate({.seed = 2}).world;
  int large = 0;
  for (const Feature& island : world.layer("islands").features()) {
    if (island["depth"].integer() < 20) continue;
    ++large;
    EXPECT_EQ(world.layer("terrain").tiles()[island.anchor], world.tile("grass"));
    EXPECT_EQ((world.layer("terrain").tiles()[island.anchor + Point{island["depth"].integer() * 6 / 10, 0}]),
              world.tile("stone"));
  }
  EXPECT_GT(large, 0);
}

TEST(Hierarchy, BuffersHigherGroundAtTheMapsEdgeToo) {
  const std::string yaml = drawn({",~,,,", ",,,,,", "^^^,,"}) + "  - use: hierarchy\n";
  EXPECT_THAT(glyphs(generate(yaml)), ElementsAre(":~:,,", ":::,,", "^^^,,"));
  EXPECT_THAT(glyphs(generate(yaml + "edge: water")), ElementsAre(":~:::", ":::,:", ":::::"));
}

TEST(Cleanup, SinksIsletsUpToItsSizeAndAbsorbsSpecksWithoutSpoilingTheShore) {
  EXPECT_THAT(glyphs(generate(drawn({"::~~:::::::", ":~~~:,,,,,:", "~~~~:,^,~,:", "::~~:,,,,,:", "::~~:::::::"}) +
                              "  - {use: cleanup, with: {islet: 3}}")),
              ElementsAre("~~~~:::::::", "~~~~:,,,,,:", "~~~~:,,,,,:", "::~~:,,,,,:", "::~~:::::::"));
}

TEST(VariedParts, HoldEveryCellThatHasAnotherTileWithinTheHalo) {
  Random random(4);
  at_each_simd_level([&] {
    Coord skipped = 0;
    for (int round = 0; round < 30; ++round) {
      const Rect rect{-5, 7, random.range(1, 400), random.range(1, 130)};
      const Coord halo = random.range(0, 9);
      OwnedGrid<Tile> in(rect.grown(halo));
      std::vector<Point> specks(random.range<std::size_t>(0, 5));
      for (Point& speck : specks) {
        speck = {random.range(in.rect().x, in.rect().right() - 1), random.range(in.rect().y, in.rect().bottom() - 1)};
        in[speck] = 9;
      }
      OwnedGrid<Tile> times(rect);
      for (const Rect& part : kernels::varied_parts(in, rect, halo)) {
        EXPECT_EQ((part.x - rect.x) % LW_ROW_SLACK, 0);
        part.each([&](Point cell) { ++times[cell]; });
      }
      rect.each([&](Point cell) {
        const auto near = [&](Point speck) { return halo > 0 && Rect::of(cell).grown(halo).contains(speck); };
        ASSERT_LE(times[cell], 1);
        ASSERT_GE(times[cell], std::ranges::any_of(specks, near) ? 1 : 0);
        skipped += 1 - times[cell];
      });
    }
    EXPECT_GT(skipped, 10000);
  });
}

TEST(Majority, EqualsCountingTheVotes) {
  Random random(3);
  at_each_simd_level([&] {
    for (int round = 0; round < 40; ++round) {
      const Rect rect{-5, 7, random.range(1, 150), random.range(1, 6)};
      const std::array<Tile, 3> kinds{random.range<Tile>(0, 254), random.range<Tile>(0, 254),
                                      random.range<Tile>(0, 254)};
      const TileSet fixed = round % 2 == 0 ? TileSet{} : TileSet{kinds[0]};
      OwnedGrid<Tile> in(rect.grown(1));
      OwnedGrid<Tile> out(rect);
      in.rect().each([&](Point cell) { in[cell] = random.pick(kinds); });
      kernels::majority(in, fixed, out);
      rect.each([&](Point cell) {
        std::map<Tile, int> votes;
        Tile expected = in[cell];
        Rect::of(cell).grown(1).each([&](Point near) {
          if (++votes[in[near]] == 5 && !fixed.contains(in[near]) && !fixed.contains(in[cell])) expected = in[near];
        });
        ASSERT_EQ(out[cell], expected);
      });
    }
  });
}

}  // namespace
}  // namespace landweave::testing
