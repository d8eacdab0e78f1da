#include <libtcod.h>

#include <cstring>
#include <opencv2/imgproc.hpp>

#include "landweave/kernels/automaton.hpp"
#include "landweave/kernels/bsp.hpp"
#include "landweave/kernels/labelling.hpp"
#include "landweave/kernels/speckle.hpp"
#include "landweave/landweave.hpp"
#include "landweave/owned_grid.hpp"
#include "tests/benchmarks/side_by_side.hpp"

namespace landweave::testing {
namespace {

constexpr Rect kLevel{0, 0, 80, 60};
constexpr Rect kHuge{0, 0, 4096, 4096};

/// libtcod only splits, so this adds the least that a game needs: a room in each leaf and an L between siblings.
class TcodDungeon {
 public:
  explicit TcodDungeon(Grid<Tile> out) : out_(out) {}

  int generate(std::uint32_t seed) {
    out_.fill(0);
    rooms_ = 0;
    random_ = TCOD_random_new_from_seed(TCOD_RNG_MT, seed);
    TCOD_bsp_t* root = TCOD_bsp_new_with_size(0, 0, kLevel.width, kLevel.height);
    TCOD_bsp_split_recursive(root, random_, 64, 10, 10, 1.25F, 1.25F);
    carve(*root);
    TCOD_bsp_delete(root);
    TCOD_random_delete(random_);
    return rooms_;
  }

 private:
  Point carve(TCOD_bsp_t& node) {
    if (TCOD_bsp_is_leaf(&node)) {
      const int width = TCOD_random_get_int(random_, node.w / 2, node.w - 2);
      const int height = TCOD_random_get_int(random_, node.h / 2, node.h - 2);
      const Rect room{node.x + TCOD_random_get_int(random_, 1, node.w - width - 1),
                      node.y + TCOD_random_get_int(random_, 1, node.h - height - 1), width, height};
      out_.part(room).fill(1);
      ++rooms_;
      return room.centre();
    }
    const Point a = carve(*TCOD_bsp_left(&node));
    const Point b = carve(*TCOD_bsp_right(&node));
    std::memset(&out_(std::min(a.x, b.x), a.y), 1, static_cast<std::size_t>(std::abs(a.x - b.x) + 1));
    for (Coord y = std::min(a.y, b.y); y <= std::max(a.y, b.y); ++y) out_(b.x, y) = 1;
    return a;
  }

  Grid<Tile> out_;
  TCOD_random_t random_ = nullptr;
  int rooms_ = 0;
};

void bsp_against_libtcod(benchmark::State& state) {
  const OwnedGrid<Tile> tiles(kLevel);
  std::vector<std::byte> memory(1 << 16);
  TcodDungeon peer(tiles);
  double our_rooms = 0;
  double peer_rooms = 0;
  side_by_side(
      state, 2,
      [&](std::uint64_t seed) {
        kernels::Workspace workspace(memory);
        const kernels::RoomLayout layout = kernels::lay_out_bsp(workspace, {}, kLevel, Random(mix(0, seed)));
        tiles.fill(0);
        kernels::carve_layout(layout, 1, 1, tiles);
        our_rooms += static_cast<double>(layout.rooms.size());
      },
      [&](std::uint64_t seed) { peer_rooms += peer.generate(static_cast<std::uint32_t>(seed)); });
  state.counters["our_rooms"] = {our_rooms, benchmark::Counter::kAvgIterations};
  state.counters["peer_rooms"] = {peer_rooms, benchmark::Counter::kAvgIterations};
}
BENCHMARK(bsp_against_libtcod)->Iterations(20000);

/// 1 is a wall.
OwnedGrid<Tile> random_rock() {
  OwnedGrid<Tile> tiles(kHuge);
  kernels::speckle(std::array{kernels::Share{0, 0}, kernels::Share{static_cast<std::uint32_t>(0.52 * 0x1p32), 1}}, 1,
                   tiles);
  return tiles;
}

cv::Mat matrix_of(Grid<Tile> tiles) {
  cv::setNumThreads(1);
  return {static_cast<int>(kHuge.height), static_cast<int>(kHuge.width), CV_8U, tiles.data()};
}

/// Five steps of the 4-5 rule, a band of rows at a time as in a pipeline.
void grow_cave(std::span<std::byte> memory, Grid<const Tile> rock, Grid<Tile> cave) {
  constexpr kernels::AutomatonRule kRule{1, 0, 0b111100000, 0b111110000, 5};
  for (std::size_t band = 0; band < kernels::Workspace::band_count(kHuge); ++band) {
    kernels::Workspace workspace(memory);
    kernels::run_automaton(workspace, kRule, kHuge, std::nullopt, rock,
                           cave.part(kernels::Workspace::band(kHuge, band)));
  }
}

// The 4-5 rule is the median of each 3x3 square, for which OpenCV has a kernel of its own.
void automaton_against_opencv(benchmark::State& state) {
  const OwnedGrid<Tile> rock = random_rock();
  const OwnedGrid<Tile> cave(kHuge);
  std::vector<std::byte> memory(1 << 20);
  cv::Mat odd;
  cv::Mat even;
  side_by_side(
      state, 4, [&](std::uint64_t) { grow_cave(memory, rock, cave); },
      [&](std::uint64_t) {
        cv::medianBlur(matrix_of(rock), odd, 3);
        for (int pair = 0; pair < 2; ++pair) {
          cv::medianBlur(odd, even, 3);
          cv::medianBlur(even, odd, 3);
        }
      });
  if (cv::countNonZero(odd != matrix_of(cave)) != 0) state.SkipWithError("the caves differ");
}
BENCHMARK(automaton_against_opencv)->Iterations(40);

void labelling_against_opencv(benchmark::State& state) {
  std::vector<std::byte> memory(32 << 20);
  const OwnedGrid<Tile> cave(kHuge);
  grow_cave(memory, random_rock(), cave);
  const cv::Mat floor = matrix_of(cave) == 0;
  const OwnedGrid<std::uint32_t> labels(kHuge);
  cv::Mat peer_labels;
  std::int64_t ours = 0;
  std::int64_t theirs = 0;
  side_by_side(
      state, 2,
      [&](std::uint64_t) {
        kernels::Workspace workspace(memory);
        const kernels::Labelling regions(workspace, kernels::Bitmap(workspace, cave, {0}));
        regions.paint(workspace, labels);
        ours = regions.count();
      },
      [&](std::uint64_t) { theirs = cv::connectedComponents(floor, peer_labels, 4, CV_32S) - 1; });
  if (ours != theirs) state.SkipWithError("the numbers of regions differ");
}
BENCHMARK(labelling_against_opencv)->Iterations(15);

Pipeline preset(const char* name, Coord width, Coord height) {
  return Host().load(name, {.size = Point{width, height}});
}

void generate(const Pipeline& pipeline, std::uint64_t seed) {
  benchmark::DoNotOptimize(pipeline.generate({.seed = seed, .threads = 1}));
}

/// A whole level with its guarantees, and a new seed each time.
void level(benchmark::State& state, const char* name, Coord width, Coord height) {
  const Pipeline pipeline = preset(name, width, height);
  std::vector<double> times;
  while (state.KeepRunning()) times.push_back(microseconds([&] { generate(pipeline, times.size()); }));
  state.counters["median_us"] = median(times);
}
BENCHMARK_CAPTURE(level, dungeon, "dungeon", 80, 60)->Iterations(20000);
BENCHMARK_CAPTURE(level, cave, "cave", 80, 60)->Iterations(10000);
BENCHMARK_CAPTURE(level, cave_256, "cave", 256, 256)->Iterations(500);
BENCHMARK_CAPTURE(level, tunnels, "tunnels", 80, 60)->Iterations(2000);
BENCHMARK_CAPTURE(level, handmade, "handmade", 80, 60)->Iterations(2000);

/// One map of 4096x4096 against 64 of 512x512, so the ratio is that of the costs per cell.
void cost_per_cell(benchmark::State& state, const char* name) {
  const Pipeline huge = preset(name, 4096, 4096);
  const Pipeline small = preset(name, 512, 512);
  side_by_side(
      state, 1.5,
      [&](std::uint64_t round) {
        for (std::uint64_t i = 0; i < 64; ++i) generate(small, 64 * round + i);
      },
      [&](std::uint64_t round) { generate(huge, round); });
  for (const auto& [from, to] : {std::pair{"ours_us", "small_us"}, {"peer_us", "huge_us"}, {"target", "at_most"}}) {
    state.counters[to] = state.counters.extract(from).mapped();
  }
}
BENCHMARK_CAPTURE(cost_per_cell, cave, "cave")->Iterations(7);
BENCHMARK_CAPTURE(cost_per_cell, dungeon, "dungeon")->Iterations(7);

}  // namespace
}  // namespace landweave::testing
