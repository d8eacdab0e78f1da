#include "landweave/kernels/noise.hpp"

#include <algorithm>
#include <bit>
#include <optional>

#include "framework/kernels/noise_octaves.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "framework/kernels/noise.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "framework/kernels/noise_lattices-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace landweave::kernels::HWY_NAMESPACE {
namespace {

/// The octaves are summed in blocks of this side, which stay in the first-level cache.
constexpr int kSide = 64;

struct Block {
  alignas(64) float cells[kSide][kSide];
};

/// Where the columns or the rows of a block lie on one octave's lattice.
struct Places {
  alignas(64) std::uint32_t keys[kSide];
  alignas(64) float offsets[kSide];

  HWY_INLINE Places(const LatticeAxis& axis, Coord first, std::uint32_t key_step) {
    std::uint64_t position = axis.at(first);
    for (int i = 0; i < kSide; ++i, position += axis.step) {
      keys[i] = static_cast<std::uint32_t>(position >> 32) * key_step;
      offsets[i] = static_cast<float>(static_cast<std::int32_t>(position ^ 0x80000000U)) * 0x1p-32F;
    }
  }
  HWY_INLINE Place from(int i) const { return {hn::Load(WordTag(), keys + i), hn::Load(FloatTag(), offsets + i)}; }
};

/// A lattice's `Row` for each row of a block.
template <class Lattice>
struct RowTable {
  using Row = typename Lattice::Row;
  static constexpr std::size_t kParts = sizeof(Row) / sizeof(Floats);
  alignas(64) float parts[kParts][kSide];

  HWY_INLINE RowTable(const Lattice& lattice, const Places& rows, int height) {
    for (int y = 0; y < height; y += kFloatLanes) {
      const Row row = lattice.row(rows.from(y).offset);
      for (std::size_t part = 0; part < kParts; ++part) hn::Store(row[part], FloatTag(), parts[part] + y);
    }
  }
  HWY_INLINE Row operator[](Coord y) const {
    Row row;
    for (std::size_t part = 0; part < kParts; ++part) row[part] = floats(parts[part][y]);
    return row;
  }
};

template <bool Ridged>
HWY_INLINE void accumulate(Floats value, float* sum) {
  const Floats old = hn::Load(FloatTag(), sum);
  hn::Store(Ridged ? old - hn::Abs(value) : old + value, FloatTag(), sum);
}

/// Adds an octave by walking down strips of columns. The lattice lines around the cells stay in registers, so hashing
/// is paid once for each line and not once for each cell.
template <bool Ridged, class Lattice>
HWY_NOINLINE void sweep(const Lattice lattice, const Octave& octave, const Rect rect, Block& sum) {
  constexpr int kWide = Lattice::kWide;
  constexpr int kLines = Lattice::kLines;
  const Places columns(octave.x, rect.x, kKeyStepX);
  const Places rows(octave.y, rect.y, kKeyStepY);
  const RowTable<Lattice> table(lattice, rows, rect.height);
  for (int x = 0; x < rect.width; x += kWide * kFloatLanes) {
    typename Lattice::Column strip[kWide];
    typename Lattice::Line lines[kWide][kLines] = {};
    HWY_UNROLL(4)
    for (int i = 0; i < kWide; ++i) strip[i] = lattice.column(columns.from(x + i * kFloatLanes));
    std::uint32_t key = rows.keys[0] - kLines * kKeyStepY;
    for (Coord y = 0; y < rect.height;) {
      // Above a frequency of 1, rows skip lines; none of the old ones is then of use.
      if (rows.keys[y] != key + kKeyStepY) key = rows.keys[y] - kLines * kKeyStepY;
      do {
        key += kKeyStepY;
        const Words newest = words(key + (kLines - 1 - Lattice::kAbove) * kKeyStepY);
        HWY_UNROLL(4)
        for (int i = 0; i < kWide; ++i) {
          lines[i][0] = lines[i][1];
          if constexpr (kLines == 3) lines[i][1] = lines[i][2];
          lines[i][kLines - 1] = lattice.line(strip[i], newest);
        }
      } while (key != rows.keys[y]);
      do {
        const auto row = table[y];
        HWY_UNROLL(4)
        for (int i = 0; i < kWide; ++i) {
          accumulate<Ridged>(lattice.blend(lines[i], row), &sum.cells[y][x + i * kFloatLanes]);
        }
      } while (++y < rect.height && rows.keys[y] == key);
    }
  }
}

/// How far each cell of a block looks aside, as a share of `cells`.
struct Shifts {
  Block across, down;
  float cells;
};

/// Adding this to a float under 2^22 rounds it to a whole number, and leaves that in the low bits.
constexpr float kRounder = 0x1.8p23F;

HWY_INLINE Place shifted(Place place, Floats by, std::uint32_t key_step) {
  const Floats offset = place.offset + by;
  const Floats rounded = offset + floats(kRounder);
  return {place.key + hn::BitCast(WordTag(), rounded) * words(key_step), offset - (rounded - floats(kRounder))};
}

/// Adds an octave under domain warp, where each cell is on its own.
template <bool Ridged, class Lattice>
HWY_NOINLINE void sample_each(const Lattice lattice, Octave octave, const Rect rect, const Shifts& shifts, Block& sum) {
  // Starting this far back cancels the bits of `kRounder` that `shifted` adds to every index.
  constexpr std::uint64_t kRounderBits = std::uint64_t{std::bit_cast<std::uint32_t>(kRounder)} << 32;
  octave.x.origin -= kRounderBits;
  octave.y.origin -= kRounderBits;
  const Places columns(octave.x, rect.x, kKeyStepX);
  const Places rows(octave.y, rect.y, kKeyStepY);
  const Floats across = floats(shifts.cells * octave.x.frequency());
  const Floats down = floats(shifts.cells * octave.y.frequency());
  for (int y = 0; y < rect.height; ++y) {
    const Place row{words(rows.keys[y]), floats(rows.offsets[y])};
    // As one loop, each cell is a chain of dependent steps too long for the processor to overlap with the next.
    Place us[kSide / kFloatLanes];
    Place vs[kSide / kFloatLanes];
    for (int i = 0, x = 0; x < rect.width; ++i, x += kFloatLanes) {
      us[i] = shifted(columns.from(x), hn::Load(FloatTag(), &shifts.across.cells[y][x]) * across, kKeyStepX);
      vs[i] = shifted(row, hn::Load(FloatTag(), &shifts.down.cells[y][x]) * down, kKeyStepY);
    }
    for (int i = 0, x = 0; x < rect.width; ++i, x += kFloatLanes) {
      accumulate<Ridged>(sample(lattice, us[i], vs[i]), &sum.cells[y][x]);
    }
  }
}

/// Brings a block's sums into [-1, 1]. `out` may be the block itself.
HWY_NOINLINE void finish(const Block& sum, bool eased, const Rect rect, float* out, Coord stride) {
  // The cubic is level where it reaches 1, so peaks are rounded off and not cut flat. Its coefficient is a little over
  // 4/27, or rounding could carry it past 1.
  const Floats limit = floats(eased ? 1.5F : 1);
  const Floats bend = floats(eased ? 0.1481483F : 0);
  for (Coord y = 0; y < rect.height; ++y, out += stride) {
    for (Coord x = 0; x < rect.width; x += kFloatLanes) {
      const Floats value = hn::Min(hn::Max(hn::Load(FloatTag(), &sum.cells[y][x]), hn::Neg(limit)), limit);
      hn::StoreU(value - (value * bend) * (value * value), FloatTag(), out + x);
    }
  }
}

/// Fills one block's worth of `out`. `shifts` is null without a warp.
template <class Lattice>
void fill_block(Lattice lattice, const Octaves& octaves, const Shifts* shifts, Block& sum, Grid<float> out) {
  const Rect rect = out.rect();
  const Floats start = floats(octaves.start);
  for (Coord y = 0; y < rect.height; ++y) {
    for (int x = 0; x < kSide; x += kFloatLanes) hn::Store(start, FloatTag(), &sum.cells[y][x]);
  }
  for (const Octave& octave : octaves.all()) {
    lattice.amplitude = octave.amplitude;
    if (shifts == nullptr) {
      (octaves.ridged ? sweep<true, Lattice> : sweep<false, Lattice>)(lattice, octave, rect, sum);
    } else {
      (octaves.ridged ? sample_each<true, Lattice> : sample_each<false, Lattice>)(lattice, octave, rect, *shifts, sum);
    }
  }
  finish(sum, octaves.eased, rect, out.data(), out.stride());
}

void fill_shift(const Octaves& octaves, const Rect& rect, Block& shift) {
  fill_block(PerlinLattice{}, octaves, nullptr, shift, {shift.cells[0], kSide, rect});
}

template <class Lattice>
void fill_blocks(const Lattice& lattice, const Noise& noise, std::uint64_t seed, Grid<float> out) {
  const Octaves octaves(noise, seed);
  std::optional<std::array<Octaves, 2>> warp;
  if (noise.warp > 0) warp = {warp_octaves(noise, seed, "x"), warp_octaves(noise, seed, "y")};
  Block sum;
  Shifts shifts;
  shifts.cells = static_cast<float>(std::min(noise.warp, kMaxWarp));
  const Rect all = out.rect();
  for (Coord y = all.y; y < all.bottom(); y += kSide) {
    for (Coord x = all.x; x < all.right(); x += kSide) {
      const Grid<float> part = out.part({x, y, kSide, kSide});
      if (warp) {
        fill_shift((*warp)[0], part.rect(), shifts.across);
        fill_shift((*warp)[1], part.rect(), shifts.down);
      }
      fill_block(lattice, octaves, warp ? &shifts : nullptr, sum, part);
    }
  }
}

}  // namespace

void fill_noise(const Noise& noise, std::uint64_t seed, Grid<float> out) {
  switch (noise.type) {
    case NoiseType::perlin: return fill_blocks(PerlinLattice{}, noise, seed, out);
    case NoiseType::simplex: return fill_blocks(SimplexLattice{}, noise, seed, out);
    case NoiseType::value: return fill_blocks(ValueLattice{}, noise, seed, out);
    case NoiseType::cellular: break;
  }
  const auto jitter = static_cast<float>(noise.jitter);
  switch (noise.cellular) {
    case Cellular::distance: return fill_blocks(CellularLattice<Cellular::distance>{0, jitter}, noise, seed, out);
    case Cellular::border: return fill_blocks(CellularLattice<Cellular::border>{0, jitter}, noise, seed, out);
    case Cellular::value: return fill_blocks(CellularLattice<Cellular::value>{0, jitter}, noise, seed, out);
  }
}

}  // namespace landweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace landweave::kernels {

HWY_EXPORT(fill_noise);

void fill_noise(const Noise& noise, std::uint64_t seed, Grid<float> out) {
  HWY_DYNAMIC_DISPATCH(fill_noise)(noise, seed, out);
}

}  // namespace landweave::kernels
#endif
