#include <landweave/kernels/checks.hpp>
#include <landweave/kernels/walking.hpp>
#include <landweave/plugin.hpp>

#include "slot.hpp"

namespace landweave {
namespace {

struct Prefabs : TemplateSet {
  Modifies<Tile> terrain;
  Modifies<Feature> rooms;
  Modifies<Feature> spawns;
  Metric placed;
  std::optional<int> count;

  static void declare(Declaration<Prefabs>& pass) {
    pass.named("prefabs", "Fits room templates into the rooms of a layout, and leads its corridors to their doors.")
        .global()
        .port(&Prefabs::terrain, "terrain", "Only the insides of the chosen rooms change.")
        .port(&Prefabs::rooms, "rooms",
              "A room that has a role takes only templates with that tag. Ids and the graph stay.")
        .port(&Prefabs::spawns, "spawns",
              "Gets the markers. Points in a chosen room move to a marker of their kind, or its middle.")
        .optional()
        .metric(&Prefabs::placed, "placed", "The number of rooms that got a template.")
        .param(&Prefabs::count, "count", "The exact number of rooms to replace; all that can be, if left out.")
        .range(0, 1 << 24);
    declare_parameters<Prefabs>(pass);
  }

  void prepare(Setup& setup) { read(setup); }

  std::optional<Fitted> choose(const Feature& room, Grid<const Tile> tiles, std::span<const int> uses,
                               Random& random) const {
    const Rect inside = room.rect();
    std::vector<Point> entrances;
    inside.grown(1).clipped(tiles.rect()).each([&](Point cell) {
      const bool across = cell.x >= inside.x && cell.x < inside.right();
      const bool down = cell.y >= inside.y && cell.y < inside.bottom();
      if (across != down && walkable.contains(tiles[cell])) entrances.push_back(cell);
    });

    const std::string_view role = room["role"].text();
    std::vector<double> weights(templates.size());
    for (std::size_t i = 0; i < templates.size(); ++i) {
      const Template& drawn = templates[i];
      const bool suits = role.empty() ? !drawn.has("start") && !drawn.has("boss") : drawn.has(role);
      if (suits && uses[i] < drawn.limit.value_or(uses[i] + 1)) weights[i] = drawn.weight;
    }
    while (std::ranges::max(weights) > 0) {
      const std::size_t drawn = random.weighted(weights);
      weights[drawn] = 0;
      std::vector<const Variant*> turned;
      for (const Variant& variant : variants) {
        if (index_of(variant) == drawn) turned.push_back(&variant);
      }
      random.shuffle(turned);
      for (const Variant* variant : turned) {
        if (std::optional<Fitted> fitted = fit_into_slot(*variant, inside, entrances, random)) return fitted;
      }
    }
    return std::nullopt;
  }

  void build(const Fitted& fitted, const Rect& room, Grid<Tile> out) const {
    out.part(room).fill(wall);
    fitted.variant->stamp(fitted.origin, out);
    for (const Fitted::Way& way : fitted.ways) {
      out[way.door] = fitted.variant->tiles[way.door - fitted.origin];
      for (const Point cell : way.cells) out[cell] = floor;
    }
  }

  static Feature moved_to(Feature feature, Point anchor) {
    feature.bounds = moved(feature.rect(), anchor - feature.anchor);
    feature.anchor = anchor;
    return feature;
  }

  /// `chosen` has an entry for each feature of `rooms`.
  void update_rooms(Region& region, const std::vector<std::optional<Fitted>>& chosen) const {
    std::map<Point, Point> doors;
    for (const std::optional<Fitted>& fitted : chosen) {
      if (!fitted) continue;
      for (const Fitted::Way& way : fitted->ways) doors[way.entrance] = way.door;
    }
    std::pmr::vector<Value> properties;
    std::pmr::vector<Value> tags;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      Feature feature = region.in(rooms)[i];
      properties.clear();
      if (chosen[i]) {
        chosen[i]->variant->describe(feature["role"].text(), properties, tags);
        feature.bounds = moved(chosen[i]->variant->rect(), chosen[i]->origin).grown(-1);
        feature.anchor = feature.rect().origin();
      } else if (const auto door = doors.find(feature.anchor); door != doors.end() && feature.is("door")) {
        feature = moved_to(feature, door->second);
      }
      region.keep(rooms, feature, properties);
    }
  }

  void update_spawns(Region& region, const std::vector<std::optional<Fitted>>& chosen) const {
    const Features old = region.in(spawns);
    std::vector<Feature> kept(old.begin(), old.end());
    std::multimap<Point, Feature*> points;
    for (Feature& spawn : kept) {
      if (spawn.shape == LW_POINT) points.emplace(spawn.anchor, &spawn);
    }
    std::vector<std::pair<Variant::Marker, Point>> added;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      if (!chosen[i]) continue;
      const Variant& variant = *chosen[i]->variant;
      std::vector<Variant::Marker> unclaimed = variant.markers;
      kernels::Workspace workspace;
      const kernels::Bitmap vacant(workspace, variant.tiles.part(variant.rect().grown(-1)), walkable);
      const Point middle = *kernels::central_cell(vacant, vacant.rect());
      for (const Variant::Marker& marker : unclaimed) vacant.clear(vacant.index(marker.cell));
      const Rect room = region.in(rooms)[i].rect();
      for (Coord y = room.y; y < room.bottom(); ++y) {
        for (auto at = points.lower_bound({room.x, y});
             at != points.end() && room.contains(at->first) && at->first.y == y; ++at) {
          Feature& spawn = *at->second;
          const auto marker = std::ranges::find_if(unclaimed, [&](const auto& m) { return spawn.is(m.kind()); });
          const Point cell =
              marker != unclaimed.end() ? marker->cell : kernels::central_cell(vacant, vacant.rect()).value_or(middle);
          if (marker != unclaimed.end()) unclaimed.erase(marker);
          vacant.clear(vacant.index(cell));
          spawn = moved_to(spawn, chosen[i]->origin + cell);
        }
      }
      for (const Variant::Marker& marker : unclaimed) added.emplace_back(marker, chosen[i]->origin);
    }
    for (const Feature& spawn : kept) region.keep(spawns, spawn);
    for (const auto& [marker, origin] : added) add_marker(region, spawns, marker, origin);
  }

  void fill(Region& region) const {
    const Features layout = region.in(rooms);
    const Grid<Tile> out = region.out(terrain);
    Random random = region.random();
    std::vector<std::size_t> slots;
    for (std::size_t i = 0; i < layout.size(); ++i) {
      const Feature& room = layout[i];
      if (room.is("room") && !room["template"].present() && region.map().covers(room.rect())) slots.push_back(i);
    }
    random.shuffle(slots);

    std::vector<std::optional<Fitted>> chosen(layout.size());
    std::vector<int> uses(templates.size());
    int done = 0;
    for (const std::size_t slot : slots) {
      if (done == count) break;
      chosen[slot] = choose(layout[slot], out, uses, random);
      if (!chosen[slot]) continue;
      build(*chosen[slot], layout[slot].rect(), out);
      ++uses[index_of(*chosen[slot]->variant)];
      ++done;
    }
    if (done < count.value_or(1)) {
      return region.fail("templates fit only " + std::to_string(done) + " of the " + std::to_string(slots.size()) +
                         " rooms" + (count ? ", and " + std::to_string(*count) + " were asked for" : "") +
                         "; a room must be at least as large as a template with its wall, and needs one with a door " +
                         "for each corridor and a tag for its role");
    }
    update_rooms(region, chosen);
    update_spawns(region, chosen);
    region.report(placed, done);
  }
};

LANDWEAVE_PASS(Prefabs);

}  // namespace
}  // namespace landweave
