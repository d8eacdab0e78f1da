#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "landweave/kernels/noise.hpp"

/// What `fill_noise` works out from its settings before it touches a cell.
namespace landweave::kernels {

/// Maps one world coordinate to the lattice, in 32.32 fixed point. The arithmetic wraps and never rounds, so the noise
/// is as fine at 2^40 as at the origin.
struct LatticeAxis {
  std::uint64_t origin, step;

  std::uint64_t at(Coord cell) const { return origin + step * static_cast<std::uint64_t>(cell); }
  float frequency() const { return static_cast<float>(static_cast<std::int64_t>(step)) * 0x1p-32F; }
};

/// The seed places each octave somewhere on the lattice, so that no two share a zero, at the origin or elsewhere.
struct Octave {
  LatticeAxis x, y;
  float amplitude;
};

class Octaves {
 public:
  Octaves(const Noise& noise, std::uint64_t seed);

  std::span<const Octave> all() const { return {octaves_.data(), count_}; }

  /// The sum of the octaves starts from this value.
  float start = 0;
  /// Whether each octave's magnitude is taken away, instead of its value being added.
  bool ridged = false;
  /// Whether the sum is bent smoothly into [-1, 1], instead of being cut off there.
  bool eased = false;

 private:
  std::array<Octave, kMaxOctaves> octaves_;
  std::size_t count_ = 0;
};

/// The Perlin noise that moves the cells of `noise` along one axis.
Octaves warp_octaves(const Noise& noise, std::uint64_t seed, const char* axis);

}  // namespace landweave::kernels
