#include "framework/world/feature_store.hpp"

#include <cmath>
#include <stdexcept>
#include <utility>

#include "framework/world/limits.hpp"

namespace landweave {
namespace {

constexpr Coord kBucketSide = 256;
constexpr Coord kMostBucketsAcross = 16;
constexpr std::size_t kWorthIndexing = 512;

/// Names are short, and a call to `strcmp` costs more than comparing them.
bool same_name(const char* a, const char* b) {
  while (*a != '\0' && *a == *b) ++a, ++b;
  return *a == *b;
}

void require(bool condition, const char* otherwise) {
  if (!condition) throw std::invalid_argument(otherwise);
}

}  // namespace

void FeatureStore::grow(std::size_t size) {
  // A chunk's few features should waste little. A large layer costs only the pages that it touches, and malloc keeps a
  // few large blocks warm for the next world where it would give many small ones back to the system.
  const std::size_t usual = bytes_ < (256 << 10) ? 4096 + bytes_ / 2 : std::min<std::size_t>(4 * bytes_, 30 << 20);
  const std::size_t room = std::max(size, usual);
  free_ = {blocks_.emplace_back(platform::allocate(room)).get(), room};
}

inline void* FeatureStore::allocate(std::size_t size) {
  size = (size + alignof(lw_value) - 1) & ~(alignof(lw_value) - 1);
  if (size > free_.size()) grow(size);
  bytes_ += size;
  return std::exchange(free_, free_.subspan(size)).data();
}

const char* FeatureStore::copy(std::string_view text) {
  auto* kept = static_cast<char*>(allocate(text.size() + 1));
  kept[text.copy(kept, text.size())] = '\0';
  return kept;
}

const lw_value* FeatureStore::copy(std::span<const lw_value> values, bool keyed, std::size_t depth,
                                   std::span<const lw_value> alike) {
  if (values.empty()) return nullptr;
  require(depth < limits::kDepth, "a feature's properties are nested too deeply");
  auto* kept = static_cast<Value*>(allocate(values.size_bytes()));
  for (std::size_t i = 0; i < values.size(); ++i) {
    lw_value& value = *new (kept + i) Value;
    value = values[i];
    // Most lists hold plain numbers or references.
    if (!keyed && (value.type == LW_INTEGER || value.type == LW_REFERENCE)) {
      value.key = nullptr;
      value.place = 0;
      continue;
    }
    require(!keyed || value.key != nullptr, "a feature's property has no name");
    require(value.type <= LW_BYTES, "a feature's property is of a type that only parameters may have");
    require(value.type != LW_NUMBER || std::isfinite(value.as.number), "a feature's property is not a finite number");
    const bool repeated = i < alike.size() && same_name(alike[i].key, values[i].key);
    value.key = repeated ? alike[i].key : keyed ? copy(value.key) : nullptr;
    value.place = 0;
    if (value.type == LW_TEXT || value.type == LW_BYTES) {
      value.as.text = copy({value.as.text, value.count});
    } else if (value.type == LW_LIST || value.type == LW_RECORD) {
      value.as.items = copy({value.as.items, value.count}, value.type == LW_RECORD, depth + 1);
    }
  }
  return kept;
}

void FeatureStore::add(const lw_feature& feature) {
  require(feature.kind != nullptr && feature.shape <= LW_POLYGON, "a feature has no kind, or an unknown shape");
  require(Rect(feature.bounds).contains(feature.anchor), "a feature's bounds do not hold its anchor");
  lw_feature& kept = *new (allocate(sizeof(Feature))) Feature;
  kept = feature;
  // Features come in runs of one kind.
  const bool repeated = !items_.empty() && same_name(items_.back()->kind, feature.kind);
  kept.kind = repeated ? items_.back()->kind : copy(feature.kind);
  if (feature.point_count > 0) {
    auto* points = static_cast<Point*>(allocate(feature.point_count * sizeof(Point)));
    std::copy_n(feature.points, feature.point_count, points);
    kept.points = points;
  }
  const auto alike =
      repeated ? std::span(items_.back()->properties, items_.back()->property_count) : std::span<const lw_value>();
  kept.properties = copy({feature.properties, feature.property_count}, true, 0, alike);
  if (items_.empty()) items_.reserve(64);
  items_.push_back(&kept);
  ++added_;
  extent_ = extent_.joined(feature.bounds);
}

std::size_t FeatureStore::bytes() const {
  std::size_t total =
      sizeof(FeatureStore) + (bytes_ > 0 ? 4096 + bytes_ * 3 / 2 : 0) + items_.capacity() * sizeof(void*);
  for (const auto& other : shared_) total += other->bytes();
  return total;
}

void FeatureStore::sort_by_anchor() {
  const auto before = [](const lw_feature* a, const lw_feature* b) { return a->anchor < b->anchor; };
  if (!std::is_sorted(items_.begin(), items_.end(), before)) std::stable_sort(items_.begin(), items_.end(), before);
}

void FeatureStore::find(const Rect& rect, FeatureList& found) const {
  const auto consider = [&](const lw_feature* feature) {
    if (rect.overlaps(feature->bounds)) found.push_back(feature);
  };
  if (lies_in(rect)) {
    found.insert(found.end(), items_.begin(), items_.end());
    return;
  }
  if (final_ && items_.size() >= kWorthIndexing) {
    std::call_once(indexed_, [&] {
      for (std::uint32_t i = 0; i < items_.size(); ++i) {
        const Rect overlapped = Rect(items_[i]->bounds).squares(kBucketSide);
        if (std::max(overlapped.width, overlapped.height) > kMostBucketsAcross) {
          sprawling_.push_back(i);
        } else {
          overlapped.each([&](Point bucket) { buckets_[bucket].push_back(i); });
        }
      }
    });
  }
  const Rect wanted = rect.squares(kBucketSide);
  if (wanted.area() >= static_cast<Coord>(buckets_.size())) {
    std::for_each(items_.begin(), items_.end(), consider);
    return;
  }
  std::vector<std::uint32_t> near = sprawling_;
  wanted.each([&](Point index) {
    const auto bucket = buckets_.find(index);
    if (bucket != buckets_.end()) near.insert(near.end(), bucket->second.begin(), bucket->second.end());
  });
  std::sort(near.begin(), near.end());
  near.erase(std::unique(near.begin(), near.end()), near.end());
  for (const std::uint32_t i : near) consider(items_[i]);
}

}  // namespace landweave
