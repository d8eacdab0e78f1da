#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

/// Functions that give the same bits everywhere, which the C library's do not. They use only the operations that
/// IEEE 754 fixes exactly, are good to about 1e-10, and are 0 outside their domain.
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
  return sum * std::bit_cast<double>(static_cast<std::uint64_t>(twos + 1023) << 52);
}

inline double log(double value) {
  if (!(value > 0) || std::isinf(value)) return 0;
  int twos = 0;
  double fraction = std::frexp(value, &twos);
  if (fraction < 0.7071) {
    fraction *= 2;
    --twos;
  }
  const double z = (fraction - 1) / (fraction + 1);
  double sum = 0;
  for (int n = 15; n > 0; n -= 2) sum = 1.0 / n + sum * (z * z);
  return 2 * z * sum + twos * kLn2;
}

/// Exact for small whole exponents, which are also the only ones that a negative base may have.
inline double pow(double base, double exponent) {
  if (exponent != std::floor(exponent) || std::abs(exponent) > 64) return base > 0 ? exp(exponent * log(base)) : 0;
  double product = 1;
  for (auto left = static_cast<unsigned>(std::abs(exponent)); left != 0; left /= 2, base *= base) {
    if (left % 2 != 0) product *= base;
  }
  return exponent >= 0 || product == 0 ? product : 1 / product;
}

inline double atan2(double y, double x) {
  const double length = std::sqrt(x * x + y * y);
  if (!(length > 0)) return 0;
  // Halving the angle three times brings its tangent under 0.2, where the series is short.
  double z = std::abs(y) / (length + std::abs(x));
  for (int halving = 0; halving < 2; ++halving) z /= 1 + std::sqrt(1 + z * z);
  double sum = 0;
  for (int n = 15; n > 0; n -= 2) sum = 1.0 / n - sum * (z * z);
  const double angle = x < 0 ? kPi - 8 * z * sum : 8 * z * sum;
  return y < 0 ? -angle : angle;
}

}  // namespace landweave::math
