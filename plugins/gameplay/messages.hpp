#pragma once

#include <landweave/kernels/checks.hpp>
#include <string>

namespace landweave::gameplay {

using kernels::count_text;
using kernels::in_quotes;

/// Weights are checked here and not by a declared range, so that the message can name their owner.
inline void refuse_negative(const double& weight, const std::string& owner, Setup& setup) {
  if (weight < 0) setup.refuse(weight, owner + " has a negative weight; use 0 for never, or more");
}

template <class Entries>
void refuse_weightless(const Entries& entries, double total, const std::string& owner, Setup& setup) {
  if (entries.empty()) {
    setup.refuse(entries, owner + " is empty; give it at least one entry");
  } else if (total == 0) {
    setup.refuse(entries, "every weight in " + owner + " is zero; raise at least one");
  }
}

}  // namespace landweave::gameplay
