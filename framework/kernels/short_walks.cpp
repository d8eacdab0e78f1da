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
class Chessboard {
 public:
  Chessboard(Workspace& workspace, const Bitmap& open, Point source)
      : rect_(open.rect()),
        rows_(round_up(rect_.height, 2 * kStrips) / kStrips),
        shade_((source.x + source.y) & 1),
        words_(workspace.take<Word>(static_cast<std::size_t>(2 * kPlanes * rows_ * kStrips + 3 * kStrips), 0).data()) {
    for (Coord y = 0, row = 0, strip = 0; y < rect_.height; ++y) {
      const Word* cells = open.row(rect_.y + y);
      const Coord at = row * kStrips + strip;
      plane(colour(0, y), kOpen)[at] = cells[0];
      plane(colour(1, y), kOpen)[at] = rect_.width > 64 ? cells[1] : 0;
      if (++row == rows_) row = 0, ++strip;
    }
    for (Coord row = 0; row < rows_; ++row) split_columns(row);
    const Coord at = source.y % rows_ * kStrips + source.y / rows_;
    plane(0, kFront)[at] = Word{1} << (source.x / 2);
    plane(0, kWaiting)[at] ^= plane(0, kFront)[at];
    std::copy_n(plane(0, kWaiting), rows_ * kStrips, plane(0, kGray));
  }

  /// Moves the front on to the cells at this distance, and says whether there are any.
  HWY_INLINE bool advance(int steps) const {
    const int to = steps & 1;
    const Word* HWY_RESTRICT from = plane(to ^ 1, kFront);
    Word* HWY_RESTRICT front = plane(to, kFront);
    Word* HWY_RESTRICT waiting = plane(to, kWaiting);
    // Every waiting cell counts up by one in Gray code, which changes a single bit.
    Word* HWY_RESTRICT counter = plane(to, kGray + std::countr_zero(static_cast<unsigned>(steps / 2 + 1)));
    const Coord last = (rows_ - 1) * kStrips;
    const bool even_columns_first = colour(0, 0) == to;
    Vector any = hn::Zero(d);
    const auto reach = [&](Coord at, Vector beside) HWY_ATTR {
      const Vector before = hn::Load(d, waiting + at);
      const Vector after = hn::AndNot(beside, before);
      const Vector reached = hn::And(beside, before);
      hn::Store(reached, d, front + at);
      hn::Store(after, d, waiting + at);
      hn::Store(hn::Xor(hn::Load(d, counter + at), after), d, counter + at);
      any = hn::Or(any, reached);
    };
    for (Coord lane = 0; lane < kStrips; lane += kLanes) {
      const Vector strip = hn::Iota(d, static_cast<Word>(lane));
      Vector above = hn::IfThenZeroElse(hn::Eq(strip, hn::Zero(d)), hn::LoadU(d, from + last + lane - 1));
      const Vector next_strip =
          hn::IfThenZeroElse(hn::Eq(strip, hn::Set(d, kStrips - 1)), hn::LoadU(d, from + lane + 1));
      for (Coord at = lane; at < last; at += 2 * kStrips) {
        const Vector upper = hn::Load(d, from + at);
        const Vector lower = hn::Load(d, from + at + kStrips);
        const Vector below = at + 2 * kStrips < last ? hn::Load(d, from + at + 2 * kStrips) : next_strip;
        const Vector both = hn::Or(upper, lower);
        reach(at, hn::Or3(both, above, even_columns_first ? hn::ShiftLeft<1>(upper) : hn::ShiftRight<1>(upper)));
        reach(at + kStrips,
              hn::Or3(both, below, even_columns_first ? hn::ShiftRight<1>(lower) : hn::ShiftLeft<1>(lower)));
        above = lower;
      }
    }
    return !hn::AllTrue(d, hn::Eq(any, hn::Zero(d)));
  }

  /// Rows of `out` have room for 128 cells.
  void read_counters(Grid<std::uint8_t> out) const {
    const auto bytes_of = [](Word cells) HWY_ATTR {
      return hn::LoadMaskBits(Bytes(), reinterpret_cast<const std::uint8_t*>(&cells));
    };
    for (Coord y = 0, row = 0, strip = 0; y < rect_.height; ++y) {
      const Coord at = row * kStrips + strip;
      for (Coord bit = 0; 2 * bit < rect_.width; bit += kByteLanes) {
        const auto distances = [&](int of) HWY_ATTR {
          ByteVector steps = hn::Set(Bytes(), static_cast<std::uint8_t>(of));
          for (int digit = 0; digit < kPlanes - kGray; ++digit) {
            const ByteVector flipped = hn::Xor(steps, hn::Set(Bytes(), static_cast<std::uint8_t>((4 << digit) - 2)));
            steps = hn::IfThenElse(bytes_of(plane(of, kGray + digit)[at] >> bit), flipped, steps);
          }
          const Word reached = plane(of, kOpen)[at] & ~plane(of, kWaiting)[at];
          return hn::IfThenElse(bytes_of(reached >> bit), steps, hn::Set(Bytes(), ShortWalks::kNever));
        };
        hn::StoreInterleaved2(distances(colour(0, y)), distances(colour(1, y)), Bytes(),
                              &out(rect_.x + 2 * bit, rect_.y + y));
      }
      if (++row == rows_) row = 0, ++strip;
    }
  }

 private:
  using Tag = hn::CappedTag<Word, 8>;
  using Vector = hn::Vec<Tag>;
  static constexpr Tag d{};
  static constexpr Coord kLanes = hn::MaxLanes(Tag());
  static constexpr Coord kStrips = 8;
  static constexpr int kOpen = 0, kWaiting = 1, kFront = 2, kGray = 3, kPlanes = 10;

  /// 0 for the source's.
  int colour(Coord x, Coord y) const { return static_cast<int>((x + y + shade_) & 1); }
  Word* plane(int of, int index) const { return words_ + kStrips + (2 * index + of) * rows_ * kStrips; }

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
  void split_columns(Coord row) const {
    for (Coord at = row * kStrips; at < (row + 1) * kStrips; at += kLanes) {
      const Vector left = hn::Load(d, plane(colour(0, row), kOpen) + at);
      const Vector right = hn::Load(d, plane(colour(1, row), kOpen) + at);
      for (const int column : {0, 1}) {
        const Vector cells = hn::Or(even_bits(hn::ShiftRightSame(left, column)),
                                    hn::ShiftLeft<32>(even_bits(hn::ShiftRightSame(right, column))));
        for (const int index : {kOpen, kWaiting}) hn::Store(cells, d, plane(colour(column, row), index) + at);
      }
    }
  }

  Rect rect_;
  Coord rows_;  ///< In each strip. It is even, so the lanes of a vector agree on the colour of their first cell.
  Coord shade_;
  Word* words_;
};

/// Returns the longest distance, or `kNever` if that is too long.
int flood_chessboard(Workspace& workspace, const Bitmap& open, Point source, Grid<std::uint8_t> out) {
  const Chessboard board(workspace, open, source - open.rect().origin());
  for (int steps = 1; steps < ShortWalks::kNever - 1; ++steps) {
    if (board.advance(steps)) continue;
    board.read_counters(out);
    return steps - 1;
  }
  return ShortWalks::kNever;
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

std::optional<ShortWalks> ShortWalks::from(Workspace& workspace, const Bitmap& open, std::span<const Rect> sources) {
  constexpr Coord kSide = 128;
  const Rect rect = open.rect();
  if (rect.width > kSide || rect.height > kSide || sources.size() != 1) return std::nullopt;
  const Point source = sources[0].origin();
  if (sources[0] != Rect::of(source) || !open.contains(source)) return std::nullopt;
  const auto bytes = static_cast<std::size_t>(kSide * rect.height + LW_ROW_SLACK);
  const Grid<std::uint8_t> steps(workspace.take<std::uint8_t>(bytes).data(), kSide, rect);
  const int longest = HWY_DYNAMIC_DISPATCH(flood_chessboard)(workspace, open, source, steps);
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
