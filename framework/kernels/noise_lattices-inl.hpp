// Included once for each instruction set, after <hwy/highway.h>.
#if defined(LANDWEAVE_NOISE_LATTICES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LANDWEAVE_NOISE_LATTICES_INL
#undef LANDWEAVE_NOISE_LATTICES_INL
#else
#define LANDWEAVE_NOISE_LATTICES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <numbers>

#include "landweave/kernels/noise.hpp"

/// One octave of each type of noise, split by what each part depends on, so that a sweep down a column repeats as
/// little as it can:
///
///     Column column(Place x)               the same for a whole column of cells
///     Line line(Column, Words y_key)       a line of lattice points as that column sees it
///     Row row(Floats y_offset)             the same for a whole row of cells
///     Floats blend(const Line*, Row)       a cell, from the `kLines` lines that start `kAbove` above its own
///
/// `kWide` is how many vectors of columns fit in the registers side by side.
HWY_BEFORE_NAMESPACE();
namespace landweave::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 16>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Words = hn::Vec<WordTag>;
inline constexpr int kFloatLanes = hn::MaxLanes(FloatTag());

HWY_INLINE Floats floats(float value) { return hn::Set(FloatTag(), value); }
HWY_INLINE Words words(std::uint32_t value) { return hn::Set(WordTag(), value); }
/// Reads the words as signed, so that a hash is spread evenly over +-2^31.
HWY_INLINE Floats to_floats(Words bits) {
  return hn::ConvertTo(FloatTag(), hn::BitCast(hn::RebindToSigned<FloatTag>(), bits));
}

/// A lattice index times one of these is its key. They are odd, so a key has the parity of its index.
inline constexpr std::uint32_t kKeyStepX = 0x9e3779b1U;
inline constexpr std::uint32_t kKeyStepY = 0x85ebca77U;

/// Its high bits are the well-mixed ones.
HWY_INLINE Words hash(Words x_key, Words y_key) { return hn::Xor(x_key, y_key) * words(0x2c1b3c6dU); }

/// A position on one axis: the key of the lattice point before it, and its offset, within +-0.5, from the middle
/// between that point and the next.
struct Place {
  Words key;
  Floats offset;
};

struct Vector {
  Floats x, y;
};

inline constexpr float kGradientLength = 127 * 0x1p24F;

/// One of 16 directions, none of them along an axis. The components are whole bytes, for the sake of byte shuffles.
HWY_INLINE Vector gradient(Words hashed) {
  // A cosine, with the sine starting four entries in.
  alignas(16) static constexpr std::int8_t kWave[] = {125, 106, 71, 25, -25, -71, -106, -125, -125, -106,
                                                      -71, -25, 25, 71, 106, 125, 125,  106,  71,   25};
#if HWY_TARGET == HWY_SCALAR || (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3)
  static constexpr auto kTable = [] {
    std::array<float, std::size(kWave)> table{};
    for (std::size_t i = 0; i < table.size(); ++i) table[i] = kWave[i] * 0x1p24F;
    return table;
  }();
#if HWY_TARGET == HWY_SCALAR
  return {floats(kTable[hashed.raw >> 28]), floats(kTable[(hashed.raw >> 28) + 4])};
#else
  const auto index = hn::IndicesFromVec(FloatTag(), hn::ShiftRight<28>(hashed));
  return {hn::TableLookupLanes(hn::LoadU(FloatTag(), kTable.data()), index),
          hn::TableLookupLanes(hn::LoadU(FloatTag(), kTable.data() + 4), index)};
#endif
#else
  const hn::Repartition<std::int8_t, FloatTag> bytes;
  const auto index = hn::BitCast(bytes, hn::ShiftRight<28>(hashed));
  const auto x = hn::BitCast(WordTag(), hn::TableLookupBytes(hn::LoadDup128(bytes, kWave), index));
  const auto y = hn::BitCast(WordTag(), hn::TableLookupBytes(hn::LoadDup128(bytes, kWave + 4), index));
  return {to_floats(hn::ShiftLeft<24>(x)), to_floats(hn::ShiftLeft<24>(y))};
#endif
}

/// The quintic fade 6t^5 - 15t^4 + 10t^3, about its middle: from -0.5 to 0.5 as the offset goes the same way.
HWY_INLINE Floats fade(Floats offset) {
  const Floats square = offset * offset;
  return offset * (floats(1.875F) + square * (square * floats(6) - floats(5)));
}

/// One cell on its own, for when no two share a column.
template <class Lattice>
HWY_INLINE Floats sample(const Lattice& lattice, Place x, Place y) {
  const auto column = lattice.column(x);
  typename Lattice::Line lines[Lattice::kLines];
  for (int i = 0; i < Lattice::kLines; ++i) {
    lines[i] = lattice.line(column, y.key + words(static_cast<std::uint32_t>(i - Lattice::kAbove) * kKeyStepY));
  }
  return lattice.blend(lines, lattice.row(y.offset));
}

struct ValueLattice {
  static constexpr int kLines = 2, kAbove = 0, kWide = 4;
  using Row = std::array<Floats, 2>;
  using Line = Floats;
  struct Column {
    Words key;
    Floats share;
  };
  float amplitude;

  HWY_INLINE Column column(Place x) const { return {x.key, fade(x.offset) + floats(0.5F)}; }
  HWY_INLINE Line line(const Column& column, Words y_key) const {
    const Floats left = to_floats(hash(column.key, y_key));
    return left + (to_floats(hash(column.key + words(kKeyStepX), y_key)) - left) * column.share;
  }
  HWY_INLINE Row row(Floats offset) const {
    const Floats tilt = fade(offset) * floats(amplitude * 0x1p-31F);
    return {floats(amplitude * 0x1p-32F) - tilt, floats(amplitude * 0x1p-32F) + tilt};
  }
  HWY_INLINE Floats blend(const Line* lines, const Row& row) const { return lines[0] * row[0] + lines[1] * row[1]; }
};

struct PerlinLattice {
  static constexpr int kLines = 2, kAbove = 0, kWide = 2;
  /// The shares of the points before and after, and then each share times the distance from its point.
  using Row = std::array<Floats, 4>;
  /// The noise on the line, and its slope across the line.
  struct Line {
    Floats level, slope;
  };
  struct Column {
    Words key;
    Row shares;
  };
  float amplitude;

  static HWY_INLINE Row shares(Floats offset, Floats tilt, Floats middle) {
    const Floats before = middle - tilt;
    const Floats after = middle + tilt;
    return {before, after, before * (offset + floats(0.5F)), after * (offset - floats(0.5F))};
  }
  HWY_INLINE Column column(Place x) const { return {x.key, shares(x.offset, fade(x.offset), floats(0.5F))}; }
  HWY_INLINE Line line(const Column& column, Words y_key) const {
    const Vector left = gradient(hash(column.key, y_key));
    const Vector right = gradient(hash(column.key + words(kKeyStepX), y_key));
    return {left.x * column.shares[2] + right.x * column.shares[3],
            left.y * column.shares[0] + right.y * column.shares[1]};
  }
  HWY_INLINE Row row(Floats offset) const {
    const float scale = amplitude / kGradientLength;
    return shares(offset, fade(offset) * floats(scale), floats(scale / 2));
  }
  HWY_INLINE Floats blend(const Line* lines, const Row& row) const {
    return (lines[0].level * row[0] + lines[0].slope * row[2]) + (lines[1].level * row[1] + lines[1].slope * row[3]);
  }
};

/// Equilateral triangles with level bases. Lengths are in half edges, and the points are those whose two indices have
/// the same parity. Each reaches as far as a triangle is tall.
struct SimplexLattice {
  static constexpr int kLines = 2, kAbove = 0, kWide = 1;
  static constexpr float kHeight = std::numbers::sqrt3_v<float>;
  /// For the lines above and below: the distance down from each, scaled by the amplitude, and then each one's square.
  using Row = std::array<Floats, 4>;
  using Column = Place;
  struct Corner {
    Floats reach, level, slope;
  };
  struct Line {
    Corner near, far;
  };
  float amplitude;

  HWY_INLINE Floats scale() const { return floats(amplitude / kGradientLength); }
  HWY_INLINE Corner corner(Words hashed, Floats across) const {
    const Vector direction = gradient(hashed);
    return {floats(3) - across * across, direction.x * (across * scale()), direction.y};
  }
  static HWY_INLINE Floats weighted(Floats reach, Floats ramp) {
    const Floats inside = hn::Max(reach, floats(0));
    const Floats square = inside * inside;
    return (square * square) * ramp;
  }
  static HWY_INLINE hn::Mask<WordTag> is_gap(Words x_key, Words y_key) {
    return hn::TestBit(hn::Xor(x_key, y_key), words(1));
  }

  HWY_INLINE Column column(Place x) const { return x; }
  HWY_INLINE Line line(const Column& x, Words y_key) const {
    const auto gap = is_gap(x.key, y_key);
    const Floats side = hn::IfThenElse(hn::RebindMask(FloatTag(), gap), floats(-0.5F), floats(0.5F));
    const Words near = x.key + hn::IfThenElseZero(gap, words(kKeyStepX));
    const Words far = x.key + hn::IfThenElse(gap, words(-kKeyStepX), words(2 * kKeyStepX));
    return {corner(hash(near, y_key), x.offset + side), corner(hash(far, y_key), x.offset - side * floats(3))};
  }
  HWY_INLINE Row row(Floats offset) const {
    const Floats above = (offset + floats(0.5F)) * floats(kHeight);
    const Floats below = (offset - floats(0.5F)) * floats(kHeight);
    return {above * scale(), below * scale(), above * above, below * below};
  }
  HWY_INLINE Floats blend(const Line* lines, const Row& row) const {
    const Line& above = lines[0];
    const Line& below = lines[1];
    // At most one of the far points is within reach.
    const Floats upper = above.far.reach - row[2];
    const Floats lower = below.far.reach - row[3];
    const auto is_upper = upper > lower;
    const Floats ramp = hn::IfThenElse(is_upper, above.far.level + above.far.slope * row[0],
                                       below.far.level + below.far.slope * row[1]);
    return weighted(above.near.reach - row[2], above.near.level + above.near.slope * row[0]) +
           weighted(below.near.reach - row[3], below.near.level + below.near.slope * row[1]) +
           weighted(hn::IfThenElse(is_upper, upper, lower), ramp);
  }

  static HWY_INLINE Floats from_point(Words x_key, Words y_key, Floats across, Floats down) {
    const Vector direction = gradient(hash(x_key, y_key));
    return weighted((floats(3) - across * across) - down * down, direction.x * across + direction.y * down);
  }
};

/// A lone cell finds its triangle first, and so hashes three points instead of four.
HWY_INLINE Floats sample(const SimplexLattice& lattice, Place x, Place y) {
  const auto gap = SimplexLattice::is_gap(x.key, y.key);
  const Words lower_key = y.key + words(kKeyStepY);
  const Words left_key = hn::IfThenElse(gap, lower_key, y.key);
  const Words right_key = hn::IfThenElse(gap, y.key, lower_key);
  const Floats flip = hn::BitCast(FloatTag(), hn::IfThenElseZero(gap, words(1U << 31)));
  const Floats down = y.offset * floats(SimplexLattice::kHeight);
  const Floats half = hn::Xor(floats(SimplexLattice::kHeight / 2), flip);
  const Floats left_down = down + half;
  const Floats right_down = down - half;
  // Past the edge from the left point to the right one, the third is on the left point's line.
  const auto past = x.offset > hn::Xor(y.offset, flip);
  const auto past_words = hn::RebindMask(WordTag(), past);
  const Floats third = SimplexLattice::from_point(
      x.key + hn::IfThenElse(past_words, words(2 * kKeyStepX), words(-kKeyStepX)),
      hn::IfThenElse(past_words, left_key, right_key), x.offset + hn::IfThenElse(past, floats(-1.5F), floats(1.5F)),
      hn::IfThenElse(past, left_down, right_down));
  return (SimplexLattice::from_point(x.key, left_key, x.offset + floats(0.5F), left_down) +
          SimplexLattice::from_point(x.key + words(kKeyStepX), right_key, x.offset - floats(0.5F), right_down) +
          third) *
         lattice.scale();
}

/// One point near the middle of each lattice square. A cell looks at the nine around it.
template <Cellular Result>
struct CellularLattice {
  static constexpr int kLines = 3, kAbove = 1, kWide = 1;
  /// Points that strayed farther would often be missed from two squares away.
  static constexpr float kStray = 0.38F;
  /// The distance down from the middle of each line's squares.
  using Row = std::array<Floats, 3>;
  using Column = Place;
  struct Site {
    Floats across_squared, down;
    Words hashed;
  };
  using Line = std::array<Site, 3>;
  float amplitude;
  float jitter;

  HWY_INLINE Column column(Place x) const { return x; }
  HWY_INLINE Site site(Words hashed, Floats offset) const {
    const Floats stray = floats(jitter * kStray * 0x1p-31F);
    const Floats across = offset - to_floats(hashed) * stray;
    return {across * across, to_floats(hn::ShiftLeft<10>(hashed)) * stray, hashed};
  }
  HWY_INLINE Line line(const Column& x, Words y_key) const {
    return {site(hash(x.key - words(kKeyStepX), y_key), x.offset + floats(1)), site(hash(x.key, y_key), x.offset),
            site(hash(x.key + words(kKeyStepX), y_key), x.offset - floats(1))};
  }
  HWY_INLINE Row row(Floats offset) const { return {offset + floats(1), offset, offset - floats(1)}; }
  HWY_INLINE Floats blend(const Line* lines, const Row& row) const {
    Floats first = floats(8);
    Floats second = first;
    Words nearest = words(0);
    HWY_UNROLL(9)
    for (int i = 0; i < 9; ++i) {
      const Site& point = lines[i / 3][i % 3];
      const Floats down = row[i / 3] - point.down;
      const Floats squared = point.across_squared + down * down;
      if constexpr (Result == Cellular::border) second = hn::Min(second, hn::Max(first, squared));
      if constexpr (Result == Cellular::value) {
        nearest = hn::IfThenElse(hn::RebindMask(WordTag(), squared < first), point.hashed, nearest);
      }
      first = hn::Min(first, squared);
    }
    if constexpr (Result == Cellular::value) {
      // Hashed again, or a cell's value would tell where its point lies.
      return to_floats(hash(nearest, hn::ShiftRight<15>(nearest))) * floats(amplitude * 0x1p-31F);
    } else {
      const Floats length = Result == Cellular::border ? hn::Sqrt(second) - hn::Sqrt(first) : hn::Sqrt(first);
      return length * floats(2 * amplitude) - floats(amplitude);
    }
  }
};

}  // namespace landweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
