#include "checker.hpp"

namespace landweave::testing {
namespace {

std::string size_of(int width, int height) { return std::to_string(width) + "x" + std::to_string(height); }

/// a - b - c - d: each tile touches itself and those beside it in the chain.
PlainRules chain() {
  PlainRules rules{4, {}, {}};
  for (char first = 'a'; first <= 'd'; ++first) {
    for (char second = 'a'; second <= 'd'; ++second) {
      if (std::abs(first - second) <= 1) rules.beside.emplace(first, second);
    }
  }
  rules.above = rules.beside;
  return rules;
}

const PlainRules kCheckerboard{2, {{'a', 'b'}, {'b', 'a'}}, {{'a', 'b'}, {'b', 'a'}}};

/// a and b are the halves of a lying domino, c and d those of a standing one.
PlainRules dominoes() {
  PlainRules rules{4, {}, {}};
  for (char first = 'a'; first <= 'd'; ++first) {
    for (char second = 'a'; second <= 'd'; ++second) {
      if ((first == 'a') == (second == 'b')) rules.beside.emplace(first, second);
      if ((first == 'c') == (second == 'd')) rules.above.emplace(first, second);
    }
  }
  return rules;
}

std::string options(bool periodic, bool scanline) {
  return std::string("periodic: ") + (periodic ? "true" : "false") +
         ", order: " + (scanline ? "scanline," : "entropy,");
}

TEST(WfcSolving, VerdictsOnTinyGridsAgreeWithBruteForce) {
  Random random(6);
  int solved = 0;
  int disproved = 0;
  for (int round = 0; round < 1500; ++round) {
    const PlainRules rules = PlainRules::random(random, random.range(2, 5), random.uniform(0.3, 0.55));
    const int width = random.range(1, 4);
    const int height = random.range(1, 4);
    const bool periodic = round % 4 != 0;
    const std::string yaml = rules.pipeline(size_of(width, height), options(periodic, random.chance(0.5)));
    try {
      ASSERT_EQ(rules.violation(glyphs(generate(yaml, round)), periodic), "") << yaml;
      ++solved;
    } catch (const PipelineError& error) {
      ASSERT_THAT(error.what(), HasSubstr("can appear nowhere")) << yaml;
    } catch (const GenerationError& error) {
      ASSERT_THAT(error.what(), HasSubstr("have no solution")) << yaml;
      ASSERT_FALSE(rules.solvable(width, height, periodic)) << yaml;
      ++disproved;
    }
  }
  EXPECT_GT(solved, 150);
  EXPECT_GT(disproved, 20);
}

TEST(WfcSolving, EveryResultObeysItsRandomRules) {
  Random random(7);
  std::int64_t solved = 0;
  std::int64_t repairs = 0;
  for (int round = 0; round < seed_count(300); ++round) {
    const PlainRules rules = PlainRules::random(random, random.range(4, 8), random.uniform(0.35, 0.7));
    const bool periodic = random.chance(0.5);
    const std::string yaml = rules.pipeline(size_of(random.range(1, 40), random.range(1, 40)),
                                            "budget: 100000, " + options(periodic, random.chance(0.5)));
    try {
      const Result result = load(yaml).generate({.seed = round});
      ASSERT_EQ(rules.violation(glyphs(result.world), periodic), "") << yaml;
      ++solved;
      repairs += result.report.metric("wfc.repairs");
    } catch (const Error& error) {
      ASSERT_THAT(error.what(), ::testing::ContainsRegex("appear nowhere|no solution")) << yaml;
    }
  }
  EXPECT_GT(solved, seed_count(300) / 2);
  EXPECT_GT(repairs, 0);
}

TEST(WfcSolving, ACheckerboardWrapsOnlyOnEvenSidesAndSaysSoAtOnce) {
  EXPECT_EQ(kCheckerboard.violation(glyphs(generate(kCheckerboard.pipeline("40x40", "periodic: true,"))), true), "");
  std::string yaml = kCheckerboard.pipeline("41x41", "periodic: true,");
  yaml.replace(yaml.find("retries: 0"), 10, "retries: 9");
  try {
    generate(yaml);
    FAIL() << "there is no such checkerboard";
  } catch (const GenerationError& error) {
    EXPECT_EQ(error.status(), Status::no_valid_world);
    EXPECT_THAT(error.what(), HasSubstr("nothing fits at ("));
    EXPECT_EQ(error.failure().cells.size(), 1U);
    EXPECT_EQ(error.failure().attempts, 1);
  }
}

TEST(WfcSolving, AProblemTooHardToDisproveEndsWithItsBudget) {
  EXPECT_THAT(error_of(dominoes().pipeline("41x41", "periodic: true,"), Status::no_valid_world),
              HasSubstr("the budget ran out at a contradiction at ("));
}

TEST(WfcSolving, RepairsCloseAWrappedTilingOfDominoes) {
  for (const bool scanline : {false, true}) {
    const Pipeline pipeline = load(dominoes().pipeline("32x32", options(true, scanline)));
    for (int seed = 0; seed < seed_count(20); ++seed) {
      EXPECT_EQ(dominoes().violation(glyphs(pipeline.generate({.seed = seed}).world), true), "");
    }
  }
}

TEST(WfcSolving, WeightsSetHowOftenTilesAppear) {
  const Rows rows = glyphs(generate(lettered("100x100") + R"(
  - use: wfc
    with: {rules: {a: {all: [a, b, c], weight: 3}, b: [a, b, c], c: [a, b, c]}, weights: {c: 0}}
)"));
  EXPECT_NEAR(count_of(rows, 'a'), 7500, 200);
  EXPECT_EQ(count_of(rows, 'c'), 0);
}

TEST(WfcSolving, TheShortFormsMeanTheSameAsTheLongOne) {
  const Rows rows = glyphs(generate(chain().pipeline("20x20")));
  for (const char* with :
       {"touching: [[a, b], [b, c], [c, d]]", "mutual: true, rules: {a: [a, b], b: [b, c], c: [c, d], d: d}"}) {
    EXPECT_EQ(glyphs(generate(lettered("20x20") + "  - {use: wfc, with: {" + with + "}}\n")), rows) << with;
  }
}

TEST(WfcDemands, FixedCellsStayAndTheRestFitsAroundThem) {
  std::string yaml = chain().pipeline("9x3", "fixed: d, weights: {d: 0}, border: {left: a},");
  yaml.insert(yaml.find("  - {use: wfc"), "  - {use: stamp, with: {map: [d], at: [3, 1]}}\n");
  for (int seed = 0; seed < 10; ++seed) {
    const Rows rows = glyphs(generate(yaml, seed));
    EXPECT_THAT(rows[1], StartsWith("abcdc"));
    EXPECT_EQ(count_of(rows, 'd'), 1);
    EXPECT_EQ(chain().violation(rows, false), "");
  }
}

TEST(WfcDemands, FixedCellsThatBreakTheRulesAreNamed) {
  std::string yaml = chain().pipeline("2x1", "fixed: [a, d],");
  yaml.insert(yaml.find("  - {use: wfc"), "  - {use: stamp, with: {map: [ad]}}\n");
  EXPECT_THAT(error_of(yaml, Status::no_valid_world), HasSubstr("nothing fits at (1, 0)"));
}

TEST(WfcDemands, CellsOutsideTheConditionStayAndBindTheirNeighbours) {
  // The d beside the a breaks the rules and h is unknown to them, but neither is the pass's doing.
  const std::string yaml = lettered("8x1") + R"(
  - {use: stamp, with: {map: [daggdhgh]}}
  - {use: wfc, where: terrain == g, with: {touching: [[a, b], [b, c], [c, d]]}}
)";
  EXPECT_THAT(glyphs(generate(yaml))[0], ::testing::MatchesRegex("dabcdh[a-d]h"));
}

TEST(WfcDemands, BordersAndZonesLimitWhatStandsThere) {
  const Rows rows = glyphs(
      generate(chain().pipeline("12x12", "border: {top: a, bottom: d}, zones: {when: y == 6 and x < 6, only: [b]},")));
  EXPECT_EQ(rows.front(), std::string(12, 'a'));
  EXPECT_EQ(rows.back(), std::string(12, 'd'));
  EXPECT_THAT(rows[6], StartsWith("bbbbbb"));
  EXPECT_EQ(chain().violation(rows, false), "");
}

TEST(WfcDemands, WalkableTilesFormOneRegionOnRequest) {
  const std::string passes =
      "  - {use: wfc, with: {touching: [[wall, sand], [sand, water], [wall, floor]], weights: {wall: 2}";
  const std::string start = drawn(Rows(40, std::string(40, '#')));
  EXPECT_GT(region_count(glyphs(generate(start + passes + "}}\n")), ".:"), 20);
  const Pipeline pipeline = load(start + passes + ", connected: true}}\nretries: 0\n");
  for (int seed = 0; seed < seed_count(10); ++seed) {
    EXPECT_EQ(region_count(glyphs(pipeline.generate({.seed = seed}).world), ".:"), 1);
  }
}

TEST(WfcDemands, ConnectingKeepsToTheRulesOnWrappedMapsOfAnySize) {
  Random random(8);
  for (int seed = 0; seed < seed_count(40); ++seed) {
    const std::string size = size_of(random.range(1, 24), random.range(1, 24));
    const Rows rows =
        glyphs(generate(chain().pipeline(size, "periodic: true, connected: true, through: [a, b],"), seed));
    EXPECT_LE(region_count(rows, "ab"), 1) << size;
    EXPECT_EQ(chain().violation(rows, true), "") << size;
  }
}

TEST(WfcDemands, RegionsThatCannotMeetAreNamed) {
  const std::string yaml = drawn({".#~#."}) +
                           "  - {use: wfc, with: {touching: [[wall, floor, water]], fixed: [floor, water], connected: "
                           "true, budget: 20000}}\n";
  EXPECT_THAT(error_of(yaml, Status::no_valid_world), HasSubstr("still cut off"));
}

TEST(WfcBlocks, AnInfiniteWorldObeysItsRulesInAnyChunksAndOrder) {
  const Pipeline pipeline = load(chain().pipeline("infinite", "block: 24,"));
  for (const Rect region : {Rect{-50, -40, 100, 90}, Rect{Coord{1} << 39, -(Coord{1} << 39), 60, 60}}) {
    const Rows rows = glyphs(pipeline.generate({.seed = 3, .region = region}).world);
    EXPECT_EQ(chain().violation(rows, false), "");
    for (const std::string& row : rows) EXPECT_NE(row.find_first_not_of(row[0]), std::string::npos);
    expect_seamless(pipeline, 3, region, 37);
  }
  expect_repeatable(pipeline, {.seed = 3, .region = Rect{-30, -30, 70, 70}});
}

TEST(WfcBlocks, TheBackgroundMayBeARepeatingSquare) {
  const Rows rows =
      glyphs(load(dominoes().pipeline("infinite")).generate({.seed = 1, .region = Rect{-60, -60, 120, 120}}).world);
  EXPECT_EQ(dominoes().violation(rows, false), "");
  EXPECT_NEAR(count_of(rows, 'a'), count_of(rows, 'c'), 1200);
}

TEST(WfcBlocks, FiniteMapsOfAwkwardSizesKeepTheirBordersAndZones) {
  for (const auto& [width, height] : {std::pair{1, 9}, {25, 49}, {48, 24}, {100, 57}}) {
    const Rows rows = glyphs(generate(chain().pipeline(
        size_of(width, height),
        "block: 24, background: b, border: {top: a, bottom: d}, zones: {when: x == 24 and y == 12, only: d},")));
    EXPECT_EQ(chain().violation(rows, false), "");
    EXPECT_EQ(rows.front(), std::string(width, 'a'));
    EXPECT_EQ(rows.back(), std::string(width, 'd'));
    EXPECT_TRUE(width <= 24 || rows[12][24] == 'd');
  }
}

TEST(WfcBlocks, BlocksFitAroundWhatEarlierPassesFixed) {
  const Pipeline pipeline = load(lettered("infinite") + R"(
  - {use: noise, out: height, with: {frequency: 0.03}}
  - {use: classify, with: {rules: [{when: height > 0.2, tile: d}, {tile: h}]}}
  - {use: wfc, where: terrain == h, with: {touching: [[a, b], [b, c], [c, d]], weights: {d: 0}}}
)");
  const Rect region{-70, -70, 140, 140};
  const Rows rows = glyphs(pipeline.generate({.seed = 2, .region = region}).world);
  EXPECT_EQ(chain().violation(rows, false), "");
  EXPECT_GT(count_of(rows, 'a'), 0);
  EXPECT_EQ(count_of(rows, 'd'),
            count_of(glyphs(pipeline.generate({.seed = 2, .region = region, .until = "classify"}).world), 'd'));
  expect_seamless(pipeline, 2, region, 70);
}

TEST(WfcBlocks, RulesWithoutAUsableBackgroundAreRefused) {
  EXPECT_THAT(error_of(kCheckerboard.pipeline("infinite", "background: a,")), HasSubstr("blocks need a background"));
  const PlainRules endless_stripes{2, {{'a', 'a'}, {'b', 'b'}}, {{'a', 'a'}, {'a', 'b'}, {'b', 'a'}}};
  EXPECT_THAT(error_of(endless_stripes.pipeline("infinite")), HasSubstr("all background: b cannot appear"));
  EXPECT_THAT(error_of(chain().pipeline("infinite", "connected: true,")), HasSubstr("needs the whole map"));
  EXPECT_THAT(error_of(chain().pipeline("infinite", "periodic: true,")), HasSubstr("cannot wrap around"));
}

}  // namespace
}  // namespace landweave::testing
