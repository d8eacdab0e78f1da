#include "plugins/terrain/quantiles.hpp"

#include <cmath>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/terrain/quantiles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace landweave::HWY_NAMESPACE {

HWY_INLINE int bin_of(float value, bool central) {
  const float merit = central ? 1 - std::abs(value) : (value + 1) / 2;
  return static_cast<int>(merit * (Quantiles::kBins - 1));
}

void count_bins(Grid<const float> samples, bool central, float each, float* bins) {
  for (Coord y = samples.rect().y; y < samples.rect().bottom(); ++y) {
    for (const float value : samples.row(y)) bins[bin_of(value, central)] += each;
  }
}

void keep_best_cells(const float* HWY_RESTRICT share_above, bool central, Grid<const float> values,
                     Grid<const float> shares, Grid<std::uint8_t> mask) {
  const Rect rect = mask.rect();
  for (Coord y = rect.y; y < rect.bottom(); ++y) {
    const float* HWY_RESTRICT value = &values(rect.x, y);
    const float* HWY_RESTRICT wanted = &shares(rect.x, y);
    std::uint8_t* HWY_RESTRICT to = mask.row(y).data();
    for (Coord i = 0; i < rect.width; ++i)
      to[i] &= -static_cast<int>(share_above[bin_of(value[i], central)] < wanted[i]);
  }
}

}  // namespace landweave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace landweave {

HWY_EXPORT(count_bins);
HWY_EXPORT(keep_best_cells);

Quantiles::Quantiles(Grid<const float> samples, bool central) : central_(central), share_above_(kBins) {
  const float each = 1.0F / static_cast<float>(samples.rect().area());
  HWY_DYNAMIC_DISPATCH(count_bins)(samples, central, each, share_above_.data());
  float above = 0;
  for (auto bin = share_above_.rbegin(); bin != share_above_.rend(); ++bin) {
    const float within = std::exchange(*bin, std::min(above + *bin / 2, 1 - each));
    above += within;
  }
}

void Quantiles::keep_best(Grid<const float> values, Grid<const float> shares, Grid<std::uint8_t> mask) const {
  HWY_DYNAMIC_DISPATCH(keep_best_cells)(share_above_.data(), central_, values, shares, mask);
}

}  // namespace landweave
#endif
