#include "tests/formats/samples.hpp"

namespace landweave::testing {
namespace {

class Autotiling : public ::testing::Test {
 protected:
  /// A pipeline that autotiles a drawing with a Wang set of the colours 1 Water and 2 Grass. The gids count from 1.
  std::string tiling(const Rows& rows, const std::string& type, const Rows& wang_ids, const std::string& more = "",
                     const std::string& with = "") const {
    std::string xml = "<tileset name='set' tilewidth='16' tileheight='16'><image source='" +
                      (source_dir() / "pipelines/tilesets/meadow.png").string() + "'/>" + more +
                      "<wangsets><wangset name='land' type='" + type +
                      "'><wangcolor name='Water'/><wangcolor name='Grass'/>";
    for (std::size_t id = 0; id < wang_ids.size(); ++id)
      xml += "<wangtile tileid='" + std::to_string(id) + "' wangid='" + wang_ids[id] + "'/>";
    const auto file = folder.write("set.tsx", xml + "</wangset></wangsets></tileset>");
    return drawn(rows) + "  - {use: autotile, with: {tileset: {file: " + file.string() + "}" + with + "}}";
  }

  /// The sixteen tiles of two colours. Bit n of a tile's id is its nth spot, clockwise from `first`.
  static Rows complete(int first, char off, char on) {
    Rows ids(16, "0,0,0,0,0,0,0,0");
    for (int id = 0; id < 64; ++id) ids[id / 4][2 * (first + id % 4 * 2)] = ((id / 4 >> id % 4) & 1) != 0 ? on : off;
    return ids;
  }

  Folder folder;
};

TEST_F(Autotiling, ACornerGoesToTheEarlierColorUnlessAnotherHasPriority) {
  const Rows lake{",,,", ",~,", ",,,"};
  EXPECT_THAT(ids_of(generate(tiling(lake, "corner", complete(1, '2', '1'))), "art"),
              ElementsAre(3, 7, 5, 4, 16, 13, 2, 10, 9));
  EXPECT_THAT(ids_of(generate(tiling(lake, "corner", complete(1, '2', '1'), "", ", priority: grass")), "art"),
              ::testing::Each(1U));
}

TEST_F(Autotiling, EdgesJoinCellsOfOneColorAndOthersStayEmpty) {
  const World world =
      generate(tiling({"....", ".%%.", "..%.", "...."}, "edge", complete(0, '0', '2'), "", ", colors: {dirt: grass}"));
  EXPECT_THAT(ids_of(world, "art"), ElementsAre(0, 0, 0, 0, 0, 3, 13, 0, 0, 0, 2, 0, 0, 0, 0, 0));
}

TEST_F(Autotiling, TurnedTilesFillTheGapsOfASetAndMissesAreCounted) {
  const Rows ids{"0,2,0,2,0,2,0,2", "0,1,0,1,0,1,0,1", "0,1,0,2,0,2,0,2", "0,1,0,2,0,2,0,1"};
  const Rows lake{",,,", ",~,", ",,,"};
  const Result turned =
      load(tiling(lake, "corner", ids, "<transformations rotate='1' preferuntransformed='1'/>")).generate();
  constexpr std::uint32_t kQuarter = 0xa0000000, kHalf = 0xc0000000, kThreeQuarters = 0x60000000;
  EXPECT_THAT(ids_of(turned.world, "art"), ElementsAre(3 | kQuarter, 4 | kHalf, 3 | kHalf, 4 | kQuarter, 2,
                                                       4 | kThreeQuarters, 3, 4, 3 | kThreeQuarters));
  EXPECT_EQ(turned.report.metric("autotile.inexact"), 0);
  EXPECT_EQ(load(tiling(lake, "corner", ids)).generate().report.metric("autotile.inexact"), 6);
}

TEST_F(Autotiling, VariantsFollowTheirProbabilities) {
  const Rows ids{"2,2,2,2,2,2,2,2", "2,2,2,2,2,2,2,2", "2,2,2,2,2,2,2,2", "1,1,1,1,1,1,1,1"};
  const auto gids = ids_of(generate(tiling(Rows(100, std::string(100, ',')), "mixed", ids,
                                           "<tile id='1' probability='0.25'/><tile id='2' probability='0'/>")),
                           "art");
  EXPECT_NEAR(static_cast<double>(std::ranges::count(gids, 2U)), 2000, 160);
  EXPECT_EQ(std::ranges::count(gids, 1U) + std::ranges::count(gids, 2U), 10000);
}

TEST_F(Autotiling, MistakesSayWhatWouldWork) {
  const Rows ids = complete(1, '2', '1');
  EXPECT_THAT(error_of(tiling({","}, "corner", ids, "", ", set: sea")), HasSubstr("the tileset has \"land\""));
  EXPECT_THAT(error_of(tiling({","}, "corner", ids, "", ", colors: {sand: beach}")), HasSubstr("\"Water\", \"Grass\""));
  EXPECT_THAT(error_of(tiling({","}, "corner", {"0,1,0"})), HasSubstr("eight numbers"));
  EXPECT_THAT(error_of(tiling({","}, "corner", {})), HasSubstr("has no tiles"));
  EXPECT_THAT(error_of(drawn({","}) + "  - {use: autotile, with: {tileset: mine.tsx}}"), HasSubstr("{file: PATH.tsx}"));
  EXPECT_THAT(error_of(drawn({","}) + "  - {use: autotile, with: {tileset: {builtin: medow}}}"),
              HasSubstr("did you mean \"meadow\""));
}

TEST(Meadow, HasNoSeamsAndIsTheSameEverywhere) {
  const Pipeline pipeline = host().load("meadow", {.infinite = true});
  expect_seamless(pipeline, 5, {-40, -24, 80, 48}, 8);
  expect_repeatable(pipeline, {.seed = 5});
}

}  // namespace
}  // namespace landweave::testing
