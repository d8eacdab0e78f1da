#pragma once

#include "site.hpp"

namespace landweave::wfc {

struct Connection {
  /// A cell that is still cut off when the budget has run out.
  std::optional<Point> stray;
  /// The patches that were replaced.
  std::int64_t patches = 0;
};

/// Solves patches of a solution anew until its passable cells form one region. A patch is kept only if it cuts nothing
/// apart, and the solution obeys the rules throughout.
Connection connect(Site& site, const Problem& problem, std::vector<State>& states, Random random);

}  // namespace landweave::wfc
