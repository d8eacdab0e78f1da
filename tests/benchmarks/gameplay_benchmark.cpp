#include <Recast.h>

#include <memory>
#include <stdexcept>

#include "landweave/landweave.hpp"
#include "landweave/paths.hpp"
#include "tests/benchmarks/side_by_side.hpp"

namespace landweave::testing {
namespace {

World large_cave(const Host& host) {
  return host.load("cave", {.size = Point{1024, 1024}}).generate({.seed = 1}).world;
}

/// Recast at its fastest: spans in place of triangles, no filters, monotone regions, and no detail mesh.
int recast_tile(Grid<const Tile> tiles, Tile floor, const Rect& tile) {
  constexpr int kBorder = 1, kHeadroom = 2, kClimb = 1, kMostVertices = 6;
  constexpr float kMostError = 1.3F;
  const Rect seen = tile.grown(kBorder);
  const std::array low{static_cast<float>(seen.x), 0.0F, static_cast<float>(seen.y)};
  const std::array high{static_cast<float>(seen.right()), 10.0F, static_cast<float>(seen.bottom())};
  rcContext context(false);
  const std::unique_ptr<rcHeightfield, void (*)(rcHeightfield*)> field(rcAllocHeightfield(), rcFreeHeightField);
  const std::unique_ptr<rcCompactHeightfield, void (*)(rcCompactHeightfield*)> compact(rcAllocCompactHeightfield(),
                                                                                       rcFreeCompactHeightfield);
  const std::unique_ptr<rcContourSet, void (*)(rcContourSet*)> contours(rcAllocContourSet(), rcFreeContourSet);
  const std::unique_ptr<rcPolyMesh, void (*)(rcPolyMesh*)> mesh(rcAllocPolyMesh(), rcFreePolyMesh);

  bool done = rcCreateHeightfield(&context, *field, static_cast<int>(seen.width), static_cast<int>(seen.height),
                                  low.data(), high.data(), 1, 1);
  seen.clipped(tiles.rect()).each([&](Point cell) {
    if (tiles[cell] != floor) return;
    done = done && rcAddSpan(&context, *field, static_cast<int>(cell.x - seen.x), static_cast<int>(cell.y - seen.y), 0,
                             1, RC_WALKABLE_AREA, kClimb);
  });
  done = done && rcBuildCompactHeightfield(&context, kHeadroom, kClimb, *field, *compact) &&
         rcBuildRegionsMonotone(&context, *compact, kBorder, 0, 0) &&
         rcBuildContours(&context, *compact, kMostError, 0, *contours) &&
         rcBuildPolyMesh(&context, *contours, kMostVertices, *mesh);
  if (!done) throw std::runtime_error("Recast failed");
  return mesh->npolys;
}

/// Our time is that of a whole run, which stamps the finished cave and meshes it. The argument is Recast's tile.
void navmesh_beside_recast(benchmark::State& state) {
  const Host host;
  const World cave = large_cave(host);
  const Grid<const Tile> tiles = cave.layer("terrain").tiles();
  const Tile floor = cave.tile("floor");
  std::string yaml = R"(landweave: 1
size: 1024x1024
tiles: {wall: {glyph: "#", walkable: false}, floor: {glyph: "."}}
passes:
- use: stamp
  with:
    map: |)";
  cave.area().each(
      [&](Point cell) { yaml.append(cell.x == 0 ? "\n      " : "").append(tiles[cell] == floor ? "." : "#"); });
  const Pipeline pipeline = host.load_text(yaml + "\n- use: navmesh\n");

  std::int64_t ours = 0;
  int theirs = 0;
  side_by_side(
      state, 10,
      [&](std::uint64_t) { ours = pipeline.generate({.seed = 1, .threads = 1}).report.metric("navmesh.polygons"); },
      [&](std::uint64_t) {
        theirs = 0;
        cave.area().squares(state.range()).each([&](Point index) {
          theirs += recast_tile(tiles, floor, Rect::square(index, state.range()));
        });
      });
  state.counters["our_polygons"] = static_cast<double>(ours);
  state.counters["peer_polygons"] = theirs;
}
BENCHMARK(navmesh_beside_recast)->Arg(32)->Arg(64)->Arg(128)->Iterations(21)->Unit(benchmark::kMillisecond);

/// The target is three times the rate of rot.js's Uniform, which is not packaged: see docs/performance.md.
void roguelike_levels(benchmark::State& state) {
  const Pipeline pipeline = Host().load("roguelike");
  std::uint64_t seed = 0;
  while (state.KeepRunning()) benchmark::DoNotOptimize(pipeline.generate({.seed = seed++, .threads = 1}));
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK(roguelike_levels)->Unit(benchmark::kMicrosecond);

/// As a game would: new knobs, then one item.
void loot_during_play(benchmark::State& state) {
  const Pipeline pipeline = Host().load("examples/loot", {.set = {"count=1"}});
  std::string saved = "new";
  while (state.KeepRunning()) {
    const World drop = pipeline.with({.set = {"state=" + saved}}).generate({.seed = 1, .threads = 1}).world;
    saved = drop.layer("items").features()[0]["state"].text();
  }
}
BENCHMARK(loot_during_play)->Unit(benchmark::kMicrosecond);

void path_across_a_cave(benchmark::State& state) {
  const World cave = large_cave(Host());
  const Features spawns = cave.layer("spawns").features();
  while (state.KeepRunning()) {
    state.counters["steps"] = find_path(cave, spawns.find("start")->anchor, spawns.find("exit")->anchor).value().cost;
  }
}
BENCHMARK(path_across_a_cave)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace landweave::testing
