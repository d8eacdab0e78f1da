#pragma once

#include <array>
#include <ostream>
#include <string>
#include <vector>

namespace landweave::breadth {

/// The ways in which each case is run. `avx2` is the usual size with no wider instructions.
enum Trial { kSmall, kUsual, kTenfold, kWide, kTall, kAvx2, kTrials };

struct Row {
  std::string name;
  /// Nanoseconds for each cell; 0 where the trial does not apply, and NaN where no seed gave a world.
  std::array<double, kTrials> cost{};
};

/// Prints every row by its cost, and then those that grow the most.
void print_ranking(std::vector<Row> rows, std::ostream& out);

}  // namespace landweave::breadth
