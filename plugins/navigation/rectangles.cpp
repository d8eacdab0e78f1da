#include "rectangles.hpp"

namespace landweave::navigation {
namespace {

using kernels::Bitmap;
using Word = Bitmap::Word;

/// Leaves the cells that are the top left corner of a square with this side, a power of two.
void keep_squares(const Bitmap& cells, Coord side) {
  const std::span<Word> words = cells.words();
  for (std::size_t half = 1; half < static_cast<std::size_t>(side); half *= 2) {
    for (std::size_t i = 0; i + 1 < words.size(); ++i) words[i] &= words[i] >> half | words[i + 1] << (64 - half);
    const std::size_t down = std::min(half * cells.stride(), words.size());
    for (std::size_t i = 0; i + down < words.size(); ++i) words[i] &= words[i + down];
    std::fill(words.end() - static_cast<std::ptrdiff_t>(down), words.end(), 0);
  }
}

/// How many cells of the set follow one another from `index`, up to `most`.
Coord run_length(const Bitmap& cells, Bitmap::Index index, Coord most) {
  const Word* word = &cells.words()[index / 64];
  Coord length = std::countr_one(*word >> (index % 64));
  for (Coord seen = 64 - static_cast<Coord>(index % 64); length == seen && length < most; seen += 64) {
    length += std::countr_one(*++word);
  }
  return std::min(length, most);
}

/// Takes a rectangle out of the set: as wide as its first `side` rows allow, then as tall as it can be. It is empty if
/// another has taken part of the square.
Rect take_rectangle(const Bitmap& cells, Point corner, Coord side) {
  const Bitmap::Index first = cells.index(corner);
  const Bitmap::Index pitch = cells.pitch();
  Coord width = cells.rect().width;
  for (Coord row = 0; row < side; ++row) {
    width = run_length(cells, first + row * pitch, width);
    if (width < side) return {};
  }
  Coord height = side;
  while (run_length(cells, first + height * pitch, width) == width) ++height;
  const Rect taken{corner.x, corner.y, width, height};
  cells.assign(taken, false);
  return taken;
}

}  // namespace

void erode(kernels::Workspace& workspace, const Bitmap& cells) {
  const std::span<Word> words = cells.words();
  const std::span<Word> across = workspace.take<Word>(words.size(), 0);
  const std::size_t first = cells.offset(cells.rect().y);
  const std::size_t end = cells.offset(cells.rect().bottom());
  for (std::size_t i = first; i < end; ++i) {
    across[i] = words[i] & (words[i] << 1 | words[i - 1] >> 63) & (words[i] >> 1 | words[i + 1] << 63);
  }
  for (std::size_t i = first; i < end; ++i)
    words[i] = across[i - cells.stride()] & across[i] & across[i + cells.stride()];
}

std::vector<Rect> cut_into_rectangles(kernels::Workspace& workspace, const Bitmap& cells) {
  const Rect area = cells.rect();
  std::vector<Rect> rectangles;
  rectangles.reserve(static_cast<std::size_t>(area.area() / 12));
  for (const Coord side : {4, 1}) {
    const Bitmap corners = cells.copy(workspace);
    keep_squares(corners, side);
    for (Coord y = area.y; y < area.bottom(); ++y) {
      for (Coord x = 0; x < area.width; x += 64) {
        const Word& left = cells.row(y)[x / 64];
        for (Word untried = corners.row(y)[x / 64] & left; untried != 0; untried &= (untried - 1) & left) {
          const Rect taken = take_rectangle(cells, {area.x + x + std::countr_zero(untried), y}, side);
          if (!taken.empty()) rectangles.push_back(taken);
        }
      }
    }
  }
  return rectangles;
}

}  // namespace landweave::navigation
