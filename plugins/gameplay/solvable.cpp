#include <landweave/plugin.hpp>

#include "doorways.hpp"
#include "ground.hpp"
#include "messages.hpp"
#include "play.hpp"

namespace landweave::gameplay {
namespace {

std::string mention(const Feature& feature) {
  const std::string lock = lock_named_by(feature);
  return "the " + (lock.empty() ? "" : in_quotes(lock) + " ") + feature.kind + " at " + to_text(feature.anchor);
}

/// The features that matter to a play-through.
struct Pieces {
  const Feature* start = nullptr;
  std::vector<const Feature*> goals, doors, keys;
};

struct Solvable {
  Reads<Tile> terrain;
  Reads<Feature> spawns, rooms, others;
  Metric locked;
  std::vector<std::string> goals;
  bool consumed, every_lock;
  TileSet walkable;

  static void declare(Declaration<Solvable>& pass) {
    pass.named("solvable", "Plays the level on its tiles: no order of opening doors may keep the player from the exit.")
        .guarantee()
        .global()
        .port(&Solvable::terrain, "terrain", "The tiles to walk on.")
        .port(&Solvable::spawns, "spawns",
              "Features to play with: a `start`, goals, and each `key` and `door` with a `lock`.")
        .port(&Solvable::rooms, "rooms", "More of them.")
        .optional()
        .port(&Solvable::others, "others", "Yet more.")
        .layer("")
        .metric(&Solvable::locked, "locks", "How many doors are locked.")
        .param(&Solvable::goals, "goals", "[exit]", "The player must reach every feature of these kinds.")
        .length(1)
        .param(&Solvable::consumed, "consumed", "false",
               "Every key is used up by its door, and not only those marked `consumed`.")
        .param(&Solvable::every_lock, "every_lock", "true",
               "Doors off the way to the goals also need a key that can be reached.");
  }

  void prepare(Setup& setup) { walkable = setup.walkable(); }

  void fill(Region& region) const {
    kernels::Workspace workspace(region);
    const kernels::Bitmap open(workspace, region.in(terrain), walkable);
    Pieces pieces = gather(region);
    const Doorways doorways(open, pieces.doors);
    pieces.doors = doorways.first_doors;
    region.report(locked, std::ssize(pieces.doors));
    if (pieces.start == nullptr) return region.fail("the level has no start");
    for (const std::string& kind : goals) {
      if (std::none_of(pieces.goals.begin(), pieces.goals.end(), [&](const Feature* goal) { return goal->is(kind); })) {
        return region.fail("the level has no " + kind);
      }
    }

    const Zones zones(workspace, open, doorways.cells);
    if (!well_placed(region, pieces, zones)) return;
    const Puzzle puzzle = puzzle_of(pieces, zones);
    Player player(workspace, zones, puzzle);
    if (!within_reach(region, pieces, zones, player.best_case())) return;
    if (std::find(puzzle.consumes.begin(), puzzle.consumes.end(), true) == puzzle.consumes.end()) return;

    const Player::Verdict verdict = player.try_every_order();
    if (verdict == Player::Verdict::can_be_stranded) {
      report_stranding(region, pieces, zones, player.stranded());
    } else if (verdict == Player::Verdict::too_many_orders) {
      region.give_up("the " + std::to_string(pieces.doors.size()) +
                     " locked doors can be opened in too many orders to try; let fewer doors share a lock, or put a "
                     "key right behind each");
    }
  }

  Pieces gather(const Region& region) const {
    Pieces pieces;
    // Two ports may name one layer.
    const auto note = [](std::vector<const Feature*>& list, const Feature& feature) {
      if (std::find(list.begin(), list.end(), &feature) == list.end()) list.push_back(&feature);
    };
    for (const Reads<Feature> port : {spawns, rooms, others}) {
      for (const Feature& feature : features_in(region, port)) {
        const std::string_view kind = feature.kind;
        if (kind == "start" && pieces.start == nullptr) pieces.start = &feature;
        if (std::find(goals.begin(), goals.end(), kind) != goals.end()) note(pieces.goals, feature);
        if ((kind == "door" || kind == "key") && !lock_named_by(feature).empty()) {
          note(kind == "door" ? pieces.doors : pieces.keys, feature);
        }
      }
    }
    return pieces;
  }

  static bool well_placed(const Region& region, const Pieces& pieces, const Zones& zones) {
    const auto broken = [&](const Feature& feature, const char* fault) {
      region.fail(mention(feature) + fault, feature.anchor);
      return false;
    };
    const Zones::Node start = zones.at(pieces.start->anchor);
    if (start == 0) return broken(*pieces.start, " is not on a walkable tile");
    if (zones.is_gate(start)) return broken(*pieces.start, " is on a locked door");
    for (std::size_t i = 0; i < pieces.doors.size(); ++i) {
      const Zones::Node node = zones.at(pieces.doors[i]->anchor);
      if (node == 0) return broken(*pieces.doors[i], " is not on a walkable tile");
      if (node != zones.gate(i)) return broken(*pieces.doors[i], " shares its cell with another locked door");
    }
    for (const Feature* goal : pieces.goals) {
      if (zones.at(goal->anchor) == 0) return broken(*goal, " is not on a walkable tile");
    }
    return true;
  }

  Puzzle puzzle_of(const Pieces& pieces, const Zones& zones) const {
    Puzzle puzzle;
    std::map<std::string, std::size_t> numbers;
    const auto number_of = [&](const Feature& feature) {
      const std::size_t lock = numbers.emplace(lock_named_by(feature), numbers.size()).first->second;
      puzzle.consumes.resize(numbers.size(), consumed);
      if (feature["consumed"].integer() != 0) puzzle.consumes[lock] = true;
      return lock;
    };
    puzzle.start = zones.at(pieces.start->anchor);
    for (const Feature* goal : pieces.goals) puzzle.goals.push_back(zones.at(goal->anchor));
    for (const Feature* door : pieces.doors) puzzle.door_locks.push_back(number_of(*door));
    for (const Feature* key : pieces.keys) puzzle.keys.push_back({zones.at(key->anchor), number_of(*key)});
    return puzzle;
  }

  static const Feature* missed_goal(const Pieces& pieces, const Zones& zones, const Player::Position& position) {
    for (const Feature* goal : pieces.goals) {
      if (position.status[zones.at(goal->anchor)] != Player::entered) return goal;
    }
    return nullptr;
  }
  static const Feature* shut_door(const Pieces& pieces, const Zones& zones, const Player::Position& position) {
    const std::size_t node = position.status.find(Player::facing);
    return node == std::string::npos ? nullptr : pieces.doors[zones.gate_index(static_cast<Zones::Node>(node))];
  }

  bool within_reach(const Region& region, const Pieces& pieces, const Zones& zones,
                    const Player::Position& best) const {
    const Feature* goal = missed_goal(pieces, zones, best);
    const Feature* door = shut_door(pieces, zones, best);
    if (goal == nullptr && (door == nullptr || !every_lock)) return true;
    if (door == nullptr) {
      region.fail(mention(*goal) + " cannot be reached from the start, even with every key", goal->anchor);
      return false;
    }
    const auto key = std::find_if(pieces.keys.begin(), pieces.keys.end(),
                                  [&](const Feature* other) { return lock_named_by(*other) == lock_named_by(*door); });
    std::string message = mention(*door) + " never opens: ";
    message += key == pieces.keys.end() ? "it has no key" : mention(**key) + " cannot be reached before it";
    region.fail(goal == nullptr ? message : message + "; nor can the player reach " + mention(*goal), door->anchor);
    return false;
  }

  static void report_stranding(const Region& region, const Pieces& pieces, const Zones& zones,
                               const Player::Position& position) {
    const Feature& door = *shut_door(pieces, zones, position);
    std::vector<Point> cells{door.anchor};
    std::string spent;
    for (const std::size_t opened : position.spent) {
      cells.push_back(pieces.doors[opened]->anchor);
      if (cells.size() <= 9) spent += (spent.empty() ? "" : ", ") + (cells.size() < 9 ? to_text(cells.back()) : "...");
    }
    region.fail("no key is left for " + mention(door) + " if the player first unlocks " + spent + "; then " +
                    mention(*missed_goal(pieces, zones, position)) + " is out of reach",
                cells);
  }
};

LANDWEAVE_PASS(Solvable);

}  // namespace
}  // namespace landweave::gameplay
