#include "checker.hpp"

#include <map>
#include <set>

#include "landweave/owned_grid.hpp"

namespace landweave::testing {
namespace {

constexpr int kWall = -2;
constexpr int kUnseen = -1;

/// `kUnseen` on each walkable cell, with a ring of wall around the map.
OwnedGrid<int> ground_of(const World& world) {
  OwnedGrid<int> ground(world.area().grown(1), kWall);
  const Grid<const Tile> tiles = world.layer("terrain").tiles();
  const std::vector<TileKind>& kinds = world.legend().tiles;
  world.area().each([&](Point cell) { ground[cell] = kinds[tiles[cell]].walkable ? kUnseen : kWall; });
  return ground;
}

/// Writes the steps from `first` over the unseen cells, and returns those that it reached.
std::vector<Point> flood(Grid<int> ground, Point first) {
  std::vector<Point> queue{first};
  ground[first] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Point cell = queue[next];
    for (const Point step : kSteps) {
      if (ground[cell + step] != kUnseen) continue;
      ground[cell + step] = ground[cell] + 1;
      queue.push_back(cell + step);
    }
  }
  return queue;
}

std::string walk_level(const World& world, Grid<int> ground) {
  const std::vector<Feature> starts = features_of(world, "spawns", "start");
  const std::vector<Feature> exits = features_of(world, "spawns", "exit");
  if (starts.size() != 1 || exits.size() != 1) return "not one start and one exit";
  if (starts[0].anchor == exits[0].anchor) return "the exit is on the start";
  for (const Feature& spawn : world.layer("spawns").features()) {
    if (!world.area().contains(spawn.anchor) || ground[spawn.anchor] == kWall) return "a spawn is in a wall";
  }
  flood(ground, starts[0].anchor);
  const Rect inside = world.area().grown(-1);
  bool stray = false;
  bool breach = false;
  world.area().each([&](Point cell) {
    stray |= ground[cell] == kUnseen;
    breach |= ground[cell] != kWall && !inside.contains(cell);
  });
  if (breach) return "the border is open";
  return stray ? "some floor cannot be reached" : "";
}

}  // namespace

std::vector<Feature> features_of(const World& world, const std::string& layer, std::string_view kind) {
  std::vector<Feature> found;
  for (const Feature& feature : world.layer(layer).features()) {
    if (feature.is(kind)) found.push_back(feature);
  }
  return found;
}

std::string fault_of_level(const World& world) { return walk_level(world, ground_of(world)); }

std::string fault_of_roles(const World& world) {
  const OwnedGrid<int> steps = ground_of(world);
  if (std::string fault = walk_level(world, steps); !fault.empty()) return fault;
  std::multimap<std::string_view, std::pair<Rect, int>> by_role;
  int farthest = 0;
  for (const Feature& room : features_of(world, "rooms", "room")) {
    int nearest = 1 << 30;
    room.rect().each([&](Point cell) { nearest = steps[cell] == kWall ? nearest : std::min(nearest, steps[cell]); });
    if (room["distance"].integer() != nearest) return "a room has the wrong distance";
    by_role.insert({room["role"].text(), {room.rect(), nearest}});
    farthest = std::max(farthest, nearest);
  }
  if (by_role.contains("")) return "a room has no role";
  if (by_role.count("start") != 1 || by_role.count("boss") != 1) return "not one start room and one boss room";
  if (by_role.find("start")->second.second != 0) return "the start is outside its room";
  const auto [lair, to_boss] = by_role.find("boss")->second;
  if (to_boss != farthest) return "the boss is not the farthest";
  return lair.contains(features_of(world, "spawns", "exit")[0].anchor) ? "" : "the exit is outside the boss room";
}

std::string fault_of_graph(const World& world) {
  const OwnedGrid<int> corridors = ground_of(world);
  const OwnedGrid<std::uint64_t> room_at(corridors.rect());
  std::set<std::pair<FeatureId, FeatureId>> claimed;
  bool crowded = false;
  for (const Feature& room : features_of(world, "rooms", "room")) {
    room.rect().grown(1).each([&](Point cell) { crowded |= room_at[cell] != 0; });
    room_at.part(room.rect()).fill(room.id);
    corridors.part(room.rect()).fill(kWall);
    for (const Value& other : room["neighbours"].items()) {
      if (!claimed.insert({room.identity(), other.reference()}).second) return "a neighbour is listed twice";
    }
  }
  if (crowded) return "two rooms touch";
  std::map<Point, std::set<FeatureId>> doors;
  for (const Feature& door : features_of(world, "rooms", "door")) {
    if (!doors.insert({door.anchor, {door["room"].reference(), door["to"].reference()}}).second)
      return "a door is there twice";
    const auto in_its_room = [&](Point step) {
      return FeatureId{room_at[door.anchor + step]} == door["room"].reference();
    };
    if (std::ranges::none_of(kSteps, in_its_room)) return "a door is not beside its room";
  }

  std::set<std::pair<FeatureId, FeatureId>> real;
  std::string fault;
  world.area().each([&](Point first) {
    if (corridors[first] != kUnseen) return;
    std::set<FeatureId> rooms;
    std::set<Point> mouths;
    for (const Point cell : flood(corridors, first)) {
      for (const Point step : kSteps) {
        if (room_at[cell + step] == 0) continue;
        rooms.insert(FeatureId{room_at[cell + step]});
        mouths.insert(cell);
      }
    }
    if (rooms.size() != 2) return static_cast<void>(fault = "a corridor does not join exactly two rooms");
    real.insert({{*rooms.begin(), *rooms.rbegin()}, {*rooms.rbegin(), *rooms.begin()}});
    for (const Point mouth : mouths) {
      if (doors[mouth] != rooms) fault = "a corridor meets a room without the right door";
      doors.erase(mouth);
    }
  });
  if (!fault.empty()) return fault;
  if (!doors.empty()) return "a door has no corridor";
  return real == claimed ? "" : "the neighbours are not the real ones";
}

}  // namespace landweave::testing
