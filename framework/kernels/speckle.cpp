#include "landweave/kernels/speckle.hpp"

#include "landweave/random.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "framework/kernels/speckle.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace landweave::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A lane holds the low half of x. The high half and y go into a 64-bit key for each row, which has to change where the
// low half wraps around.
void speckle(std::span<const Share> shares, std::uint64_t seed, Grid<Tile> out) {
  const hn::CappedTag<std::uint32_t, LW_ROW_SLACK> words;
  const hn::RebindToSigned<decltype(words)> integers;
  const hn::Rebind<Tile, decltype(words)> tiles;
  constexpr Coord kLanes = hn::MaxLanes(words);
  const Rect rect = out.rect();
  const auto high = static_cast<std::uint64_t>(rect.x >> 32);
  const std::array keys{mix(seed, high), mix(seed, high + 1)};
  const auto first = hn::Set(words, static_cast<std::uint32_t>(rect.x));

  for (Coord y = rect.y; y < rect.bottom(); ++y) {
    const std::uint64_t key = scramble(keys[0] + static_cast<std::uint64_t>(y) * kGoldenStep);
    const std::uint64_t next_key = scramble(keys[1] + static_cast<std::uint64_t>(y) * kGoldenStep);
    Tile* to = out.row(y).data();
    auto x = hn::Add(first, hn::Iota(words, 0));
    for (Coord i = 0; i < rect.width; i += kLanes, x = hn::Add(x, hn::Set(words, kLanes))) {
      const auto wrapped = hn::Lt(x, first);
      const auto inner = hn::IfThenElse(wrapped, hn::Set(words, static_cast<std::uint32_t>(next_key)),
                                        hn::Set(words, static_cast<std::uint32_t>(key)));
      const auto outer = hn::IfThenElse(wrapped, hn::Set(words, static_cast<std::uint32_t>(next_key >> 32)),
                                        hn::Set(words, static_cast<std::uint32_t>(key >> 32)));
      // The two rounds use the multipliers of MurmurHash3's finaliser.
      auto bits = hn::Add(hn::Mul(x, hn::Set(words, 0x9e3779b1U)), inner);
      bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<16>(bits)), hn::Set(words, 0x85ebca6bU));
      bits = hn::Mul(hn::Xor(hn::Xor(bits, outer), hn::ShiftRight<13>(bits)), hn::Set(words, 0xc2b2ae35U));

      auto tile = hn::Set(words, shares.front().tile);
      for (const Share& share : shares.subspan(1)) {
        tile = hn::IfThenElse(hn::Lt(bits, hn::Set(words, share.from)), tile, hn::Set(words, share.tile));
      }
      hn::StoreU(hn::DemoteTo(tiles, hn::BitCast(integers, tile)), tiles, to + i);
    }
  }
}

}  // namespace landweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace landweave::kernels {

HWY_EXPORT(speckle);

void speckle(std::span<const Share> shares, std::uint64_t seed, Grid<Tile> out) {
  if (shares.size() == 1) return out.fill(shares.front().tile);
  HWY_DYNAMIC_DISPATCH(speckle)(shares, seed, out);
}

}  // namespace landweave::kernels
#endif
