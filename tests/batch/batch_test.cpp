#include <nlohmann/json.hpp>

#include "framework/formats/map_import.hpp"
#include "tests/batch/workplace.hpp"

namespace landweave::testing {
namespace {

using nlohmann::json;
using Sweep = Workplace;
using Bake = Workplace;

const std::string kSweep = "landweave sweep p.yaml --seeds 1..3000 --set hazard.deed=sabotage ";
const std::string kBake =
    "landweave bake endless.yaml --seed 1 --region=-100,-100,200,200 --chunk 8 --set hazard.deed=sabotage ";
/// Fails if a process still works in the folder after two seconds.
const std::string kNoWorkers = R"sh(here=$PWD; cd /; for try in $(seq 40); do
  [ -z "$(find /proc/[0-9]*/cwd -maxdepth 0 -lname "$here" 2>/dev/null | grep -v "/$PPID/")" ] && exit; sleep 0.05; done; exit 1)sh";

TEST_F(Sweep, RowsAndStatisticsAgreeWithSingleRuns) {
  expect(0, "landweave sweep dungeon --seeds 5..104 -o a.csv -o a.json -o a.html");
  EXPECT_THAT(read("a.csv"), StartsWith("seed,status,attempts,hash,bsp.rooms,"));
  const json report = json::parse(read("a.json"));
  ASSERT_EQ(report["rows"].size(), 100);
  const Pipeline dungeon = host().load("dungeon");
  std::vector<std::int64_t> lengths;
  for (const json& row : report["rows"]) {
    const Result result = dungeon.generate({.seed = 5 + lengths.size()});
    EXPECT_EQ(row["hash"], result.world.hash());
    const auto cells = result.world.layer("terrain").bytes();
    EXPECT_NEAR(row["metrics"]["share.floor"].get<double>(),
                std::count(cells.begin(), cells.end(), std::byte{1}) / 4800.0, 1e-6);
    lengths.push_back(result.report.metric("path.length"));
  }
  std::sort(lengths.begin(), lengths.end());
  EXPECT_EQ(report["metrics"]["path.length"]["median"], lengths[49]);
  EXPECT_EQ(report["metrics"]["path.length"]["max"], lengths[99]);
  EXPECT_THAT(read("a.html"), AllOf(HasSubstr("Density"), HasSubstr("Typical"), HasSubstr("Extreme"),
                                    HasSubstr("base64,iVBOR"), Not(HasSubstr("http"))));
}

TEST_F(Sweep, GroupsFailuresWithAReplayCommandThatWorks) {
  folder.write("p.yaml", read("p.yaml") + "guarantees: [{use: holds, with: {that: hazard.roll > 9}}]\nretries: 1\n");
  const json report = json::parse(expect(1, "landweave sweep p.yaml --seeds 1..200 --json -o a.html"));
  ASSERT_EQ(report["failures"].size(), 1);
  EXPECT_EQ(report["failures"][0]["guarantee"], "holds");
  EXPECT_EQ(report["failures"][0]["blamed"], "hazard");
  EXPECT_GT(report["attempts"]["2"], 0);
  EXPECT_EQ(report["slowest"].size(), 5);
  expect(0, report["failures"][0]["replay"].get<std::string>() + " && test -s broken.png");
  EXPECT_THAT(read("a.html"), HasSubstr("Failing worlds"));
}

TEST_F(Sweep, AFaultCostsItsSeedAloneAndNamesThePass) {
  const json unlucky = json::parse(expect(0, "landweave sweep p.yaml --seeds 1..60 --json --where 'hazard.roll < 1'"));
  ASSERT_GT(unlucky["matched"], 0);
  for (const auto& [deed, status] : {std::pair{"crash", "crashed"},
                                     {"exit", "crashed"},
                                     {"throw", "error"},
                                     {"hang --timeout 0.5", "timeout"},
                                     {"hog --memory 300", "memory"}}) {
    const json report =
        json::parse(run(std::string("landweave sweep p.yaml --seeds 1..60 --json --set hazard.deed=") + deed).out);
    ASSERT_EQ(report["failures"].size(), 1) << deed;
    EXPECT_EQ(report["failures"][0]["status"], status);
    EXPECT_EQ(report["failures"][0]["pass"], "hazard");
    EXPECT_EQ(report["failures"][0]["seeds"], unlucky["matches"]);
  }
}

TEST_F(Sweep, ATerminalGetsABarAndASleepingSeedIsTheSlowest) {
  const std::string sweep =
      "landweave sweep p.yaml --seeds 2..70 --jobs 1 --set hazard.deed=nap --json --where 'hazard.roll < 1'";
  const Outcome plain = run(sweep);
  EXPECT_THAT(plain.err, Not(HasSubstr("\r")));
  const json report = json::parse(plain.out);
  EXPECT_THAT(report["matches"], ::testing::Contains(report["slowest"][0]["seed"]));
  EXPECT_GE(report["slowest"][0]["ms"], 300);
  EXPECT_THAT(expect(0, "script -qec \"" + sweep + "\" /dev/null </dev/null"),
              AllOf(HasSubstr("\r["), HasSubstr("/69 seeds"), HasSubstr(" left")));
}

TEST_F(Sweep, WhereKeepsOnlyTheMatchingRows) {
  expect(0,
         "landweave sweep p.yaml --seeds 1..200 -o all.csv && landweave sweep p.yaml --seeds 1..200 -o some.csv "
         "--where 'share.floor == 0.3' && awk -F, 'NR == 1 || $5 == 6' all.csv | cmp - some.csv && grep ok some.csv");
}

TEST_F(Sweep, ComparingGatesOnChangedSeedsOrOnMeans) {
  const std::string sweep = "landweave sweep dungeon --seeds 1..50 ";
  expect(0, sweep + "-o a.csv");
  EXPECT_THAT(expect(0, sweep + "--compare a.csv"), HasSubstr("0 of 50 seeds changed"));
  EXPECT_THAT(expect(1, sweep + "--compare a.csv --set loops=1"), HasSubstr("bsp.loops: mean"));
  expect(1, sweep + "--compare a.csv --set loops=1 --tolerance 5");
  expect(0, sweep + "--compare a.csv --set loops=1 --tolerance 5000");
}

TEST_F(Sweep, ComparingReadsASpreadsheetsCopyAndGuessesNothing) {
  const std::string sweep = "landweave sweep p.yaml --seeds 1..9 ";
  expect(0, sweep + "-o a.csv");
  const auto after = [&](int status, const std::string& edit) {
    return expect(status, "sed -E '" + edit + "' a.csv > b.csv; " + sweep + "--compare b.csv --tolerance 0");
  };
  for (const char* edit : {R"(s/,/;/g; s/;0\./;0,/g; s/$/\r/; $a;;;;;;)", R"(s/,/\t/g)", R"(s/,/, /g; s/.*/\U&/)",
                           R"(s/^([^,]*),(.*)/\2,"\1"/)"})
    EXPECT_THAT(after(0, edit), AllOf(HasSubstr("0 of 9 seeds changed"), Not(HasSubstr("only in")))) << edit;
  EXPECT_THAT(after(0, "s/hazard.roll/dice/"),
              AllOf(HasSubstr("this sweep: hazard.roll"), HasSubstr("earlier one: dice")));
  EXPECT_THAT(after(2, "3s/,[0-9a-f]{16},/,1.2E+15,/"), HasSubstr("b.csv:3:1: hash needs sixteen hex digits"));
  EXPECT_THAT(after(2, "3s/,ok,/,fine,/"), HasSubstr("not \"fine\""));
  EXPECT_THAT(after(2, "3s/(,[0-9a-f]{16}),[0-9]+/\\1,1.234/"), HasSubstr("without separators"));
  EXPECT_THAT(after(2, "1s/[.]/_/g"), HasSubstr("would check nothing"));
}

TEST_F(Sweep, ResumesToTheSameBytesWhateverStoppedIt) {
  expect(0, kSweep + "--jobs 1 -o a.csv -o a.html");
  const std::string again = kSweep + "--jobs 3 -o b.csv -o b.html";
  expect(137, "touch kill-supervisor; " + again + "; exit $?");
  expect(0, kNoWorkers);
  EXPECT_THAT(expect(130, "touch interrupt; " + again + "; exit $?"), HasSubstr("resumes"));
  EXPECT_THAT(expect(3, "ulimit -f 40; " + again), HasSubstr("resumes"));
  expect(0, "test ! -e b.csv -a ! -e b.html");
  EXPECT_THAT(expect(0, "touch kill-worker; " + again), HasSubstr("resuming after"));
  expect(0, "test ! -e kill-worker && cmp a.csv b.csv && cmp a.html b.html && cmp a.csv.sweep b.csv.sweep");
}

TEST_F(Sweep, MergedShardsEqualOneRun) {
  expect(0, kSweep + "-o a.csv -o a.html && for i in 1 2 3; do " + kSweep + "--shard $i/3 -o part$i.csv; done");
  EXPECT_THAT(expect(2, kSweep + "--merge part1.csv part3.csv -o b.csv"), HasSubstr("1001..2000"));
  expect(0,
         kSweep + "--merge part3.csv part1.csv part2.csv -o b.csv -o b.html && cmp a.csv b.csv && cmp a.html b.html");
  EXPECT_THAT(expect(2, kSweep + "--size 30 --merge part?.csv"), HasSubstr("not a shard of this sweep"));
}

TEST_F(Sweep, RefusesOtherResultsAndOtherBuilds) {
  const std::string sweep = "LANDWEAVE_PLUGIN_PATH=copy landweave sweep p.yaml --seeds 1..9 ";
  expect(0, "cp -r \"$LANDWEAVE_PLUGIN_PATH\" copy && " + sweep + "-o a.csv -o a.html && cp a.csv kept.csv");
  expect(2, sweep + "--size 30 -o a.csv");
  expect(2, sweep + "--size 30 -o a.html");
  expect(0, "touch copy/*; " + sweep + "-o a.csv");
  EXPECT_THAT(expect(2, "echo >> copy/hazards.so; " + sweep + "-o a.csv"), HasSubstr("--overwrite"));
  expect(0, "cmp a.csv kept.csv && " + sweep + "--size 30 -o a.csv --overwrite && ! cmp a.csv kept.csv");
}

TEST_F(Sweep, RefusesBadInputBeforeAnyWork) {
  for (const char* rest :
       {"9..1", "1-9", "0..18446744073709551615", "1..9 --shard 0/2", "1..9 -o a.png", "1..9 -o no/a.html",
        "1..9 --where 'hazard.rol > 1'", "1..9 --compare p.yaml", "1..9 --timeout x", "1..9 --plot a,b"})
    expect(2, std::string("landweave sweep p.yaml -o a.csv --seeds ") + rest);
  EXPECT_EQ(expect(0, "ls -A"), "endless.yaml\np.yaml\n");
}

TEST_F(Bake, ChunksEqualTheSameRegionsOfRun) {
  for (const auto& [pipeline, region, chunk, cells] : {std::array{"overworld", "-40,-40,100,60", "-2_0", "-40,0,8,20"},
                                                       {"dungeon", "0,0,80,60", "1_0", "32,0,32,32"}}) {
    const std::string same = std::string(pipeline) + " --seed 3 --region=";
    expect(0, "landweave bake " + same + region + " --chunk 32 -o out --overwrite && landweave run " + same + cells +
                  " -o one.json && test -s out/overview.png && cmp one.json out/chunk_" + chunk + ".json");
    EXPECT_EQ(json::parse(read("out/manifest.json"))["complete"], true);
  }
}

TEST_F(Bake, ResumesAndShardsToTheSameFolder) {
  expect(0, kBake + "--jobs 1 -o a");
  expect(137, "touch kill-supervisor; " + kBake + "-o b; exit $?");
  expect(0, "test ! -e b/manifest.json && rm -f b/chunk_-13_-13.json && " + kBake + "-o b && diff -r a b");
  expect(0, "for i in 1 2 3; do " + kBake + "--shard $i/3 -o c & done; wait; diff -r a c");
  expect(0, "for i in 1 2; do " + kBake + "--shard $i/2 -o part$i; done");
  expect(2, kBake + "--merge part1 -o d");
  expect(0, kBake + "--merge part1 part2 -o d && diff -r a d");
  expect(2, kBake + "--format png -o d");
  EXPECT_THAT(expect(0, kBake + "-o d && diff -r a d"), HasSubstr("0 made now"));
}

TEST_F(Bake, ResumesAfterAnInterruptOrAFullDiskAndLeavesNoPieces) {
  const std::string bake =
      "landweave bake endless.yaml --seed 1 --region=-56,-56,192,192 --chunk 8 --set hazard.deed=sabotage ";
  expect(0, bake + "-o a");
  expect(130, "touch interrupt; " + bake + "-o b; exit $?");
  EXPECT_THAT(expect(3, "ulimit -f 100; " + bake + "-o b"), HasSubstr("resumes"));
  expect(0, "test ! -e b/manifest.json && ! ls -A b | grep part");
  expect(0, bake + "-o b && diff -r a b");
}

TEST_F(Bake, AMistakeClaimsNoFolderAndEachSettingIsPartOfTheIdentity) {
  const std::string bake = "landweave bake meadow --seed 1 --region 0,0,8,8 --format tmx -o a ";
  expect(2, bake + "--encoding zip");
  expect(0, bake);
  for (const char* other : {"--encoding zlib", "--tileset meadow", "--layer terrain", "--child 1"})
    EXPECT_THAT(expect(2, bake + other), HasSubstr("--overwrite"));
  EXPECT_THAT(expect(2, "landweave bake overworld --region 0,0,40000,8 --format tscn -o far"), HasSubstr("32767"));
  expect(0, "test ! -e far");
}

TEST_F(Bake, TheOverviewBlendsTheCellsOfEachPixel) {
  folder.write("stripes.yaml", R"(landweave: 1
size: infinite
tiles: {dark: {color: "#000000"}, light: {color: "#804020"}}
passes: [{use: classify, with: {rules: [{when: y == 1, tile: light}]}}])");
  expect(0, "landweave bake stripes.yaml --seed 1 --region 0,0,2048,4 --format txt -o a");
  const Pixels overview = decode_png(read("a/overview.png"));
  ASSERT_EQ(overview.colors.size(), 2048U);
  EXPECT_EQ(overview.colors[1023], 0xff402010);
  EXPECT_EQ(overview.colors[1024], 0xff000000);
}

TEST_F(Bake, ACrashCostsItsChunkAlone) {
  const json report = json::parse(expect(
      3, "landweave bake endless.yaml --seed 1 --region 0,0,80,80 --chunk 8 --set hazard.deed=crash -o a --json"));
  EXPECT_GT(report["written"], 80);
  EXPECT_EQ(report["written"].get<int>() + report["failed"].get<int>(), 100);
  EXPECT_EQ(json::parse(read("a/manifest.json"))["complete"], false);
  expect(3, report["failures"][0]["replay"].get<std::string>());
}

TEST_F(Bake, TiledMapsGetAWorldFile) {
  expect(0, "landweave bake overworld --seed 1 --region=-16,0,32,16 --chunk 16 --format tmx -o a");
  const json maps = json::parse(read("a/map.world"))["maps"];
  EXPECT_EQ(maps[0]["fileName"], "chunk_-1_0.tmx");
  EXPECT_EQ(maps[0]["x"], -256);
  EXPECT_EQ(maps[0]["width"], 256);
  EXPECT_EQ(maps[1]["x"], 0);
  EXPECT_THAT(read("a/chunk_-1_0.tmx"), AllOf(HasSubstr("infinite=\"0\""), Not(HasSubstr("x=\"-"))));
  expect(0, "landweave bake overworld --seed 1 --region 8000000000,0,32,16 --chunk 16 --format tmx -o far");
  EXPECT_EQ(json::parse(read("far/map.world"))["maps"][1]["x"], 256);
}

}  // namespace
}  // namespace landweave::testing
