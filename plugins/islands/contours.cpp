#include "plugins/islands/contours.hpp"

#include <landweave/kernels/masks.hpp>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/islands/contours.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace landweave::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 8>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
constexpr Coord kLanes = hn::MaxLanes(FloatTag());

constexpr Coord kBlock = 32;
/// Room for a block's nodes at any step, with their whole vectors.
constexpr Coord kPitch = 2 * kBlock;
using Values = std::array<float, (kBlock + 4) * kPitch>;

enum class Coverage { none, some, all };

HWY_INLINE Coverage coverage(const Band& band, const Rect& nodes) {
  int low = 0;
  int high = 0;
  for (Coord y = nodes.y; y < nodes.bottom(); ++y) {
    const float* row = &band.nodes(nodes.x, y);
    for (Coord i = 0; i < nodes.width; ++i) {
      low += row[i] > band.above ? 0 : 1;
      high += row[i] < band.below ? 0 : 1;
    }
  }
  return low == nodes.area() || high == nodes.area() ? Coverage::none
         : low + high == 0                           ? Coverage::all
                                                     : Coverage::some;
}

/// New values for the cells from `first`, `spacing` apart along a row.
template <bool Jittered>
HWY_INLINE Floats between(Floats a, Floats b, Point first, Coord spacing, const Lattice& lattice) {
  const WordTag words;
  const FloatTag floats;
  if (!Jittered) return (a + b) * hn::Set(floats, 0.5F);
  const auto word = [&](std::uint64_t value) HWY_ATTR { return hn::Set(words, static_cast<std::uint32_t>(value)); };
  constexpr std::uint64_t kAcross = 0x9E3779B1;
  constexpr std::uint64_t kDown = 0x85EBCA77;
  auto hash =
      word(lattice.key + static_cast<std::uint64_t>(first.x) * kAcross + static_cast<std::uint64_t>(first.y) * kDown) +
      hn::Iota(words, 0) * word(static_cast<std::uint64_t>(spacing) * kAcross);
  hash = (hash ^ hn::ShiftRight<15>(hash)) * word(0x2C1B3C6D);
  hash = (hash ^ hn::ShiftRight<13>(hash)) * word(0x297A2D39);
  const Floats aside = hn::ConvertTo(floats, hn::BitCast(hn::RebindToSigned<FloatTag>(), hash));
  return a + (b - a) * (hn::Set(floats, 0.5F) + aside * hn::Set(floats, lattice.jitter * 0x1p-31F));
}

/// The same field on a lattice with the step `fine`, from one with twice that.
template <bool Jittered>
HWY_INLINE Grid<float> halve(const Grid<const float> from, Coord fine, const Lattice lattice, Values& room) {
  const FloatTag tag;
  const Rect old = from.rect();
  const Grid<float> to(room.data(), kPitch, {2 * old.x, 2 * old.y, 2 * old.width - 1, 2 * old.height - 1});
  for (Coord y = old.y; y < old.bottom(); ++y) {
    for (Coord x = old.x; x < old.right(); x += kLanes) {
      const Floats left = hn::LoadU(tag, &from(x, y));
      const Floats middle = between<Jittered>(left, hn::LoadU(tag, &from(x + 1, y)), {(2 * x + 1) * fine, 2 * y * fine},
                                              2 * fine, lattice);
      hn::StoreInterleaved2(left, middle, tag, &to(2 * x, 2 * y));
    }
  }
  for (Coord y = to.rect().y + 1; y < to.rect().bottom(); y += 2) {
    for (Coord x = to.rect().x; x < to.rect().right(); x += kLanes) {
      hn::StoreU(between<Jittered>(hn::LoadU(tag, &to(x, y - 1)), hn::LoadU(tag, &to(x, y + 1)), {x * fine, y * fine},
                                   fine, lattice),
                 tag, &to(x, y));
    }
  }
  return to;
}

HWY_INLINE Grid<const float> refine(Grid<const float> nodes, const Lattice& lattice, const Rect& block,
                                    std::array<Values, 2>& room) {
  Grid<float> values(room[0].data(), kPitch, lattice.nodes_for(block));
  values.copy_from(nodes);
  int turn = 1;
  for (Coord fine = lattice.step / 2; fine > 1; fine /= 2, turn ^= 1)
    values = halve<true>(values, fine, lattice, room[turn]).part(Lattice{fine}.nodes_for(block));
  // Jitter in the last step would move a contour by less than a cell.
  return lattice.step > 1 ? halve<false>(values, 1, lattice, room[turn]).part(block) : values;
}

HWY_INLINE void ink_band(const Band& band, const Grid<const float> values, const Grid<Tile> ink) {
  const float above = band.above;
  const float below = band.below;
  const Tile tile = band.tile;
  for (Coord y = ink.rect().y; y < ink.rect().bottom(); ++y) {
    const float* HWY_RESTRICT from = values.row(y).data();
    Tile* HWY_RESTRICT to = ink.row(y).data();
    for (int i = 0; i < kBlock; ++i) {
      const Tile old = to[i];
      to[i] = (static_cast<int>(from[i] > above) & static_cast<int>(from[i] < below)) != 0 ? tile : old;
    }
  }
}

void paint_bands(std::span<const Band> bands, const Lattice& lattice, const TileSet& over, Grid<Tile> out) {
  const Rect all = lattice.nodes_for(out.rect());
  if (out.rect().empty() ||
      std::ranges::all_of(bands, [&](const Band& band) HWY_ATTR { return coverage(band, all) == Coverage::none; }))
    return;
  // Lanes past a row's end are computed and ignored, and clearing them keeps them finite and fast.
  std::array<Values, 2> room{};
  std::array<Tile, kBlock * kBlock + LW_ROW_SLACK> cells{};
  each_square(out.rect(), kBlock, [&](const Rect& block) HWY_ATTR {
    const Grid<Tile> ink(cells.data(), kBlock, block);
    const Rect nodes = lattice.nodes_for(block);
    bool inked = false;
    const float* refined = nullptr;
    Grid<const float> values;
    for (const Band& band : bands) {
      const Coverage covered = coverage(band, nodes);
      if (covered == Coverage::none) continue;
      if (covered == Coverage::all || !inked) cells.fill(covered == Coverage::all ? band.tile : Tile{LW_NO_TILE});
      inked = true;
      if (covered == Coverage::all) continue;
      if (std::exchange(refined, band.nodes.data()) != band.nodes.data())
        values = refine(band.nodes, lattice, block, room);
      ink_band(band, values, ink);
    }
    if (inked) kernels::overlay(ink, over, out.part(block));
  });
}

}  // namespace landweave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace landweave {

HWY_EXPORT(paint_bands);

void paint_bands(std::span<const Band> bands, const Lattice& lattice, const TileSet& over, Grid<Tile> out) {
  HWY_DYNAMIC_DISPATCH(paint_bands)(bands, lattice, over, out);
}

}  // namespace landweave
#endif
