#include "landweave/kernels/noise.hpp"

#include <cmath>
#include <numbers>
#include <set>

#include "framework/kernels/noise_octaves.hpp"
#include "landweave/owned_grid.hpp"
#include "landweave/random.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::kernels {
namespace {

constexpr Coord kFarthest = Coord{1} << 40;

/// A position on one axis of a lattice.
struct OnLattice {
  std::uint32_t index;
  double fraction;

  OnLattice(const LatticeAxis& axis, Coord cell, double shift) {
    const std::uint64_t position = axis.at(cell) + static_cast<std::int64_t>(shift * static_cast<double>(axis.step));
    index = position >> 32;
    fraction = static_cast<std::uint32_t>(position) * 0x1p-32;
  }
};

double as_signed(std::uint32_t bits) { return static_cast<std::int32_t>(bits) * 0x1p-31; }

double quintic(double t) { return t * t * t * (t * (6 * t - 15) + 10); }

double along_gradient(std::uint32_t hash, double dx, double dy) {
  const double angle = ((hash >> 28) + 0.5) * std::numbers::pi / 8;
  return (std::round(127.4 * std::cos(angle)) * dx - std::round(127.4 * std::sin(angle)) * dy) / 127;
}

/// One octave by the textbook, over the lattice points up to `reach` away.
double plain_octave(const Noise& noise, OnLattice x, OnLattice y, int reach) {
  double sum = 0;
  std::array<double, 2> nearest{9, 9};
  std::uint32_t nearest_hash = 0;
  for (int j = -reach; j <= reach; ++j) {
    for (int i = -reach; i <= reach + (noise.type == NoiseType::simplex ? 1 : 0); ++i) {
      const std::uint32_t hash = ((x.index + i) * 0x9e3779b1U ^ (y.index + j) * 0x85ebca77U) * 0x2c1b3c6dU;
      const double dx = x.fraction - i;
      const double dy = y.fraction - j;
      if (noise.type == NoiseType::cellular) {
        const double stray = 0.38 * noise.jitter;
        const double distance =
            std::hypot(dx - 0.5 - stray * as_signed(hash), dy - 0.5 - stray * as_signed(hash << 10));
        if (distance < nearest[0]) nearest_hash = hash;
        nearest = {std::min(nearest[0], distance), std::clamp(distance, nearest[0], nearest[1])};
      } else if (noise.type == NoiseType::simplex) {
        if ((x.index + i + y.index + j) % 2 != 0) continue;
        sum += std::pow(std::max(0.0, 3 - dx * dx - 3 * dy * dy), 4) * along_gradient(hash, dx, dy * std::sqrt(3));
      } else if (std::abs(dx) < 1 && std::abs(dy) < 1) {
        sum += quintic(1 - std::abs(dx)) * quintic(1 - std::abs(dy)) *
               (noise.type == NoiseType::value ? as_signed(hash) : along_gradient(hash, dx, dy));
      }
    }
  }
  if (noise.type != NoiseType::cellular) return sum;
  if (noise.cellular == Cellular::value) return as_signed((nearest_hash ^ nearest_hash >> 15) * 0x2c1b3c6dU);
  return 2 * (noise.cellular == Cellular::border ? nearest[1] - nearest[0] : nearest[0]) - 1;
}

double plain_sum(const Noise& noise, const Octaves& octaves, Point cell, std::array<double, 2> shift, int reach) {
  double sum = octaves.start;
  for (const Octave& octave : octaves.all()) {
    const double value =
        octave.amplitude * plain_octave(noise, {octave.x, cell.x, shift[0]}, {octave.y, cell.y, shift[1]}, reach);
    sum += octaves.ridged ? -std::abs(value) : value;
  }
  if (!octaves.eased) return std::clamp(sum, -1.0, 1.0);
  sum = std::clamp(sum, -1.5, 1.5);
  return sum - 4 * sum * sum * sum / 27;
}

double plain_noise(const Noise& noise, std::uint64_t seed, Point cell, int reach = 1) {
  const auto shift = [&](const char* axis) {
    return noise.warp == 0 ? 0 : noise.warp * plain_sum({}, warp_octaves(noise, seed, axis), cell, {}, 1);
  };
  return plain_sum(noise, Octaves(noise, seed), cell, {shift("x"), shift("y")}, reach);
}

OwnedGrid<float> noise_over(const Noise& noise, std::uint64_t seed, const Rect& rect) {
  OwnedGrid<float> field(rect);
  fill_noise(noise, seed, field);
  return field;
}

std::vector<std::uint32_t> bits_within(Grid<const float> field, const Rect& rect) {
  std::vector<std::uint32_t> bits;
  rect.each([&](Point cell) { bits.push_back(std::bit_cast<std::uint32_t>(field[cell])); });
  return bits;
}

/// Each type, and each result of the cellular one.
std::vector<Noise> noise_kinds(Noise settings = {}) {
  std::vector<Noise> kinds;
  for (int kind = 0; kind < 6; ++kind) {
    settings.type = static_cast<NoiseType>(std::min(kind, 3));
    settings.cellular = static_cast<Cellular>(std::max(kind - 3, 0));
    kinds.push_back(settings);
  }
  return kinds;
}

Noise random_noise(Random& random) {
  return {.frequency = random.pick(std::array{0.0005, 0.02, 0.13, 0.5}),
          .octaves = random.range(1, 4),
          .lacunarity = random.pick(std::array{2.0, 2.7}),
          .gain = random.uniform(0.2, 0.9),
          .fractal = random.chance(0.3) ? Fractal::ridged : Fractal::fbm,
          .jitter = random.uniform(0.3, 1),
          .stretch = random.pick(std::array{1.0, 3.0}),
          .warp = random.pick(std::array{0.0, 9.0}),
          .warp_octaves = random.range(1, 2)};
}

Rect random_piece(Random& random, Coord longest) {
  const Coord far = random.pick(std::array{Coord{70}, kFarthest});
  return {random.range(-far, far), random.range(-far, far), random.range<Coord>(1, longest),
          random.range<Coord>(1, longest)};
}

struct Spread {
  double mean = 0, deviation = 0, roughness = 0;
  float least = 1, most = -1;

  Spread(const Noise& noise, Point origin) {
    const OwnedGrid<float> field = noise_over(noise, 5, {origin.x, origin.y, 385, 385});
    const Rect inner(origin.x, origin.y, 384, 384);
    const auto count = static_cast<double>(inner.area());
    inner.each([&](Point cell) {
      const float value = field[cell];
      mean += value / count;
      deviation += value * value / count;
      roughness += (std::abs(field(cell.x + 1, cell.y) - value) + std::abs(field(cell.x, cell.y + 1) - value)) / count;
      least = std::min(least, value);
      most = std::max(most, value);
    });
    deviation = std::sqrt(deviation - mean * mean);
  }
};

TEST(Noise, MatchesThePlainVersion) {
  Random random(1);
  for (int trial = 0; trial < testing::seed_count(40); ++trial) {
    for (const Noise& noise : noise_kinds(random_noise(random))) {
      const OwnedGrid<float> field = noise_over(noise, trial, random_piece(random, 80));
      const Rect rect = field.rect();
      int wrong = 0;
      for (int probe = 0; probe < 150; ++probe) {
        const Point cell{random.range(rect.x, rect.right() - 1), random.range(rect.y, rect.bottom() - 1)};
        wrong += std::abs(field[cell] - plain_noise(noise, trial, cell)) < 2e-4 ? 0 : 1;
      }
      // On the border between two cellular values, rounding may pick either.
      EXPECT_LE(wrong, noise.cellular == Cellular::value ? 1 : 0) << "trial " << trial << ", type " << int(noise.type);
    }
  }
}

TEST(Noise, GivesACellTheSameBitsInAnyRectangleAtEverySimdLevel) {
  Random random(2);
  for (int trial = 0; trial < testing::seed_count(24); ++trial) {
    for (const Noise& noise : noise_kinds(random_noise(random))) {
      const Rect part = random_piece(random, 70);
      const auto expected = bits_within(noise_over(noise, trial, part.grown(random.range(1, 40))), part);
      testing::at_each_simd_level([&] { EXPECT_TRUE(bits_within(noise_over(noise, trial, part), part) == expected); });
    }
  }
}

TEST(Noise, HasTheSameStatisticsAtTheEndsOfTheWorldAsAtTheOrigin) {
  for (const double warp : {0.0, 5.0}) {
    for (const Noise& noise : noise_kinds({.frequency = 0.13, .octaves = 2, .warp = warp})) {
      const Spread home(noise, {0, 0});
      for (const Point origin : {Point{kFarthest - 385, kFarthest - 385}, Point{-kFarthest, -kFarthest},
                                 Point{kFarthest - 385, -kFarthest}}) {
        const Spread far(noise, origin);
        EXPECT_NEAR(far.mean, home.mean, 0.05);
        EXPECT_NEAR(far.deviation / home.deviation, 1, 0.06);
        EXPECT_NEAR(far.roughness / home.roughness, 1, 0.06);
      }
    }
  }
}

TEST(Noise, SmoothTypesShareOneSpreadWhateverTheOctaves) {
  for (const NoiseType type : {NoiseType::perlin, NoiseType::simplex, NoiseType::value}) {
    for (const int octaves : {1, 4, 8}) {
      const Spread spread({.type = type, .frequency = 0.37, .octaves = octaves}, {0, 0});
      EXPECT_NEAR(spread.mean, 0, 0.02);
      EXPECT_NEAR(spread.deviation, 0.39, 0.02);
      EXPECT_LT(spread.least, octaves == 1 ? -0.7 : -0.9);
      EXPECT_GT(spread.most, octaves == 1 ? 0.7 : 0.9);
    }
  }
}

TEST(Noise, StaysWithinItsRangeAtExtremeSettings) {
  const Noise wild{
      .frequency = 4, .octaves = kMaxOctaves, .lacunarity = 16, .gain = 2, .stretch = 1.0 / 64, .warp = kMaxWarp};
  const Noise faint{.frequency = 1e-6, .octaves = kMaxOctaves, .gain = 0, .fractal = Fractal::ridged, .jitter = 0};
  for (const Noise& settings : {wild, faint, Noise{.frequency = 1, .octaves = 8, .gain = 1}}) {
    for (const Noise& noise : noise_kinds(settings)) {
      const OwnedGrid<float> field = noise_over(noise, 3, {-kFarthest, 0, 96, 96});
      field.rect().each([&](Point cell) { ASSERT_LE(std::abs(field[cell]), 1); });
    }
  }
}

TEST(Noise, TheOriginVariesWithTheSeedLikeAnyOtherCell) {
  double squares = 0;
  for (std::uint64_t seed = 0; seed < 2000; ++seed) squares += std::pow(noise_over({}, seed, {0, 0, 1, 1})(0, 0), 2);
  EXPECT_NEAR(std::sqrt(squares / 2000), 0.39, 0.03);
}

TEST(Noise, DoesNotRepeatAfterAPowerOfTwoLatticeSquares) {
  const Noise noise{.frequency = 0.25, .octaves = 1};
  const OwnedGrid<float> home = noise_over(noise, 1, {0, 0, 256, 256});
  for (int power = 4; power <= 24; ++power) {
    const Point offset{Coord{1} << power, 0};
    const OwnedGrid<float> away = noise_over(noise, 1, {offset.x, 0, 256, 256});
    double product = 0;
    home.rect().each([&](Point cell) { product += home[cell] * away[cell + offset]; });
    EXPECT_NEAR(product / (256 * 256 * 0.39 * 0.39), 0, 0.1) << power;
  }
}

TEST(Noise, NineSquaresAreAlmostAlwaysEnoughForCellularNoise) {
  const Noise noise{.type = NoiseType::cellular, .frequency = 0.37, .octaves = 1, .cellular = Cellular::border};
  const OwnedGrid<float> field = noise_over(noise, 1, {0, 0, 128, 128});
  int missed = 0;
  field.rect().each(
      [&](Point cell) { missed += std::abs(field[cell] - plain_noise(noise, 1, cell, 2)) > 1e-3 ? 1 : 0; });
  EXPECT_LT(missed, field.rect().area() / 2000);
}

TEST(Noise, CellularValuesAreFlatWithinEachCell) {
  const OwnedGrid<float> field = noise_over(
      {.type = NoiseType::cellular, .frequency = 0.05, .octaves = 1, .cellular = Cellular::value}, 1, {0, 0, 100, 100});
  const std::vector<std::uint32_t> bits = bits_within(field, field.rect());
  EXPECT_THAT(std::set(bits.begin(), bits.end()).size(), ::testing::AllOf(::testing::Ge(25), ::testing::Le(49)));
}

}  // namespace
}  // namespace landweave::kernels
