#include "referee.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace landweave::testing {
namespace {

std::vector<const Feature*> locked_doors(const World& world) {
  std::vector<const Feature*> doors = all_of_kind(world, "door");
  std::erase_if(doors, [](const Feature* door) { return !(*door)["lock"].present(); });
  return doors;
}

Steps steps_past(const World& world, const std::vector<const Feature*>& shut) {
  std::vector<Point> cells;
  cells.reserve(shut.size());
  for (const Feature* door : shut) cells.push_back(door->anchor);
  return {world, all_of_kind(world, "start").at(0)->anchor, cells};
}

bool can_unlock(const World& world, const Steps& steps, const Feature& door,
                const std::vector<const Feature*>& opened) {
  const std::string_view lock = door["lock"].text();
  int keys = 0;
  bool consumed = false;
  for (const Feature* key : all_of_kind(world, "key")) {
    if ((*key)["lock"].text() != lock) continue;
    keys += steps.to(key->anchor) >= 0 ? 1 : 0;
    consumed = consumed || (*key)["consumed"].integer() != 0;
  }
  for (const Feature* other : opened) keys -= consumed && (*other)["lock"].text() == lock ? 1 : 0;
  return keys > 0 &&
         std::any_of(kSteps.begin(), kSteps.end(), [&](Point step) { return steps.to(door.anchor + step) >= 0; });
}

bool finishes_from(const World& world, const std::vector<const Feature*>& shut,
                   const std::vector<const Feature*>& opened, std::set<std::vector<const Feature*>>& tried) {
  if (!tried.insert(shut).second) return true;
  const Steps steps = steps_past(world, shut);
  if (steps.to(all_of_kind(world, "exit").at(0)->anchor) >= 0) return true;
  bool moved = false;
  for (const Feature* door : shut) {
    if (!can_unlock(world, steps, *door, opened)) continue;
    auto still_shut = shut;
    auto now_opened = opened;
    std::erase(still_shut, door);
    now_opened.push_back(door);
    if (!finishes_from(world, still_shut, now_opened, tried)) return false;
    moved = true;
  }
  return moved;
}

Coord cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }

/// Twice the area, if the polygon never turns left; otherwise 0.
Coord convex_area(std::span<const Point> corners) {
  Coord area = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point a = corners[i];
    const Point b = corners[(i + 1) % corners.size()];
    if (a == b || cross(b - a, corners[(i + 2) % corners.size()] - b) < 0) return 0;
    area += cross(a - corners[0], b - corners[0]);
  }
  return area;
}

std::string at(Point cell) { return " at " + std::to_string(cell.x) + ", " + std::to_string(cell.y); }

}  // namespace

std::vector<const Feature*> all_of_kind(const World& world, std::string_view kind) {
  std::vector<const Feature*> found;
  for (const Layer& layer : world.layers()) {
    if (layer.type() != LayerType::features) continue;
    for (const Feature& feature : layer.features()) {
      if (feature.kind[0] == kind[0] && feature.is(kind)) found.push_back(&feature);
    }
  }
  return found;
}

bool walkable(const World& world, Point cell) {
  return world.area().contains(cell) && world.legend().tiles[world.layer("terrain").tiles()[cell]].walkable;
}

Steps::Steps(const World& world, Point from, const std::vector<Point>& shut)
    : area_(world.area()), steps_(area_.area(), -1) {
  const Grid<const Tile> tiles = world.layer("terrain").tiles();
  const std::vector<TileKind>& kinds = world.legend().tiles;
  for (const Point cell : shut) steps_[index(cell)] = -2;
  std::vector<Point> queue{from};
  steps_[index(from)] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Point cell = queue[next];
    farthest_ = steps_[index(cell)];
    for (const Point step : kSteps) {
      const Point beside = cell + step;
      if (to(beside) != -1 || !area_.contains(beside) || !kinds[tiles[beside]].walkable) continue;
      steps_[index(beside)] = farthest_ + 1;
      queue.push_back(beside);
    }
  }
}

int Steps::to(const Rect& rect) const {
  int least = -1;
  rect.each([&](Point cell) { least = to(cell) >= 0 && (least < 0 || to(cell) < least) ? to(cell) : least; });
  return least;
}

bool every_play_finishes(const World& world) {
  std::set<std::vector<const Feature*>> tried;
  return finishes_from(world, locked_doors(world), {}, tried);
}

int unlocking_rounds(const World& world) {
  int rounds = 0;
  for (std::vector<const Feature*> shut = locked_doors(world); !shut.empty(); ++rounds) {
    const Steps steps = steps_past(world, shut);
    if (std::erase_if(shut, [&](const Feature* door) { return can_unlock(world, steps, *door, {}); }) == 0) return -1;
  }
  return rounds;
}

std::string navmesh_fault(const World& world, int radius) {
  const Rect area = world.area();
  const Rect corners = area.grown(1);
  const auto index = [&](Point point) { return (point.y - corners.y) * corners.width + point.x - corners.x; };
  std::vector<const Feature*> owners(corners.area());
  std::vector<char> is_vertex(corners.area());
  const Features polygons = world.layer("navmesh").features();
  for (const Feature& polygon : polygons) {
    // A convex polygon with the area of its bounding box is that box.
    if (convex_area(polygon.vertices()) != 2 * polygon.rect().area())
      return "a polygon is not convex" + at(polygon.anchor);
    if (!area.covers(polygon.rect())) return "a polygon leaves the area" + at(polygon.anchor);
    bool overlaps = false;
    polygon.rect().each(
        [&](Point cell) { overlaps = std::exchange(owners[index(cell)], &polygon) != nullptr || overlaps; });
    if (overlaps) return "polygons overlap" + at(polygon.anchor);
    for (const Point vertex : polygon.vertices()) is_vertex[index(vertex)] = 1;
  }

  const Grid<const Tile> tiles = world.layer("terrain").tiles();
  const std::vector<TileKind>& kinds = world.legend().tiles;
  std::string fault;
  area.each([&](Point cell) {
    bool open = kinds[tiles[cell]].walkable;
    if (radius > 0) Rect::of(cell).grown(radius).each([&](Point near) { open = open && walkable(world, near); });
    if (open != (owners[index(cell)] != nullptr)) fault = "the mesh and the tiles disagree" + at(cell);
  });

  std::vector<FeatureId> touched;
  std::vector<FeatureId> listed;
  for (const Feature& polygon : polygons) {
    touched.clear();
    listed.clear();
    const std::span<const Point> vertices = polygon.vertices();
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      const Point from = vertices[i];
      const Point to = vertices[(i + 1) % vertices.size()];
      const Point step{std::clamp<Coord>(to.x - from.x, -1, 1), std::clamp<Coord>(to.y - from.y, -1, 1)};
      for (Point point = from; point != to; point = point + step) {
        if (point != from && is_vertex[index(point)] != 0) return "there is a T-junction" + at(point);
        const Point outside{point.x + (step.x + step.y - 1) / 2, point.y + (step.y - step.x - 1) / 2};
        if (const Feature* other = owners[index(outside)]) touched.push_back(other->identity());
      }
    }
    touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
    for (const Value& neighbour : polygon["neighbours"].items()) listed.push_back(neighbour.reference());
    if (listed != touched) return "the neighbours are wrong" + at(polygon.anchor);
  }
  return fault;
}

}  // namespace landweave::testing
