#include "landweave/math.hpp"

#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

TEST(Math, AgreesWithTheCLibraryFromTheSmallestNumberToTheLargest) {
  for (const double value : {5e-324, 3e-310, 0x1p-1022, 1e-9, 0.7, 0.7072, 1.0, 1.5, 977.0, 1.7e308})
    EXPECT_NEAR(math::log(value), std::log(value), 1e-9) << value;
  for (const double value : {-699.0, -3.3, 0.0, 0.4, 699.0}) EXPECT_NEAR(math::exp(value) / std::exp(value), 1, 1e-9);
  for (const double exponent : {-65.0, -64.0, -3.0, 0.0, 1.7, 37.0, 64.0, 64.5})
    EXPECT_NEAR(math::pow(1.1, exponent) / std::pow(1.1, exponent), 1, 1e-9) << exponent;
  EXPECT_EQ(math::pow(-2, 63), -0x1p63);
}

TEST(Math, GivesZeroOutsideADomain) {
  for (const double value : {0.0, -1.0, HUGE_VAL, std::nan("")}) EXPECT_EQ(math::log(value), 0) << value;
  EXPECT_EQ(math::pow(-2, 0.5), 0);
  EXPECT_EQ(math::pow(0, -1), 0);
  EXPECT_EQ(math::atan2(0, 0), 0);
}

TEST(Math, GivesTheSameBitsInAnExpressionAtEverySimdLevel) {
  at_each_simd_level([] {
    const World world = generate(R"(size: [37, 5]
passes:
  - use: formula
    with:
      value: log(x - 3) + exp(y - x) + pow(x - 9, y / 2) + (x / 7) ^ 3 + atan2(y - 2, x - 9)
)");
    world.area().each([&](Point cell) {
      const auto x = static_cast<double>(cell.x);
      const auto y = static_cast<double>(cell.y);
      const double sum = math::log(x - 3) + math::exp(y - x) + math::pow(x - 9, y / 2) + math::pow(x / 7, 3) +
                         math::atan2(y - 2, x - 9);
      EXPECT_EQ(world.layer("height").field()[cell], static_cast<float>(sum));
    });
  });
}

}  // namespace
}  // namespace landweave::testing
