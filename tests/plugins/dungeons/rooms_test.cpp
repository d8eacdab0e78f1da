#include <set>

#include "checker.hpp"
#include "landweave/random.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

std::string level(const std::string& size, const std::string& passes) {
  return "size: " + size + R"(
tiles:
  wall: {color: "#000000", glyph: "#", walkable: false}
  floor: {color: "#ffffff", glyph: "."}
  sand: {color: "#ffff00", glyph: ":"}
passes:
)" + passes +
         "\n";
}

std::multiset<std::string> texts_of(const World& world, const char* property) {
  std::multiset<std::string> texts;
  for (const Feature& room : features_of(world, "rooms", "room")) texts.emplace(room[property].text());
  return texts;
}

TEST(Bsp, TheGraphIsTheRealOneUnderAnySettings) {
  for (int seed = 0; seed < seed_count(400); ++seed) {
    Random random(static_cast<std::uint64_t>(seed));
    const int padding = random.range(1, 3);
    const int room = random.range(1, 5);
    const int least = room + 2 * padding;
    std::ostringstream text;
    text << "  - {use: bsp, with: {padding: " << padding << ", min_room: " << room
         << ", min_leaf: " << least + random.range(0, 6) << ", room_share: " << random.range(0, 4) / 4.0
         << ", loops: " << random.range(0, 2) / 2.0 << ", aspect: " << random.range(1, 4)
         << ", max_depth: " << random.range(0, 12) << "}}\nguarantees: [{use: connected}]";
    const Point size{random.range(least, 90), random.range(least, 70)};
    const Result result = load(level("[50, 50]", text.str()), {.size = size}).generate({.seed = seed});
    ASSERT_EQ(result.report.attempts, 1);
    ASSERT_EQ(fault_of_graph(result.world), "") << text.str();
    for (const Feature& feature : features_of(result.world, "rooms", "room")) {
      ASSERT_GE(std::min(feature.rect().width, feature.rect().height), room);
      ASSERT_TRUE(result.world.area().covers(feature.rect().grown(padding)));
    }
  }
}

TEST(Bsp, EveryLeafGetsARoomAndLoopsAreOptional) {
  const Report tree = load(level("[200, 200]", "  - {use: bsp, with: {max_depth: 4}}")).generate({.seed = 1}).report;
  EXPECT_EQ(tree.metric("bsp.rooms"), 16);
  EXPECT_EQ(tree.metric("bsp.loops"), 0);
  EXPECT_GT(
      load(level("[80, 60]", "  - {use: bsp, with: {loops: 1}}")).generate({.seed = 1}).report.metric("bsp.loops"), 4);
}

TEST(Bsp, KeepsToItsArea) {
  const Rows rows = glyphs(generate(level("[10, 7]",
                                          "  - {use: fill, with: {weights: {sand: 1}}}\n"
                                          "  - {use: bsp, with: {area: [3, 1, 6, 6]}}")));
  EXPECT_THAT(
      rows,
      ElementsAre("::::::::::", ":::######:", ":::#....#:", ":::#....#:", ":::#....#:", ":::#....#:", ":::######:"));
}

TEST(Bsp, RefusesWhatCannotHoldARoom) {
  EXPECT_THAT(error_of(level("[5, 40]", "  - use: bsp")), HasSubstr("the minimum is 6x6"));
  EXPECT_THAT(error_of(level("[40, 40]", "  - {use: bsp, with: {padding: 4}}")), HasSubstr("raise min_leaf to 12"));
  EXPECT_THAT(error_of(level("[40, 40]", "  - {use: bsp, with: {floor: wall}}")), HasSubstr("not walkable"));
  EXPECT_THAT(error_of(level("[40, 40]", "  - {use: bsp, with: {area: [30, 0, 20, 20]}}")),
              HasSubstr("inside the map"));
}

TEST(Roles, SpecialRoomsHaveExactCounts) {
  const World world = generate(
      level("[80, 60]", "  - use: bsp\n  - {use: roles, with: {special: {shop: 2}, treasure: 1, rest: hall}}"));
  EXPECT_EQ(fault_of_roles(world), "");
  EXPECT_EQ(texts_of(world, "role").count("shop"), 2U);
  for (const Feature& room : features_of(world, "rooms", "room")) {
    EXPECT_EQ(room["role"].text() == "hall", room["neighbours"].items().size() > 1);
  }
}

TEST(Roles, SaysWhenThereAreTooFewRooms) {
  EXPECT_THAT(error_of(level("[12, 12]", "  - use: bsp\n  - use: roles"), Status::no_valid_world),
              HasSubstr("need two"));
  EXPECT_THAT(
      error_of(level("[20, 20]", "  - use: bsp\n  - {use: roles, with: {special: {shop: 3}}}"), Status::no_valid_world),
      HasSubstr("only 2 of 3 rooms"));
}

constexpr const char* kEntry = "{name: entry, tags: start, map: ['####', '#S..', '####']}";
constexpr const char* kHall = "{name: hall, map: ['#####', '..c..', '#####']}";
constexpr const char* kLair = "{name: lair, tags: boss, map: ['####', '..:#', '####']}";

std::string stitched(const std::string& size, const std::string& settings, const std::vector<std::string>& templates) {
  std::string text =
      "  - use: stitch\n    with: {markers: {S: start, c: {kind: chest, tile: sand, properties: {gold: 5, lid: "
      "oak}}}, " +
      settings + ", templates: [";
  for (const std::string& room : templates) text.append("\n      ").append(room).append(",");
  return level(size, text + "]}");
}

TEST(Stitch, JoinsTemplatesDoorToDoorAndMakesFeaturesOfMarkers) {
  const World world = generate(stitched("[15, 3]", "rooms: 4", {kEntry, kHall, kLair}));
  EXPECT_THAT(glyphs(world), ElementsAre("###############", "#....:...:...:#", "###############"));
  EXPECT_EQ(fault_of_graph(world), "");
  EXPECT_EQ(features_of(world, "spawns", "start").at(0).anchor, (Point{1, 1}));
  const std::vector<Feature> chests = features_of(world, "spawns", "chest");
  ASSERT_EQ(chests.size(), 2U);
  EXPECT_EQ(chests[0]["gold"].integer(), 5);
  EXPECT_EQ(chests[0]["lid"].text(), "oak");
}

TEST(Stitch, HonoursTheOffsetAndWidthOfListedDoors) {
  const World world = generate(stitched(
      "[8, 6]", "rooms: 2, corridor: 3",
      {"{name: a, tags: start, map: ['####', '#..#', '#..#', '#..#', '####'], doors: {side: right, offset: 2, width: "
       "2}}",
       "{name: b, tags: boss, map: ['###', '#.#', '#.#', '#.#', '###'], doors: {side: left, offset: 1, width: 2}}"}));
  EXPECT_THAT(glyphs(world), ElementsAre("########", "#..#####", "#......#", "#......#", "######.#", "########"));
  EXPECT_EQ(features_of(world, "rooms", "door").size(), 4U);
  EXPECT_EQ(fault_of_graph(world), "");
}

TEST(Stitch, TurnsAndMirrorsOnlyWhenAllowed) {
  const auto orientations = [](const std::string& settings) {
    const Pipeline pipeline = load(stitched("[20, 20]", "rooms: 2, " + settings,
                                            {"{name: a, tags: start, map: ['#####', '#:...', '#..##', '#####']}",
                                             "{name: b, tags: boss, rotate: true, map: ['###', '..#', '###']}"}));
    std::set<std::string> drawings;
    for (int seed = 0; seed < 120; ++seed) {
      const World world = pipeline.generate({.seed = seed}).world;
      const Rows rows = glyphs(world);
      const Rect room = features_of(world, "rooms", "room").at(0).rect();
      std::string drawing;
      for (Coord y = room.y; y < room.bottom(); ++y) drawing += rows[y].substr(room.x, room.width) + "/";
      drawings.insert(drawing);
    }
    return drawings;
  };
  EXPECT_THAT(orientations("rotate: false"), ElementsAre(":../..#/"));
  EXPECT_THAT(orientations("mirror: true"), ElementsAre("..:/#../", ":../..#/"));
  EXPECT_THAT(orientations("rotate: true"), ElementsAre("#../..:/", ".#/../:./", ".:/../#./", ":../..#/"));
  EXPECT_EQ(orientations("rotate: true, mirror: true").size(), 8U);
}

TEST(Stitch, FollowsWeightsAndLimits) {
  const std::string row = ", map: ['###', '...', '###']}";
  const World world = generate(stitched("[4000, 3]", "rooms: 402",
                                        {kEntry, kLair, "{name: often, weight: 3" + row, "{name: seldom" + row,
                                         "{name: never, weight: 0" + row, "{name: twice, weight: 50, limit: 2" + row}));
  const std::multiset<std::string> names = texts_of(world, "template");
  EXPECT_EQ(names.count("never"), 0U);
  EXPECT_EQ(names.count("twice"), 2U);
  EXPECT_NEAR(static_cast<double>(names.count("often")), 300, 35);
}

TEST(Stitch, BacktracksOutOfDeadEnds) {
  const Pipeline pipeline =
      load(stitched("[120, 3]", "rooms: 12", {kEntry, kHall, kLair, "{name: stop, map: ['###', '..#', '###']}"}));
  for (int seed = 0; seed < 20; ++seed)
    EXPECT_EQ(texts_of(pipeline.generate({.seed = seed}).world, "template").count("hall"), 10U);
}

TEST(Stitch, ReadsUntidyTextFilesLikeCleanOnes) {
  const Folder folder;
  folder.write("entry.txt", "\xef\xbb\xbf####\r\n#\xe2\x98\xba..\r\n####\r\n\r\n\r\n");
  const std::string text =
      level("[7, 3]", std::string("  - {use: stitch, with: {rooms: 2, markers: {\xe2\x98\xba: start}, templates: [") +
                          "{name: entry, tags: start, map: {file: entry.txt}}, " + kLair + "]}}");
  const World world = host().load(folder.write("level.yaml", "landweave: 1\n" + text).string()).generate().world;
  EXPECT_THAT(glyphs(world), ElementsAre("#######", "#....:#", "#######"));
  EXPECT_EQ(features_of(world, "spawns", "start").at(0).anchor, (Point{1, 1}));
}

TEST(Stitch, NamesWhatIsWrongWithATemplate) {
  for (const auto& [room, words] : std::vector<std::pair<std::string, std::string>>{
           {"map: ['#####', '....', '#####']", "row"},
           {"map: ['#####', '..?..', '#####']", "unknown glyph \"?\""},
           {"map: ['#####', 'c....', '#####']", "in the outer wall"},
           {"map: ['###', '#.#', '###']", "has no door"},
           {"map: ['..']", "the minimum is 3x3"},
           {"map: ['#####', '..#..', '#####']", "cut off"},
           {"map: ['#####', '.#...', '#####']", "opens onto a wall"},
           {"map: ['#####', '.....', '#####'], doors: {side: left, offset: 1}", "which is no door"},
           {"map: ['###', '#.#', '###'], doors: {side: top, offset: 1, width: 2}", "offsets 1 to 1"},
           {"map: ['##.##', '.....', '#####']", "\"odd\": its top door can never match"},
           {"map: ['####', '....', '#...', '####']", "no other room has a left door 2 wide"}}) {
    EXPECT_THAT(error_of(stitched("[40, 20]", "rooms: 4", {kEntry, kLair, "{name: odd, " + room + "}"})),
                HasSubstr(words));
  }
}

TEST(Stitch, SaysWhyALevelCannotBeMade) {
  EXPECT_THAT(error_of(stitched("[40, 20]", "rooms: 3", {kEntry, kHall})), HasSubstr("has the tag \"boss\""));
  EXPECT_THAT(error_of(stitched("[40, 20]", "rooms: 3", {kEntry, kLair})), HasSubstr("set rooms to 2"));
  EXPECT_THAT(error_of(stitched("[40, 20]", "rooms: 3, required: {shop: 1}", {kEntry, kLair})),
              HasSubstr("the tag \"shop\""));
  EXPECT_THAT(
      error_of(stitched("[40, 20]", "rooms: 5", {kEntry, kLair, "{name: one, limit: 1, map: ['###', '...', '###']}"})),
      HasSubstr("limits allow 1"));
  EXPECT_THAT(error_of(stitched("[40, 20]", "rooms: 4", {kEntry, kLair, "{name: shaft, map: ['#.#', '#.#', '#.#']}"})),
              HasSubstr("no chain of matching doors"));
  EXPECT_THAT(error_of(stitched("[20, 3]", "rooms: 9", {kEntry, kHall, kLair})),
              HasSubstr("9 rooms cannot fit in 20x3"));
  EXPECT_THAT(error_of(stitched("[20, 40]", "rooms: 12", {kEntry, kHall, kLair}), Status::no_valid_world),
              HasSubstr("at most 5 of the 12 rooms fit"));
}

constexpr const char* kCross = "map: ['##.##', '#.S.#', '..:..', '#...#', '##.##']";

TEST(Prefabs, FillsExactlyTheCountAndKeepsTheGraph) {
  const Pipeline pipeline =
      load(level("[80, 60]", std::string("  - {use: bsp, with: {min_leaf: 14, room_share: 1}}\n") +
                                 "  - {use: prefabs, with: {count: 5, markers: {S: statue}, templates: {name: cross, " +
                                 kCross + "}}}\n  - use: roles"));
  for (int seed = 0; seed < 30; ++seed) {
    const World world = pipeline.generate({.seed = seed}).world;
    ASSERT_EQ(fault_of_roles(world) + fault_of_graph(world), "");
    EXPECT_EQ(texts_of(world, "template").count("cross"), 5U);
    EXPECT_EQ(features_of(world, "spawns", "statue").size(), 5U);
  }
}

TEST(Prefabs, ARoomWithARoleTakesItsTagAndItsSpawnMovesToTheMarker) {
  const World world = generate(
      level("[80, 60]", std::string("  - {use: bsp, with: {min_leaf: 14, room_share: 1}}\n  - use: roles\n") +
                            "  - {use: prefabs, with: {markers: {S: start}, templates: {name: gate, tags: start, " +
                            kCross + "}}}"));
  EXPECT_EQ(fault_of_level(world), "");
  for (const Feature& room : features_of(world, "rooms", "room")) {
    ASSERT_EQ(room["template"].present(), room["role"].text() == "start");
    if (room["template"].present()) {
      EXPECT_EQ(features_of(world, "spawns", "start").at(0).anchor, (room.anchor + Point{1, 0}));
    }
  }
}

TEST(Prefabs, NeverDeliversFewerThanAsked) {
  EXPECT_THAT(error_of(level("[30, 30]", std::string("  - use: bsp\n  - {use: prefabs, with: {count: 40, markers: {S: "
                                                     "statue}, templates: {name: cross, ") +
                                             kCross + "}}}"),
                       Status::no_valid_world),
              HasSubstr("40 were asked for"));
}

}  // namespace
}  // namespace landweave::testing
