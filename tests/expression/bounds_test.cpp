#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

/// Two fields of quarters, so that many cells equal a condition's numbers exactly. The width leaves a ragged end.
Rows cells_meeting(const std::string& condition) {
  return glyphs(generate(R"(size: [150, 9]
tiles: {fails: {glyph: "."}, holds: {glyph: "#"}}
passes:
  - {id: first, use: formula, out: a, with: {value: (x % 7 - 3) / 4}}
  - {id: second, use: formula, out: b, with: {value: (y - 4) / 4}}
  - {use: classify, with: {rules: [{tile: holds, when: ")" +
                         condition + "\"}]}}"));
}

TEST(Bounds, AgreeWithTheGeneralEvaluator) {
  for (const std::string condition : {"a < 0.25", "a <= 0.25", "a > -0.5", "a >= -0.5", "a < 0", "0 < a", "a > 0.1",
                                      "a >= 0 and a < 0.5 and b > -0.25", "a < 0 or b < 0", "a < b", "min(a, b) < 0",
                                      "min(a, 0.25) < 0.5 and b > 0", "a < 0 and 1 < 2"}) {
    const Rows expected = cells_meeting("(" + condition + ") and abs(a) < 9");
    at_each_simd_level([&] { EXPECT_EQ(cells_meeting(condition), expected) << condition; });
  }
}

}  // namespace
}  // namespace landweave::testing
