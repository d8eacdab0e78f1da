#include "framework/world/feature_store.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

TEST(Limits, ANarrowMapCountsThePaddingOfItsRows) {
  EXPECT_THAT(error_of("size: [1, 16777217]\npasses: [noise]"),
              HasSubstr("2^30 cells held at once (a row counts as at least 64)"));
}

TEST(Limits, APassThatNeedsAllOfAVastMapIsRefusedAtItsLine) {
  const std::string vast = "size: 1099511627776\ntiles: {water: {}, sand: {}, grass: {}, floor: {}}\npasses:\n";
  EXPECT_THAT(error_of(vast + "- walk"), HasSubstr(":4:3: \"walk\" holds the whole map at once"));
  EXPECT_THAT(error_of(vast + "- {use: fill, with: {weights: {sand: 1}}}\n- navmesh"),
              HasSubstr(":5:3: \"navmesh\" holds the whole map at once"));
  EXPECT_THAT(error_of(vast + "- shape"), HasSubstr("past the limit of 2^20 cells a side"));
  const Pipeline widest = load(vast + "- shape", {.size = Point{1 << 20, 1 << 20}});
  EXPECT_THAT(glyphs(widest.generate({.seed = 1, .region = Rect(0, 0, 2, 1)}).world), ElementsAre("ww"));
}

TEST(Limits, ACoarsePlanMayNotNeedCountlessFineOnes) {
  EXPECT_THAT(error_of("extends: endless-archipelago\npasses: [{id: paths, with: {cell: 8192}}]"),
              AllOf(HasSubstr("the passes after \"shape\" need"), HasSubstr("past the limit of 4096")));
}

TEST(Limits, APrivatePlanCannotBeALayer) {
  EXPECT_THAT(error_of("extends: archipelago\npasses: [{id: shape, out: {charts: coasts}}]"),
              HasSubstr("the plan \"charts\" is for shape's own use"));
}

TEST(Limits, WfcRefusesAnEmptyName) {
  for (const std::string with : {"touching: [['']]", "rules: {'': {all: ''}}", "pieces: {'': {sockets: [a, a, a, a]}}"})
    EXPECT_THAT(error_of(drawn({"#"}) + "  - {use: wfc, with: {" + with + "}}"), HasSubstr("this name is empty"));
}

TEST(Limits, WalkersStopWhenNothingIsLeftToFind) {
  const std::string walk =
      "  - {use: walk, with: {margin: 0, steps: 1000000000, walkers: [{}, {}, {}, {}, {}, {}, {}, {}]}}";
  EXPECT_THAT(glyphs(generate(drawn({"###", "###"}) + walk)), ElementsAre("...", "..."));
}

TEST(Limits, AVastFeatureIsFoundAmongManySmallOnes) {
  FeatureStore store;
  for (Coord i = 0; i < 600; ++i) {
    store.add(Feature::point("stone", {i * 300, 5}));
    store.add(Feature::rectangle("road", {0, i, Coord{1} << 30, 1}));
  }
  store.index();
  FeatureList found;
  store.find({600, 5, 1, 1}, found);
  EXPECT_THAT(found, ElementsAre(store.items()[4], store.items()[11]));
}

}  // namespace
}  // namespace landweave::testing
