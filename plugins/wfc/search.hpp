#pragma once

#include <functional>

#include "agenda.hpp"

namespace landweave::wfc {

struct Effort {
  Order order = Order::automatic;
  /// How many steps may pass without the search getting further than it has been. In all, it may also spend a
  /// thousandth of this on each slot.
  std::int64_t budget = 0;
  std::function<bool()> cancelled = [] { return false; };
};

struct Outcome {
  enum class Kind { solved, impossible, out_of_budget };

  Kind kind = Kind::solved;
  /// For each slot in reading order, if solved.
  std::vector<State> states;
  /// The slot of the last conflict, if not.
  Point conflict{};
  std::int64_t steps = 0, backtracks = 0, repairs = 0;

  bool solved() const { return kind == Kind::solved; }
};

/// Settles slot after slot at random. At a conflict it backtracks a few times, and if that does not help it clears a
/// patch around the conflict. Where conflicts recur, patches grow until they cover the problem, and the backtracking
/// grows with them, so with enough budget the search is complete.
Outcome solve(const Problem& problem, Domains& domains, Random random, const Effort& effort);

/// Term `index`, from 1, of Luby's sequence 1 1 2 1 1 2 4 ..., which spends the same effort at every scale.
std::int64_t luby(std::int64_t index);

}  // namespace landweave::wfc
