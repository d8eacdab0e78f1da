#include <landweave/plugin.hpp>
#include <memory>
#include <utility>

#include "rectangles.hpp"

namespace landweave::navigation {
namespace {

/// Turns rectangles that do not overlap into polygons that meet vertex to vertex.
class Stitcher {
 public:
  Stitcher(const Region& region, std::span<const Rect> rectangles, std::span<const FeatureId> ids)
      : owners_(region.scratch<std::uint32_t>(region.rect().grown(kBatch))), rectangles_(rectangles), ids_(ids) {
    // `claim` also reads the slack, so that is cleared too.
    std::memset(owners_.data(), 0, Grid<std::uint32_t>::bytes_for(owners_.rect()));
    std::uint32_t owner = 0;
    Coord longest = 0;
    for (const Rect& rectangle : rectangles) {
      claim(rectangle.clipped(owners_.rect()), ++owner);
      longest = std::max(longest, 2 * (rectangle.width + rectangle.height));
    }
    vertices_ = region.scratch<Point>(room_ + longest + 1);
    outside_ = region.scratch<std::uint32_t>(room_ + longest + 1);
    neighbours_ = region.scratch<Value>(room_ + longest + 1);
    // Only ids, places and counts change from here on, since making each value anew took a third of the pass.
    std::uninitialized_fill(neighbours_.begin(), neighbours_.end(), Value(FeatureId{}));
    properties_ = region.scratch<Value>(room_ / 4);
    polygons_ = region.scratch<Feature>(room_ / 4);
    for (std::size_t i = 0; i < polygons_.size(); ++i) {
      std::construct_at(&properties_[i], "neighbours", Value::list(neighbours_));
      std::construct_at(&polygons_[i], Feature::rectangle("polygon", {}));
      polygons_[i].shape = LW_POLYGON;
      polygons_[i].properties = &properties_[i];
      polygons_[i].property_count = 1;
    }
  }

  /// Emits a polygon for each rectangle whose corner is in the region. Taking each step for many polygons in a row
  /// lets their reads from memory overlap.
  void emit(Region& region, Plans mesh) {
    for (std::size_t next = 0; next < rectangles_.size();) {
      std::size_t count = 0;
      std::size_t used = 0;
      for (; next < rectangles_.size() && used < room_; ++next) {
        if (!region.rect().contains(rectangles_[next].origin())) continue;
        polygons_[count].id = static_cast<std::uint64_t>(ids_[next]);
        used = trace(rectangles_[next], used, polygons_[count], properties_[count]);
        ++count;
      }
      for (std::size_t i = 0; i < used; ++i) neighbours_[i].as.integer = static_cast<std::int64_t>(ids_[outside_[i]]);
      for (std::size_t i = 0; i < count; ++i) region.keep(mesh, polygons_[i]);
    }
  }

 private:
  /// Goes clockwise around a rectangle, and puts a vertex wherever what lies outside it changes. It leaves the
  /// neighbours' indices in `outside_`, and returns the end of the vertices.
  std::size_t trace(const Rect& rect, std::size_t first, Feature& polygon, Value& neighbours) {
    std::size_t end = trace_side(first, rect.origin(), {1, 0}, {0, -1}, rect.width);
    end = trace_side(end, {rect.right(), rect.y}, {0, 1}, {0, 0}, rect.height);
    end = trace_side(end, {rect.right(), rect.bottom()}, {-1, 0}, {-1, 0}, rect.width);
    end = trace_side(end, {rect.x, rect.bottom()}, {0, -1}, {-1, -1}, rect.height);
    std::uint32_t met = 0;
    for (std::size_t i = first; i < end; ++i) {
      const std::uint32_t owner = std::exchange(outside_[i], 0);
      outside_[first + met] = std::max(owner, 1U) - 1;
      met += owner != 0 ? 1 : 0;
    }
    neighbours.as.items = &neighbours_[first];
    neighbours.count = met;
    polygon.anchor = rect.origin();
    polygon.bounds = rect;
    polygon.points = &vertices_[first];
    polygon.point_count = static_cast<std::uint32_t>(end - first);
    return end;
  }

  /// Most rectangles are a few cells across, where mispredicted branches cost more than the work. So loops take this
  /// many cells at a time, and those past the end have no effect.
  static constexpr int kBatch = 4;

  void claim(const Rect& rect, std::uint32_t owner) const {
    for (Coord x = rect.x; x < rect.right() && rect.height > 0; x += kBatch) {
      std::array<std::uint32_t, kBatch> marks{};
      const auto left = static_cast<int>(rect.right() - x);
      for (int i = 0; i < kBatch; ++i) marks[i] = i < left ? owner : 0;
      std::uint32_t* cells = &owners_(x, rect.y);
      for (Coord row = 0, rows = rect.height, stride = owners_.stride(); row < rows; ++row) {
        for (int i = 0; i < kBatch; ++i) cells[row * stride + i] |= marks[i];
      }
    }
  }

  /// Writes a vertex at every step, but keeps only some.
  [[gnu::always_inline]] std::size_t trace_side(std::size_t count, Point corner, Point along, Point to_outside,
                                                Coord length) const {
    const std::uint32_t* beyond = &owners_[corner + to_outside];
    const Coord step = along.x + along.y * owners_.stride();
    Point* vertices = vertices_.data();
    std::uint32_t* outside = outside_.data();
    std::uint32_t last = UINT32_MAX;
    for (Coord first = 0; first < length; first += kBatch) {
      for (Coord i = first; i < first + kBatch; ++i) {
        const std::uint32_t owner = beyond[i * step];
        vertices[count] = {corner.x + i * along.x, corner.y + i * along.y};
        outside[count] = owner;
        count += static_cast<std::size_t>(owner != last) & static_cast<std::size_t>(i < length);
        last = owner;
      }
    }
    return count;
  }

  Grid<std::uint32_t> owners_;  ///< Rectangles count from 1.
  std::span<const Rect> rectangles_;
  std::span<const FeatureId> ids_;
  /// About this many vertices are emitted together. A polygon has at least four.
  std::size_t room_ = 4 * std::min<std::size_t>(64, rectangles_.size() / 4 + 1);
  std::span<Point> vertices_;
  std::span<std::uint32_t> outside_;  ///< The owner beyond the edge that starts at each vertex.
  std::span<Value> neighbours_;
  std::span<Value> properties_;
  std::span<Feature> polygons_;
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
    Stitcher(region, rectangles, ids).emit(region, mesh);
    region.report(polygons, std::ssize(rectangles));
  }

  void join_block(Region& region) const {
    std::vector<Rect> rectangles;
    std::vector<FeatureId> ids;
    for (const Feature& piece : region.in(mesh)) {
      rectangles.push_back(piece.rect());
      ids.push_back(piece.identity());
      if (region.owned().contains(piece.anchor)) region.report(polygons, 1);
    }
    Stitcher(region, rectangles, ids).emit(region, mesh);
  }
};

LANDWEAVE_PASS(Navmesh);

}  // namespace
}  // namespace landweave::navigation
