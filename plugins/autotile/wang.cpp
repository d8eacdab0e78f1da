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

/// The outline of the cell's own colour matters most, an edge more than a corner; after that, which colour lies beyond.
std::int64_t mismatch(std::uint8_t own, Ring wanted, Ring offered) {
  std::int64_t cost = 0;
  for (int spot = 0; spot < 8; ++spot) {
    const int a = color_at(wanted, spot);
    const int b = color_at(offered, spot);
    cost += (spot % 2 == 0 ? 3 : 1) * (((a == own) != (b == own) ? 8192 : 0) + std::abs(a - b));
  }
  return cost;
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
                                              : ~Ring{0}),
      prefer_upright_(set["prefer_upright"].integer() != 0) {
  for (const Value& tile : set["tiles"].items()) {
    for (std::uint32_t flips = 0; flips < 8 && tile["colors"].items().size() == 8; ++flips) {
      if (!allows(set, flips)) continue;
      tiles_.push_back({static_cast<std::uint32_t>(tile["gid"].integer()) | flips << kFlipShift,
                        flipped_ring(tile["colors"].items(), flips) & spots_, color_named(set, tile["class"].text()),
                        tile["probability"].number()});
    }
  }
}

Variants WangTiles::best(std::uint8_t own, Ring ring) const {
  Variants variants;
  std::array<std::int64_t, 3> least{INT64_MAX, 0, 0};
  for (const Candidate& tile : tiles_) {
    const bool other_middle = tile.middle != 0 && own != 0 && tile.middle != own;
    // As in Tiled, a tile of probability 0 is for placing by hand, and is used only where nothing else fits.
    const std::array<std::int64_t, 3> cost{
        (tile.ring == ring ? 0 : mismatch(own, ring, tile.ring)) + (other_middle ? 1 << 20 : 0),
        tile.probability > 0 ? 0 : 1, prefer_upright_ && tile.gid >> kFlipShift != 0 ? 1 : 0};
    if (cost > least) continue;
    if (cost < least) variants = {{}, {}, cost[0] == 0};
    least = cost;
    variants.gids.push_back(tile.gid);
    variants.totals.push_back((variants.totals.empty() ? 0 : variants.totals.back()) +
                              (tile.probability > 0 ? tile.probability : 1));
  }
  return variants;
}

}  // namespace landweave::autotile
