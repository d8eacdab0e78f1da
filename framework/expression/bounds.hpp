#pragma once

#include <span>
#include <vector>

#include "landweave/grid.hpp"

namespace landweave::expression {

struct Instruction;

/// Holds where a field is at least `least` and at most `most`.
struct Bound {
  int input = 0;
  float least = 0, most = 0;
};

/// Most conditions only compare fields with numbers and join the results with `and`. For such code, this gives bounds
/// that all hold exactly where it does; for any other, none.
std::vector<Bound> bounds_of(std::span<const Instruction> code);

/// Tests bounds straight from the fields into the mask, several times faster than running their code.
void test_bounds(std::span<const Bound> bounds, std::span<const lw_grid> grids, Grid<std::uint8_t> out);

}  // namespace landweave::expression
