#include <landweave/kernels/checks.hpp>
#include <landweave/kernels/walking.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Roles {
  Reads<Tile> terrain;
  Modifies<Feature> rooms;
  Modifies<Feature> spawns;
  Metric boss_distance;
  double treasure;
  Table<std::string, int> special;
  std::string rest;
  TileSet walkable;

  struct Room {
    const Feature* feature;
    std::string_view role;
    bool dead_end;
  };
  using Rooms = std::pmr::vector<Room>;

  static void declare(Declaration<Roles>& pass) {
    pass.named("roles",
               "Places the start, makes the room farthest from it the boss's, with the exit, and names the rest.")
        .global()
        .port(&Roles::terrain, "terrain", "The map to walk on.")
        .port(&Roles::rooms, "rooms", "Each room gets a `role` and a `distance`. Roles that are there already stay.")
        .port(&Roles::spawns, "spawns", "Gets a `start` and an `exit`, unless it has them.")
        .optional()
        .metric(&Roles::boss_distance, "boss_distance", "The steps from the start into the boss room.")
        .param(&Roles::treasure, "treasure", "0.5", "The share of the remaining dead ends that hold treasure.")
        .range(0, 1)
        .param(&Roles::special, "special", "{}", "Further roles with exact counts, as in `{shop: 1}`; dead ends first.")
        .range(0, 1 << 24)
        .param(&Roles::rest, "rest", "combat", "The role of all other rooms.");
  }

  void prepare(Setup& setup) {
    walkable = setup.walkable();
    const auto check = [&](const std::string& role) {
      if (role.empty() || role == "start" || role == "boss") {
        setup.refuse(role, "name a role other than \"start\" and \"boss\", which go to one room each by distance");
      }
    };
    check(rest);
    for (const auto& [role, count] : special) check(role);
  }

  static Room* with_role(Rooms& all, std::string_view role) {
    const auto found = std::find_if(all.begin(), all.end(), [&](const Room& room) { return room.role == role; });
    return found == all.end() ? nullptr : &*found;
  }

  /// Null if the start was placed outside all rooms. Left to choose, it takes a dead end on the level's rim.
  static Room* start_room(Rooms& all, const Feature* start, Random& random) {
    if (Room* named = with_role(all, "start")) return named;
    const Point pivot = random.pick(all).feature->rect().centre();
    Room* best = nullptr;
    std::pair<bool, Coord> best_rank{false, -1};
    for (Room& room : all) {
      if (room.role == "boss" || (start != nullptr && !room.feature->rect().contains(start->anchor))) continue;
      const Point away = room.feature->rect().centre() - pivot;
      const std::pair rank{room.dead_end, std::abs(away.x) + std::abs(away.y)};
      if (rank > best_rank) best = &room, best_rank = rank;
    }
    return best;
  }

  /// False if there are too few rooms.
  bool name_the_rest(const Region& region, Rooms& all, Random& random) const {
    std::pmr::vector<Room*> free(all.get_allocator());
    free.reserve(all.size());
    const auto gather = [&](bool dead_ends) {
      const std::size_t before = free.size();
      for (Room& room : all) {
        if (room.role.empty() && room.dead_end == dead_ends) free.push_back(&room);
      }
      if (dead_ends || !special.empty()) random.shuffle(std::span(free).subspan(before));
      return free.size();
    };
    const std::size_t dead_ends = gather(true);
    gather(false);

    std::size_t next = 0;
    for (const auto& [role, count] : special) {
      const std::string_view name = role;
      const auto have = std::count_if(all.begin(), all.end(), [&](const Room& room) { return room.role == name; });
      for (auto made = have; made < count; ++made) {
        if (next == free.size()) {
          region.fail("only " + std::to_string(made) + " of " + kernels::count_text(count, "room") + " could become " +
                      kernels::in_quotes(role) + ", in a level of " + std::to_string(all.size()) +
                      "; ask for fewer, or make more rooms");
          return false;
        }
        free[next++]->role = name;
      }
    }
    const auto hoards =
        static_cast<std::size_t>(std::ceil(treasure * static_cast<double>(dead_ends - std::min(next, dead_ends))));
    for (std::size_t i = next; i < free.size(); ++i) {
      free[i]->role = i < next + hoards ? std::string_view("treasure") : std::string_view(rest);
    }
    return true;
  }

  /// Where the feature of this kind stands. It is added to the middle of the room if it does not exist.
  std::optional<Point> settle(Region& region, const kernels::Bitmap& open, const char* kind, const Room* room) const {
    if (const Feature* given = region.in(spawns).find(kind)) return given->anchor;
    const std::optional<Point> cell = kernels::central_cell(open, room->feature->rect());
    if (cell) {
      region.add(spawns, Feature::point(kind, *cell));
    } else {
      region.fail("the room at " + to_text(room->feature->anchor) + " has no walkable cell for the " + kind,
                  room->feature->anchor);
    }
    return cell;
  }

  void fill(Region& region) const {
    kernels::Workspace workspace(region);
    Random random = region.random();
    Rooms all(&workspace);
    std::pmr::vector<Rect> areas(&workspace);
    all.reserve(region.in(rooms).size());
    areas.reserve(all.capacity());
    for (const Feature& feature : region.in(rooms)) {
      if (!feature.is("room")) continue;
      all.push_back({&feature, feature["role"].text(), feature["neighbours"].items().size() == 1});
      areas.push_back(feature.rect());
    }
    if (all.size() < 2) {
      return region.fail("the level has " + kernels::count_text(std::ssize(all), "room") +
                         ", and a start and a boss need two; use a larger map or smaller rooms");
    }

    const kernels::Bitmap open(workspace, region.in(terrain), walkable);
    for (const Feature& spawn : region.in(spawns)) region.keep(spawns, spawn);
    const Feature* given_start = region.in(spawns).find("start");
    Room* first = start_room(all, given_start, random);
    if (first == nullptr && given_start == nullptr)
      return region.fail("every room is a boss room; none is left for the start");
    if (first != nullptr) first->role = "start";
    const std::optional<Point> start = settle(region, open, "start", first);
    if (!start) return;

    const std::span<const std::int32_t> steps = kernels::walk_to(workspace, open, std::array{Rect::of(*start)}, areas);
    Room* boss = with_role(all, "boss");
    if (boss == nullptr)
      boss = &all[static_cast<std::size_t>(std::max_element(steps.begin(), steps.end()) - steps.begin())];
    const std::int32_t to_boss = steps[static_cast<std::size_t>(boss - all.data())];
    if (boss == first || to_boss <= 0) {
      return region.fail("no room for the boss can be reached from the start at " + to_text(*start), *start);
    }
    boss->role = "boss";
    if (!settle(region, open, "exit", boss) || !name_the_rest(region, all, random)) return;

    std::size_t index = 0;
    std::array<Value, 2> changes{Value("role", ""), Value("distance", 0)};
    for (const Feature& feature : region.in(rooms)) {
      if (index < all.size() && &feature == all[index].feature) {
        changes[0].as.text = all[index].role.data();
        changes[0].count = static_cast<std::uint32_t>(all[index].role.size());
        changes[1].as.integer = steps[index];
        region.keep(rooms, feature, changes);
        ++index;
      } else {
        region.keep(rooms, feature);
      }
    }
    region.report(boss_distance, to_boss);
  }
};

LANDWEAVE_PASS(Roles);

}  // namespace
}  // namespace landweave
