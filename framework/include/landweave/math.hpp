#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

/// Functions that give the same bits everywhere, which the C library's do not. They use only the operations that
/// IEEE 754 fixes exactly, are good to about 1e-10, and are 0 outside their domain. They need no branch and no
/// conversion to an integer, so that loops over them vectorise.
namespace landweave::math {

inline constexpr double kPi = 3.141592653589793;
inline constexpr double kLn2 = 0.6931471805599453;

/// The sine of an angle in whole turns.
inline double sin_turns(double turns) {
  double t = turns - std::floor(turns + 0.5);
  t = t > 0.25 ? 0.5 - t : (t < -0.25 ? -0.5 - t : t);
  const double x = t * (2 * kPi);
  double sum = 1;
  for (int n = 16; n > 0; n -= 2) sum = 1 - sum * (x * x) * (1.0 / (n * (n + 1)));
  return x * sum;
}
inline double cos_turns(double turns) { return sin_turns(turns - std::floor(turns) + 0.25); }
inline double sin(double radians) { return sin_turns(radians / (2 * kPi)); }
inline double cos(double radians) { return cos_turns(radians / (2 * kPi)); }

inline double exp(double value) {
  value = value > -700 ? std::min(value, 700.0) : -700;
  const double twos = std::floor(value / kLn2 + 0.5);
  const double rest = value - twos * kLn2;
  double sum = 1;
  for (int n = 11; n > 0; --n) sum = 1 + sum * rest * (1.0 / n);
  return sum * std::bit_cast<double>(std::bit_cast<std::uint64_t>(twos + (1023 + 0x1p52)) << 52);
}

inline double log(double value) {
  // Past 2^52, the low bits of a double are a whole number.
  constexpr auto kWhole = std::bit_cast<std::uint64_t>(0x1p52);
  const bool subnormal = value < 0x1p-1022;
  const auto bits = std::bit_cast<std::uint64_t>(subnormal ? value * 0x1p54 : value);
  const auto half_to_one = std::bit_cast<double>(bits << 12 >> 12 | std::bit_cast<std::uint64_t>(0.5));
  const double fraction = half_to_one < 0.7071 ? 2 * half_to_one : half_to_one;
  const double twos = std::bit_cast<double>(bits >> 52 | kWhole) - (0x1p52 + 1022) - (subnormal ? 54.0 : 0.0) -
                      (half_to_one < 0.7071 ? 1.0 : 0.0);
  const double z = (fraction - 1) / (fraction + 1);
  double sum = 0;
  for (int n = 15; n > 0; n -= 2) sum = 1.0 / n + sum * (z * z);
  const double logarithm = value > 0 ? 2 * z * sum + twos * kLn2 : 0;
  return value < HUGE_VAL ? logarithm : 0;
}

/// Whether `pow` is exact for this exponent. Only these may have a negative base.
inline bool is_small_whole(double exponent) { return exponent == std::floor(std::clamp(exponent, -64.0, 64.0)); }

inline double pow_small_whole(double base, double exponent) {
  double product = 1;
  double left = std::abs(exponent);
  for (int bit = 0; bit < 7; ++bit, base *= base) {
    const double half = std::floor(left / 2);
    product *= left != 2 * half ? base : 1;
    left = half;
  }
  const double inverse = product == 0 ? product : 1 / product;
  return exponent >= 0 ? product : inverse;
}

inline double pow(double base, double exponent) {
  const double exact = pow_small_whole(base, exponent);
  const double near = exp(exponent * log(base));
  return is_small_whole(exponent) ? exact : base > 0 ? near : 0;
}

inline double atan2(double y, double x) {
  const double length = std::sqrt(x * x + y * y);
  // Halving the angle three times brings its tangent under 0.2, where the series is short.
  double z = std::abs(y) / (length + std::abs(x));
  for (int halving = 0; halving < 2; ++halving) z /= 1 + std::sqrt(1 + z * z);
  double sum = 0;
  for (int n = 15; n > 0; n -= 2) sum = 1.0 / n - sum * (z * z);
  const double angle = x < 0 ? kPi - 8 * z * sum : 8 * z * sum;
  return length > 0 ? (y < 0 ? -angle : angle) : 0;
}

}  // namespace landweave::math
