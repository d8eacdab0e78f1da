#include <map>

#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

std::string ids_of(const Pipeline& pipeline) {
  std::string ids;
  for (const PassGraph::Pass& pass : pipeline.graph().passes) ids += (ids.empty() ? "" : " ") + pass.id;
  return ids;
}

std::string hash_of(const Pipeline& pipeline) { return pipeline.generate({.seed = 3}).world.hash(); }

const std::string kPaint =
    "params: {tile: sand, from: 0}\npasses:\n  - {use: classify, with: {rules: [{when: x >= $from, tile: $tile}]}}\n";

TEST(Extends, OverridesKnobsTilesAndParameters) {
  const Pipeline changed = load(
      "extends: archipelago\nparams: {layout: atoll}\ntiles: {sand: {color: \"#ffffff\"}}\npasses: [{id: cleanup, "
      "with: {islet: 2}}]");
  EXPECT_EQ(hash_of(changed), hash_of(host().load("archipelago", {.set = {"layout=atoll", "cleanup.islet=2"}})));
  EXPECT_EQ(changed.legend().tiles[1].color, 0xffffffU);
  EXPECT_EQ(changed.legend().tiles[1].glyph, ".");
  EXPECT_THAT(error_of("extends: archipelago\nparams: {land: 9}"), HasSubstr("from 0.2 to 2"));
}

TEST(Extends, InsertsMovesAndRemovesPasses) {
  EXPECT_EQ(ids_of(load(R"(extends: archipelago
passes:
  - {id: c, use: noise, after: b}
  - {id: a, use: noise, after: shape}
  - {id: b, use: noise, after: shape}
  - {id: clearings, before: variety}
  - remove: [smoothing, cleanup]
  - {id: z, use: noise}
guarantees: [{remove: shoreline}])")),
            "shape a b c paths clearings variety hierarchy z connected");
  EXPECT_THAT(error_of("extends: archipelago\npasses: [{use: noise, after: shap}]"),
              HasSubstr("did you mean \"shape\"?"));
  EXPECT_THAT(error_of("extends: archipelago\npasses: [{id: a, use: noise, after: b}, {id: b, use: noise, before: a}]"),
              HasSubstr("a -> b -> a"));
}

TEST(Parts, AFileOfPassesServesTwiceWithItsOwnKnobsAndLayers) {
  const Folder folder;
  folder.write("parts/paint.yaml", kPaint + "tiles: {lava: {glyph: L}}\n");
  const Pipeline pipeline =
      host().load(folder.write("p.yaml", "landweave: 1\nparams: {cut: 2}\n" + drawn({"......"}) + R"(
  - {use: parts/paint.yaml, with: {from: $cut - 1}}
  - {id: again, use: parts/paint.yaml, in: terrain, out: other, with: {from: $cut * 2, tile: lava}}
)"));
  EXPECT_EQ(ids_of(pipeline), "drawing paint/classify again/classify");
  const World world = pipeline.generate().world;
  EXPECT_THAT(glyphs(world), ElementsAre(".:::::"));
  EXPECT_THAT(glyphs(world, "other"), ElementsAre(".:::LL"));
  EXPECT_THAT(glyphs(pipeline.with({.set = {"paint.tile=grass"}}).generate().world), ElementsAre(".,,,,,"));
}

TEST(Parts, AnErrorInsideShowsBothPlacesAndACycleShowsItsPath) {
  const Folder folder;
  folder.write("bad.yaml", "passes:\n  - use: nose\n");
  folder.write("a.yaml", "passes: [b.yaml]");
  folder.write("b.yaml", "passes: [a.yaml]");
  const auto loading = [&](const std::string& use) {
    return [&folder, use] { host().load(folder.write("p.yaml", "landweave: 1\npasses:\n  - use: " + use)); };
  };
  EXPECT_THAT(loading("bad.yaml"),
              ::testing::ThrowsMessage<PipelineError>(AllOf(HasSubstr("bad.yaml:2:10"), HasSubstr("p.yaml:3:10"))));
  EXPECT_THAT(loading("a.yaml"),
              ::testing::ThrowsMessage<PipelineError>(::testing::ContainsRegex("a.yaml -> .*b.yaml -> .*a.yaml")));

  for (int i = 0; i < 30; ++i) {
    const std::string next = "n" + std::to_string(i + 1) + ".yaml";
    folder.write(
        "n" + std::to_string(i) + ".yaml",
        std::string("passes: [{id: a, use: ").append(next).append("}, {id: b, use: ").append(next).append("}]"));
  }
  folder.write("n30.yaml", "passes: []");
  EXPECT_THAT(loading("n0.yaml"), ::testing::ThrowsMessage<PipelineError>(HasSubstr("limit")));
}

TEST(Parts, ATableMayLiveInItsOwnFile) {
  const Folder folder;
  folder.write("rules.yaml", "- {when: x > 0, tile: sand}");
  const std::string yaml = "landweave: 1\n" + drawn({"..."}) + "  - {use: classify, with: {rules: {file: rules.yaml}}}";
  EXPECT_THAT(glyphs(host().load(folder.write("p.yaml", yaml)).generate().world), ElementsAre(".::"));
}

TEST(Groups, AMaskHoldsForTheWholeGroupAsItWasAtTheStart) {
  EXPECT_THAT(glyphs(generate(drawn({"^^..^^"}) + R"(
  - where: terrain == stone
    passes:
      - {use: fill, with: {weights: {wall: 1}}}
      - {use: classify, where: x > 0, with: {rules: [{when: x < 5, tile: dirt}]}}
)")),
              ElementsAre("#%..%#"));
}

TEST(Switches, AKnobTurnsAPassOn) {
  const Pipeline pipeline = load("params: {mode: {default: dry, choices: [dry, wet]}}\n" + drawn({".."}) +
                                 "  - {use: fill, if: $mode == wet, with: {weights: {water: 1}}}");
  EXPECT_THAT(glyphs(pipeline.generate().world), ElementsAre(".."));
  EXPECT_THAT(glyphs(pipeline.with({.set = {"mode=Wet"}}).generate().world), ElementsAre("~~"));
}

TEST(Switches, TheSeedPicksOneAlternativeByWeight) {
  const Pipeline pipeline = load(drawn({"."}) + R"(
  - id: floor
    one_of:
      - {id: a, use: fill, with: {weights: {sand: 1}}, weight: 3}
      - {id: b, use: fill, with: {weights: {water: 1}}, weight: 0}
      - passes: [{use: classify, with: {rules: [{when: terrain == floor, tile: grass}]}}]
)");
  std::map<std::string, int> counts;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    const Result result = pipeline.generate({.seed = seed});
    ++counts[glyphs(result.world)[0] + std::to_string(result.report.metric("floor.choice"))];
  }
  EXPECT_EQ(counts.size(), 2U);
  EXPECT_NEAR(counts[":0"], 750, 50);
  EXPECT_NEAR(counts[",2"], 250, 50);
}

TEST(Merging, TwoBranchesJoinByAMask) {
  EXPECT_THAT(glyphs(generate(drawn({"^.^^"}) + R"(
  - {use: fill, out: other, with: {weights: {water: 1}}}
  - {use: merge, in: other, where: terrain == stone and x > 0}
)")),
              ElementsAre("^.~~"));
}

TEST(FurtherSettings, PlaceAMistakeInItsFileAsAFreshLoadDoes) {
  const Folder folder;
  folder.write("part.yaml", "landweave: 1\npasses:\n  - {use: noise, with: {frequency: 100 / map_width}}\n");
  const std::string file = folder.write("whole.yaml", "landweave: 1\nparams: {a: 1}\npasses: [{use: part.yaml}]\n");
  // A setting is read before the part, which so becomes another source than it was.
  EXPECT_THAT(
      [&] {
        host().load(file).with({.size = Point{9, 9}, .set = {"a=2"}});
      },
      ::testing::ThrowsMessage<Error>(HasSubstr("part.yaml:3:36:")));
}

}  // namespace
}  // namespace landweave::testing
