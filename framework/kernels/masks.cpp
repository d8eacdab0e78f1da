#include "landweave/kernels/masks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "framework/kernels/masks.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "framework/kernels/tile_vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace landweave::kernels::HWY_NAMESPACE {

void mask_tiles(Grid<const Tile> tiles, const TileSet& wanted, Grid<std::uint8_t> mask) {
  const Membership is_wanted(wanted);
  const Rect rect = mask.rect();
  for (Coord y = rect.y; y < rect.bottom(); ++y) {
    const Tile* from = &tiles(rect.x, y);
    std::uint8_t* to = mask.row(y).data();
    for (Coord i = 0; i < rect.width; i += kByteLanes) {
      hn::StoreU(hn::VecFromMask(Bytes(), is_wanted(hn::LoadU(Bytes(), from + i))), Bytes(), to + i);
    }
  }
}

void paint(Grid<const std::uint8_t> mask, Tile tile, Grid<Tile> out) {
  const Rect rect = out.rect();
  for (Coord y = rect.y; y < rect.bottom(); ++y) {
    const std::uint8_t* chosen = &mask(rect.x, y);
    Tile* to = out.row(y).data();
    for (Coord i = 0; i < rect.width; i += kByteLanes) {
      const ByteVector old = hn::LoadU(Bytes(), to + i);
      hn::StoreU(hn::IfVecThenElse(hn::LoadU(Bytes(), chosen + i), hn::Set(Bytes(), tile), old), Bytes(), to + i);
    }
  }
}

template <class Changes>
HWY_INLINE void blend(Grid<const Tile> ink, Grid<Tile> out, const Changes& changes) {
  const Rect rect = out.rect();
  for (Coord y = rect.y; y < rect.bottom(); ++y) {
    const Tile* from = &ink(rect.x, y);
    Tile* to = out.row(y).data();
    for (Coord i = 0; i < rect.width; i += kByteLanes) {
      const ByteVector top = hn::LoadU(Bytes(), from + i);
      const ByteVector old = hn::LoadU(Bytes(), to + i);
      const bool whole = i + kByteLanes <= rect.width;
      std::array<Tile, kByteLanes> last;
      hn::StoreU(hn::IfThenElse(changes(top, old), top, old), Bytes(), whole ? to + i : last.data());
      if (!whole) std::memcpy(to + i, last.data(), static_cast<std::size_t>(rect.width - i));
    }
  }
}

void overlay(Grid<const Tile> ink, const TileSet& over, Grid<Tile> out) {
  const Membership is_open(over);
  blend(ink, out, [&](ByteVector top, ByteVector old) HWY_ATTR {
    return hn::AndNot(hn::Eq(top, hn::Set(Bytes(), LW_NO_TILE)), is_open(old));
  });
}

void overlay_opaque(Grid<const Tile> ink, const TileSet& transparent, Grid<Tile> out) {
  const Membership is_clear(transparent);
  blend(ink, out, [&](ByteVector top, ByteVector) HWY_ATTR { return hn::Not(is_clear(top)); });
}

template <class Cell>
void restore(Grid<const std::uint8_t> mask, Grid<const Cell> old, Grid<Cell> out) {
  const Rect rect = out.rect();
  for (Coord y = rect.y; y < rect.bottom(); ++y) {
    const std::uint8_t* HWY_RESTRICT chosen = &mask(rect.x, y);
    const Cell* HWY_RESTRICT from = &old(rect.x, y);
    Cell* HWY_RESTRICT to = out.row(y).data();
    for (Coord i = 0; i < rect.width; ++i) {
      const auto keep = static_cast<Cell>(chosen[i] != 0 ? -1 : 0);
      to[i] = static_cast<Cell>((to[i] & keep) | (from[i] & ~keep));
    }
  }
}
void restore_tiles(Grid<const std::uint8_t> mask, Grid<const Tile> old, Grid<Tile> out) { restore(mask, old, out); }
void restore_words(Grid<const std::uint8_t> mask, Grid<const std::uint32_t> old, Grid<std::uint32_t> out) {
  restore(mask, old, out);
}

void pack_tiles(Grid<const Tile> tiles, const TileSet& wanted, std::uint64_t* words, std::size_t stride) {
  const Membership is_wanted(wanted);
  const Rect rect = tiles.rect();
  const std::size_t count = words_for(rect.width);
  if (count == 0) return;
  for (Coord y = rect.y; y < rect.bottom(); ++y, words += stride) {
    const Tile* from = tiles.row(y).data();
    for (std::size_t w = 0; w < count; ++w, from += 64) words[w] = bits_of(from, is_wanted);
    words[count - 1] &= ~std::uint64_t{0} >> (-rect.width & 63);
  }
}

}  // namespace landweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace landweave::kernels {

HWY_EXPORT(mask_tiles);
HWY_EXPORT(paint);
HWY_EXPORT(overlay);
HWY_EXPORT(overlay_opaque);
HWY_EXPORT(restore_tiles);
HWY_EXPORT(restore_words);
HWY_EXPORT(pack_tiles);

void mask_tiles(Grid<const Tile> tiles, const TileSet& wanted, Grid<std::uint8_t> mask) {
  HWY_DYNAMIC_DISPATCH(mask_tiles)(tiles, wanted, mask);
}
void paint(Grid<const std::uint8_t> mask, Tile tile, Grid<Tile> out) { HWY_DYNAMIC_DISPATCH(paint)(mask, tile, out); }
void overlay(Grid<const Tile> ink, const TileSet& over, Grid<Tile> out) {
  HWY_DYNAMIC_DISPATCH(overlay)(ink, over, out);
}
void overlay_opaque(Grid<const Tile> ink, const TileSet& transparent, Grid<Tile> out) {
  transparent.empty() ? out.copy_from(ink) : HWY_DYNAMIC_DISPATCH(overlay_opaque)(ink, transparent, out);
}
void restore_unmasked(Grid<const std::uint8_t> mask, Grid<const Tile> old, Grid<Tile> out) {
  HWY_DYNAMIC_DISPATCH(restore_tiles)(mask, old, out);
}
void restore_unmasked(Grid<const std::uint8_t> mask, Grid<const std::uint32_t> old, Grid<std::uint32_t> out) {
  HWY_DYNAMIC_DISPATCH(restore_words)(mask, old, out);
}
void pack_tiles(Grid<const Tile> tiles, const TileSet& wanted, std::uint64_t* words, std::size_t stride) {
  HWY_DYNAMIC_DISPATCH(pack_tiles)(tiles, wanted, words, stride);
}

}  // namespace landweave::kernels
#endif
