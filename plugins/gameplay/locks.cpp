#include <landweave/kernels/walking.hpp>
#include <landweave/plugin.hpp>

#include "doorways.hpp"
#include "messages.hpp"
#include "sectors.hpp"

namespace landweave::gameplay {
namespace {

using kernels::Bitmap;
using Node = Zones::Node;

/// Without rooms, a lock needs this many cells on each side, so that it does not guard a mere niche.
constexpr std::uint32_t kLeastCave = 12;

/// Cells with a wall on either side and a way on either end; of a straight tunnel, only the first.
std::vector<Rect> find_narrows(const Bitmap& open) {
  const std::span<const Bitmap::Word> words = open.words();
  const std::size_t stride = open.stride();
  const auto left = [&](std::size_t i) { return words[i] << 1 | words[i - 1] >> 63; };
  const auto right = [&](std::size_t i) { return words[i] >> 1 | words[i + 1] << 63; };
  std::vector<Rect> narrows;
  for (std::size_t i = open.offset(open.rect().y); i < open.offset(open.rect().bottom()); ++i) {
    const std::size_t up = i - stride;
    const std::size_t down = i + stride;
    const auto upright = words[up] & words[down] & ~left(i) & ~right(i) & (left(up) | right(up));
    const auto level = left(i) & right(i) & ~words[up] & ~words[down] & (left(up) | left(down));
    for (auto found = words[i] & (upright | level); found != 0; found &= found - 1) {
      narrows.push_back(Rect::of(open.cell(i * 64 + std::countr_zero(found))));
    }
  }
  return narrows;
}

/// Somewhere that a key could lie: a room or, without rooms, a run of cells.
struct Hideout {
  Rect rect;
  Node zone;
  double appeal;
};

struct Locks {
  Reads<Tile> terrain;
  Modifies<Feature> rooms, spawns;
  Metric placed;
  int count;
  std::vector<std::string> names;
  double nesting;
  bool consumed, guard_exit;
  TileSet walkable;

  struct Lock {
    Rect door;
    Point key;
    std::string name;
  };

  static void declare(Declaration<Locks>& pass) {
    pass.named("locks", "Locks doors at chokepoints, and hides each key where the player can reach it first.")
        .global()
        .port(&Locks::terrain, "terrain", "The tiles to walk on.")
        .port(&Locks::rooms, "rooms", "Chosen doors get a `lock`. A level without doors gets them in narrow passages.")
        .optional()
        .port(&Locks::spawns, "spawns", "Holds the `start` and the `exit`, and gets a `key` for each lock.")
        .metric(&Locks::placed, "count", "How many locks there are.")
        .param(&Locks::count, "count", "1", "How many doors to lock.")
        .range(0, 255)
        .param(&Locks::names, "names", "[copper, iron, silver, gold, jade, ruby, bone, glass]",
               "The locks' names, in the order in which they open. When they run out, they repeat with a number.")
        .length(1)
        .param(&Locks::nesting, "nesting", "1",
               "The chance that a key lies behind the lock before its own, and not nearer the start.")
        .range(0, 1)
        .param(&Locks::consumed, "consumed", "false", "All the locks share one name, and a key is used up by its door.")
        .param(&Locks::guard_exit, "guard_exit", "true", "One lock must be on the last chokepoint before the exit.");
  }

  void prepare(Setup& setup) {
    walkable = setup.walkable();
    for (const std::string& name : names) {
      if (name.empty()) setup.refuse(name, "a lock's name cannot be empty");
    }
  }

  void fill(Region& region) const {
    const std::optional<std::vector<Lock>> locks = count == 0 ? std::vector<Lock>() : design(region);
    if (!locks) return;
    std::vector<FeatureId> doors(locks->size());
    for (const Feature& feature : region.in(rooms)) {
      const auto lock = std::find_if(locks->begin(), locks->end(), [&](const Lock& candidate) {
        return candidate.door.contains(feature.anchor) && feature.is("door");
      });
      if (lock == locks->end()) {
        region.keep(rooms, feature);
      } else {
        region.keep(rooms, feature, {{"lock", lock->name}});
        doors[lock - locks->begin()] = feature.identity();
      }
    }
    for (const Feature& feature : region.in(spawns)) region.keep(spawns, feature);
    for (std::size_t i = 0; i < locks->size(); ++i) {
      const Lock& lock = (*locks)[i];
      if (doors[i] == FeatureId{})
        doors[i] = region.add(rooms, Feature::point("door", lock.door.origin()), {{"lock", lock.name}});
      region.add(spawns, Feature::point("key", lock.key),
                 {{"lock", lock.name}, {"door", doors[i]}, {"consumed", consumed}});
    }
    region.report(placed, count);
  }

  /// None if the attempt has failed.
  std::optional<std::vector<Lock>> design(const Region& region) const {
    kernels::Workspace workspace(region);
    const auto failure = [&](const std::string& message) { return region.fail(message), std::nullopt; };
    const Bitmap open(workspace, region.in(terrain), walkable);
    const Feature* start = region.in(spawns).find("start");
    const Feature* exit = region.in(spawns).find("exit");
    if (start == nullptr) return failure("there is no start; place one before this pass");
    if (!open.contains(start->anchor))
      return failure("the start at " + to_text(start->anchor) + " is not on a walkable tile");

    const Bitmap vacant = open.copy(workspace);
    const std::vector<Rect> gates = find_gates(region, vacant);
    const Zones zones(workspace, open, gates);
    std::vector<Hideout> hideouts = find_rooms(region, zones, start->anchor);
    const std::uint32_t least = hideouts.empty() ? kLeastCave : 1;
    if (hideouts.empty())
      zones.labels().each_run([&](const Rect& run, Node zone) { hideouts.push_back({run, zone, 1}); });
    const std::span<std::uint32_t> worth = workspace.take<std::uint32_t>(zones.end(), 0);
    for (const Hideout& hideout : hideouts) worth[hideout.zone] += static_cast<std::uint32_t>(hideout.rect.area());

    Random random = region.random();
    Sectors sectors(workspace, zones, zones.at(start->anchor), worth, least);
    const Node goal = exit != nullptr ? zones.at(exit->anchor) : 0;
    const bool guarding = guard_exit && exit != nullptr;
    const bool guarded = guarding && sectors.lock_before(goal);
    int locked = guarded ? 1 : 0;
    while (locked < count && sectors.lock_any(random)) ++locked;
    if (locked < count) {
      return failure("\"count\" asks for " + count_text(count, "lock") + ", but the level has only " +
                     count_text(locked, "chokepoint") + " to lock; lower it, or give the level fewer loops");
    }
    if (guarding && !guarded) {
      return failure(
          "no chokepoint lies between the start and the exit; give the level fewer loops, or set \"guard_exit: "
          "false\"");
    }

    // Every sector but the last has a key in it, or on the way to it. So keys that are used up last in any order.
    std::vector<Lock> locks;
    Node latest = 0;
    for (const Node gate : sectors.opening_order(goal, random)) {
      Node sector = latest;
      while (sector != 0 && !random.chance(nesting)) sector = sectors.of(sector);
      const Rect door = gates[zones.gate_index(gate)];
      const Point entrance = sector != 0 ? gates[zones.gate_index(sector)].origin() : start->anchor;
      const std::optional<Point> key =
          hide(hideouts, sectors, sector, {entrance, door.origin()}, zones, vacant, random);
      if (!key) return failure("the key for the door at " + to_text(door.origin()) + " has nowhere to lie");
      vacant.clear(vacant.index(*key));
      locks.push_back({door, *key, consumed && !locks.empty() ? locks[0].name : fresh_name(region, locks)});
      latest = gate;
    }
    return locks;
  }

  /// The doorways that could take a lock. It also takes the cells of point features out of `vacant`.
  std::vector<Rect> find_gates(const Region& region, const Bitmap& vacant) const {
    std::vector<const Feature*> doors;
    doors.reserve(region.in(rooms).size());
    for (const Feature& feature : region.in(rooms)) {
      if (feature.is("door")) doors.push_back(&feature);
    }
    std::vector<Rect> gates = doors.empty() ? find_narrows(vacant) : Doorways(vacant, doors).cells;
    const auto take = [&](const Feature& feature) {
      if (vacant.contains(feature.anchor)) vacant.clear(vacant.index(feature.anchor));
    };
    for (const Feature& feature : region.in(spawns)) take(feature);
    for (const Feature* door : doors) {
      if ((*door)["lock"].present()) take(*door);
    }
    std::erase_if(gates, [&](const Rect& gate) {
      bool taken = false;
      gate.each([&](Point cell) { taken = taken || !vacant.contains(cell); });
      return taken;
    });
    return gates;
  }

  std::vector<Hideout> find_rooms(const Region& region, const Zones& zones, Point start) const {
    std::vector<Hideout> found;
    found.reserve(region.in(rooms).size());
    for (const Feature& room : region.in(rooms)) {
      if (room.shape != LW_RECTANGLE || !room.is("room")) continue;
      const std::optional<Point> centre = kernels::central_cell(zones.labels().cells(), room.rect());
      const double appeal = room.rect().contains(start) ? 0.01 : room["neighbours"].items().size() == 1 ? 2 : 1;
      if (centre) found.push_back({room.rect(), zones.at(*centre), appeal});
    }
    return found;
  }

  /// A vacant cell of the sector, by preference in a dead end and far from both of the given cells.
  static std::optional<Point> hide(const std::vector<Hideout>& hideouts, const Sectors& sectors, Node sector,
                                   const std::array<Point, 2>& away_from, const Zones& zones, const Bitmap& vacant,
                                   Random& random) {
    std::optional<Point> best;
    double best_score = -1;
    for (const auto& [rect, zone, appeal] : hideouts) {
      if (sectors.of(zone) != sector) continue;
      Coord detour = 0;
      for (const Point cell : away_from)
        detour += std::abs(rect.centre().x - cell.x) + std::abs(rect.centre().y - cell.y);
      const double score = static_cast<double>(detour) * appeal * random.uniform(0.5, 1);
      if (score <= best_score) continue;
      const Coord first = random.range<Coord>(0, rect.area() - 1);
      for (Coord tried = 0; tried < rect.area() && best_score != score; ++tried) {
        const Coord at = (first + tried) % rect.area();
        const Point cell{rect.x + at % rect.width, rect.y + at / rect.width};
        if (vacant.contains(cell) && zones.at(cell) == zone) std::tie(best, best_score) = std::pair(cell, score);
      }
    }
    return best;
  }

  /// One that neither these locks nor those of an earlier pass have.
  std::string fresh_name(const Region& region, const std::vector<Lock>& locks) const {
    for (std::size_t i = consumed ? 0 : locks.size();; ++i) {
      std::string name = names[i % names.size()] + (i < names.size() ? "" : " " + std::to_string(i / names.size() + 1));
      const auto ours = [&](const Lock& lock) { return lock.name == name; };
      const auto theirs = [&](const Feature& feature) { return lock_named_by(feature) == name; };
      const Features earlier = region.in(spawns);
      if (std::none_of(locks.begin(), locks.end(), ours) && std::none_of(earlier.begin(), earlier.end(), theirs))
        return name;
    }
  }
};

LANDWEAVE_PASS(Locks);

}  // namespace
}  // namespace landweave::gameplay
