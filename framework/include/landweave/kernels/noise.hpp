#pragma once

#include <cstdint>

#include "landweave/grid.hpp"

namespace landweave::kernels {

enum class NoiseType { perlin, simplex, value, cellular };
enum class Fractal { fbm, ridged };
/// What cellular noise gives: the distance to the nearest point, how much farther the second one is, or the nearest
/// one's random value.
enum class Cellular { distance, border, value };

inline constexpr int kMaxOctaves = 16;
inline constexpr double kMaxWarp = 4096;

/// Fractal noise over world coordinates. As fBm, Perlin, simplex and value noise have a mean of 0 and a standard
/// deviation near 0.39, however many octaves there are.
struct Noise {
  NoiseType type = NoiseType::perlin;
  /// Lattice points for each cell, in the first octave; above 0.
  double frequency = 0.02;
  /// From 1 to `kMaxOctaves`.
  int octaves = 4;
  double lacunarity = 2;
  double gain = 0.5;
  Fractal fractal = Fractal::fbm;
  Cellular cellular = Cellular::distance;
  /// From 0, where cellular noise has its points on a square grid, to 1.
  double jitter = 1;
  /// How many times wider than tall the shapes are; `frequency` holds for y.
  double stretch = 1;
  /// The farthest that a cell looks aside on each axis, in cells; at most `kMaxWarp`.
  double warp = 0;
  double warp_frequency = 0.02;
  int warp_octaves = 1;
};

/// Fills `out` with values in [-1, 1]. A cell's value depends only on the settings, the seed and its coordinates.
void fill_noise(const Noise& noise, std::uint64_t seed, Grid<float> out);

}  // namespace landweave::kernels
