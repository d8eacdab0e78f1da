#include "landweave/kernels/labelling.hpp"

#include <array>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "framework/kernels/labelling.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// The scalar loops are compiled for each instruction set too, since the baseline cannot count bits.
HWY_BEFORE_NAMESPACE();
namespace landweave::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Word = Bitmap::Word;

std::uint32_t count_runs(const Bitmap& cells, const Rect& band) {
  const Word* words = cells.words().data();
  const std::size_t end = cells.offset(band.bottom());
  std::uint32_t runs = 0;
  for (std::size_t i = cells.offset(band.y); i < end; ++i) {
    runs += std::popcount(words[i] & ~(words[i] << 1 | words[i - 1] >> 63));
  }
  return runs;
}

/// The run that holds the lowest cell of `cells`.
HWY_INLINE std::uint32_t run_of(Word cells, Word starts, std::uint32_t before) {
  return before + std::popcount(starts & (cells ^ (cells - 1)));
}

/// A parent never comes after its child, so a region's root is its first run.
HWY_INLINE void unite(std::uint32_t* parents, std::uint32_t a, std::uint32_t b) {
  while (parents[a] != parents[b]) {
    if (parents[a] < parents[b]) std::swap(a, b);
    const std::uint32_t next = parents[a];
    parents[a] = parents[b];
    if (next == a) return;
    a = next;
  }
}

/// Numbers the runs of a band, and joins those that touch within it.
void link_band(const Bitmap cells, const Rect& band, std::uint32_t runs, std::uint32_t* runs_before,
               std::uint32_t* parents) {
  const Word* words = cells.words().data();
  const std::size_t stride = cells.stride();
  const std::size_t end = cells.offset(band.bottom());
  std::size_t i = cells.offset(band.y);
  for (const std::size_t second_row = i + stride; i < second_row; ++i) {
    runs_before[i] = runs;
    runs += std::popcount(cells.run_starts(i));
  }
  Word untouched = 0;  // 1 if a run crosses into this word without having touched the row above.
  for (; i < end; ++i) {
    runs_before[i] = runs;
    const Word starts = cells.run_starts(i);
    const Word starts_above = cells.run_starts(i - stride);
    if ((starts | starts_above | untouched) == 0) continue;

    // Adding 1 at the start of each run carries along it, up to its first cell that has a cell above.
    const Word touching = words[i] & words[i - stride];
    const Word carried = (words[i] & ~touching) + (starts | untouched);
    untouched = carried < (starts | untouched) ? 1 : 0;
    const Word firsts = carried & touching;
    const std::uint32_t runs_above = runs_before[i - stride];
    for (Word left = firsts; left != 0; left &= left - 1) {
      parents[run_of(left, starts, runs)] = parents[run_of(left, starts_above, runs_above)];
    }
    for (Word left = touching & starts_above & ~firsts; left != 0; left &= left - 1) {
      unite(parents, run_of(left, starts, runs), run_of(left, starts_above, runs_above));
    }
    runs += std::popcount(starts);
  }
}

/// Joins the runs of row `y` to those above.
void link_seam(const Bitmap& cells, Coord y, const std::uint32_t* runs_before, std::uint32_t* parents) {
  for (std::size_t i = cells.offset(y), above = cells.offset(y - 1); above < cells.offset(y); ++i, ++above) {
    const Word starts = cells.run_starts(i);
    const Word starts_above = cells.run_starts(above);
    for (Word left = cells.words()[i] & cells.words()[above] & (starts | starts_above); left != 0; left &= left - 1) {
      unite(parents, run_of(left, starts, runs_before[i]), run_of(left, starts_above, runs_before[above]));
    }
  }
}

/// For eight cells, how many runs start after the first cell and up to each.
constexpr auto kLaterStarts = [] {
  std::array<std::array<std::uint32_t, 8>, 256> table{};
  for (unsigned cells = 0; cells < 256; ++cells) {
    for (unsigned i = 1; i < 8; ++i) table[cells][i] = table[cells][i - 1] + (((cells >> (i - 1)) & 3) == 2 ? 1 : 0);
  }
  return table;
}();

void paint_labels(const Bitmap cells, const std::uint32_t* runs_before, const std::uint32_t* labels,
                  Grid<std::uint32_t> out) {
  const hn::CappedTag<std::uint32_t, 8> lanes;
  constexpr Coord kLanes = hn::MaxLanes(lanes);
  const Rect rect = out.rect();
  for (Coord y = rect.y; y < rect.bottom(); ++y) {
    std::uint32_t* to = out.row(y).data();
    for (Coord x = 0; x < rect.width; x += 64) {
      const std::size_t i = cells.offset(y) + static_cast<std::size_t>(x / 64);
      const Word word = cells.words()[i];
      const Word starts = cells.run_starts(i);
      const std::uint32_t* before = labels + runs_before[i];
      for (Coord bit = 0, end = std::min<Coord>(64, rect.width - x); bit < end; bit += kLanes) {
        const std::array<std::uint8_t, 8> bits{static_cast<std::uint8_t>(word >> bit)};
        const auto nearby = hn::LoadU(lanes, before + std::popcount(starts << (63 - bit)));
        const auto spread = hn::TableLookupLanes(nearby, hn::SetTableIndices(lanes, kLaterStarts[bits[0]].data()));
        hn::StoreU(hn::IfThenElseZero(hn::LoadMaskBits(lanes, bits.data()), spread), lanes, to + x + bit);
      }
    }
  }
}

}  // namespace landweave::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace landweave::kernels {

HWY_EXPORT(count_runs);
HWY_EXPORT(link_band);
HWY_EXPORT(link_seam);
HWY_EXPORT(paint_labels);

Labelling::Labelling(Workspace& workspace, const Bitmap& cells)
    : cells_(cells), runs_before_(workspace.take<std::uint32_t>(cells.words().size())) {
  const Rect rect = cells.rect();
  const std::span<std::uint32_t> before_band = workspace.take<std::uint32_t>(Workspace::band_count(rect) + 1, 0);
  workspace.in_bands(rect, [&](const Rect& band, std::size_t index) {
    before_band[index + 1] = HWY_DYNAMIC_DISPATCH(count_runs)(cells, band);
  });
  std::partial_sum(before_band.begin(), before_band.end(), before_band.begin());
  const std::uint32_t runs = before_band.back();

  // `paint` loads eight labels at a time.
  labels_ = workspace.take<Label>(std::size_t{runs} + 8);
  std::uint32_t* parents = labels_.data();
  parents[0] = 0;
  std::fill_n(parents + runs + 1, 7, 0);
  workspace.in_bands(rect, [&](const Rect& band, std::size_t index) {
    std::iota(parents + before_band[index] + 1, parents + before_band[index + 1] + 1, before_band[index] + 1);
    HWY_DYNAMIC_DISPATCH(link_band)(cells, band, before_band[index], runs_before_.data(), parents);
  });
  for (std::size_t index = 1; index + 1 < before_band.size(); ++index) {
    HWY_DYNAMIC_DISPATCH(link_seam)(cells, Workspace::band(rect, index).y, runs_before_.data(), parents);
  }

  // Labels replace parents in place. A root finds the new label that was just put in its own slot.
  Label count = 0;
  for (std::uint32_t run = 1; run <= runs; ++run) {
    const std::uint32_t parent = parents[run];
    count += parent == run ? 1 : 0;
    parents[run] = count;
    parents[run] = parents[parent];
  }
  count_ = count;
}

std::span<std::uint32_t> Labelling::sizes(Workspace& workspace) const {
  const std::span<std::uint32_t> sizes = workspace.take<std::uint32_t>(std::size_t{count_} + 1, 0);
  each_run([&](const Rect& run, Label label) { sizes[label] += static_cast<std::uint32_t>(run.width); });
  return sizes;
}

Labelling::Label Labelling::largest(Workspace& workspace) const {
  if (count_ < 2) return count_;
  const std::span<const std::uint32_t> all = sizes(workspace);
  return static_cast<Label>(std::max_element(all.begin(), all.end()) - all.begin());
}

void Labelling::paint(const Workspace& workspace, Grid<Label> out) const {
  workspace.in_bands(out.rect(), [&](const Rect& band, std::size_t) {
    HWY_DYNAMIC_DISPATCH(paint_labels)(cells_, runs_before_.data(), labels_.data(), out.part(band));
  });
}

}  // namespace landweave::kernels
#endif
