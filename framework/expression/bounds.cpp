#include "framework/expression/bounds.hpp"

#include <cmath>
#include <limits>

#include "framework/expression/program.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "framework/expression/bounds.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace landweave::expression::HWY_NAMESPACE {

HWY_INLINE std::uint8_t narrowed(float value, Bound bound, std::uint8_t mask) {
  return (static_cast<int>(value >= bound.least) & static_cast<int>(value <= bound.most)) != 0 ? mask : 0;
}

// A field's slack is only a quarter of a mask's in cells, so the end of a row goes in shorter runs. A loop of fixed
// length becomes a few whole vectors, with no remainder to test for.
constexpr int kLongRun = LW_ROW_SLACK;
constexpr int kShortRun = LW_ROW_SLACK / sizeof(float);

HWY_INLINE void narrow_row(const float* HWY_RESTRICT values, Coord width, Bound bound, std::uint8_t start,
                           std::uint8_t* HWY_RESTRICT mask) {
  for (; width >= kLongRun; width -= kLongRun, values += kLongRun, mask += kLongRun) {
    for (int i = 0; i < kLongRun; ++i) mask[i] = narrowed(values[i], bound, mask[i] | start);
  }
  for (; width > 0; width -= kShortRun, values += kShortRun, mask += kShortRun) {
    // So short a loop would be unrolled first, and then stay scalar.
#pragma GCC unroll 1
    for (int i = 0; i < kShortRun; ++i) mask[i] = narrowed(values[i], bound, mask[i] | start);
  }
}

/// Clears the mask outside the bound. With a `start` of 255, it first sets the whole mask.
void narrow(Grid<const float> field, Bound bound, std::uint8_t start, Grid<std::uint8_t> out) {
  const Rect rect = out.rect();
  for (Coord y = rect.y; y < rect.bottom(); ++y)
    narrow_row(&field(rect.x, y), rect.width, bound, start, out.row(y).data());
}

}  // namespace landweave::expression::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace landweave::expression {

HWY_EXPORT(narrow);

std::vector<Bound> bounds_of(std::span<const Instruction> code) {
  constexpr float kEndless = std::numeric_limits<float>::infinity();
  const auto is_truth = [](const Instruction& value) {
    return value.op == Op::less || value.op == Op::less_equal || value.op == Op::min;
  };
  if (!is_truth(code.back())) return {};
  std::vector<Bound> bounds;
  for (const Instruction& instruction : code) {
    if (instruction.op == Op::field || instruction.op == Op::constant) continue;
    if (!is_truth(instruction)) return {};
    const Instruction& left = code[instruction.operands[0]];
    const Instruction& right = code[instruction.operands[1]];
    if (instruction.op == Op::min) {
      if (!is_truth(left) || !is_truth(right)) return {};
      continue;
    }
    const bool upper = left.op == Op::field;
    const Instruction& field = upper ? left : right;
    const Instruction& number = upper ? right : left;
    if (field.op != Op::field || number.op != Op::constant) return {};
    if (!(std::abs(number.constant) <= std::numeric_limits<float>::max())) return {};
    auto limit = static_cast<float>(number.constant);
    if (instruction.op == Op::less) limit = std::nextafter(limit, upper ? -kEndless : kEndless);
    bounds.push_back(upper ? Bound{field.input, -kEndless, limit} : Bound{field.input, limit, kEndless});
  }
  return bounds;
}

void test_bounds(std::span<const Bound> bounds, std::span<const lw_grid> grids, Grid<std::uint8_t> out) {
  for (const Bound& bound : bounds) {
    HWY_DYNAMIC_DISPATCH(narrow)(Grid<const float>(grids[bound.input]), bound, &bound == bounds.data() ? 255 : 0, out);
  }
}

}  // namespace landweave::expression
#endif
