#include "framework/kernels/noise_octaves.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "landweave/random.hpp"

namespace landweave::kernels {
namespace {

/// Of an octave before easing. The easing saturates at 1.5, which a sum then reaches in one cell of many thousands.
constexpr double kOctaveDeviation = 0.42;
/// Any frequency above 1 gives white noise. The cap keeps `kMaxWarp` cells within a float's whole numbers.
constexpr double kHighestFrequency = 251.618;
/// Fainter octaves would be lost in rounding.
constexpr double kFaintestOctave = 0x1p-20;

/// The factor that gives one octave of a lattice's raw values `kOctaveDeviation`.
double octave_scale(NoiseType type) {
  switch (type) {
    case NoiseType::perlin: return kOctaveDeviation / 0.2157;
    case NoiseType::simplex: return kOctaveDeviation / 17.25;
    case NoiseType::value: return kOctaveDeviation / 0.4524;
    case NoiseType::cellular: break;
  }
  return 1;
}

std::uint64_t fixed_point(double frequency) {
  // An odd step visits every fraction, so the cells never fall into a short cycle on the lattice.
  return static_cast<std::uint64_t>(std::min(frequency, kHighestFrequency) * 0x1p32) | 1U;
}

}  // namespace

Octaves::Octaves(const Noise& noise, std::uint64_t seed)
    : ridged(noise.fractal == Fractal::ridged), eased(!ridged && noise.type != NoiseType::cellular) {
  std::array<double, kMaxOctaves> weights{};
  double sum = 0;
  double squares = 0;
  const auto wanted = static_cast<std::size_t>(std::clamp(noise.octaves, 1, kMaxOctaves));
  for (double weight = 1; count_ < wanted && weight >= kFaintestOctave; weight *= noise.gain) {
    weights[count_++] = weight;
    sum += weight;
    squares += weight * weight;
  }
  // Independent octaves add in squares: dividing by the plain sum would narrow the range with every octave.
  const double scale = octave_scale(noise.type) * (eased ? 1 / std::sqrt(squares) : (ridged ? 2 : 1) / sum);
  start = ridged ? 1 : 0;

  // The simplex lattice is counted in half edges across, and in rows of triangles down.
  const bool triangles = noise.type == NoiseType::simplex;
  double across = noise.frequency / noise.stretch * (triangles ? 2 : 1);
  double down = noise.frequency * (triangles ? 2 * std::numbers::inv_sqrt3 : 1);
  Random places(scramble(seed));
  for (std::size_t i = 0; i < count_; ++i, across *= noise.lacunarity, down *= noise.lacunarity) {
    octaves_[i] = {{places.next(), fixed_point(across)},
                   {places.next(), fixed_point(down)},
                   static_cast<float>(weights[i] * scale)};
  }
}

Octaves warp_octaves(const Noise& noise, std::uint64_t seed, const char* axis) {
  return {{.frequency = noise.warp_frequency, .octaves = noise.warp_octaves}, mix(seed, axis)};
}

}  // namespace landweave::kernels
