// Included once for each instruction set, after <hwy/highway.h>.
#if defined(LANDWEAVE_TILE_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LANDWEAVE_TILE_VECTORS_INL
#undef LANDWEAVE_TILE_VECTORS_INL
#else
#define LANDWEAVE_TILE_VECTORS_INL
#endif

#include <hwy/highway.h>

#include "landweave/grid.hpp"

HWY_BEFORE_NAMESPACE();
namespace landweave::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Bytes = hn::CappedTag<std::uint8_t, LW_ROW_SLACK>;
using ByteVector = hn::Vec<Bytes>;
using ByteMask = hn::Mask<Bytes>;
inline constexpr Coord kByteLanes = hn::MaxLanes(Bytes());

/// Bit i is set where `test` holds for tile i of the next 64.
template <class Test>
HWY_INLINE std::uint64_t bits_of(const Tile* tiles, const Test& test) {
  std::uint64_t word = 0;
  for (Coord i = 0; i < 64; i += kByteLanes) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(Bytes(), test(hn::LoadU(Bytes(), tiles + i)), reinterpret_cast<std::uint8_t*>(&bits));
    word |= bits << i;
  }
  return word;
}

/// Tests a vector of tiles for membership in a set.
class Membership {
 public:
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
  explicit Membership(const TileSet& set) : set_(set) {}
  ByteMask operator()(ByteVector tiles) const {
    std::uint8_t lanes[kByteLanes];
    hn::StoreU(tiles, Bytes(), lanes);
    for (std::uint8_t& lane : lanes) lane = set_.contains(lane) ? 255 : 0;
    return hn::MaskFromVec(hn::LoadU(Bytes(), lanes));
  }

 private:
  TileSet set_;
#else
  explicit Membership(const TileSet& set)
      : low_(hn::LoadDup128(Bytes(), set.bits().data())), high_(hn::LoadDup128(Bytes(), set.bits().data() + 16)) {
    // Most palettes are small, so that a set holds all of the tiles from the sixteenth on, or none.
    const std::uint8_t rest = set.contains(15) ? 255 : 0;
    const auto& bits = set.bits();
    small_ = std::all_of(bits.begin() + 2, bits.end(), [&](std::uint8_t byte) { return byte == rest; });
    if (small_) low_ = hn::VecFromMask(Bytes(), look_up(hn::And(hn::Iota(Bytes(), 0), hn::Set(Bytes(), 15))));
  }
  HWY_INLINE ByteMask operator()(ByteVector tiles) const {
    return small_ ? hn::MaskFromVec(hn::TableLookupBytes(low_, hn::Min(tiles, hn::Set(Bytes(), 15)))) : look_up(tiles);
  }

 private:
  HWY_INLINE ByteMask look_up(ByteVector tiles) const {
    alignas(16) static constexpr std::uint8_t kBit[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    const ByteVector byte = hn::And(hn::ShiftRight<3>(tiles), hn::Set(Bytes(), 15));
    const ByteVector bits = hn::IfThenElse(hn::TestBit(tiles, hn::Set(Bytes(), 128)), hn::TableLookupBytes(high_, byte),
                                           hn::TableLookupBytes(low_, byte));
    return hn::TestBit(bits, hn::TableLookupBytes(hn::LoadDup128(Bytes(), kBit), hn::And(tiles, hn::Set(Bytes(), 7))));
  }

  ByteVector low_, high_;
  bool small_ = false;
#endif
};

}  // namespace landweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
