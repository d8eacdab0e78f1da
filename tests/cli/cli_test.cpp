#include <nlohmann/json.hpp>

#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

using nlohmann::json;

TEST(RunCommand, ReportsAsJsonAndWritesTheSameBytesHoweverItRuns) {
  const Folder folder;
  const Outcome first =
      shell(folder, "landweave run archipelago --seed 5 --size 150x90 --json -o a.json -o a.png -o a.csv -o a.txt");
  ASSERT_EQ(first.status, 0) << first.err;
  EXPECT_EQ(first.err, "");
  const json report = json::parse(first.out);
  EXPECT_EQ(report["seed"], "5");
  EXPECT_EQ(report["hash"], host().load("archipelago", {.size = Point{150, 90}}).generate({.seed = 5}).world.hash());
  EXPECT_EQ(report["passes"][0]["id"], "shape");
  EXPECT_EQ(report["metrics"]["connected.regions"], 1);
  EXPECT_EQ(json::parse(read_file(folder.path() / "a.json"))["layers"]["terrain"]["data"].size(), 150U * 90);

  const Outcome again = shell(
      folder, "LANDWEAVE_SIMD=scalar landweave run archipelago --seed " + report["code"].get<std::string>() +
                  " --size 150X90 --threads 8 --tile 23 -o b.json -o b.PNG && cmp a.json b.json && cmp a.png b.PNG");
  EXPECT_EQ(again.status, 0) << again.err;
  EXPECT_EQ(again.err, "");
}

TEST(RunCommand, WithoutAFileItShowsTheWorldAndItsCode) {
  const Folder folder;
  folder.write("p.yaml", "landweave: 1\n" + drawn({"#.", "~,"}));
  EXPECT_EQ(shell(folder, "landweave run p.yaml --seed 1").out, "#.\n~,\nseed 1 (LW-AAAA-AABR), 2x2\n");
  EXPECT_THAT(shell(folder, "script -qec 'landweave run p.yaml' /dev/null </dev/null").out,
              AllOf(HasSubstr("\x1b[38;2;"), HasSubstr("LW-")));
  EXPECT_THAT(shell(folder, "landweave run p.yaml --seed 1 --child 3").out, HasSubstr(Seed(1).child(3).code()));
  EXPECT_THAT(shell(folder, "landweave run endless-archipelago --region -70,-5,3,2").out, HasSubstr("3x2"));
}

TEST(RunCommand, AFailureLeavesOldFilesAloneAndItsReplayCommandWorks) {
  const Folder folder;
  folder.write("my map.yaml",
               "landweave: 1\n" + drawn({"....."}) +
                   "  - {use: fill, where: x == 2, with: {weights: {wall: 1}}}\nguarantees: [connected]");
  folder.write("old.png", "precious");
  const Outcome failed = shell(folder, "landweave run 'my map.yaml' --seed 7 -o old.png");
  EXPECT_EQ(failed.status, 1);
  const std::string replay = "landweave run 'my map.yaml' --seed 7 --attempt 1 --until fill -o broken.png";
  EXPECT_THAT(failed.err, HasSubstr("  replay: " + replay + "\n"));
  EXPECT_EQ(shell(folder, replay).status, 0);

  EXPECT_EQ(shell(folder, "landweave run archipelago -o old.png -o missing/x.json").status, 2);
  EXPECT_EQ(shell(folder, "ulimit -f 1; trap '' XFSZ; landweave run archipelago -o old.png").status, 3);
  EXPECT_EQ(read_file(folder.path() / "old.png"), "precious");
  EXPECT_EQ(shell(folder, "ls -A").out, "broken.png\nmy map.yaml\nold.png\n");
}

TEST(Commands, BadInputExitsWithTwoAndNamesTheCause) {
  const Folder folder;
  for (const auto& [command, words] : std::vector<std::pair<std::string, std::string>>{
           {"landweave run archipelgo", "did you mean \"archipelago\"?"},
           {"landweave run none.yaml", "none.yaml"},
           {"landweave run archipelago -o x.bmp", "png"},
           {"landweave run archipelago --size 0x9", "from 1"},
           {"landweave run archipelago --size big", "WIDTHxHEIGHT"},
           {"landweave run archipelago --seed ''", "empty"},
           {"landweave run archipelago --threads 0", "from 1"},
           {"landweave run archipelago --layer terain", "did you mean \"terrain\"?"},
           {"landweave run archipelago --plugins nowhere", "nowhere"},
           {"LANDWEAVE_SIMD=avx3 landweave run archipelago", "avx2"},
           {"landweave passes nois", "did you mean \"noise\"?"},
           {"landweave graph archipelago --format pdf", "mermaid"},
           {"landweave rn", "not a command"}}) {
    const Outcome outcome = shell(folder, command);
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr(words));
    EXPECT_EQ(outcome.out, "");
  }
}

TEST(GraphCommand, ShowsEachLayerOnItsEdgeAndGroupsAsGroups) {
  const Folder folder;
  const json graph = json::parse(shell(folder, "landweave graph archipelago --format json").out);
  EXPECT_THAT(graph["edges"], ::testing::Contains(json{{"from", "shape"}, {"to", "clearings"}, {"layer", "islands"}}));
  EXPECT_EQ(graph["passes"][7]["depth"], graph["passes"][8]["depth"]);
  EXPECT_THAT(shell(folder, "landweave graph archipelago").out, HasSubstr("<- terrain from smoothing"));
  EXPECT_THAT(shell(folder, "landweave graph examples/island-caves --format mermaid").out, HasSubstr("subgraph"));
  EXPECT_THAT(shell(folder, "landweave graph examples/island-caves -o g.svg && cat g.svg").out,
              AllOf(HasSubstr("class=\"cluster\""), HasSubstr("islands")));
  EXPECT_THAT(shell(folder, "landweave graph archipelago -o g.png && head -c 4 g.png").out, HasSubstr("PNG"));
}

TEST(NewCommand, CopiesEveryPresetWithItsFilesAndOverwritesNothing) {
  const Folder folder;
  const Outcome all = shell(
      folder, "set -e; for p in $(landweave new); do landweave new $p; landweave check $(basename $p).yaml; done");
  EXPECT_EQ(all.status, 0) << all.err;
  EXPECT_EQ(read_file(folder.path() / "archipelago.yaml"), read_file(preset_file("archipelago")));
  EXPECT_EQ(shell(folder, "landweave new cave archipelago.yaml").status, 2);
}

TEST(PassesCommand, DescribesThePassesFromTheirDeclarations) {
  const Folder folder;
  EXPECT_THAT(shell(folder, "landweave passes").out, HasSubstr("hierarchy"));
  EXPECT_THAT(shell(folder, "landweave passes smoothing").out,
              HasSubstr("iterations (integer from 0 to 256; default 2)"));
  EXPECT_EQ(json::parse(shell(folder, "landweave passes --json").out).size(), host().passes().size());
  EXPECT_THAT(shell(folder, "landweave --version").out, HasSubstr(version()));
}

}  // namespace
}  // namespace landweave::testing
