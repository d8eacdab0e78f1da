#include <cmath>

#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

std::string formula(const std::string& text) {
  return "  - {use: formula, out: result, with: {value: \"" + text + "\"}}\n";
}

std::vector<float> values_of(const std::string& text) {
  const World world = generate("params: {k: 4, wet: true, ground: sand}\n" + drawn({"#.~:"}) + formula(text));
  const std::span<const float> row = world.layer("result").field().row(0);
  return {row.begin(), row.end()};
}

TEST(Language, OperatorsAndFunctionsMeanWhatTheyUsuallyDo) {
  const std::vector<std::pair<std::string, std::vector<float>>> cases{
      {"1 + 2 * x - -1", {2, 4, 6, 8}},
      {"-x ^ 2 + 2 ** 3 ^ 0", {2, 1, -2, -7}},
      {"(x - 2) % 3", {1, 2, 0, 1}},
      {"x / $k + map_width", {4, 4.25, 4.5, 4.75}},
      {"0 < x <= 2", {0, 1, 1, 0}},
      {"not x == 1 and x < 3 or false", {1, 0, 1, 0}},
      {"x != 0 && !(x > 2) && $wet", {0, 1, 1, 0}},
      {"terrain == floor", {0, 1, 0, 0}},
      {"terrain != $ground", {1, 1, 1, 0}},
      {"terrain not in [wall, 'water']", {0, 1, 0, 1}},
      {"walkable(terrain@drawing) * 2", {0, 2, 0, 2}},
      {"x in [0, 3]", {1, 0, 0, 1}},
      {"if(x > 1, min(x, 2, 9), max(x, 0.5))", {0.5, 1, 2, 2}},
      {"clamp(x, 1, 2) + abs(x - 3) + sign(x - 1)", {3, 3, 4, 3}},
      {"floor(x / 2) + ceil(x / 2) + round(x / 4)", {0, 1, 3, 4}},
      {"lerp(2, 4, x) + step(2, x) + smoothstep(0, 2, x)", {2, 4.5, 8, 10}},
      {"hypot(3 * x, 4 * x) + sqrt(x * x) + pow(x - 2, 3)", {-8, 5, 12, 19}},
  };
  at_each_simd_level([&] {
    for (const auto& [text, expected] : cases) EXPECT_EQ(values_of(text), expected) << text;
  });
}

TEST(Language, OurOwnTranscendentalsAgreeWithTheStandardLibrary) {
  const std::vector<float> values =
      values_of("sin(x * 7) + cos(x * pi / 5) + exp(x - 2) + log(x + 0.1) + atan2(x - 1, 1.5 - x) + (x + 1) ^ 0.3");
  for (int x = 0; x < 4; ++x) {
    EXPECT_NEAR(values[x],
                std::sin(x * 7) + std::cos(x * M_PI / 5) + std::exp(x - 2) + std::log(x + 0.1) +
                    std::atan2(x - 1, 1.5 - x) + std::pow(x + 1, 0.3),
                1e-6);
  }
}

TEST(Language, WhatHasNoValueIsZeroAndOverflowIsTheLargestFloat) {
  at_each_simd_level([] {
    for (const char* text : {"x / 0", "1 / (x - x)", "x % 0", "sqrt(-1 - x)", "log(-x)", "(-1 - x) ^ 0.5",
                             "exp(700 + x) * 1e300 - exp(700 + x) * 1e300"}) {
      EXPECT_THAT(values_of(text), ElementsAre(0, 0, 0, 0)) << text;
    }
    EXPECT_EQ(values_of("exp(700 + x)")[0], std::numeric_limits<float>::max());
  });
}

TEST(Language, CoordinatesKeepTheirPrecisionAtTheLimit) {
  const Pipeline pipeline = load("size: infinite\npasses:\n" + formula("x % 5 + (y + 1099511627776) * 10"));
  const World world = pipeline.generate({.region = Rect((Coord{1} << 40) - 2, 1 - (Coord{1} << 40), 3, 1)}).world;
  const auto row = world.layer("result").field().row(world.area().y);
  EXPECT_THAT(std::vector(row.begin(), row.end()), ElementsAre(14, 10, 11));
}

TEST(Language, MistakesAreNamed) {
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {"x +", "ends too soon"},
           {"(x", "\")\" is missing"},
           {"sqr(x)", "did you mean \"sqrt\"?"},
           {"clamp(x, 1)", "clamp(v, low, high)"},
           {"terrain + 1", "holds tiles"},
           {"terrain == snad", "did you mean \"sand\"?"},
           {"x > 0,5", "with a point"},
           {std::string(100, '(') + "x" + std::string(100, ')'), "limit of 64"}}) {
    EXPECT_THAT(error_of(drawn({"."}) + formula(text)), HasSubstr(words));
  }
}

}  // namespace
}  // namespace landweave::testing
