#include <sys/resource.h>

#include <cmath>
#include <numeric>
#include <random>

#include "landweave/landweave.hpp"
#include "tests/benchmarks/side_by_side.hpp"

namespace landweave::testing {
namespace {

constexpr int kSide = 4096;
constexpr int kSeeds = 24;

/// The bare island recipe as anyone would first write it: one loop for each step, one cell at a time.
class PlainRecipe {
 public:
  void generate(std::uint64_t seed) {
    random_.seed(static_cast<std::uint32_t>(seed));
    shape();
    for (std::size_t i = 1; i < islands_.size(); ++i) walk(islands_[0], islands_[i]);
    vary();
    for (int step = 0; step < 3; ++step) smooth();
    shoreline();
    cleanup();
    benchmark::DoNotOptimize(cells_.data());
  }

 private:
  enum : std::uint8_t { kWater, kSand, kGrass, kDirt, kStone };
  struct Oval {
    float x, y, along, across, cosine, sine;
  };

  float uniform(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }

  void shape() {
    islands_.clear();
    for (int i = 0; i < 6; ++i) {
      const float side = uniform(0, 6.28F);
      const float away = i == 0 ? 0 : uniform(0.3F, 0.38F) * kSide;
      const float angle = uniform(0, 3.14F);
      islands_.push_back({kSide / 2.0F + away * std::cos(side), kSide / 2.0F + away * std::sin(side),
                          (i == 0 ? 0.25F : uniform(0.06F, 0.12F)) * kSide,
                          (i == 0 ? 0.2F : uniform(0.06F, 0.12F)) * kSide, std::cos(angle), std::sin(angle)});
    }
    for (int y = 0; y < kSide; ++y) {
      for (int x = 0; x < kSide; ++x) {
        float nearest = 1e9F;
        for (const Oval& oval : islands_) {
          const float u = (x - oval.x) * oval.cosine + (y - oval.y) * oval.sine;
          const float v = (y - oval.y) * oval.cosine - (x - oval.x) * oval.sine;
          nearest = std::min(nearest, u * u / (oval.along * oval.along) + v * v / (oval.across * oval.across));
        }
        cells_[y * kSide + x] = nearest < 0.6F ? kGrass : nearest < 1 ? kSand : kWater;
      }
    }
  }

  void walk(const Oval& from, const Oval& to) {
    const Point goal{static_cast<Coord>(to.x), static_cast<Coord>(to.y)};
    for (Point at{static_cast<Coord>(from.x), static_cast<Coord>(from.y)}; at != goal;) {
      const Point left = goal - at;
      const Point ahead =
          std::abs(left.x) > std::abs(left.y) ? Point{left.x > 0 ? 1 : -1, 0} : Point{0, left.y > 0 ? 1 : -1};
      at = at + (uniform(0, 1) < 0.7F ? ahead : kSteps[random_() % 4]);
      at = {std::clamp<Coord>(at.x, 0, kSide - 1), std::clamp<Coord>(at.y, 0, kSide - 1)};
      if (cells_[at.y * kSide + at.x] == kWater) cells_[at.y * kSide + at.x] = kSand;
    }
  }

  float perlin(float x, float y) const {
    const int left = static_cast<int>(x);
    const int top = static_cast<int>(y);
    const auto corner = [&](int dx, int dy) {
      const int hash = order_[(order_[(left + dx) & 255] + top + dy) & 255];
      return ((hash & 1) != 0 ? 1 : -1) * (x - left - dx) + ((hash & 2) != 0 ? 1 : -1) * (y - top - dy);
    };
    const auto fade = [](float t) { return t * t * t * (t * (t * 6 - 15) + 10); };
    const auto blend = [](float a, float b, float t) { return a + (b - a) * t; };
    const float u = fade(x - left);
    return blend(blend(corner(0, 0), corner(1, 0), u), blend(corner(0, 1), corner(1, 1), u), fade(y - top));
  }

  void vary() {
    std::iota(order_.begin(), order_.end(), 0);
    std::shuffle(order_.begin(), order_.end(), random_);
    for (int i = 0; i < kSide * kSide; ++i) {
      if (cells_[i] != kGrass) continue;
      const int row = i / kSide;
      float sum = 0;
      for (int scale = 1; scale <= 8; scale *= 2) sum += perlin(i % kSide * 0.02F * scale, row * 0.02F * scale) / scale;
      cells_[i] = sum > 0.6F ? kStone : sum > 0.3F ? kDirt : kGrass;
    }
  }

  template <class Rule>
  void sweep(const Rule& rule) {
    old_ = cells_;
    for (int y = 1; y < kSide - 1; ++y) {
      for (int x = 1; x < kSide - 1; ++x) cells_[y * kSide + x] = rule(&old_[y * kSide + x]);
    }
  }
  void smooth() {
    sweep([](const std::uint8_t* cell) {
      std::array<int, 5> votes{};
      for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) ++votes[cell[dy * kSide + dx]];
      }
      for (std::uint8_t tile = 0; tile < 5; ++tile) {
        if (votes[tile] >= 5) return tile;
      }
      return *cell;
    });
  }
  static int beside(const std::uint8_t* cell, int tile) {
    return (cell[-1] == tile) + (cell[1] == tile) + (cell[-kSide] == tile) + (cell[kSide] == tile);
  }
  void shoreline() {
    sweep([](const std::uint8_t* cell) -> std::uint8_t {
      return *cell > kSand && beside(cell, kWater) > 0 ? std::uint8_t{kSand} : *cell;
    });
  }
  void cleanup() {
    sweep([](const std::uint8_t* cell) -> std::uint8_t {
      return *cell != kWater && beside(cell, *cell) < 2 ? *cell - 1 : *cell;
    });
  }

  std::mt19937 random_;
  std::vector<Oval> islands_;
  std::array<int, 256> order_{};
  std::vector<std::uint8_t> cells_ = std::vector<std::uint8_t>(std::size_t{kSide} * kSide), old_;
};

Pipeline archipelago() { return Host().load("archipelago", {.size = Point{kSide, kSide}}); }

// First, while the process has held nothing else.
void archipelago_memory(benchmark::State& state) {
  const Pipeline pipeline = archipelago();
  for (std::uint64_t seed = 0; state.KeepRunning(); ++seed) pipeline.generate({.seed = seed});
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  state.counters["peak_bytes_per_cell"] = static_cast<double>(usage.ru_maxrss) * 1024 / kSide / kSide;
  state.counters["target_under"] = 6;
}
BENCHMARK(archipelago_memory)->Iterations(kSeeds);

void archipelago_against_plain(benchmark::State& state) {
  const Pipeline pipeline = archipelago();
  PlainRecipe plain;
  side_by_side(
      state, 12, [&](std::uint64_t seed) { pipeline.generate({.seed = seed, .threads = 1}); },
      [&](std::uint64_t seed) { plain.generate(seed); });
}
BENCHMARK(archipelago_against_plain)->Iterations(kSeeds);

void archipelago_two_threads_against_one(benchmark::State& state) {
  const Pipeline pipeline = archipelago();
  side_by_side(
      state, 1.7, [&](std::uint64_t seed) { pipeline.generate({.seed = seed % kSeeds, .threads = 2}); },
      [&](std::uint64_t seed) { pipeline.generate({.seed = seed % kSeeds, .threads = 1}); });
}
BENCHMARK(archipelago_two_threads_against_one)->Iterations(std::int64_t{3} * kSeeds);

}  // namespace
}  // namespace landweave::testing
