#pragma once

#include "drawing.hpp"

namespace landweave::wfc {

/// A map to learn from.
struct Example {
  const RawMap& map;
  /// The side of the patterns; with 1, only which symbols stand side by side is learned.
  int pattern;
  Symmetry symmetry;
  bool periodic;
};

/// Refuses an example that is too small or too varied.
Model model_of(const Example& example, Setup& setup);

}  // namespace landweave::wfc
