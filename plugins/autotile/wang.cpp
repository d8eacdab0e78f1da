#include "wang.hpp"

#include <bit>

namespace landweave::autotile {
namespace {

constexpr Ring kEdges = 0x00ff00ff00ff00ff;
/// A gid's top three bits.
constexpr std::uint32_t kFlipX = 4, kFlipY = 2, kTranspose = 1;
constexpr int kFlipShift = 29;

bool allows(const Feature& set, std::uint32_t flips) {
  const bool x = set["flip_x"].integer() != 0;
  const bool y = set["flip_y"].integer() != 0;
  // An even number of reflections is a rotation.
  if (set["rotate"].integer() != 0) return x || y || std::popcount(flips) % 2 == 0;
  return (flips & ~((x ? kFlipX : 0) | (y ? kFlipY : 0))) == 0;
}

Ring flipped_ring(std::span<const Value> colors, std::uint32_t flips) {
  Ring ring = 0;
  for (int from = 0; from < 8; ++from) {
    int to = (flips & kTranspose) != 0 ? 6 - from : from;
    if ((flips & kFlipX) != 0) to = 8 - to;
    if ((flips & kFlipY) != 0) to = 4 - to;
    ring |= static_cast<Ring>(colors[from].integer()) << 8 * (to & 7);
  }
  return ring;
}

}  // namespace

bool same_name(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c | 0x20 : c; };
  return std::ranges::equal(a, b, {}, lower, lower);
}

std::uint8_t color_named(const Feature& set, std::string_view name) {
  const std::span<const Value> colors = set["colors"].items();
  const auto found = std::ranges::find_if(colors, [&](const Value& color) { return same_name(color.text(), name); });
  return static_cast<std::uint8_t>(found == colors.end() || name.empty() ? 0 : found - colors.begin() + 1);
}

WangTiles::WangTiles(const Feature& set)
    : spots_(set["type"].text() == "edge"     ? kEdges
             : set["type"].text() == "corner" ? ~kEdges
                                              : ~Ring{0}) {
  for (const Value& tile : set["tiles"].items()) {
    for (std::uint32_t flips = 0; flips < 8 && tile["colors"].items().size() == 8; ++flips) {
      if (!allows(set, flips)) continue;
      gids_.push_back(static_cast<std::uint32_t>(tile["gid"].integer()) | flips << kFlipShift);
      const Ring ring = flipped_ring(tile["colors"].items(), flips) & spots_;
      for (int spot = 0; spot < 8; ++spot) colors_[spot].push_back(color_at(ring, spot));
      middles_.push_back(color_named(set, tile["class"].text()));
      // As in Tiled, a tile of probability 0 is for placing by hand, and is used only where nothing else fits.
      const double probability = tile["probability"].number();
      weights_.push_back(probability > 0 ? probability : 1);
      flaws_.push_back((probability > 0 ? 0 : 2) + (flips != 0 && set["prefer_upright"].integer() != 0 ? 1 : 0));
    }
  }
}

// The tile's middle matters most. Next is the outline of the cell's own colour, an edge more than a corner; after that,
// which colour lies beyond; and last, its flaws.
Variants WangTiles::best(std::uint8_t own, Ring ring) const {
  constexpr int kMiddleShift = 22, kOutlineShift = 15, kDistanceShift = 2;
  const std::size_t count = gids_.size();
  std::vector<std::int32_t> costs(count);
  std::int32_t least = INT32_MAX;
  std::array<std::uint8_t, 8> wanted{};
  std::array<const std::uint8_t*, 8> offered{};
  for (int spot = 0; spot < 8; ++spot) wanted[spot] = color_at(ring, spot), offered[spot] = colors_[spot].data();
  for (std::size_t i = 0; i < count; ++i) {
    std::uint8_t outline = 0;
    std::uint16_t distance = 0;
    for (int spot = 0; spot < 8; ++spot) {
      const std::uint8_t a = wanted[spot];
      const std::uint8_t b = offered[spot][i];
      const std::uint8_t weight = spot % 2 == 0 ? 3 : 1;
      outline += weight & (-int{a == own} ^ -int{b == own});
      distance += weight * static_cast<std::uint8_t>(std::max(a, b) - std::min(a, b));
    }
    const int other_middle = int{middles_[i] != 0} & int{own != 0} & int{middles_[i] != own};
    costs[i] = other_middle << kMiddleShift | outline << kOutlineShift | distance << kDistanceShift | flaws_[i];
    least = std::min(least, costs[i]);
  }
  Variants variants{{}, least >> kDistanceShift == 0};
  double total = 0;
  for (auto cost = costs.begin(); (cost = std::find(cost, costs.end(), least)) != costs.end(); ++cost) {
    const auto i = static_cast<std::size_t>(cost - costs.begin());
    variants.tiles.push_back({gids_[i], total += weights_[i]});
  }
  return variants;
}

const Variants& WangMemo::add(std::uint8_t own, Ring ring) {
  if (2 * known_.size() >= entries_.size()) {
    for (const Entry& old : std::exchange(entries_, std::vector<Entry>(4 * entries_.size()))) {
      if (old.variants != nullptr) entry_for(old.own, old.ring) = old;
    }
  }
  known_.push_back(own == 0 && ring == 0 ? Variants{{{0, 1}}} : tiles_.best(own, ring));
  entry_for(own, ring) = {ring, &known_.back(), own};
  return known_.back();
}

}  // namespace landweave::autotile
