#include "plugins/terrain/sites.hpp"

#include <bit>
#include <landweave/kernels/masks.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/terrain/sites.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef LANDWEAVE_SITES_ONCE
#define LANDWEAVE_SITES_ONCE
namespace landweave {

/// The ranks of a square with no site, and of one whose site has survived its round. Proposals lie between.
constexpr float kVacant = -1;
constexpr float kSettled = 0x1p22F;

/// One entry for each square, in reading order with no gaps. Every value is a whole number that a float holds exactly.
struct Squares {
  Rect indices;
  float side, least_square;
  /// The site's offset within its square.
  float *across, *down;
  float* rank;
};

}  // namespace landweave
#endif

HWY_BEFORE_NAMESPACE();
namespace landweave::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Settles the sites that are left from the last round, and has each vacant square propose a cell.
void propose(const Squares& squares, std::uint64_t key) {
  const Rect indices = squares.indices;
  const auto side = static_cast<std::uint32_t>(squares.side);
  for (Coord row = 0; row < indices.height; ++row) {
    float* HWY_RESTRICT across = squares.across + row * indices.width;
    float* HWY_RESTRICT down = squares.down + row * indices.width;
    float* HWY_RESTRICT rank = squares.rank + row * indices.width;
    std::uint64_t state = scramble(key + static_cast<std::uint64_t>(indices.y + row) * kGoldenStep) +
                          static_cast<std::uint64_t>(indices.x) * kGoldenStep;
    for (Coord i = 0; i < indices.width; ++i, state += kGoldenStep) {
      const std::uint64_t bits = scramble(state);
      const auto x = static_cast<float>(static_cast<int>((static_cast<std::uint32_t>(bits) & 0x1fffff) * side >> 21));
      const auto y = static_cast<float>(static_cast<int>(static_cast<std::uint32_t>(bits >> 43) * side >> 21));
      const auto drawn = static_cast<float>(static_cast<int>(bits >> 21) & 0x3fffff);
      const bool vacant = rank[i] < 0;
      const float old_x = across[i];
      const float old_y = down[i];
      across[i] = vacant ? x : old_x;
      down[i] = vacant ? y : old_y;
      rank[i] = vacant ? drawn : kSettled;
    }
  }
}

/// Writes the ranks that remain once each site has given way to any that is too close, and whose rank is at least its
/// own and `bar`. The outermost squares come out wrong, so each call needs one more around it.
void thin(const Squares& squares, float bar, float* remaining) {
  const hn::CappedTag<float, 16> d;
  const Coord width = squares.indices.width;
  const Coord count = squares.indices.area();
  const float* across = squares.across;
  const float* down = squares.down;
  const float* rank = squares.rank;
  const auto side = hn::Set(d, squares.side);
  const auto least_square = hn::Set(d, squares.least_square);
  for (Coord i = 0; i < count; i += hn::MaxLanes(d)) {
    const auto x = hn::LoadU(d, across + i);
    const auto y = hn::LoadU(d, down + i);
    const auto own = hn::LoadU(d, rank + i);
    auto rival = hn::Set(d, kVacant);
    HWY_UNROLL(9)
    for (int k = 0; k < 9; ++k) {
      if (k == 4) continue;
      const Coord other = i + (k / 3 - 1) * width + (k % 3 - 1);
      const auto dx = (k % 3 == 0 ? x + side : k % 3 == 1 ? x : x - side) - hn::LoadU(d, across + other);
      const auto dy = (k / 3 == 0 ? y + side : k / 3 == 1 ? y : y - side) - hn::LoadU(d, down + other);
      rival = hn::IfThenElse(dx * dx + dy * dy < least_square, hn::Max(rival, hn::LoadU(d, rank + other)), rival);
    }
    hn::StoreU(hn::IfThenElse(rival < hn::Max(own, hn::Set(d, bar)), own, hn::Set(d, kVacant)), d, remaining + i);
  }
}

}  // namespace landweave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace landweave {
namespace {

HWY_EXPORT(propose);
HWY_EXPORT(thin);

/// How many cells of each square are allowed.
std::span<const std::uint16_t> count_allowed(const Squares& squares, Grid<const std::uint8_t> allowed,
                                             const Region& region) {
  const std::span<std::uint16_t> counts = region.scratch<std::uint16_t>(squares.indices.area());
  std::fill(counts.begin(), counts.end(), 0);
  const auto side = static_cast<Coord>(squares.side);
  const Rect all(squares.indices.x * side, squares.indices.y * side, squares.indices.width * side,
                 squares.indices.height * side);
  const Grid<const std::uint8_t> within = allowed.part(all);
  for (Coord y = within.rect().y; y < within.rect().bottom(); ++y) {
    const std::span<const std::uint8_t> row = within.row(y);
    if (std::memchr(row.data(), 255, row.size()) == nullptr) continue;
    std::uint16_t* count = &counts[(y - all.y) / side * squares.indices.width + (within.rect().x - all.x) / side];
    Coord offset = (within.rect().x - all.x) % side;
    for (const std::uint8_t cell : row) {
      *count += cell & 1U;
      if (++offset == side) offset = 0, ++count;
    }
  }
  return counts;
}

/// Moves each new proposal to an allowed cell of its square, or withdraws it if there is none.
void move_to_allowed(const Squares& squares, Grid<const std::uint8_t> allowed, std::span<const std::uint16_t> counts,
                     const Random& random) {
  const auto side = static_cast<Coord>(squares.side);
  Coord next = 0;
  squares.indices.each([&](Point index) {
    const Coord i = next++;
    if (squares.rank[i] == kSettled) return;
    const std::uint64_t count = counts[i];
    if (count == 0) {
      squares.rank[i] = kVacant;
      return;
    }
    const Rect square = Rect::square(index, side);
    const Rect cells = square.clipped(allowed.rect());
    std::uint64_t before = random.at(index).below(count);
    cells.each([&](Point cell) {
      if (allowed[cell] == 0 || before-- != 0) return;
      squares.across[i] = static_cast<float>(cell.x - square.x);
      squares.down[i] = static_cast<float>(cell.y - square.y);
    });
  });
}

/// The sites within the region's rectangle. One bit for each cell puts them in reading order without a sort.
std::span<Point> collect(const Squares& squares, const Region& region) {
  const Rect rect = region.rect();
  const auto side = static_cast<Coord>(squares.side);
  const auto stride = static_cast<Coord>(kernels::words_for(rect.width));
  const std::span<std::uint64_t> words = region.scratch<std::uint64_t>(stride * rect.height);
  std::fill(words.begin(), words.end(), 0);
  const Rect inner = rect.squares(side);
  inner.each([&](Point index) {
    const Coord i = (index.y - squares.indices.y) * squares.indices.width + (index.x - squares.indices.x);
    const auto x = static_cast<std::uint64_t>(index.x * side + static_cast<Coord>(squares.across[i]) - rect.x);
    const auto y = static_cast<std::uint64_t>(index.y * side + static_cast<Coord>(squares.down[i]) - rect.y);
    if (x >= static_cast<std::uint64_t>(rect.width) || y >= static_cast<std::uint64_t>(rect.height)) return;
    words[y * stride + x / 64] |= static_cast<std::uint64_t>(squares.rank[i] >= 0) << (x % 64);
  });

  const std::span<Point> sites = region.scratch<Point>(inner.area());
  std::size_t count = 0;
  Rect(0, 0, stride, rect.height).each([&](Point word) {
    for (std::uint64_t bits = words[word.y * stride + word.x]; bits != 0; bits &= bits - 1) {
      sites[count++] = {rect.x + word.x * 64 + std::countr_zero(bits), rect.y + word.y};
    }
  });
  return sites.first(count);
}

}  // namespace

std::span<Point> Sites::find(const Region& region, const Grid<const std::uint8_t>* allowed) const {
  const Rect indices = region.rect().squares(side_).grown(kReach);
  // `thin` reads a row and a vector past either end of each array, so those have a vacant margin.
  const Coord margin = round_up(indices.width + 17, 16);
  const Coord length = round_up(indices.area(), 16) + margin;
  const std::span<float> memory = region.scratch<float>(margin + 4 * length);
  std::fill(memory.begin(), memory.end(), kVacant);
  float* const first = memory.data() + margin;
  Squares squares{indices, static_cast<float>(side_), least_square_, first, first + length, first + 2 * length};
  float* spare = first + 3 * length;
  const auto give_way = [&](float bar) {
    HWY_DYNAMIC_DISPATCH(thin)(squares, bar, spare);
    std::swap(squares.rank, spare);
  };

  const auto counts = allowed != nullptr ? count_allowed(squares, *allowed, region) : std::span<const std::uint16_t>();
  for (std::uint64_t round = 0; round < kRounds; ++round) {
    const Random random = region.random().child(round);
    HWY_DYNAMIC_DISPATCH(propose)(squares, random.key());
    if (allowed != nullptr) move_to_allowed(squares, *allowed, counts, random);
    if (round > 0) give_way(kSettled);
    give_way(0);
  }
  return collect(squares, region);
}

}  // namespace landweave
#endif
