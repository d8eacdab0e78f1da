#include "checker.hpp"

namespace landweave::testing {
namespace {

using ::testing::IsSubsetOf;

const Rows kExample{"aaaaaaaaaaaa", "aaaaaaaaaaaa", "aabbbaaaaaaa", "aabcbaaadaaa",
                    "aabbbaadddaa", "aaaaaaaaaaaa", "aaaaaaaaaaaa", "aaaaaaaaaaaa"};

std::string wfc(const std::string& size, const std::string& with, const std::string& more = "") {
  return lettered(size) + "  - {use: wfc, " + more + " with: {" + with + "}}\n";
}

std::string example(const Rows& rows) {
  std::string list;
  for (const std::string& row : rows) list += row + ", ";
  return "example: [" + list + "], ";
}

/// Noise in the first few tiles.
Rows speckled(int side, int tiles) {
  Random random(1);
  Rows rows(side);
  for (std::string& row : rows) {
    while (std::ssize(row) < side) row += static_cast<char>('a' + random.below(tiles));
  }
  return rows;
}

TEST(WfcExample, NeighboursAndFrequenciesAreLearned) {
  PlainRules seen{4, {}, {}};
  for (const std::string& square : squares_of(kExample, 2, false)) {
    seen.beside.insert({{square[0], square[1]}, {square[2], square[3]}});
    seen.above.insert({{square[0], square[2]}, {square[1], square[3]}});
  }
  const Rows rows = glyphs(generate(wfc("64x64", example(kExample))));
  EXPECT_EQ(seen.violation(rows, false), "");
  EXPECT_GT(count_of(rows, 'a'), 3 * count_of(rows, 'b'));
  EXPECT_GT(count_of(rows, 'b'), count_of(rows, 'c'));
  EXPECT_GT(count_of(rows, 'd'), 0);
}

TEST(WfcExample, EverySquareOfTheResultOccursInTheExample) {
  for (int variant = 0; variant < 16; ++variant) {
    const int side = 2 + variant % 2;
    const bool wraps_in = (variant & 2) != 0;
    const bool wraps_out = (variant & 4) != 0;
    const bool symmetric = (variant & 8) != 0;
    const std::string with = example(kExample) + "pattern: " + std::to_string(side) +
                             (wraps_in ? ", periodic_input: true" : "") + (wraps_out ? ", periodic: true" : "") +
                             (symmetric ? ", symmetry: all" : "");
    const auto known =
        symmetric ? symmetric_squares_of(kExample, side, wraps_in) : squares_of(kExample, side, wraps_in);
    const auto made = squares_of(glyphs(generate(wfc("31x23", with), variant)), side, wraps_out);
    EXPECT_THAT(made, IsSubsetOf(known)) << with;
  }
}

TEST(WfcExample, AMirrorAddsOnlyTheMirrorImage) {
  const Rows bar{"aaaaaa", "aaaaaa", "aabcaa", "aaaaaa", "aaaaaa"};
  auto known = squares_of(bar, 2, false);
  known.merge(squares_of({"aaaa", "acba", "aaaa"}, 2, false));
  EXPECT_EQ(squares_of(glyphs(generate(wfc("40x40", example(bar) + "pattern: 2, symmetry: mirror"))), 2, false), known);
}

// So many different sets of patterns arise that the solver must forget some on its way.
TEST(WfcExample, ThousandsOfPatternsStillGiveAValidResult) {
  const Rows noise = speckled(22, 3);
  const std::string with = example(noise) + "pattern: 3, periodic_input: true, symmetry: all";
  const auto made = squares_of(glyphs(generate(wfc("64x64", with))), 3, false);
  const auto allowed = symmetric_squares_of(noise, 3, true);
  ASSERT_GT(allowed.size(), 3000U);
  EXPECT_TRUE(std::includes(allowed.begin(), allowed.end(), made.begin(), made.end()));
}

TEST(WfcExample, PatternsFitAroundCellsOutsideTheCondition) {
  const std::string yaml = lettered("20x20") + "  - {use: stamp, with: {map: [c], at: [19, 7]}}\n" +
                           "  - {use: wfc, where: terrain != c, with: {" + example(kExample) + "pattern: 3}}\n";
  const Rows rows = glyphs(generate(yaml));
  EXPECT_THAT(rows[7], ::testing::EndsWith("abc"));
  EXPECT_THAT(squares_of(rows, 3, false), IsSubsetOf(squares_of(kExample, 3, false)));
}

TEST(WfcExample, PatternsCrossTheBlocksOfAnInfiniteWorld) {
  const Pipeline pipeline = load(wfc("infinite", example(kExample) + "pattern: 3, periodic_input: true, block: 24"));
  const Rows rows = glyphs(pipeline.generate({.seed = 1, .region = Rect{-40, -40, 80, 80}}).world);
  EXPECT_THAT(squares_of(rows, 3, false), IsSubsetOf(squares_of(kExample, 3, true)));
  EXPECT_GT(count_of(rows, 'c'), 10);
}

TEST(WfcExample, AMapSmallerThanAPatternShowsPartOfOne) {
  EXPECT_EQ(glyphs(generate(wfc("2x1", example({"abc", "def", "gha"}) + "pattern: 3"))), Rows{"ab"});
}

TEST(WfcExample, TextAndPngFilesServeAsExamples) {
  const Folder folder;
  folder.write("example.txt", "ab\r\nba\r\n");
  folder.write("text.yaml", "landweave: 1\n" + wfc("6x6", "example: {file: example.txt}, border: {top: [a, b]}"));
  folder.write("png.yaml", "landweave: 1\n" + wfc("8x2", "example: {file: example.png}, pattern: 3"));
  ASSERT_EQ(shell(folder, "landweave run text.yaml --seed 1 --scale 1 -o example.png").status, 0);
  const Rows rows = glyphs(host().load((folder.path() / "png.yaml").string()).generate({.seed = 1}).world);
  EXPECT_THAT(rows, ::testing::UnorderedElementsAre("abababab", "babababa"));
}

TEST(WfcPieces, SocketsFitTheirPartners) {
  // Only a+ fits a-, so the two tiles alternate along rows; columns are free.
  const Rows rows =
      glyphs(generate(wfc("8x8", "pieces: {a: [any, plug+, any, plug+], b: [any, plug-, any, plug-|spare]}")));
  EXPECT_THAT(rows, ::testing::Each(::testing::AnyOf("abababab", "babababa")));
}

TEST(WfcPieces, DrawnEdgesServeAsSocketsInEveryRotation) {
  const Rows rows = glyphs(generate(wfc("60x60", R"(periodic: true, pieces: {
      blank: {map: [aaa, aaa, aaa]}, bend: {map: [aba, abb, aaa], symmetry: rotate}, line: {map: [aba, aba, aba], symmetry: rotate}})")));
  ASSERT_GT(count_of(rows, 'b'), 100);
  for (const std::string& square : squares_of(rows, 3, true)) {
    const std::string around{square[1], square[3], square[5], square[7]};
    EXPECT_TRUE(square[4] != 'b' || std::count(around.begin(), around.end(), 'b') == 2)
        << "a line ends or forks: " << square;
  }
}

TEST(WfcPieces, LopsidedEdgesMeetTheirMirrorImages) {
  const Rows rows = glyphs(generate(wfc("40x40", "pieces: {corner: {map: [ab, cd], symmetry: all}}")));
  for (std::size_t i = 0; i < 40; ++i) {
    for (std::size_t seam = 2; seam < 40; seam += 2) {
      EXPECT_EQ(rows[i][seam - 1], rows[i][seam]);
      EXPECT_EQ(rows[seam - 1][i], rows[seam][i]);
    }
  }
}

TEST(WfcPieces, LargeDrawingsStayWhole) {
  const Rows rows = glyphs(
      generate(wfc("30x30", "border: a, pieces: {a: lot, hall: {map: [bcd, efg], sockets: lot, symmetry: all}}")));
  EXPECT_GT(count_of(rows, 'b'), 10);
  for (const char part : std::string("cdefg")) EXPECT_EQ(count_of(rows, part), count_of(rows, 'b'));
}

TEST(WfcIds, TurnedPiecesCarryTiledsFlipFlags) {
  const World world =
      generate(wfc("2x2", "pieces: {corner: {sockets: [out, in+, in-, out], symmetry: rotate, id: 7}}, periodic: true",
                   "out: {ids: sprites},"));
  const Grid<const std::uint32_t> ids = world.layer("sprites").ids();
  EXPECT_THAT((std::array{ids(0, 0), ids(1, 0), ids(0, 1), ids(1, 1)}),
              ::testing::Each(::testing::AnyOf(7U, 0xa0000007U, 0xc0000007U, 0x60000007U)));
  EXPECT_NE(ids(0, 0), ids(1, 0));
  EXPECT_EQ(world.find("terrain"), nullptr);
}

TEST(WfcIds, MoreTilesThanAPaletteHoldsGoToAnIdsLayer) {
  std::string groups;
  for (int tile = 1; tile < 400; ++tile)
    groups += "[t" + std::to_string(tile) + ", t" + std::to_string(tile + 1) + "], ";
  const World world =
      generate(wfc("400x3", "touching: [" + groups + "], border: {left: t1, right: 400}", "out: {ids: sprites},"));
  const Grid<const std::uint32_t> ids = world.layer("sprites").ids();
  ids.rect().each([&](Point cell) { ASSERT_EQ(ids[cell], cell.x + 1); });
}

TEST(WfcInput, OneSidedRulesAreRefusedWithBothLines) {
  const std::string error =
      error_of(lettered("4x4") + "  - use: wfc\n    with:\n      rules:\n        a: [a, b]\n        b: [b]\n");
  EXPECT_THAT(error, AllOf(HasSubstr(":16:"), HasSubstr(":17:"), HasSubstr("a allows b above it (line 16)"),
                           HasSubstr("b does not allow a below it (line 17)"), HasSubstr("touching")));
}

TEST(WfcInput, MistakesAreNamed) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"periodic: true", "exactly one of"},
      {"rules: {a: a}, touching: [[a]]", "exactly one of"},
      {"rules: {a: [a, z]}", "\"z\" has no rule"},
      {"rules: {a: {up: a, down: a, left: a}}", "no \"right\" list"},
      {"rules: {a: a, b: {all: b, up: [], down: []}}", "b can appear nowhere: nothing fits its \"up\" side"},
      {"rules: {a: a, lava: lava}", "\"lava\" is not a tile of the palette"},
      {"rules: {a: {all: a, weight: 0}}", "no tile has a weight above zero"},
      {"rules: {a: a}, pattern: 3", "no effect without \"example\""},
      {"rules: {a: a}, border: b", "nothing called \"b\"; it places a"},
      {"pieces: {a: [x, y]}", "give four sockets"},
      {"pieces: {a: x, b: plug+}", "b can appear nowhere"},
      {"pieces: {a: {sockets: x y}}", "has 2 sockets"},
      {"pieces: {p: {map: [aaa, aaa, aaa]}}, periodic: true", "multiples of 3"},
      {"example: [ab, ba], pattern: 3", "the example is 2x2, smaller than one 3x3 pattern"},
      {"example: [ab, cd], pattern: 2", "do not go on far enough"},
      {"example: [ab, bz]", "cell (1, 1) of the example is not a tile"},
      {example(speckled(80, 8)) + "pattern: 3", "too many patterns: more than 4096"},
  };
  for (const auto& [with, message] : mistakes) EXPECT_THAT(error_of(wfc("8x8", with)), HasSubstr(message)) << with;
}

TEST(WfcPresets, TheTownHasOneStreetNetworkAndEveryDoorLeadsToIt) {
  const Pipeline town = host().load("town");
  for (int seed = 0; seed < seed_count(60); ++seed) {
    const Rows rows = glyphs(town.generate({.seed = seed}).world);
    EXPECT_EQ(region_count(rows, "="), 1) << seed;
    EXPECT_GT(count_of(rows, '+'), 40) << seed;
    EXPECT_EQ(region_count(rows, "=-.+"), 1) << seed;
  }
  expect_repeatable(town, {.seed = 1});
}

TEST(WfcPresets, TheCoastShowsAllFiveTerrains) {
  const Pipeline coast = host().load("examples/coast");
  for (int seed = 0; seed < seed_count(20); ++seed) {
    const Rows rows = glyphs(coast.generate({.seed = seed}).world);
    for (const char terrain : std::string("~.,T:")) EXPECT_GT(count_of(rows, terrain), 0) << seed << terrain;
  }
}

TEST(WfcPresets, TheOverlappingExampleIsWalledAndConnected) {
  const Pipeline halls = host().load("examples/overlapping");
  for (int seed = 0; seed < seed_count(20); ++seed) {
    const Rows rows = glyphs(halls.generate({.seed = seed}).world);
    EXPECT_EQ(rows.front(), std::string(rows.front().size(), '#'));
    EXPECT_EQ(region_count(rows, ".+"), 1) << seed;
    EXPECT_GT(count_of(rows, '.'), 600) << seed;
  }
}

}  // namespace
}  // namespace landweave::testing
