#pragma once

#include <array>
#include <landweave/random.hpp>
#include <set>

#include "tests/harness/harness.hpp"

/// Plain statements of what the pass must achieve. They share no code with it.
namespace landweave::testing {

/// Adjacency rules over the tiles `a`, `b`, `c`, ..., whose glyphs are their names.
struct PlainRules {
  int tiles = 0;
  /// Left then right, and upper then lower.
  std::set<std::pair<char, char>> beside, above;

  /// Each pair is allowed with this probability.
  static PlainRules random(Random& random, int tiles, double density);

  /// `with` holds further parameters, each followed by a comma.
  std::string pipeline(const std::string& size, const std::string& with = "") const;
  /// Empty if the rows obey the rules.
  std::string violation(const Rows& rows, bool periodic) const;
  /// By trying every grid.
  bool solvable(int width, int height, bool periodic) const;
};

/// The start of a pipeline with the walkable tiles `a` to `h`.
std::string lettered(const std::string& size);

/// Every square of this side, as its rows joined.
std::set<std::string> squares_of(const Rows& rows, int side, bool periodic);
/// The same for all eight mirrored and rotated copies.
std::set<std::string> symmetric_squares_of(Rows rows, int side, bool periodic);

/// The number of 4-connected regions of these glyphs.
int region_count(Rows rows, const std::string& glyphs);
int count_of(const Rows& rows, char glyph);

}  // namespace landweave::testing
