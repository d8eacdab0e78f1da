#pragma once

#include <landweave/plugin.hpp>

namespace landweave::autotile {

/// Eight colours, one in each byte from the lowest, clockwise from the top. 0 is no colour.
using Ring = std::uint64_t;

constexpr std::uint8_t color_at(Ring ring, int spot) { return static_cast<std::uint8_t>(ring >> 8 * (spot & 7)); }

/// Tiles that suit the same surroundings.
struct Variants {
  std::vector<std::uint32_t> gids;
  std::vector<double> totals;  ///< The running sum of their probabilities.
  bool exact = true;

  std::uint32_t pick(double unit) const {
    return gids[std::upper_bound(totals.begin(), totals.end() - 1, unit * totals.back()) - totals.begin()];
  }
};

/// The tiles of a Wang set, in every orientation that their tileset allows.
class WangTiles {
 public:
  WangTiles() = default;
  /// `set` is an object of kind `wang_set`.
  explicit WangTiles(const Feature& set);

  bool empty() const { return tiles_.empty(); }
  /// The spots that the set's type uses: its corners, its edges, or both.
  Ring spots() const { return spots_; }
  /// The tiles for a cell of colour `own` that needs this ring or, if the set has none, those that come nearest.
  Variants best(std::uint8_t own, Ring ring) const;

 private:
  struct Candidate {
    std::uint32_t gid;
    Ring ring;
    std::uint8_t middle;  ///< The colour that its class names, or 0.
    double probability;
  };

  std::vector<Candidate> tiles_;
  Ring spots_ = 0;
  bool prefer_upright_ = false;
};

/// Tiled's habit is `Grass`, and a pipeline's is `grass`.
bool same_name(std::string_view a, std::string_view b);
/// The colour of this name in a Wang set, or 0.
std::uint8_t color_named(const Feature& set, std::string_view name);

}  // namespace landweave::autotile
