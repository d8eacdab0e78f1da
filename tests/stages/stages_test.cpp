#include "landweave/stages.hpp"

#include <nlohmann/json.hpp>

#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

/// A corridor, which the pass `block` cuts in two.
const std::string kCut = drawn({"#####", "#...#", "#####"}) + R"(
  - {id: sand, use: stamp, with: {map: ":", at: [1, 1]}}
  - {id: block, use: stamp, with: {map: "#", at: [2, 1]}}
)";

Rows story(const Stages& stages, Point cell) {
  Rows lines;
  for (const CellChange& change : stages.history(cell)) lines.push_back(change.before + ">" + change.after);
  return lines;
}

TEST(Stages, EachEqualsARunThatStopsThere) {
  for (const char* preset : {"roguelike", "archipelago"}) {
    const Pipeline pipeline = host().load(preset);
    const Stages stages(pipeline, {.seed = 5});
    for (std::size_t pass = 0; pass < stages.made(); ++pass) {
      const std::string& id = stages.graph().passes[pass].id;
      const World stopped = pipeline.generate({.seed = 5, .until = id, .attempt = stages.report().attempts}).world;
      const World stage = stages.after(pass);
      ASSERT_EQ(stage.layers().size(), stopped.layers().size()) << id;
      for (const Layer& layer : stopped.layers()) EXPECT_EQ(stage.layer(layer.name()).hash(), layer.hash()) << id;
    }
  }
}

TEST(Stages, AHistoryHasEveryWriteWithItsOldAndNewValue) {
  const Stages stages(load(kCut), {.seed = 1});
  EXPECT_THAT(story(stages, {1, 1}), ::testing::IsSupersetOf({"floor>sand", "sand>sand"}));
  EXPECT_EQ(story(stages, {2, 1}).back(), "floor>wall");
  EXPECT_THAT(story(stages, {2, 1}).front(), StartsWith(">"));
}

TEST(Stages, AHistoryHasTheFeaturesOnTheCell) {
  const Stages stages(host().load("dungeon"), {.seed = 1});
  const World world = stages.after(stages.made());
  const Rows lines = story(stages, world.layer("spawns").features().find("start")->anchor);
  EXPECT_THAT(lines, ::testing::Contains(StartsWith(">start")));
  EXPECT_THAT(lines, ::testing::Contains(AllOf(StartsWith("room"), HasSubstr(R"("role": "start")"))));
}

TEST(Stages, ABrokenGuaranteeLeavesTheWorldThatBrokeIt) {
  const Stages stages(load(kCut + "guarantees: [connected]\n"), {.seed = 1});
  ASSERT_TRUE(stages.failure());
  EXPECT_EQ(stages.failure()->failure().blamed, "block");
  EXPECT_THAT(glyphs(stages.after(stages.made())), ElementsAre("#####", "#:#.#", "#####"));
}

TEST(Stages, APictureOfChangesCountsOnlyWhatThePassChanged) {
  const Stages stages(load(kCut), {.seed = 1});
  EXPECT_EQ(stages.picture({.pass = stages.made() - 1, .changes = true}).changed_cells, 1);
  EXPECT_EQ(stages.picture({.pass = 0, .changes = true}).changed_cells, 15);
}

TEST(Stages, AnUntrustedSettingCannotNameAFile) {
  const Folder folder;
  const std::string setting = "sand.map={file: " + folder.write("piece.txt", ",\n").string() + "}";
  const Pipeline pipeline = load(kCut);
  EXPECT_EQ(glyphs(pipeline.with({.set = {setting}}).generate().world)[1], "#,#.#");
  EXPECT_THROW(pipeline.with({.set = {setting}, .untrusted = true}), PipelineError);
}

TEST(Explain, PrintsEachPassThatWroteTheCell) {
  const Folder folder;
  folder.write("cut.yaml", kCut + "landweave: 1\n");
  const Outcome text = shell(folder, "landweave explain cut.yaml --cell 2,1");
  EXPECT_EQ(text.status, 0);
  EXPECT_THAT(text.out, ::testing::ContainsRegex("block +cut.yaml:[0-9]+ +terrain +floor -> wall"));
  const auto json = nlohmann::json::parse(shell(folder, "landweave explain cut.yaml --cell 2,1 --json").out);
  EXPECT_EQ(json["history"].back().dump(), R"({"after":"wall","before":"floor","layer":"terrain","pass":"block"})");
}

TEST(Explain, ReachesFarIntoAnInfiniteWorldAndRefusesACellOutsideAMap) {
  const Folder folder;
  EXPECT_THAT(shell(folder, "landweave explain overworld --cell=-1099511627776,5").out, HasSubstr("biomes"));
  const Outcome outside = shell(folder, "landweave explain dungeon --cell 80,0");
  EXPECT_EQ(outside.status, 2);
  EXPECT_THAT(outside.err, HasSubstr("runs from 0,0 to 79,59"));
}

TEST(Explain, TellsTheHistoryOfABrokenWorldAndThenFails) {
  const Folder folder;
  folder.write("cut.yaml", kCut + "guarantees: [connected]\nlandweave: 1\n");
  const Outcome outcome = shell(folder, "landweave explain cut.yaml --cell 2,1");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("floor -> wall"));
  EXPECT_THAT(outcome.err, HasSubstr("broken by \"block\""));
}

TEST(Poster, IsAPictureThatGrowsWithThePasses) {
  const Folder folder;
  ASSERT_EQ(shell(folder, "landweave run archipelago --seed 1 --stages all.png").status, 0);
  const std::string first = host().load("archipelago").graph().passes[0].id;
  ASSERT_EQ(shell(folder, "landweave run archipelago --seed 1 --stages one.png --until " + first).status, 0);
  EXPECT_THAT(read_file(folder.path() / "all.png"), StartsWith("\x89PNG"));
  EXPECT_GT(file_size(folder.path() / "all.png"), file_size(folder.path() / "one.png"));
  EXPECT_EQ(shell(folder, "landweave run archipelago --stages all.json").status, 2);
}

}  // namespace
}  // namespace landweave::testing
