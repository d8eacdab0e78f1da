#include <landweave/kernels/checks.hpp>
#include <landweave/plugin.hpp>
#include <set>

#include "room_graph.hpp"
#include "stitcher.hpp"

namespace landweave {
namespace {

struct Stitch : TemplateSet, StitchPlan {
  Writes<Tile> terrain;
  Adds rooms;
  Modifies<Feature> spawns;
  int count;
  Table<std::string, int> required;

  /// The side and width of a doorway.
  using Fitting = std::pair<Side, Coord>;

  static void declare(Declaration<Stitch>& pass) {
    pass.named("stitch", "Joins room templates door to door, from one tagged `start` to one tagged `boss`.")
        .global()
        .port(&Stitch::terrain, "terrain", "Gets the rooms, with wall around them.")
        .port(&Stitch::rooms, "rooms", "Gets the rooms, with their neighbours and roles, and the doors.")
        .port(&Stitch::spawns, "spawns", "Gets the templates' markers.")
        .optional()
        .param(&Stitch::count, "rooms", "12", "The exact number of rooms, the start and the boss included.")
        .range(2, 1 << 24)
        .param(&Stitch::required, "required", "{}", "Tags with the exact number of rooms for each, as in `{shop: 1}`.")
        .range(0, 1 << 24)
        .param(&Stitch::corridor, "corridor", "1", "The cells from room to room, or `[min, max]`; 1 is a shared wall.")
        .range(1, 64)
        .param(&Stitch::chain, "chain", "0.5", "The chance that a room follows the latest one; more gives longer ways.")
        .range(0, 1);
    declare_parameters<Stitch>(pass);
  }

  std::vector<const Cast*> casts() const {
    std::vector<const Cast*> all{&start, &boss};
    for (const Cast& cast : between) all.push_back(&cast);
    return all;
  }
  static std::string name_of(const Cast& cast) {
    return cast.role.empty() ? "an ordinary room" : "a room tagged " + kernels::in_quotes(cast.role);
  }

  void make_casts(Setup& setup) {
    const auto tagged = [&](const std::string& tag, int places) {
      Cast cast{tag, places, {}};
      for (const Variant& variant : variants) {
        if (variant.source->has(tag)) cast.variants.push_back(&variant);
      }
      if (cast.variants.empty() && places > 0) {
        setup.refuse(tag, "no template with a weight above 0 has the tag " + kernels::in_quotes(tag) +
                              "; add \"tags: [" + tag + "]\" to one");
      }
      return cast;
    };
    start = tagged("start", 1);
    boss = tagged("boss", 1);
    std::int64_t named = 2;
    for (const auto& [tag, places] : required) {
      if (tag == "start" || tag == "boss") setup.refuse(tag, "there is always one " + tag + " room; leave it out here");
      if (places > 0) between.push_back(tagged(tag, places));
      named += places;
    }
    if (named > count) {
      return setup.refuse(count, "the start, the boss and the required rooms are " + std::to_string(named) +
                                     " already; raise rooms to at least that");
    }
    if (named == count) return;

    Cast ordinary{"", static_cast<int>(count - named), {}};
    for (const Variant& variant : variants) {
      const Template& room = *variant.source;
      const bool kept = std::ranges::any_of(required, [&](const auto& entry) { return room.has(entry.first); });
      if (!kept && !room.has("start") && !room.has("boss")) ordinary.variants.push_back(&variant);
    }
    if (ordinary.variants.empty()) {
      setup.refuse(count,
                   "every template is kept for the start, the boss or a required tag; add an ordinary one, or "
                   "set rooms to " +
                       std::to_string(named));
    }
    between.push_back(std::move(ordinary));
  }

  void check_limits(Setup& setup) const {
    for (const Cast& cast : between) {
      std::int64_t supply = 0;
      const Template* last = nullptr;
      for (const Variant* variant : cast.variants) {
        if (std::exchange(last, variant->source) != variant->source) supply += last->limit.value_or(cast.count);
      }
      if (supply < cast.count) {
        setup.refuse(count, name_of(cast) + " is needed " + std::to_string(cast.count) +
                                " times, and the templates' limits allow " + std::to_string(supply) +
                                "; raise a limit, or ask for fewer");
      }
    }
  }

  void check_each_door(Setup& setup) const {
    // A room of a cast of one cannot be its own partner.
    std::map<Fitting, std::set<const Cast*>> offered;
    for (const Cast* cast : casts()) {
      for (const Variant* variant : cast->variants) {
        for (const Variant::Doorway& door : variant->doorways) offered[{door.side, door.width()}].insert(cast);
      }
    }
    std::map<std::pair<const Template*, std::size_t>, std::pair<const Variant::Doorway*, bool>> doors;
    for (const Cast* cast : casts()) {
      for (const Variant* variant : cast->variants) {
        for (std::size_t i = 0; i < variant->doorways.size(); ++i) {
          const Variant::Doorway& door = variant->doorways[i];
          const std::set<const Cast*>& partners = offered[{opposite(door.side), door.width()}];
          const bool matches = partners.size() > (cast->count == 1 && partners.contains(cast) ? 1U : 0U);
          doors.try_emplace({variant->source, i}, &door, false).first->second.second |= matches;
        }
      }
    }
    for (const auto& [key, entry] : doors) {
      const auto [door, matches] = entry;
      if (matches) continue;
      setup.refuse_at(key.first->map.place(door->cells.origin()),
                      "template " + kernels::in_quotes(key.first->name) + ": its " + landweave::name_of(door->side) +
                          " door can never match, since no other room has a " +
                          landweave::name_of(opposite(door->side)) + " door " + std::to_string(door->width()) +
                          " wide; add one, remove this one, or allow rotation");
    }
  }

  /// Follows doors from the start, as if space were no object.
  void check_ways(Setup& setup) const {
    std::set<Fitting> exits;
    const auto leave = [&](const Variant& variant, const Variant::Doorway* entrance) {
      for (const Variant::Doorway& door : variant.doorways) {
        if (&door != entrance) exits.insert({door.side, door.width()});
      }
    };
    const auto enter = [&](const Cast& cast) {
      bool entered = false;
      for (const Variant* variant : cast.variants) {
        for (const Variant::Doorway& door : variant->doorways) {
          if (!exits.contains({opposite(door.side), door.width()})) continue;
          entered = true;
          if (&cast != &boss) leave(*variant, &door);
        }
      }
      return entered;
    };
    for (const Variant* variant : start.variants) leave(*variant, nullptr);
    for (std::size_t known = 0; known < exits.size();) {
      known = exits.size();
      for (const Cast& cast : between) enter(cast);
    }
    for (const Cast* cast : casts()) {
      if (cast == &start || enter(*cast)) continue;
      const Template& room = *cast->variants.front()->source;
      setup.refuse(room.name, "no chain of matching doors leads from " +
                                  kernels::in_quotes(start.variants.front()->source->name) + " to " + name_of(*cast) +
                                  ", such as " + kernels::in_quotes(room.name) +
                                  "; add a template that has both kinds of door");
    }
  }

  void check_space(Setup& setup) const {
    const Rect map = setup.map();
    // Rooms may share walls, so each needs at least its own top and left one.
    const auto claim = [](const Rect& rect) { return (rect.width - 1) * (rect.height - 1); };
    Coord needed = 0;
    Coord smallest = claim(map);
    for (const Cast* cast : casts()) {
      const auto by_size = [&](const Variant* variant) {
        return std::pair(!map.covers(variant->rect()), claim(variant->rect()));
      };
      const Variant& least = **std::ranges::min_element(cast->variants, {}, by_size);
      if (!map.covers(least.rect())) {
        return setup.refuse(least.source->name, "a map of " + kernels::size_text(map) + " is too small for " +
                                                    name_of(*cast) + "; the minimum for " +
                                                    kernels::in_quotes(least.source->name) + " alone is " +
                                                    kernels::size_text(least.rect()));
      }
      needed += cast->count * claim(least.rect());
      if (cast->role.empty()) smallest = claim(least.rect());
    }
    if (needed <= claim(map)) return;
    const Coord most = count - (needed - claim(map) + smallest - 1) / smallest;
    const auto side = static_cast<Coord>(std::ceil(std::sqrt(static_cast<double>(needed)))) + 1;
    setup.refuse(count, std::to_string(count) + " rooms cannot fit in " + kernels::size_text(map) +
                            ": even the smallest templates, packed without a gap, need a minimum of " +
                            kernels::size_text(side, side) + "; use a larger map" +
                            (most >= 2 ? ", or well under " + std::to_string(most + 1) + " rooms" : ""));
  }

  void prepare(Setup& setup) {
    read(setup);
    if (!setup.refused()) make_casts(setup);
    if (setup.refused()) return;
    check_limits(setup);
    check_each_door(setup);
    if (!setup.refused()) check_ways(setup);
    if (!setup.infinite()) check_space(setup);
  }

  void explain_failure(const Region& region, std::size_t record) const {
    const auto wanted = static_cast<std::size_t>(count);
    const std::string advice = "; use fewer rooms, a larger map, or templates with more doors";
    if (record + 1 == wanted) {
      return region.fail("no boss room fits behind the farthest of the other " +
                         kernels::count_text(count - 1, "room") + advice);
    }
    const std::string message = "at most " + std::to_string(record) + " of the " + std::to_string(count) +
                                " rooms fit together in " + kernels::size_text(region.map()) + advice;
    // The search has started afresh many times; another seed would not close so wide a gap.
    record < wanted * 2 / 3 ? region.give_up(message) : region.fail(message);
  }

  void fill(Region& region) const {
    kernels::Workspace workspace(region);
    const auto [placed, record] = stitch_rooms(workspace, *this, *this, region.map(), region.random());
    if (placed.empty()) return explain_failure(region, record);

    const Grid<Tile> out = region.out(terrain);
    out.fill(wall);
    for (const Feature& spawn : region.in(spawns)) region.keep(spawns, spawn);
    std::pmr::vector<Rect> insides(&workspace);
    for (const Placement& room : placed) {
      room.variant->stamp(room.origin, out);
      insides.push_back(room.rect().grown(-1));
      for (const Variant::Marker& marker : room.variant->markers) add_marker(region, spawns, marker, room.origin);
    }

    std::pmr::vector<kernels::Corridor> lanes(&workspace);
    for (std::uint32_t i = 1; i < placed.size(); ++i) {
      const Placement& room = placed[i];
      const Placement& parent = placed[room.parent];
      out.part(room.corridor).fill(floor);
      room.exit->cells.each([&](Point cell) {
        const Point across = cell - room.exit->cells.origin() + room.entrance->cells.origin();
        const std::array doors{parent.origin + cell, room.origin + across};
        out[doors[0]] = parent.variant->tiles[cell];
        out[doors[1]] = room.variant->tiles[across];
        lanes.push_back({{room.parent, i}, doors, doors[0]});
      });
    }
    std::pmr::vector<Value> tags(&workspace);
    add_room_graph(region, rooms, workspace, {insides, lanes}, [&, &all = placed](std::size_t room, auto& properties) {
      all[room].variant->describe(all[room].cast->role, properties, tags);
    });
  }
};

LANDWEAVE_PASS(Stitch);

}  // namespace
}  // namespace landweave
