#include "landweave/kernels/automaton.hpp"

#include <utility>

#include "landweave/kernels/masks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "framework/kernels/automaton.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "framework/kernels/tile_vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace landweave::kernels::HWY_NAMESPACE {

using Word = std::uint64_t;
using Words = hn::CappedTag<Word, 8>;
using WordVector = hn::Vec<Words>;

/// One bit a cell, with the rows end to end, so a step is one loop whatever the width. Two spare bits between rows and
/// a spare row above and below stand for the cells past the map's edge. Where the map goes on they hold nonsense, which
/// moves inwards one cell a step and so never leaves the halo.
class Colony {
 public:
  Colony(Workspace& workspace, const Rect& rect)
      : rect_(rect), stride_(words_for(rect.width + 2)), size_(stride_ * static_cast<std::size_t>(rect.height)) {
    const std::size_t margin = (stride_ + 2 * kSlack) / kSlack * kSlack;
    const std::size_t plane = (size_ + 2 * margin + 2 * kSlack) / kSlack * kSlack;
    Word* memory = workspace.take<Word>(4 * plane).data() + margin;
    for (Word** each : {&alive_, &movable_, &ones_, &twos_}) *each = std::exchange(memory, memory + plane);
    for (Word* each : {alive_, movable_}) {
      std::fill(each - margin, each, 0);
      std::fill(each + size_, each - margin + plane, 0);
    }
  }

  void pack(Grid<const Tile> in, const AutomatonRule& rule) const {
    const ByteVector alive = hn::Set(Bytes(), rule.alive);
    const ByteVector dead = hn::Set(Bytes(), rule.dead);
    const std::size_t filled = words_for(rect_.width);
    const std::size_t stride = stride_;
    Word* HWY_RESTRICT alive_row = alive_;
    Word* HWY_RESTRICT movable_row = movable_;
    for (Coord y = rect_.y, end = rect_.bottom(); y < end; ++y, alive_row += stride, movable_row += stride) {
      const Tile* from = &in(rect_.x, y);
      alive_row[stride - 1] = movable_row[stride - 1] = 0;
      for (std::size_t w = 0; w < filled; ++w, from += 64) {
        const Word living = bits_of(from, [&](ByteVector tiles) HWY_ATTR { return hn::Eq(tiles, alive); });
        alive_row[w] = living;
        movable_row[w] = living | bits_of(from, [&](ByteVector tiles) HWY_ATTR { return hn::Eq(tiles, dead); });
      }
    }
  }

  /// Sets the spare cells on the sides where the map ends.
  void restore_edge(const Rect& map, std::optional<bool> edge) const {
    if (map.empty()) return;
    const auto copy_column = [&](Coord from, Coord to) {
      const Word keep = edge ? 0 : 1;
      const Word given = edge.value_or(false) ? 1 : 0;
      for (Word* row = alive_; row != alive_ + size_; row += stride_) {
        const Word bit = ((row[from >> 6] >> (from & 63)) & keep) | given;
        row[to >> 6] = (row[to >> 6] & ~(Word{1} << (to & 63))) | bit << (to & 63);
      }
    };
    if (rect_.x == map.x) copy_column(0, -1);
    if (rect_.right() == map.right()) copy_column(rect_.width - 1, rect_.width);

    // The spare cell to the left of a row is the last bit of the row before.
    const auto copy_row = [&](const Word* from, Word* to) {
      constexpr Word kLast = Word{1} << 63;
      const auto word = [&](std::ptrdiff_t w) { return edge ? (*edge ? ~Word{0} : 0) : from[w]; };
      const auto last = static_cast<std::ptrdiff_t>(stride_ - 1);
      for (std::ptrdiff_t w = 0; w < last; ++w) to[w] = word(w);
      to[last] = (to[last] & kLast) | (word(last) & ~kLast);
      to[-1] = (to[-1] & ~kLast) | (word(-1) & kLast);
    };
    if (rect_.y == map.y) copy_row(alive_, alive_ - stride_);
    if (rect_.bottom() == map.bottom()) copy_row(alive_ + size_ - stride_, alive_ + size_);
  }

  HWY_INLINE void step(std::uint32_t birth, std::uint32_t survive) const {
    const Words d;
    const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(d));
    const auto stride = static_cast<std::ptrdiff_t>(stride_);
    const auto size = static_cast<std::ptrdiff_t>(size_);
    Word* const alive = alive_;
    Word* const ones = ones_;
    Word* const twos = twos_;
    const Word* const movable = movable_;

    for (std::ptrdiff_t i = -round_up(stride, lanes); i < round_up(size, lanes) + stride; i += lanes) {
      const WordVector centre = hn::Load(d, alive + i);
      const Sum row = add(hn::Or(hn::ShiftLeft<1>(centre), hn::ShiftRight<63>(hn::LoadU(d, alive + i - 1))), centre,
                          hn::Or(hn::ShiftRight<1>(centre), hn::ShiftLeft<63>(hn::LoadU(d, alive + i + 1))));
      hn::Store(row.low, d, ones + i);
      hn::Store(row.high, d, twos + i);
    }

    // The count includes the cell itself, so a live cell's entries are one further up.
    const auto entry = [&](std::uint32_t counts, int n) HWY_ATTR { return hn::Set(d, Word{0} - ((counts >> n) & 1)); };
    WordVector born[10];
    WordVector stays[10];
    HWY_UNROLL(10)
    for (int n = 0; n < 10; ++n) {
      born[n] = entry(birth, n);
      stays[n] = entry(survive << 1, n);
    }
    for (std::ptrdiff_t i = 0; i < size; i += lanes) {
      const Sum low = add(hn::LoadU(d, ones + i - stride), hn::Load(d, ones + i), hn::LoadU(d, ones + i + stride));
      const Sum high = add(hn::LoadU(d, twos + i - stride), hn::Load(d, twos + i), hn::LoadU(d, twos + i + stride));
      const WordVector two = hn::Xor(low.high, high.low);
      const WordVector carry = hn::And(low.high, high.low);
      const WordVector cell = hn::Load(d, alive + i);
      const auto from_pair = [&](int n) HWY_ATTR {
        return choose(low.low, choose(cell, stays[n + 1], born[n + 1]), choose(cell, stays[n], born[n]));
      };
      const WordVector under_eight = choose(hn::Xor(high.high, carry), choose(two, from_pair(6), from_pair(4)),
                                            choose(two, from_pair(2), from_pair(0)));
      const WordVector next = choose(hn::And(high.high, carry), from_pair(8), under_eight);
      hn::Store(hn::And(next, hn::Load(d, movable + i)), d, alive + i);
    }
  }

  void unpack(Grid<const Tile> in, const AutomatonRule& rule, Grid<Tile> out) const {
    const ByteVector alive = hn::Set(Bytes(), rule.alive);
    const ByteVector dead = hn::Set(Bytes(), rule.dead);
    const Rect rect = out.rect();
    const auto shift = static_cast<unsigned>((rect.x - rect_.x) % 64);
    for (Coord y = rect.y; y < rect.bottom(); ++y) {
      const Word* word = alive_ + static_cast<std::size_t>(y - rect_.y) * stride_ + (rect.x - rect_.x) / 64;
      const Tile* from = &in(rect.x, y);
      Tile* to = out.row(y).data();
      for (Coord x = 0; x < rect.width; x += 64, ++word) {
        const Word cells = word[0] >> shift | word[1] << 1 << (63 - shift);
        for (Coord i = 0; i < 64; i += kByteLanes) {
          const Word bits = cells >> i;
          const ByteVector old = hn::LoadU(Bytes(), from + x + i);
          const ByteMask lives = hn::LoadMaskBits(Bytes(), reinterpret_cast<const std::uint8_t*>(&bits));
          hn::StoreU(hn::IfThenElse(lives, alive, hn::IfThenElse(hn::Eq(old, alive), dead, old)), Bytes(), to + x + i);
        }
      }
    }
  }

 private:
  static constexpr std::size_t kSlack = 8;

  struct Sum {
    WordVector low, high;
  };
  static HWY_INLINE WordVector choose(WordVector bits, WordVector set, WordVector clear) {
#if HWY_TARGET <= HWY_AVX3 && HWY_ARCH_X86
    return hn::IfVecThenElse(bits, set, clear);  // Only here does it choose bit by bit.
#else
    return hn::Xor(clear, hn::And(bits, hn::Xor(set, clear)));
#endif
  }
  static HWY_INLINE Sum add(WordVector a, WordVector b, WordVector c) {
    const WordVector differ = hn::Xor(a, b);
    return {hn::Xor(differ, c), choose(differ, c, a)};
  }

  Rect rect_;
  std::size_t stride_, size_;
  Word* alive_ = nullptr;
  Word* movable_ = nullptr;  ///< The cells that are alive or dead.
  Word* ones_ = nullptr;     ///< With `twos_`, the number alive among each cell and those to its left and right.
  Word* twos_ = nullptr;
};

void run_automaton(Workspace& workspace, const AutomatonRule& rule, const Rect& map, std::optional<Tile> edge,
                   Grid<const Tile> in, Grid<Tile> out) {
  const Colony colony(workspace, out.rect().grown(rule.iterations).within(map));
  colony.pack(in, rule);
  for (int done = 0; done < rule.iterations; ++done) {
    colony.restore_edge(map, edge ? std::optional(*edge == rule.alive) : std::nullopt);
    // With the usual 4-5 rule as constants, the compiler folds the look-up of the rule down to a few operations.
    constexpr std::uint32_t kBirth = 0b111100000;
    constexpr std::uint32_t kSurvive = 0b111110000;
    if (rule.birth == kBirth && rule.survive == kSurvive) {
      colony.step(kBirth, kSurvive);
    } else {
      colony.step(rule.birth, rule.survive);
    }
  }
  colony.unpack(in, rule, out);
}

}  // namespace landweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace landweave::kernels {

HWY_EXPORT(run_automaton);

void run_automaton(Workspace& workspace, const AutomatonRule& rule, const Rect& map, std::optional<Tile> edge,
                   Grid<const Tile> in, Grid<Tile> out) {
  HWY_DYNAMIC_DISPATCH(run_automaton)(workspace, rule, map, edge, in, out);
}

}  // namespace landweave::kernels
#endif
