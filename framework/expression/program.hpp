#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "framework/expression/bounds.hpp"
#include "landweave/grid.hpp"

namespace landweave::expression {

// clang-format off
enum class Op : std::uint8_t {
  constant, x, y, field, tiles, ids, tile_in, metric,
  negate, logical_not, abs, floor, sqrt, exp, log, sin, cos,
  add, subtract, multiply, divide, modulo, min, max, less, less_equal, equal, unequal, pow, atan2,
  select
};
// clang-format on

constexpr int operand_count(Op op) { return op < Op::negate ? 0 : op < Op::add ? 1 : op < Op::select ? 2 : 3; }

constexpr bool loads_layer(Op op) { return op >= Op::field && op <= Op::tile_in; }

/// One value, computed from earlier ones. Truth is 1 or 0, so `and` is `min` and `or` is `max`.
struct Instruction {
  Op op = Op::constant;
  std::array<int, 3> operands{};
  double constant = 0;
  int input = 0;    ///< Which layer slot or metric a load reads.
  TileSet tiles{};  ///< For `tile_in`.
  int reg = 0;      ///< Which block of scratch memory holds the value.
};

/// Straight-line code whose last instruction is the result.
class Program {
 public:
  /// Returns the value's index. An operation on constants becomes a constant.
  int add(Instruction instruction);
  /// Appends another program's code, and returns the index of its result.
  int append(const Program& other);
  /// Drops what `result` does not need, and assigns registers.
  void finish(int result);

  const std::vector<Instruction>& code() const { return code_; }
  int registers() const { return registers_; }
  /// Whether it needs doubles: floats cannot hold large coordinates, ids or metrics.
  bool precise() const { return precise_; }
  /// The same condition as bounds on fields; empty if it is anything else.
  const std::vector<Bound>& bounds() const { return bounds_; }

 private:
  std::vector<Instruction> code_;
  std::vector<Bound> bounds_;
  int registers_ = 0;
  bool precise_ = false;
};

/// What a program reads while it runs.
struct Inputs {
  std::span<const lw_grid> grids;         ///< By slot.
  std::span<const std::int64_t> metrics;  ///< By the pipeline's metric index.
  std::byte* scratch = nullptr;           ///< `scratch_bytes(program)` of it.
};

std::size_t scratch_bytes(const Program& program);

/// Results are finite: NaN becomes 0, and infinity the largest float.
void evaluate(const Program& program, const Inputs& inputs, Grid<float> out);
void test(const Program& program, const Inputs& inputs, Grid<std::uint8_t> out);
void sample(const Program& program, const Inputs& inputs, std::span<const Point> cells, double* out);

}  // namespace landweave::expression

struct lw_expression {
  landweave::expression::Program program;
};
