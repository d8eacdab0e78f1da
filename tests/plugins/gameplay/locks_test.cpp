#include <cctype>

#include "landweave/random.hpp"
#include "referee.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

/// A drawing in which `<` is the start, `>` the exit, `+` an open door, a capital a locked door, and its small letter
/// the key. The keys `x` and `y` are used up.
std::string level(Rows rows) {
  std::string spawns;
  std::string doors;
  Rect(0, 0, std::ssize(rows[0]), std::ssize(rows)).each([&](Point cell) {
    char& glyph = rows[cell.y][cell.x];
    if (glyph == '#' || glyph == '.') return;
    const std::string lock(1, static_cast<char>(std::tolower(glyph)));
    const bool door = glyph == '+' || std::isupper(glyph) != 0;
    std::string& list = door ? doors : spawns;
    list += "{at: [" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + "], kind: ";
    list += glyph == '<' ? "start" : glyph == '>' ? "exit" : door ? "door" : "key";
    if (std::isalpha(glyph) != 0) list += ", properties: {lock: " + lock + (glyph >= 'x' ? ", consumed: true}" : "}");
    list += "}, ";
    glyph = '.';
  });
  return drawn(rows) + "  - {use: mark, with: {features: [" + spawns + "]}}\n" +
         (doors.empty() ? "" : "  - {id: doors, use: mark, out: rooms, with: {features: [" + doors + "]}}\n");
}

/// Why `solvable` rejects a level; empty if it does not.
std::string verdict(const std::string& yaml, const std::string& with = "{}") {
  try {
    generate(yaml + "retries: 0\nguarantees: [{use: solvable, with: " + with + "}]");
    return "";
  } catch (const GenerationError& error) {
    return error.failure().message;
  }
}

TEST(Solvable, FollowsNestedKeys) { EXPECT_EQ(verdict(level({"bA.<aB>"})), ""); }

TEST(Solvable, NamesAKeyThatLiesBehindItsOwnDoor) {
  EXPECT_EQ(verdict(level({"<A.a>"})),
            "the \"a\" door at (1, 0) never opens: the \"a\" key at (3, 0) cannot be reached before it; nor can the "
            "player reach the exit at (4, 0)");
  EXPECT_THAT(verdict(level({"bA<Ba>"})), HasSubstr("never opens"));
}

TEST(Solvable, PlaysOnTheTiles) {
  EXPECT_THAT(verdict(level({"<#>"})), HasSubstr("the exit at (2, 0) cannot be reached"));
  EXPECT_THAT(verdict(level({"<#", "#>"})), HasSubstr("cannot be reached"));
  EXPECT_THAT(verdict(level({"<."})), HasSubstr("has no exit"));
  EXPECT_THAT(verdict(level({"<.>"}) + "  - {id: rubble, use: stamp, with: {map: '#'}}\n"),
              HasSubstr("the start at (0, 0) is not on a walkable tile"));
}

TEST(Solvable, WantsAKeyForADoorOffTheWayUnlessToldOtherwise) {
  EXPECT_THAT(verdict(level({".A<>"})), HasSubstr("it has no key"));
  EXPECT_EQ(verdict(level({".A<>"}), "{every_lock: false}"), "");
}

TEST(Solvable, FindsTheOrderOfPlayThatWastesAKey) {
  EXPECT_EQ(
      verdict(level({".X<xX>"})),
      "no key is left for the \"x\" door at (4, 0) if the player first unlocks (1, 0); then the exit at (5, 0) is "
      "out of reach");
  EXPECT_EQ(verdict(level({"xX<xX>"})), "");
  EXPECT_EQ(verdict(level({".A<aA>"})), "");
  EXPECT_THAT(verdict(level({".A<aA>"}), "{consumed: true}"), HasSubstr("no key is left"));
}

TEST(Solvable, AWideDoorwayTakesOneKeyAndTwoDoorsInARowTakeTwo) {
  EXPECT_EQ(verdict(level({"<X.X.", "xXxX>"})), "");
  EXPECT_THAT(verdict(level({"<xXX>"})), HasSubstr("no key is left"));
}

/// A corridor with a locked exit, and locked cupboards that each hold a key behind `inner`.
std::string cupboards(int count, char inner) {
  Rows rows{"###", "###", "###", "###", "<ax"};
  for (int i = 0; i < count; ++i) {
    for (std::size_t y = 0; y < 5; ++y) rows[y] += {std::array{'x', inner, '.', 'X', '.'}[y], y < 4 ? '#' : '.'};
  }
  for (std::size_t y = 0; y < 5; ++y) rows[y] += y < 4 ? "##" : "X>";
  return level(rows);
}

TEST(Solvable, DoesNotTryOrdersThatCannotMatter) { EXPECT_EQ(verdict(cupboards(100, '.')), ""); }

TEST(Solvable, SaysSoWhenThereAreTooManyOrdersToTry) {
  EXPECT_EQ(verdict(cupboards(14, 'A')), "");
  EXPECT_THAT(verdict(cupboards(40, 'A')), HasSubstr("81 locked doors can be opened in too many orders"));
}

TEST(Solvable, AgreesWithTheRefereeOnRandomPuzzles) {
  int finished = 0;
  int stranded = 0;
  for (int seed = 0; seed < seed_count(1500); ++seed) {
    // Nine small rooms, with a wall, a gap or a door between each two.
    Random random(seed);
    Rows rows(8, "..#..#..");
    rows[2] = rows[5] = "########";
    const std::string_view ways = seed % 2 == 0 ? "###.XXXX" : "##.AXXY";
    for (int a = 0; a < 8; a += 3) {
      for (const int b : {2, 5}) {
        rows[a][b] = random.pick(ways);
        rows[b][a] = random.pick(ways);
      }
    }
    for (const char thing : std::string_view(seed % 2 == 0 ? "xxxxx<>" : "axxxyy<>")) {
      while (true) {
        char& cell = rows[random.below(3) * 3 + random.below(2)][random.below(3) * 3 + random.below(2)];
        if (cell != '.') continue;
        cell = thing;
        break;
      }
    }
    const std::string yaml = level(rows);
    const std::string said = verdict(yaml, "{every_lock: false}");
    ASSERT_EQ(said.empty(), every_play_finishes(generate(yaml))) << ::testing::PrintToString(rows) << said;
    finished += said.empty() ? 1 : 0;
    stranded += said.starts_with("no key is left") ? 1 : 0;
  }
  EXPECT_GT(finished, seed_count(1500) / 10);
  EXPECT_GT(stranded, seed_count(1500) / 30);
}

std::string locked_dungeon(const std::string& with) {
  return R"(
size: 80x60
tiles: {wall: {walkable: false}, floor: {}}
passes:
  - {use: bsp, with: {loops: 0.2}}
  - use: roles
  - {use: locks, with: )" +
         with + "}\n";
}

void expect_chokepoints(const World& world, std::size_t count) {
  const Point start = all_of_kind(world, "start")[0]->anchor;
  std::vector<Point> locked;
  for (const Feature* door : all_of_kind(world, "door")) {
    if (!(*door)["lock"].present()) continue;
    locked.push_back(door->anchor);
    const Steps steps(world, start, {door->anchor});
    EXPECT_TRUE(std::any_of(kSteps.begin(), kSteps.end(), [&](Point step) {
      return walkable(world, door->anchor + step) && steps.to(door->anchor + step) < 0;
    }));
  }
  EXPECT_EQ(locked.size(), count);
  EXPECT_EQ(all_of_kind(world, "key").size(), count);
  EXPECT_LT(Steps(world, start, locked).to(all_of_kind(world, "exit")[0]->anchor), 0);
}

TEST(Locks, EachKeyLiesBehindTheLockBeforeItsOwn) {
  const Pipeline pipeline = load(locked_dungeon("{count: 4}"));
  for (int seed = 0; seed < seed_count(200); ++seed) {
    const World world = pipeline.generate({.seed = seed}).world;
    expect_chokepoints(world, 4);
    ASSERT_EQ(unlocking_rounds(world), 4) << seed;
  }
}

TEST(Locks, WithoutNestingEveryKeyLiesBeforeTheFirstLock) {
  const World world = generate(locked_dungeon("{count: 3, nesting: 0}"));
  std::vector<Point> locked;
  for (const Feature* door : all_of_kind(world, "door")) {
    if ((*door)["lock"].present()) locked.push_back(door->anchor);
  }
  const Steps steps(world, all_of_kind(world, "start")[0]->anchor, locked);
  ASSERT_EQ(all_of_kind(world, "key").size(), 3);
  for (const Feature* key : all_of_kind(world, "key")) EXPECT_GT(steps.to(key->anchor), 0);
}

TEST(Locks, KeysThatAreUsedUpNeverStrandThePlayer) {
  for (const std::string nesting : {"1", "0.5"}) {
    const Pipeline pipeline = load(locked_dungeon("{count: 5, consumed: true, nesting: " + nesting + "}"));
    for (int seed = 0; seed < seed_count(150); ++seed)
      ASSERT_TRUE(every_play_finishes(pipeline.generate({.seed = seed}).world)) << seed;
  }
}

TEST(Locks, PutsDoorsInTheNarrowsOfACave) {
  const Pipeline pipeline = host().load("examples/cave-enemies");
  for (int seed = 0; seed < seed_count(100); ++seed) {
    const World world = pipeline.generate({.seed = seed}).world;
    expect_chokepoints(world, 1);
    ASSERT_TRUE(every_play_finishes(world)) << seed;
  }
}

TEST(Locks, LocksEveryCellOfAWideDoorway) {
  const World world =
      generate(level({"<....+....>", ".....+.....", ".....#....."}) + "  - use: locks\nguarantees: [{use: solvable}]");
  ASSERT_EQ(all_of_kind(world, "door").size(), 2);
  for (const Feature* door : all_of_kind(world, "door")) EXPECT_EQ((*door)["lock"].text(), "copper");
  EXPECT_LT(all_of_kind(world, "key").at(0)->anchor.x, 5);
}

TEST(Locks, SaysHowManyChokepointsThereAre) {
  const std::string two_caves = level({"<....#....>", "...........", ".....#....."});
  EXPECT_THAT(error_of(two_caves + "  - {use: locks, with: {count: 2}}", Status::no_valid_world),
              HasSubstr("asks for 2 locks, but the level has only 1 chokepoint"));
  EXPECT_THAT(error_of(level({"<>...#.....", "...........", ".....#....."}) + "  - use: locks", Status::no_valid_world),
              HasSubstr("no chokepoint lies between the start and the exit"));
}

}  // namespace
}  // namespace landweave::testing
