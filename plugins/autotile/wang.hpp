#pragma once

#include <deque>
#include <landweave/plugin.hpp>

namespace landweave::autotile {

/// Eight colours, one in each byte from the lowest, clockwise from the top. 0 is no colour.
using Ring = std::uint64_t;

constexpr std::uint8_t color_at(Ring ring, int spot) { return static_cast<std::uint8_t>(ring >> 8 * (spot & 7)); }

/// Tiles that suit the same surroundings.
struct Variants {
  struct Variant {
    std::uint32_t gid;
    double total;  ///< The running sum of the probabilities.
  };
  std::vector<Variant> tiles;
  bool exact = true;

  std::uint32_t pick(double unit) const {
    const double drawn = unit * tiles.back().total;
    // A binary search with no branch to mispredict.
    std::size_t first = 0;
    for (std::size_t count = tiles.size(); count > 1; count -= count / 2)
      first += count / 2 * std::size_t{tiles[first + count / 2 - 1].total <= drawn};
    return tiles[first].gid;
  }
};

/// The tiles of a Wang set, in every orientation that their tileset allows.
class WangTiles {
 public:
  WangTiles() = default;
  /// `set` is an object of kind `wang_set`.
  explicit WangTiles(const Feature& set);

  bool empty() const { return gids_.empty(); }
  /// The spots that the set's type uses: its corners, its edges, or both.
  Ring spots() const { return spots_; }
  /// The tiles for a cell of colour `own` that needs this ring or, if the set has none, those that come nearest.
  Variants best(std::uint8_t own, Ring ring) const;

 private:
  Ring spots_ = 0;
  // One list for each trait, so that comparing all the tiles vectorises.
  std::vector<std::uint32_t> gids_;
  std::array<std::vector<std::uint8_t>, 8> colors_;
  std::vector<std::uint8_t> middles_;  ///< The colour that its class names, or 0.
  std::vector<std::uint8_t> flaws_;    ///< From 0 to 3: among tiles that fit alike, the lowest are used.
  std::vector<double> weights_;
};

/// Remembers the best tiles for the surroundings that it is asked about.
class WangMemo {
 public:
  explicit WangMemo(const WangTiles& tiles) : tiles_(tiles) {}

  /// A cell with no colour in or around it gets the gid 0.
  const Variants& best(std::uint8_t own, Ring ring) {
    const Variants* known = entry_for(own, ring).variants;
    return known != nullptr ? *known : add(own, ring);
  }

 private:
  struct Entry {
    Ring ring = 0;
    const Variants* variants = nullptr;
    std::uint8_t own = 0;
  };

  Entry& entry_for(std::uint8_t own, Ring ring) {
    for (std::uint64_t at = scramble(ring + own * kGoldenStep);; ++at) {
      Entry& entry = entries_[at & (entries_.size() - 1)];
      if (entry.variants == nullptr || (entry.ring == ring && entry.own == own)) return entry;
    }
  }
  const Variants& add(std::uint8_t own, Ring ring);

  const WangTiles& tiles_;
  std::vector<Entry> entries_ = std::vector<Entry>(512);
  std::deque<Variants> known_;
};

/// Tiled's habit is `Grass`, and a pipeline's is `grass`.
bool same_name(std::string_view a, std::string_view b);
/// The colour of this name in a Wang set, or 0.
std::uint8_t color_named(const Feature& set, std::string_view name);

}  // namespace landweave::autotile
