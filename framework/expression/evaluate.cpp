#include <limits>

#include "framework/expression/program.hpp"
#include "landweave/kernels/masks.hpp"
#include "landweave/math.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "framework/expression/evaluate.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef LANDWEAVE_EVALUATE_ONCE
#define LANDWEAVE_EVALUATE_ONCE
namespace landweave::expression {

/// Each instruction runs over a block of rows that stays in the first-level cache.
constexpr Coord kBlockCells = 1024;
/// Rows are processed in whole vectors of the widest kind.
constexpr Coord kWidestVector = 16;
constexpr std::size_t kRegisterBytes = kBlockCells * sizeof(double);

/// Where a register's value is. A constant has no stride and no step.
template <class T>
struct Values {
  const T* data;
  Coord stride, step;
  const T* at(Coord column, Coord row) const { return data + row * stride + column * step; }
};

/// The cells of `rect` or, if there are `points`, one row of those.
struct Block {
  Rect rect;
  const Point* points = nullptr;
  Coord stride() const { return round_up(rect.width, kWidestVector); }
};

}  // namespace landweave::expression
#endif

HWY_BEFORE_NAMESPACE();
namespace landweave::expression::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class T>
class Machine {
 public:
  Machine(const Program& program, const Inputs& inputs)
      : code_(program.code()),
        inputs_(inputs),
        values_(reinterpret_cast<Values<T>*>(inputs.scratch + kRegisterBytes * (program.registers() + 1))) {}

  Values<T> run(const Block& block) {
    block_ = block;
    for (const Instruction& instruction : code_) {
      out_ = reinterpret_cast<T*>(inputs_.scratch + kRegisterBytes * (instruction.reg + 1));
      Values<T>& result = values_[instruction.reg];
      result = {out_, block.stride(), 1};
      if (operand_count(instruction.op) == 0) {
        load(instruction, result);
      } else {
        compute(instruction);
      }
    }
    return values_[code_.back().reg];
  }

 private:
  using Tag = hn::CappedTag<T, kWidestVector>;
  using V = hn::Vec<Tag>;

  Values<T> operand(const Instruction& instruction, int k) const {
    return values_[code_[instruction.operands[std::min(k, operand_count(instruction.op) - 1)]].reg];
  }

  template <class Function>
  HWY_INLINE void vectors(const Instruction& instruction, const Function& function) {
    const Values<T> a = operand(instruction, 0);
    const Values<T> b = operand(instruction, 1);
    const Values<T> c = operand(instruction, 2);
    const Coord width = block_.stride();
    const Coord height = block_.rect.height;
    T* out = out_;
    for (Coord row = 0; row < height; ++row, out += width) {
      for (Coord i = 0; i < width; i += static_cast<Coord>(hn::Lanes(Tag()))) {
        const V result =
            function(hn::LoadU(Tag(), a.at(i, row)), hn::LoadU(Tag(), b.at(i, row)), hn::LoadU(Tag(), c.at(i, row)));
        hn::StoreU(result, Tag(), out + i);
      }
    }
  }

  /// For a function of doubles, which the compiler vectorises.
  template <class Function>
  HWY_FLATTEN void scalars(const Instruction& instruction, const Function& function) {
    const Values<T> a = operand(instruction, 0);
    const Values<T> b = operand(instruction, 1);
    const Coord width = block_.stride();
    for (Coord row = 0; row < block_.rect.height; ++row) {
      for (Coord i = 0; i < width; i += kWidestVector) {
        std::array<T, kWidestVector> results;
        const T* first = a.at(i, row);
        const T* second = b.at(i, row);
#pragma GCC unroll 1
        for (int lane = 0; lane < kWidestVector; ++lane)
          results[lane] = static_cast<T>(function(first[lane], second[lane]));
        std::copy(results.begin(), results.end(), out_ + row * width + i);
      }
    }
  }

  void compute(const Instruction& in) {
    const V zero = hn::Zero(Tag());
    const V one = hn::Set(Tag(), 1);
#define LANES(result) \
  vectors(in, [&]([[maybe_unused]] V a, [[maybe_unused]] V b, [[maybe_unused]] V c) HWY_ATTR { return result; })
#define EACH(result) scalars(in, [](double a, [[maybe_unused]] double b) HWY_ATTR { return result; })
    // Highway's own Min and Max treat NaN differently on each processor.
    switch (in.op) {
      case Op::negate: return LANES(hn::Neg(a));
      case Op::logical_not: return LANES(hn::Sub(one, a));
      case Op::abs: return LANES(hn::Abs(a));
      case Op::floor: return LANES(hn::Floor(a));
      case Op::sqrt: return LANES(hn::Sqrt(hn::IfThenElseZero(hn::Gt(a, zero), a)));
      case Op::add: return LANES(hn::Add(a, b));
      case Op::subtract: return LANES(hn::Sub(a, b));
      case Op::multiply: return LANES(hn::Mul(a, b));
      case Op::divide: return LANES(hn::IfThenZeroElse(hn::Eq(b, zero), hn::Div(a, b)));
      case Op::modulo:
        return LANES(hn::IfThenZeroElse(hn::Eq(b, zero), hn::Sub(a, hn::Mul(b, hn::Floor(hn::Div(a, b))))));
      case Op::min: return LANES(hn::IfThenElse(hn::Lt(a, b), a, b));
      case Op::max: return LANES(hn::IfThenElse(hn::Gt(a, b), a, b));
      case Op::less: return LANES(hn::IfThenElseZero(hn::Lt(a, b), one));
      case Op::less_equal: return LANES(hn::IfThenElseZero(hn::Le(a, b), one));
      case Op::equal: return LANES(hn::IfThenElseZero(hn::Eq(a, b), one));
      case Op::unequal: return LANES(hn::IfThenZeroElse(hn::Eq(a, b), one));
      case Op::select: return LANES(hn::IfThenElse(hn::Eq(a, zero), c, b));
      case Op::exp: return EACH(math::exp(a));
      case Op::log: return EACH(math::log(a));
      case Op::sin: return EACH(math::sin(a));
      case Op::cos: return EACH(math::cos(a));
      case Op::pow: {
        const Values<T> exponent = operand(in, 1);
        if (exponent.step == 0 && math::is_small_whole(*exponent.data)) return EACH(math::pow_small_whole(a, b));
        return EACH(math::pow(a, b));
      }
      default: return EACH(math::atan2(a, b));
    }
#undef LANES
#undef EACH
  }

  template <class Cell, class Convert>
  HWY_INLINE void load_cells(Grid<const Cell> grid, const Convert& convert) {
    const Rect rect = block_.rect;
    for (Coord i = 0; block_.points != nullptr && i < rect.width; ++i) out_[i] = convert(grid[block_.points[i]]);
    for (Coord row = 0; block_.points == nullptr && row < rect.height; ++row) {
      const Cell* HWY_RESTRICT from = &grid(rect.x, rect.y + row);
      T* HWY_RESTRICT to = out_ + row * block_.stride();
      for (Coord i = 0, width = block_.stride(); i < width; ++i) to[i] = convert(from[i]);
    }
  }

  template <class Cell>
  void load_numbers(const lw_grid& grid) {
    load_cells(Grid<const Cell>(grid), [](Cell cell) HWY_ATTR { return static_cast<T>(cell); });
  }

  void load_membership(Grid<const Tile> tiles, const TileSet& set) {
    if (block_.points != nullptr) return load_cells(tiles, [&](Tile tile) HWY_ATTR { return T(set.contains(tile)); });
    const Grid<std::uint8_t> mask(reinterpret_cast<std::uint8_t*>(inputs_.scratch),
                                  Grid<std::uint8_t>::stride_for(block_.rect.width), block_.rect);
    kernels::mask_tiles(tiles, set, mask);
    load_cells<std::uint8_t>(mask, [](std::uint8_t chosen) HWY_ATTR { return static_cast<T>(chosen & 1); });
  }

  void load_coordinate(Coord Point::*axis) {
    const Rect rect = block_.rect;
    const T step = axis == &Point::x ? 1 : 0;
    for (Coord i = 0; block_.points != nullptr && i < rect.width; ++i) out_[i] = static_cast<T>(block_.points[i].*axis);
    for (Coord row = 0; block_.points == nullptr && row < rect.height; ++row) {
      const auto first = static_cast<T>(Point{rect.x, rect.y + row}.*axis);
      T* to = out_ + row * block_.stride();
      for (int i = 0, width = static_cast<int>(block_.stride()); i < width; ++i) to[i] = first + step * T(i);
    }
  }

  void load(const Instruction& in, Values<T>& result) {
    switch (in.op) {
      case Op::x: return load_coordinate(&Point::x);
      case Op::y: return load_coordinate(&Point::y);
      case Op::tiles: return load_numbers<Tile>(inputs_.grids[in.input]);
      case Op::ids: return load_numbers<std::uint32_t>(inputs_.grids[in.input]);
      case Op::tile_in: return load_membership(Grid<const Tile>(inputs_.grids[in.input]), in.tiles);
      case Op::field:
        if constexpr (std::is_same_v<T, float>) {
          if (block_.points == nullptr) {
            const Grid<const float> field(inputs_.grids[in.input]);
            result = {&field[block_.rect.origin()], field.stride(), 1};
            return;
          }
        }
        return load_numbers<float>(inputs_.grids[in.input]);
      default:
        std::fill_n(out_, kWidestVector, in.op == Op::metric ? T(inputs_.metrics[in.input]) : T(in.constant));
        result = {out_, 0, 0};
    }
  }

  const std::vector<Instruction>& code_;
  const Inputs& inputs_;
  Values<T>* values_;
  Block block_;
  T* out_ = nullptr;
};

/// Adding zero also turns -0 into 0, whose sign the processors' roundings do not agree on.
template <class T>
HWY_INLINE T finite(T value) {
  constexpr T kLargest = std::numeric_limits<float>::max();
  value = value == value ? value + T{0} : T{0};  // NOLINT(misc-redundant-expression)
  value = value < kLargest ? value : kLargest;
  return value > -kLargest ? value : -kLargest;
}

template <class Out, class T>
HWY_INLINE void store_row(const T* HWY_RESTRICT from, Coord step, Coord width, Out* HWY_RESTRICT to) {
  const auto convert = [](T value) HWY_ATTR {
    if constexpr (std::is_floating_point_v<Out>) {
      return static_cast<Out>(finite(value));
    } else {
      return static_cast<Out>(-static_cast<std::int32_t>(value != 0));
    }
  };
  if (step == 0) return static_cast<void>(std::fill_n(to, width, convert(*from)));
  for (Coord i = 0; i < width; ++i) to[i] = convert(from[i]);
}

template <class T, class Out>
void run_grid(const Program& program, const Inputs& inputs, Grid<Out> out) {
  Machine<T> machine(program, inputs);
  const Rect rect = out.rect();
  const Coord width = std::min(rect.width, kBlockCells);
  const Coord height = kBlockCells / round_up(std::max<Coord>(width, 1), kWidestVector);
  for (Coord y = rect.y; y < rect.bottom(); y += height) {
    for (Coord x = rect.x; x < rect.right(); x += width) {
      const Block block{Rect(x, y, width, height).clipped(rect)};
      const Values<T> values = machine.run(block);
      for (Coord row = 0; row < block.rect.height; ++row) {
        store_row(values.at(0, row), values.step, block.stride(), &out(x, y + row));
      }
    }
  }
}

template <class T>
void run_points(const Program& program, const Inputs& inputs, std::span<const Point> cells, double* out) {
  Machine<T> machine(program, inputs);
  for (Coord done = 0, count = std::ssize(cells); done < count; done += kBlockCells) {
    const Block block{{0, 0, std::min(count - done, kBlockCells), 1}, &cells[done]};
    const Values<T> values = machine.run(block);
    store_row(values.data, values.step, block.rect.width, out + done);
  }
}

void evaluate(const Program& program, const Inputs& inputs, Grid<float> out) {
  program.precise() ? run_grid<double>(program, inputs, out) : run_grid<float>(program, inputs, out);
}
void test(const Program& program, const Inputs& inputs, Grid<std::uint8_t> out) {
  program.precise() ? run_grid<double>(program, inputs, out) : run_grid<float>(program, inputs, out);
}
void sample(const Program& program, const Inputs& inputs, std::span<const Point> cells, double* out) {
  program.precise() ? run_points<double>(program, inputs, cells, out) : run_points<float>(program, inputs, cells, out);
}

}  // namespace landweave::expression::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace landweave::expression {

HWY_EXPORT(evaluate);
HWY_EXPORT(test);
HWY_EXPORT(sample);

// One spare block for masks, then the registers, then where each register's value is.
std::size_t scratch_bytes(const Program& program) {
  return (kRegisterBytes + sizeof(Values<double>)) * static_cast<std::size_t>(program.registers() + 1);
}

void evaluate(const Program& program, const Inputs& inputs, Grid<float> out) {
  HWY_DYNAMIC_DISPATCH(evaluate)(program, inputs, out);
}
void test(const Program& program, const Inputs& inputs, Grid<std::uint8_t> out) {
  if (!program.bounds().empty()) return test_bounds(program.bounds(), inputs.grids, out);
  HWY_DYNAMIC_DISPATCH(test)(program, inputs, out);
}
void sample(const Program& program, const Inputs& inputs, std::span<const Point> cells, double* out) {
  HWY_DYNAMIC_DISPATCH(sample)(program, inputs, cells, out);
}

}  // namespace landweave::expression
#endif
