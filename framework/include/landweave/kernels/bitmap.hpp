#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "landweave/kernels/masks.hpp"
#include "landweave/kernels/workspace.hpp"

namespace landweave::kernels {

/// A set of cells, one bit each, in a workspace's memory. Copies share the bits.
///
/// The rows form one string of bits. Each ends in at least one clear bit, and a clear row lies above the first and
/// below the last, so the four neighbours of any cell can be read without a test: they are `index` ± 1 and ± `pitch`.
class Bitmap {
 public:
  using Word = std::uint64_t;
  using Index = std::size_t;

  /// An empty set.
  Bitmap(Workspace& workspace, const Rect& rect) : Bitmap(workspace, rect, Uninitialised{}) {
    std::fill(words_.begin(), words_.end(), 0);
  }
  /// The cells whose tile is wanted.
  Bitmap(Workspace& workspace, Grid<const Tile> tiles, const TileSet& wanted)
      : Bitmap(workspace, tiles.rect(), Uninitialised{}) {
    std::fill(words_.data(), row(rect_.y), 0);
    std::fill(row(rect_.bottom()), words_.data() + words_.size(), 0);
    workspace.in_bands(rect_, [&](const Rect& band, std::size_t) {
      for (Coord y = band.y; y < band.bottom() && rect_.width % 64 == 0; ++y) row(y)[stride_ - 1] = 0;
      pack_tiles(tiles.part(band), wanted, row(band.y), stride_);
    });
  }
  Bitmap copy(Workspace& workspace) const {
    Bitmap twin(workspace, rect_, Uninitialised{});
    std::copy(words_.begin(), words_.end(), twin.words_.begin());
    return twin;
  }

  const Rect& rect() const { return rect_; }
  /// Words from one row to the next.
  std::size_t stride() const { return stride_; }
  /// Bits from one row to the next.
  Index pitch() const { return stride_ * 64; }
  /// All of them, the clear ones around the rows included.
  std::span<Word> words() const { return words_; }
  /// The position of a row's first word among `words`.
  std::size_t offset(Coord y) const { return 1 + static_cast<std::size_t>(y - rect_.y + 1) * stride_; }
  Word* row(Coord y) const { return words_.data() + offset(y); }

  /// For a cell of the rectangle, or one beside it.
  Index index(Point cell) const { return offset(cell.y) * 64 + static_cast<Index>(cell.x - rect_.x); }
  Point cell(Index index) const {
    const Index from_first = index - offset(rect_.y) * 64;
    return {rect_.x + static_cast<Coord>(from_first % pitch()), rect_.y + static_cast<Coord>(from_first / pitch())};
  }

  bool test(Index index) const { return ((words_[index / 64] >> (index % 64)) & 1) != 0; }
  void set(Index index) const { words_[index / 64] |= Word{1} << (index % 64); }
  void clear(Index index) const { words_[index / 64] &= ~(Word{1} << (index % 64)); }
  /// For any cell at all.
  bool contains(Point cell) const { return rect_.contains(cell) && test(index(cell)); }

  // These two take an area within the rectangle.
  bool any_in(const Rect& area) const {
    return !each_word(area, [](const Word& word, Word part) { return (word & part) == 0; });
  }
  void assign(const Rect& area, bool present) const {
    each_word(area, [&](Word& word, Word part) { return word = present ? word | part : word & ~part, true; });
  }

  /// The smallest rectangle around the set.
  Rect bounds() const {
    Rect box;
    for (Coord y = rect_.y; y < rect_.bottom(); ++y) {
      const Word* first = row(y);
      const Word* last = first + stride_ - 1;
      while (first != last && *first == 0) ++first;
      while (first != last && *last == 0) --last;
      if (*first == 0) continue;
      const Coord left = (first - row(y)) * 64 + std::countr_zero(*first);
      box = box.joined({rect_.x + left, y, (last - row(y) + 1) * 64 - std::countl_zero(*last) - left, 1});
    }
    return box;
  }

  /// The cells of a word whose left neighbour is not in the set.
  Word run_starts(std::size_t word) const { return words_[word] & ~(words_[word] << 1 | words_[word - 1] >> 63); }

  /// Calls `visit(Rect)` for each unbroken stretch of a row, in reading order.
  template <class Visit>
  void each_run(Visit&& visit) const {
    for (Coord y = rect_.y; y < rect_.bottom(); ++y) {
      const Word* word = row(y);
      Coord start = 0;
      for (Coord x = rect_.x; x <= rect_.right(); x += 64, ++word) {
        const Word left = *word << 1 | word[-1] >> 63;
        Word starts = *word & ~left;
        bool open = (left & 1) != 0;
        for (Word ends = left & ~*word; ends != 0; ends &= ends - 1, open = false) {
          if (!open) {
            start = x + std::countr_zero(starts);
            starts &= starts - 1;
          }
          visit(Rect{start, y, x + std::countr_zero(ends) - start, 1});
        }
        if (starts != 0) start = x + std::countr_zero(starts);
      }
    }
  }

 private:
  /// Calls `visit(word, bits)` for the parts of an area, until it returns false.
  template <class Visit>
  bool each_word(const Rect& area, const Visit& visit) const {
    for (Coord x = area.x - rect_.x, end = x + area.width; x < end; x = (x | 63) + 1) {
      const Word part = (~Word{0} << (x & 63)) & (~Word{0} >> std::max<Coord>(0, (x | 63) + 1 - end));
      for (Coord y = area.y; y < area.bottom(); ++y) {
        if (!visit(row(y)[x / 64], part)) return false;
      }
    }
    return true;
  }

  struct Uninitialised {};
  // A spare word at each end lets a kernel read the words beside any row's, the two clear rows' too.
  Bitmap(Workspace& workspace, const Rect& rect, Uninitialised)
      : rect_(rect),
        stride_(words_for(rect.width + 1)),
        words_(workspace.take<Word>(stride_ * static_cast<std::size_t>(rect.height + 2) + 2)) {}

  Rect rect_;
  std::size_t stride_;
  std::span<Word> words_;
};

}  // namespace landweave::kernels
