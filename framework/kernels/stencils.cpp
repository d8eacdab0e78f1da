#include "landweave/kernels/stencils.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "framework/kernels/stencils.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "framework/kernels/tile_vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace landweave::kernels::HWY_NAMESPACE {

/// A vector of cells, from which their neighbours are a step away.
struct Around {
  const Tile* centre;
  Coord stride;
  HWY_INLINE ByteVector operator()(Coord dx, Coord dy) const { return hn::LoadU(Bytes(), centre + dy * stride + dx); }
};

template <class Step>
HWY_INLINE void each_vector(Grid<const Tile> in, Grid<std::uint8_t> out, const Step& step) {
  const Rect rect = out.rect();
  const Coord stride = in.stride();
  for (Coord y = rect.y; y < rect.bottom(); ++y) {
    const Tile* from = &in(rect.x, y);
    std::uint8_t* to = out.row(y).data();
    for (Coord i = 0; i < rect.width; i += kByteLanes) hn::StoreU(step(Around{from + i, stride}), Bytes(), to + i);
  }
}

HWY_INLINE ByteVector bits_by_majority(ByteVector a, ByteVector b, ByteVector c) {
  return hn::Or(hn::And(a, b), hn::And(c, hn::Or(a, b)));
}

void majority(Grid<const Tile> in, const TileSet& fixed, Grid<Tile> out) {
  const Membership is_fixed(fixed);
  const bool any_fixed = !fixed.empty();
  each_vector(in, out, [&](Around at) HWY_ATTR {
    // A tile that five of nine cells have also wins the vote on each of its bits, so adders find the one candidate.
    const std::array<ByteVector, 9> v{at(-1, -1), at(0, -1), at(1, -1), at(-1, 0), at(0, 0),
                                      at(1, 0),   at(-1, 1), at(0, 1),  at(1, 1)};
    const auto odd = [](ByteVector a, ByteVector b, ByteVector c) HWY_ATTR { return hn::Xor(a, hn::Xor(b, c)); };
    const std::array ones{odd(v[0], v[1], v[2]), odd(v[3], v[4], v[5]), odd(v[6], v[7], v[8])};
    const std::array twos{bits_by_majority(v[0], v[1], v[2]), bits_by_majority(v[3], v[4], v[5]),
                          bits_by_majority(v[6], v[7], v[8])};
    const ByteVector one = odd(ones[0], ones[1], ones[2]);
    const ByteVector two = bits_by_majority(ones[0], ones[1], ones[2]);
    const ByteVector other_two = odd(twos[0], twos[1], twos[2]);
    const ByteVector four = bits_by_majority(twos[0], twos[1], twos[2]);
    const ByteVector candidate =
        hn::Or(hn::And(four, hn::Or(one, hn::Or(two, other_two))), hn::And(one, hn::And(two, other_two)));
    if (hn::AllTrue(Bytes(), hn::Eq(candidate, v[4]))) return v[4];

    ByteVector votes = hn::Zero(Bytes());
    for (const ByteVector cell : v) votes = hn::Sub(votes, hn::VecFromMask(Bytes(), hn::Eq(cell, candidate)));
    ByteMask wins = hn::Gt(votes, hn::Set(Bytes(), 4));
    if (any_fixed) wins = hn::AndNot(hn::Or(is_fixed(v[4]), is_fixed(candidate)), wins);
    return hn::IfThenElse(wins, candidate, v[4]);
  });
}

void mask_touching(Grid<const Tile> in, const TileSet& these, const TileSet& those, bool diagonal,
                   Grid<std::uint8_t> mask) {
  const Membership is_this(these);
  const Membership is_that(those);
  each_vector(in, mask, [&](Around at) HWY_ATTR {
    const ByteMask candidates = is_this(at(0, 0));
    if (hn::AllFalse(Bytes(), candidates)) return hn::Zero(Bytes());
    ByteMask near =
        hn::Or(hn::Or(is_that(at(0, -1)), is_that(at(0, 1))), hn::Or(is_that(at(-1, 0)), is_that(at(1, 0))));
    if (diagonal)
      near = hn::Or(
          near, hn::Or(hn::Or(is_that(at(-1, -1)), is_that(at(1, -1))), hn::Or(is_that(at(-1, 1)), is_that(at(1, 1)))));
    return hn::VecFromMask(Bytes(), hn::And(candidates, near));
  });
}

void mask_isolated(Grid<const Tile> in, Grid<std::uint8_t> mask) {
  each_vector(in, mask, [](Around at) HWY_ATTR {
    const ByteVector own = at(0, 0);
    const ByteMask joined = hn::Or(hn::Or(hn::Eq(own, at(0, -1)), hn::Eq(own, at(0, 1))),
                                   hn::Or(hn::Eq(own, at(-1, 0)), hn::Eq(own, at(1, 0))));
    return hn::VecFromMask(Bytes(), hn::Not(joined));
  });
}

void mask_corners(Grid<const Tile> in, const TileSet& tiles, Grid<std::uint8_t> mask) {
  const Membership is_wanted(tiles);
  each_vector(in, mask, [&](Around at) HWY_ATTR {
    return hn::VecFromMask(Bytes(),
                           hn::AndNot(hn::Or(is_wanted(at(-1, 0)), is_wanted(at(0, -1))), is_wanted(at(0, 0))));
  });
}

HWY_INLINE bool is_uniform(Grid<const Tile> in, const Rect& rect) {
  if (rect.width < kByteLanes || rect.empty()) return false;
  const Tile* row = &in[rect.origin()];
  const ByteVector first = hn::Set(Bytes(), *row);
  for (Coord y = 0; y < rect.height; ++y, row += in.stride()) {
    ByteVector differences = hn::Xor(first, hn::LoadU(Bytes(), row + rect.width - kByteLanes));
    for (Coord i = 0; i + kByteLanes < rect.width; i += kByteLanes)
      differences = hn::Or(differences, hn::Xor(first, hn::LoadU(Bytes(), row + i)));
    if (!hn::AllTrue(Bytes(), hn::Eq(differences, hn::Zero(Bytes())))) return false;
  }
  return true;
}

std::vector<Rect> varied_parts(Grid<const Tile> in, const Rect& rect, Coord halo) {
  const Point block{round_up(std::max<Coord>(1, 8 * halo), LW_ROW_SLACK), std::max<Coord>(32, 8 * halo)};
  std::vector<Rect> parts;
  for (Coord y = rect.y; y < rect.bottom(); y += block.y) {
    const Rect band = Rect(rect.x, y, rect.width, block.y).clipped(rect);
    if (is_uniform(in, band.grown(halo))) continue;
    for (Coord x = rect.x; x < rect.right(); x += block.x) {
      const Rect part = Rect(x, y, block.x, block.y).clipped(rect);
      if (is_uniform(in, part.grown(halo))) continue;
      if (!parts.empty() && parts.back().y == y && parts.back().right() == x) {
        parts.back().width += part.width;
      } else {
        parts.push_back(part);
      }
    }
    // A map that is busy everywhere is one part, which repeats no halo.
    Rect* above = parts.size() > 1 && parts.back() == band ? &parts[parts.size() - 2] : nullptr;
    if (above != nullptr && above->width == rect.width && above->bottom() == y) {
      above->height += band.height;
      parts.pop_back();
    }
  }
  return parts;
}

/// The first cell at or after `from` whose vector lane passes the test.
template <class Test>
HWY_INLINE std::optional<Point> find_cell(Grid<const std::uint8_t> grid, Point from, const Test& test) {
  const Rect rect = grid.rect();
  for (; from.y < rect.bottom(); from = {rect.x, from.y + 1}) {
    const std::uint8_t* row = grid.row(from.y).data();
    for (Coord i = from.x - rect.x; i < rect.width; i += kByteLanes) {
      const Coord lane = hn::FindFirstTrue(Bytes(), test(hn::LoadU(Bytes(), row + i)));
      if (lane >= 0 && i + lane < rect.width) return Point{rect.x + i + lane, from.y};
    }
  }
  return std::nullopt;
}

std::optional<Point> next_chosen(Grid<const std::uint8_t> mask, Point from) {
  return find_cell(mask, from, [](ByteVector bytes) HWY_ATTR { return hn::Ne(bytes, hn::Zero(Bytes())); });
}

bool any_of(Grid<const Tile> in, const TileSet& tiles) {
  const Membership is_wanted(tiles);
  const Rect rect = in.rect();
  if (is_uniform(in, rect)) return tiles.contains(in[rect.origin()]);
  return find_cell(in, rect.origin(), is_wanted).has_value();
}

}  // namespace landweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace landweave::kernels {

HWY_EXPORT(majority);
HWY_EXPORT(mask_touching);
HWY_EXPORT(mask_isolated);
HWY_EXPORT(mask_corners);
HWY_EXPORT(varied_parts);
HWY_EXPORT(next_chosen);
HWY_EXPORT(any_of);

void majority(Grid<const Tile> in, const TileSet& fixed, Grid<Tile> out) {
  HWY_DYNAMIC_DISPATCH(majority)(in, fixed, out);
}
void mask_touching(Grid<const Tile> in, const TileSet& these, const TileSet& those, bool diagonal,
                   Grid<std::uint8_t> mask) {
  HWY_DYNAMIC_DISPATCH(mask_touching)(in, these, those, diagonal, mask);
}
void mask_isolated(Grid<const Tile> in, Grid<std::uint8_t> mask) { HWY_DYNAMIC_DISPATCH(mask_isolated)(in, mask); }
void mask_corners(Grid<const Tile> in, const TileSet& tiles, Grid<std::uint8_t> mask) {
  HWY_DYNAMIC_DISPATCH(mask_corners)(in, tiles, mask);
}
std::vector<Rect> varied_parts(Grid<const Tile> in, const Rect& rect, Coord halo) {
  return HWY_DYNAMIC_DISPATCH(varied_parts)(in, rect, halo);
}
std::optional<Point> next_chosen(Grid<const std::uint8_t> mask, Point from) {
  return HWY_DYNAMIC_DISPATCH(next_chosen)(mask, from);
}
bool any_of(Grid<const Tile> in, const TileSet& tiles) { return HWY_DYNAMIC_DISPATCH(any_of)(in, tiles); }

}  // namespace landweave::kernels
#endif
