#include "framework/expression/functions.hpp"

#include <limits>

namespace landweave::expression {
namespace {

using Arguments = std::span<const Term>;

template <Op Operation>
Term unary(Arguments a) {
  return a[0].apply(Operation);
}

template <Op Operation>
Term folded(Arguments a) {
  Term result = a[0];
  for (const Term next : a.subspan(1)) result = result.apply(Operation, next);
  return result;
}

Term squared(Term value) { return value.apply(Op::multiply, value); }

Term smoothstep(Arguments a) {
  const Term along = a[2].apply(Op::subtract, a[0]);
  const Term t = along.apply(Op::divide, a[1].apply(Op::subtract, a[0])).apply(Op::max, 0).apply(Op::min, 1);
  const Term rise = t.apply(Op::multiply, -2).apply(Op::add, 3);
  return squared(t).apply(Op::multiply, rise);
}

constexpr std::size_t kAny = std::numeric_limits<std::size_t>::max();

constexpr Function kFunctions[] = {
    {"abs", "abs(v)", 1, 1, unary<Op::abs>},
    {"atan2", "atan2(y, x)", 2, 2, folded<Op::atan2>},
    {"ceil", "ceil(v)", 1, 1, [](Arguments a) { return a[0].apply(Op::negate).apply(Op::floor).apply(Op::negate); }},
    {"clamp", "clamp(v, low, high)", 3, 3, [](Arguments a) { return a[0].apply(Op::max, a[1]).apply(Op::min, a[2]); }},
    {"cos", "cos(radians)", 1, 1, unary<Op::cos>},
    {"exp", "exp(v)", 1, 1, unary<Op::exp>},
    {"floor", "floor(v)", 1, 1, unary<Op::floor>},
    {"hypot", "hypot(a, b)", 2, 2,
     [](Arguments a) { return squared(a[0]).apply(Op::add, squared(a[1])).apply(Op::sqrt); }},
    {"if", "if(condition, then, otherwise)", 3, 3, [](Arguments a) { return a[0].select(a[1], a[2]); }},
    {"lerp", "lerp(from, to, t)", 3, 3,
     [](Arguments a) { return a[1].apply(Op::subtract, a[0]).apply(Op::multiply, a[2]).apply(Op::add, a[0]); }},
    {"log", "log(v)", 1, 1, unary<Op::log>},
    {"max", "max(a, b, ...)", 2, kAny, folded<Op::max>},
    {"min", "min(a, b, ...)", 2, kAny, folded<Op::min>},
    {"pow", "pow(base, exponent)", 2, 2, folded<Op::pow>},
    {"round", "round(v)", 1, 1, [](Arguments a) { return a[0].apply(Op::add, 0.5).apply(Op::floor); }},
    {"sign", "sign(v)", 1, 1,
     [](Arguments a) { return a[0].constant(0).apply(Op::less, a[0]).apply(Op::subtract, a[0].apply(Op::less, 0)); }},
    {"sin", "sin(radians)", 1, 1, unary<Op::sin>},
    {"smoothstep", "smoothstep(low, high, v)", 3, 3, smoothstep},
    {"sqrt", "sqrt(v)", 1, 1, unary<Op::sqrt>},
    {"step", "step(edge, v)", 2, 2, folded<Op::less_equal>},
};

}  // namespace

std::span<const Function> functions() { return kFunctions; }

}  // namespace landweave::expression
