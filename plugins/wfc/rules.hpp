#pragma once

#include "drawing.hpp"

namespace landweave::wfc {

using Names = std::vector<std::string>;

/// The neighbours that one tile allows.
struct Rule {
  std::optional<Names> all, up, right, down, left;
  double weight;
  std::optional<Tile> tile;
  std::optional<std::uint32_t> id;

  static void declare(Fields<Rule>& rule);
};
using Rules = Table<std::string, Rule>;

/// Unless they are `mutual`, refuses rules that only one of the two tiles states.
Model model_of(const Rules& rules, bool mutual, Setup& setup);
/// Within each group, any tile may touch any other, or itself.
Model model_of(const std::vector<Names>& groups, Setup& setup);

}  // namespace landweave::wfc
