#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

/// A start room at (1, 1), a hall and a boss room at (8, 1) in a row, with a key in the hall and the exit at the end.
std::string judged(const std::string& guarantee, const std::string& pass = "") {
  return drawn({"###########", "###########", "###########"}) + R"(  - use: stitch
    with:
      rooms: 3
      markers: {S: start, E: exit, k: {kind: key, properties: {lock: 2}}}
      templates:
        - {name: entry, tags: start, map: ['####', '#S..', '####']}
        - {name: hall, tags: [combat, dark], map: ['#####', '..k..', '#####']}
        - {name: lair, tags: boss, map: ['####', '..E#', '####']}
)" + pass +
         "retries: 0\nguarantees:\n  - " + guarantee + "\n";
}

std::string wall_at(int x) {
  return "  - {id: rockfall, use: fill, where: x == " + std::to_string(x) + ", with: {weights: {wall: 1}}}\n";
}
std::string failure_of(const std::string& yaml) { return error_of(yaml, Status::no_valid_world); }
Report report_of(const std::string& yaml) { return load(yaml).generate().report; }

TEST(Connected, CountsRegionsAndNamesTheStrayNearestToTheLargest) {
  const auto checked = [](const Rows& rows) { return drawn(rows) + "retries: 0\nguarantees: [{use: connected}]\n"; };
  EXPECT_EQ(report_of(checked({".:", "#,"})).metric("connected.regions"), 1);
  EXPECT_THAT(failure_of(checked({".####..", "#####..", "####.##"})),
              HasSubstr("3 regions, the nearest stray cell at (4, 2)"));
  EXPECT_THAT(failure_of(checked({"####.##", "#####..", ".####.."})),
              HasSubstr("3 regions, the nearest stray cell at (4, 0)"));
  EXPECT_THAT(failure_of(checked({"#~"})), HasSubstr("no cell is walkable"));
}

TEST(Connected, CanJudgeOtherTiles) {
  EXPECT_THAT(failure_of(drawn({"~.~"}) + "guarantees: [{use: connected, with: {tiles: water}}]\n"),
              HasSubstr("2 regions"));
}

TEST(Reachable, NeedsAWalkableStartAndAWayToEachFeature) {
  EXPECT_NO_THROW(generate(judged("use: reachable")));
  EXPECT_THAT(failure_of(judged("use: reachable", wall_at(1))),
              HasSubstr("the start at (1, 1) is not on a walkable cell"));
  EXPECT_THAT(failure_of(judged("use: reachable", wall_at(6))),
              AllOf(HasSubstr("the exit at (9, 1)"), HasSubstr("rockfall")));
  EXPECT_NO_THROW(generate(judged("{use: reachable, with: {to: key}}", wall_at(6))));
  EXPECT_THAT(failure_of(judged("{use: reachable, with: {to: [key, boss]}}", wall_at(6))),
              HasSubstr("the boss at (8, 1)"));
  EXPECT_THAT(failure_of(judged("{use: reachable, with: {to: crown}}")), HasSubstr("there is no \"crown\""));
}

TEST(Path, ReportsItsLengthAndKeepsItInBounds) {
  EXPECT_EQ(report_of(judged("{use: path, with: {min: 8, max: 8}}")).metric("path.length"), 8);
  EXPECT_EQ(report_of(judged("{use: path, with: {from: key, to: boss}}")).metric("path.length"), 3);
  EXPECT_THAT(failure_of(judged("{use: path, with: {min: 9}}")), HasSubstr("8 steps, under the minimum of 9"));
  EXPECT_THAT(failure_of(judged("{use: path, with: {max: 7}}")), HasSubstr("over the maximum of 7"));
  EXPECT_THAT(failure_of(judged("use: path", wall_at(4))), HasSubstr("no walk leads from the start to the exit"));
  EXPECT_THAT(error_of(judged("{use: path, with: {min: 9, max: 2}}")), HasSubstr("max is below min"));
}

TEST(RoomCount, KeepsTheNumberOfRoomsInBounds) {
  EXPECT_EQ(report_of(judged("use: room_count")).metric("room_count.rooms"), 3);
  EXPECT_THAT(failure_of(judged("{use: room_count, with: {min: 4}}")), HasSubstr("3 rooms, under the minimum of 4"));
  EXPECT_THAT(failure_of(judged("{use: room_count, with: {min: 1, max: 2}}")), HasSubstr("over the maximum"));
}

TEST(Required, CountsKindsRolesAndProperties) {
  const auto requiring = [](const std::string& content) {
    return judged("{use: required, with: {content: " + content + "}}");
  };
  EXPECT_NO_THROW(generate(
      requiring("[{kind: start, max: 1}, boss, {kind: key, having: {lock: 2}}, {kind: room, having: {tags: dark}}]")));
  EXPECT_THAT(failure_of(requiring("treasure")),
              HasSubstr("0 of \"treasure\", and needs at least 1; if they are in another layer"));
  EXPECT_THAT(failure_of(requiring("{kind: key, having: {lock: 3}}")), HasSubstr("0 of \"key\" with lock 3"));
  EXPECT_THAT(failure_of(requiring("{kind: door, max: 1}")), HasSubstr("at most 1"));
}

TEST(BossFarthest, MeasuresTheRealWalk) {
  EXPECT_EQ(report_of(judged("use: boss_farthest")).metric("boss_farthest.distance"), 7);
  EXPECT_THAT(failure_of(judged("{use: boss_farthest, with: {role: combat}}")),
              HasSubstr("the room at (8, 1) is 7 steps from the start, and the combat room only 3"));
  EXPECT_THAT(failure_of(judged("use: boss_farthest", wall_at(7))), HasSubstr("no walk leads to the boss room"));
  EXPECT_THAT(failure_of(judged("{use: boss_farthest, with: {role: king}}")),
              HasSubstr("no room has the role \"king\""));
}

TEST(Holds, JudgesAnExpressionOverMetrics) {
  const auto holding = [](const std::string& that) {
    return judged("use: path\n  - {use: holds, with: {that: " + that + ", otherwise: too short}}",
                  "  - use: regions\n");
  };
  EXPECT_NO_THROW(generate(holding("path.length == regions.cells - 1")));
  EXPECT_THAT(failure_of(holding("path.length > 2 * regions.cells")), HasSubstr("too short"));
  EXPECT_THAT(error_of(holding("path.lenght > 2")), HasSubstr("path.length"));
}

}  // namespace
}  // namespace landweave::testing
