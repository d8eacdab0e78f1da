#pragma once

#include <cstdint>

#include "landweave/grid.hpp"

namespace landweave::kernels {

enum class NoiseType { perlin, simplex, value, cellular };

/// Fractal noise over world coordinates.
struct Noise {
  NoiseType type = NoiseType::perlin;
  double frequency = 0.02;
  int octaves = 4;
  double lacunarity = 2;
  double gain = 0.5;
};

/// Fills `out` with values in [-1, 1]. A cell's value depends only on the settings, the seed and its coordinates.
void fill_noise(const Noise& noise, std::uint64_t seed, Grid<float> out);

}  // namespace landweave::kernels
