#include "framework/kernels/short_walks.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "framework/kernels/short_walks.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "framework/kernels/tile_vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace landweave::kernels::HWY_NAMESPACE {

using Word = Bitmap::Word;

/// Each step leads from one colour of a chessboard to the other, so the colours are kept apart, and a row of one colour
/// is one word. The map is cut into eight strips, which are the lanes: the rows above and below a vector's rows are
/// then whole vectors too, except at the strips' ends.
template <Coord kRows>
class Chessboard {
 public:
  /// The map starts on the board's row `shade`, 0 or 1, which gives the source colour 0.
  Chessboard(const Bitmap& open, Coord shade) : rect_(open.rect()), shade_(shade) {
    for (Coord y = 0; y < rect_.height; ++y) {
      const Word* cells = open.row(rect_.y + y);
      open_[colour(0, y)][word_of(y)] = cells[0];
      open_[colour(1, y)][word_of(y)] = rect_.width > 64 ? cells[1] : 0;
    }
    for (Coord row = 0; row < kRows; ++row) split_columns(row);
  }

  /// Returns the longest distance, or `kNever` if that is too long.
  int flood(Point source) {
    alignas(64) Word first[kWords] = {};
    first[word_of(source.y)] = Word{1} << (source.x / 2);
    Plane front;
    Plane waiting[2];
    for (Coord i = 0; i < kVectors; ++i) {
      front[i] = hn::Load(d, first + i * kLanes);
      waiting[0][i] = hn::AndNot(front[i], hn::Load(d, open_[0] + i * kLanes));
      waiting[1][i] = hn::Load(d, open_[1] + i * kLanes);
      hn::Store(waiting[0][i], d, counters_[0][0] + i * kLanes);
    }
    for (int steps = 1; steps < ShortWalks::kNever - 2; steps += 2) {
      const bool odd = advance<1>(steps, front, waiting[1]);
      if (advance<0>(steps + 1, front, waiting[0])) continue;
      for (const int of : {0, 1}) {
        for (Coord i = 0; i < kVectors; ++i) {
          hn::Store(hn::AndNot(waiting[of][i], hn::Load(d, open_[of] + i * kLanes)), d, open_[of] + i * kLanes);
        }
      }
      return odd ? steps : steps - 1;
    }
    return ShortWalks::kNever;
  }

  /// `out` is a band of whole rows, with room for 128 cells.
  void read_counters(Grid<std::uint8_t> out) const {
    const auto bytes_of = [](Word cells) HWY_ATTR {
      return hn::LoadMaskBits(Bytes(), reinterpret_cast<const std::uint8_t*>(&cells));
    };
    for (Coord y = out.rect().y - rect_.y; y < out.rect().bottom() - rect_.y; ++y) {
      const Coord at = word_of(y);
      for (Coord bit = 0; 2 * bit < rect_.width; bit += kByteLanes) {
        const auto distances = [&](int of) HWY_ATTR {
          ByteVector steps = hn::Set(Bytes(), static_cast<std::uint8_t>(of));
          for (int digit = 0; digit < kDigits; ++digit) {
            const ByteVector flipped = hn::Xor(steps, hn::Set(Bytes(), static_cast<std::uint8_t>((4 << digit) - 2)));
            steps = hn::IfThenElse(bytes_of(counters_[of][digit][at] >> bit), flipped, steps);
          }
          return hn::IfThenElse(bytes_of(open_[of][at] >> bit), steps, hn::Set(Bytes(), ShortWalks::kNever));
        };
        hn::StoreInterleaved2(distances(colour(0, y)), distances(colour(1, y)), Bytes(),
                              &out(rect_.x + 2 * bit, rect_.y + y));
      }
    }
  }

 private:
  using Tag = hn::CappedTag<Word, 8>;
  using Vector = hn::Vec<Tag>;
  static constexpr Tag d{};
  static constexpr Coord kLanes = hn::MaxLanes(Tag());
  static constexpr Coord kStrips = 8;
  static constexpr Coord kWords = kRows * kStrips;
  static constexpr Coord kRowVectors = kStrips / kLanes;
  static constexpr Coord kVectors = kRows * kRowVectors;
  static constexpr int kDigits = 7;
  using Plane = Vector[kVectors];
  static_assert(kRows % 2 == 0, "the lanes of a vector must agree on the colour of their first cell");

  int colour(Coord x, Coord y) const { return static_cast<int>((x + y + shade_) & 1); }
  Coord word_of(Coord y) const { return (y + shade_) % kRows * kStrips + (y + shade_) / kRows; }

  /// Vector `i` of a row in which each strip has the word of the strip `kBy` further on.
  template <int kBy>
  static HWY_INLINE Vector across_strips(const Vector* row, Coord i) {
    const auto from = hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<Word>(kBy)));
    const auto rotation = hn::IndicesFromVec(d, hn::And(from, hn::Set(d, kLanes - 1)));
    const Vector beyond = i + kBy < 0 || i + kBy == kRowVectors ? hn::Zero(d) : row[i + kBy];
    return hn::IfThenElse(hn::Eq(hn::Iota(d, 0), hn::Set(d, kBy < 0 ? 0 : kLanes - 1)),
                          hn::TableLookupLanes(beyond, rotation), hn::TableLookupLanes(row[i], rotation));
  }

  /// Moves the front on to the cells at this distance, and says whether there are any.
  template <int kColour>
  HWY_INLINE bool advance(int steps, Plane& front, Plane& waiting) {
    // Every waiting cell counts up by one in Gray code, which changes a single bit.
    Word* counter = counters_[kColour][std::countr_zero(static_cast<unsigned>(steps / 2 + 1))];
    Plane reached;
    Vector any = hn::Zero(d);
#pragma GCC unroll 16
    for (Coord i = 0; i < kVectors; ++i) {
      const Coord row = i / kRowVectors;
      const Vector above = row > 0 ? front[i - kRowVectors] : across_strips<-1>(front + kVectors - kRowVectors, i);
      const Vector below = row + 1 < kRows ? front[i + kRowVectors] : across_strips<1>(front, i % kRowVectors);
      const Vector aside = row % 2 == kColour ? hn::ShiftLeft<1>(front[i]) : hn::ShiftRight<1>(front[i]);
      reached[i] = hn::And(hn::Or(hn::Or3(above, below, aside), front[i]), waiting[i]);
      waiting[i] = hn::Xor(waiting[i], reached[i]);
      hn::Store(hn::Xor(hn::Load(d, counter + i * kLanes), waiting[i]), d, counter + i * kLanes);
      any = hn::Or(any, reached[i]);
    }
#pragma GCC unroll 16
    for (Coord i = 0; i < kVectors; ++i) front[i] = reached[i];
    return !hn::AllTrue(d, hn::Eq(any, hn::Zero(d)));
  }

  static HWY_INLINE Vector even_bits(Vector bits) {
    const auto close_up = [&](int gap, Word keep) HWY_ATTR {
      bits = hn::And(hn::Or(bits, hn::ShiftRightSame(bits, gap)), hn::Set(d, keep));
    };
    bits = hn::And(bits, hn::Set(d, 0x5555555555555555U));
    close_up(1, 0x3333333333333333U);
    close_up(2, 0x0f0f0f0f0f0f0f0fU);
    close_up(4, 0x00ff00ff00ff00ffU);
    close_up(8, 0x0000ffff0000ffffU);
    close_up(16, 0x00000000ffffffffU);
    return bits;
  }

  /// Turns the left and right halves of some rows into their even and odd columns.
  void split_columns(Coord row) {
    for (Coord at = row * kStrips; at < (row + 1) * kStrips; at += kLanes) {
      const Vector left = hn::Load(d, open_[row % 2] + at);
      const Vector right = hn::Load(d, open_[1 - row % 2] + at);
      for (const int column : {0, 1}) {
        const Vector cells = hn::Or(even_bits(hn::ShiftRightSame(left, column)),
                                    hn::ShiftLeft<32>(even_bits(hn::ShiftRightSame(right, column))));
        hn::Store(cells, d, open_[(row + column) % 2] + at);
      }
    }
  }

  alignas(64) Word open_[2][kWords] = {};               ///< After the flood, only the cells that it reached.
  alignas(64) Word counters_[2][kDigits][kWords] = {};  ///< Half of each cell's distance.
  Rect rect_;
  Coord shade_;
};

template <Coord kRows>
int flood_board(const Bitmap& open, Point source, Coord shade, Grid<std::uint8_t> out) {
  Chessboard<kRows> board(open, shade);
  const int longest = board.flood(source);
  if (longest != ShortWalks::kNever) board.read_counters(out);
  return longest;
}

int flood_chessboard(const Bitmap& open, Point source, Grid<std::uint8_t> out) {
  const Coord shade = (source.x + source.y) & 1;
  return (open.rect().height + shade <= 64 ? flood_board<8> : flood_board<16>)(open, source, shade, out);
}

void nearest_in_each(Grid<const std::uint8_t> steps, std::span<const Rect> targets, std::span<std::int32_t> distances) {
  const hn::CappedTag<std::int32_t, 16> wide;
  const hn::Rebind<std::uint8_t, decltype(wide)> narrow;
  const auto never = hn::Set(wide, ShortWalks::kNever);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const Rect area = targets[i].clipped(steps.rect());
    auto least = never;
    for (Coord x = area.x; x < area.right(); x += hn::MaxLanes(wide)) {
      auto columns = hn::Set(narrow, ShortWalks::kNever);
      for (Coord y = area.y; y < area.bottom(); ++y) columns = hn::Min(columns, hn::LoadU(narrow, &steps(x, y)));
      const auto inside = hn::FirstN(wide, static_cast<std::size_t>(area.right() - x));
      least = hn::Min(least, hn::IfThenElse(inside, hn::PromoteTo(wide, columns), never));
    }
    distances[i] = ShortWalks::widened(hn::GetLane(hn::MinOfLanes(wide, least)));
  }
}

}  // namespace landweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace landweave::kernels {

HWY_EXPORT(flood_chessboard);
HWY_EXPORT(nearest_in_each);

std::optional<ShortWalks> ShortWalks::from(Workspace& workspace, const Bitmap& open, std::span<const Rect> sources,
                                           const Rect& wanted) {
  constexpr Coord kSide = 128;
  const Rect rect = open.rect();
  if (rect.width > kSide || rect.height >= kSide || sources.size() != 1) return std::nullopt;
  const Point source = sources[0].origin();
  if (sources[0] != Rect::of(source) || !open.contains(source)) return std::nullopt;
  const auto bytes = static_cast<std::size_t>(kSide * rect.height + LW_ROW_SLACK);
  const Grid<std::uint8_t> steps(workspace.take<std::uint8_t>(bytes).data(), kSide,
                                 rect.clipped({rect.x, wanted.y, rect.width, wanted.height}));
  const int longest = HWY_DYNAMIC_DISPATCH(flood_chessboard)(open, source - rect.origin(), steps);
  return longest == kNever ? std::nullopt : std::optional(ShortWalks(steps, longest));
}

void ShortWalks::to(std::span<const Rect> targets, std::span<std::int32_t> distances) const {
  HWY_DYNAMIC_DISPATCH(nearest_in_each)(steps_, targets, distances);
}

Farthest ShortWalks::farthest() const {
  for (Coord y = steps_.rect().y;; ++y) {
    const std::span<const std::uint8_t> row = steps_.row(y);
    if (const void* found = std::memchr(row.data(), longest_, row.size())) {
      return {{steps_.rect().x + (static_cast<const std::uint8_t*>(found) - row.data()), y}, longest_};
    }
  }
}

}  // namespace landweave::kernels
#endif
