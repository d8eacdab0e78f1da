#include <landweave/plugin.hpp>

#include "rectangles.hpp"

namespace landweave::navigation {
namespace {

/// Turns rectangles that do not overlap into polygons that meet vertex to vertex.
class Stitcher {
 public:
  /// It can trace those that lie within the region's rectangle.
  Stitcher(const Region& region, std::span<const Rect> rectangles, std::span<const FeatureId> ids)
      : owners_(region.scratch<std::uint32_t>(region.rect().grown(1))), ids_(ids) {
    owners_.fill(0);
    std::uint32_t owner = 0;
    for (const Rect& rectangle : rectangles) owners_.part(rectangle).fill(++owner);
  }

  /// Goes clockwise around a rectangle, and puts a vertex wherever what lies outside it changes. The polygon lives
  /// until the next call.
  Feature trace(const Rect& rect) {
    vertices_.clear();
    neighbours_.clear();
    trace_side(rect.origin(), {1, 0}, {0, -1}, rect.width);
    trace_side({rect.right(), rect.y}, {0, 1}, {0, 0}, rect.height);
    trace_side({rect.right(), rect.bottom()}, {-1, 0}, {-1, 0}, rect.width);
    trace_side({rect.x, rect.bottom()}, {0, -1}, {-1, -1}, rect.height);
    return Feature::polygon("polygon", vertices_);
  }
  Value neighbours() const { return {"neighbours", Value::list(neighbours_)}; }

 private:
  void trace_side(Point corner, Point along, Point to_outside, Coord length) {
    const std::uint32_t* outside = &owners_[corner + to_outside];
    const Coord step = along.x + along.y * owners_.stride();
    std::uint32_t last = UINT32_MAX;
    for (Coord i = 0; i < length; ++i) {
      if (outside[i * step] == last) continue;
      last = outside[i * step];
      vertices_.push_back({corner.x + i * along.x, corner.y + i * along.y});
      if (last != 0) neighbours_.emplace_back(ids_[last - 1]);
    }
  }

  Grid<std::uint32_t> owners_;  ///< Rectangles count from 1.
  std::span<const FeatureId> ids_;
  std::vector<Point> vertices_;
  std::vector<Value> neighbours_;
};

struct Navmesh {
  Reads<Tile> terrain;
  Plans mesh;
  Metric polygons;
  int radius;
  Coord block;
  TileSet walkable;

  static void declare(Declaration<Navmesh>& pass) {
    pass.named("navmesh", "Covers the walkable cells with convex polygons that know their neighbours.")
        .port(&Navmesh::terrain, "terrain", "The tiles to walk on.")
        .port(&Navmesh::mesh, "navmesh", "Gets features of kind `polygon`, each with the ids of its `neighbours`.")
        .metric(&Navmesh::polygons, "polygons", "How many there are.")
        .param(&Navmesh::radius, "radius", "0", "The agent's radius: this many cells are left out along every wall.")
        .range(0, 32)
        .param(&Navmesh::block, "block", "32", "In an infinite world, no polygon leaves its square of this side.")
        .range(4, 1024);
  }

  void prepare(Setup& setup) {
    walkable = setup.walkable();
    // In an infinite world the first round cuts each block, and the second joins it to the blocks around it.
    setup.plan_cells(setup.infinite() ? block : 0, 0, setup.infinite() ? 2 : 1);
    setup.halo(terrain, LW_UNREAD);
    setup.plan_reads(terrain, setup.infinite() ? radius : 0);
    if (setup.infinite()) setup.plan_reads(mesh, 1);
  }

  void plan(Region& region) const {
    if (!region.map().empty()) return mesh_whole_map(region);
    if (region.round() > 0) return join_block(region);
    for (const Rect& rectangle : cut(region)) region.add(mesh, Feature::rectangle("polygon", rectangle));
  }

  std::vector<Rect> cut(const Region& region) const {
    kernels::Workspace workspace(region);
    const Rect seen = region.rect().grown(radius).within(region.map());
    const kernels::Bitmap cells(workspace, region.in(terrain).part(seen), walkable);
    for (int step = 0; step < radius; ++step) erode(workspace, cells);
    return cut_into_rectangles(workspace, cells);
  }

  void mesh_whole_map(Region& region) const {
    const std::vector<Rect> rectangles = cut(region);
    const std::span<FeatureId> ids = region.scratch<FeatureId>(rectangles.size());
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = region.upcoming_id(i);
    Stitcher stitcher(region, rectangles, ids);
    for (const Rect& rectangle : rectangles) {
      const Feature polygon = stitcher.trace(rectangle);
      region.add(mesh, polygon, {stitcher.neighbours()});
    }
    region.report(polygons, std::ssize(rectangles));
  }

  void join_block(Region& region) const {
    std::vector<Rect> rectangles;
    std::vector<FeatureId> ids;
    for (const Feature& piece : region.in(mesh)) {
      rectangles.push_back(piece.rect());
      ids.push_back(piece.identity());
    }
    Stitcher stitcher(region, rectangles, ids);
    for (const Feature& piece : region.in(mesh)) {
      if (!region.rect().contains(piece.anchor)) continue;
      Feature polygon = stitcher.trace(piece.rect());
      polygon.id = piece.id;
      region.keep(mesh, polygon, {stitcher.neighbours()});
      if (region.owned().contains(piece.anchor)) region.report(polygons, 1);
    }
  }
};

LANDWEAVE_PASS(Navmesh);

}  // namespace
}  // namespace landweave::navigation
