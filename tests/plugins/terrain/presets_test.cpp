#include <map>
#include <set>

#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

constexpr Coord kNearTheEnd = (Coord{1} << 40) - 2000;

World piece_of(const std::string& preset, Seed seed, const Rect& region) {
  return host().load(preset).generate({.seed = seed, .region = region}).world;
}

const std::string& tile_name_at(const World& world, Point cell) {
  return world.legend().tiles[world.layer("terrain").tiles()[cell]].name;
}

/// The share of each tile in the palette, from every fourth cell each way.
std::vector<double> tile_shares(const World& world) {
  const Grid<const Tile> tiles = world.layer("terrain").tiles();
  const Rect samples = world.area().squares(4);
  std::vector<double> shares(world.legend().tiles.size());
  samples.each(
      [&](Point index) { shares[tiles(index.x * 4, index.y * 4)] += 1.0 / static_cast<double>(samples.area()); });
  return shares;
}

TEST(Overworld, ShowsEveryBiomeInAnyLargePiece) {
  for (int seed = 0; seed < seed_count(20); ++seed) {
    const Coord corner = seed % 2 == 0 ? 0 : -kNearTheEnd;
    const World world = piece_of("overworld", seed, {corner, corner, 1536, 1536});
    const std::vector<double> shares = tile_shares(world);
    ASSERT_EQ(shares.size(), 12);
    for (std::size_t tile = 0; tile < shares.size(); ++tile) {
      EXPECT_GT(shares[tile], 0.003) << world.legend().tiles[tile].name << ", seed " << seed;
      EXPECT_LT(shares[tile], 0.35) << world.legend().tiles[tile].name << ", seed " << seed;
    }
  }
}

TEST(Overworld, KeepsHotBiomesFromTouchingColdOnes) {
  const World world = piece_of("overworld", 1, {0, 0, 1024, 1024});
  const TileSet hot{world.tile("desert"), world.tile("savanna"), world.tile("jungle")};
  const TileSet cold{world.tile("tundra"), world.tile("snow_forest"), world.tile("snow")};
  const Grid<const Tile> tiles = world.layer("terrain").tiles();
  world.area().grown(-1).each([&](Point cell) {
    if (!hot.contains(tiles[cell])) return;
    for (const Point step : kSteps) ASSERT_FALSE(cold.contains(tiles[cell + step]));
  });
}

TEST(Overworld, GrowsEachKindInItsOwnBiomes) {
  const World world = piece_of("overworld", 1, {0, 0, 1536, 1536});
  std::map<std::string, std::set<std::string>> homes;
  for (const Feature& prop : world.layer("props").features()) homes[prop.kind].insert(tile_name_at(world, prop.anchor));
  EXPECT_THAT(homes["tree"], ElementsAre("forest", "plains", "savanna"));
  EXPECT_THAT(homes["pine"], ElementsAre("snow_forest"));
  EXPECT_THAT(homes["palm"], ElementsAre("jungle"));
  EXPECT_THAT(homes["cactus"], ElementsAre("desert"));
  EXPECT_THAT(homes["rock"], ElementsAre("desert", "mountain", "plains", "tundra"));
}

TEST(Sidescroller, HasOneUnbrokenSurfaceInEachColumn) {
  for (int seed = 0; seed < seed_count(20); ++seed) {
    const World world = piece_of("sidescroller", seed, {seed % 2 == 0 ? -100 : kNearTheEnd, -200, 200, 700});
    const Grid<const Tile> tiles = world.layer("terrain").tiles();
    const TileSet above{world.tile("sky"), world.tile("water")};
    const TileSet top{world.tile("grass"), world.tile("sand")};
    for (Coord x = world.area().x; x < world.area().right(); ++x) {
      Coord y = world.area().y;
      while (y < 100 && above.contains(tiles(x, y))) ++y;
      ASSERT_TRUE(top.contains(tiles(x, y))) << "seed " << seed << ", column " << x;
      while (++y < world.area().bottom())
        ASSERT_FALSE(above.contains(tiles(x, y)) || tiles(x, y) == world.tile("grass"));
    }
  }
}

TEST(Sidescroller, UsesEveryTileAndStandsItsTreesOnGrass) {
  const World world = piece_of("sidescroller", 1, {0, 0, 2000, 256});
  for (const double share : tile_shares(world)) EXPECT_GT(share, 0);
  EXPECT_GT(world.layer("props").features().size(), 100);
  for (const Feature& tree : world.layer("props").features()) {
    EXPECT_EQ(tile_name_at(world, tree.anchor), "sky");
    EXPECT_EQ(tile_name_at(world, tree.anchor + Point{0, 1}), "grass");
  }
}

TEST(Sidescroller, IsSkyAllTheWayUpAndRockAllTheWayDown) {
  EXPECT_EQ(tile_shares(piece_of("sidescroller", 1, {0, -kNearTheEnd, 64, 64}))[0], 1);
  const World depths = piece_of("sidescroller", 1, {0, kNearTheEnd, 512, 512});
  const std::vector<double> shares = tile_shares(depths);
  EXPECT_GT(shares[depths.tile("slate")], 0.6);
  EXPECT_GT(shares[depths.tile("cave")], 0.1);
}

TEST(TerrainPresets, AreSeamlessAndRepeatable) {
  for (const char* preset : {"overworld", "sidescroller", "examples/volcano", "examples/provinces"}) {
    SCOPED_TRACE(preset);
    const Pipeline pipeline = host().load(preset);
    expect_repeatable(pipeline, {.seed = 3, .region = Rect(0, 0, 150, 130)});
    expect_seamless(pipeline, 3, {10, 10, 150, 130}, 23);
    if (pipeline.infinite()) expect_seamless(pipeline, 4, {-kNearTheEnd, -40, 150, 130}, 64);
  }
}

}  // namespace
}  // namespace landweave::testing
