#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "framework/platform/memory.hpp"
#include "landweave/feature.hpp"

namespace landweave {

using FeatureList = std::vector<const lw_feature*>;

/// Owns features and all that they point at.
class FeatureStore {
 public:
  /// Copies deeply. Throws `std::invalid_argument` for a feature that no file could hold.
  void add(const lw_feature& feature);
  /// Other stores to keep alive, so that `items` may list their features.
  std::vector<std::shared_ptr<const FeatureStore>>& shared() { return shared_; }

  FeatureList& items() { return items_; }
  const FeatureList& items() const { return items_; }
  std::size_t bytes() const;

  /// Sorts by anchor, in reading order. Features on one cell keep their order.
  void sort_by_anchor();
  /// Says that the list is final, which lets `find` index a long one when it first needs to.
  void index() { final_ = true; }
  /// True if all the features are known to lie inside `rect`, without a look at each.
  bool lies_in(const Rect& rect) const { return shared_.empty() && added_ == items_.size() && rect.covers(extent_); }
  /// Appends the features that overlap `rect`, in their order.
  void find(const Rect& rect, FeatureList& found) const;

 private:
  void grow(std::size_t size);
  void* allocate(std::size_t size);
  const char* copy(std::string_view text);
  /// Shares the names that `alike`, which is in this store, has in the same places.
  const lw_value* copy(std::span<const lw_value> values, bool keyed, std::size_t depth,
                       std::span<const lw_value> alike = {});

  std::vector<platform::Memory> blocks_;
  std::span<std::byte> free_;  ///< The rest of the last block.
  std::size_t bytes_ = 0;
  FeatureList items_;
  std::vector<std::shared_ptr<const FeatureStore>> shared_;
  std::size_t added_ = 0;
  Rect extent_;  ///< Of the features that were added.
  bool final_ = false;
  mutable std::once_flag indexed_;
  mutable std::map<Point, std::vector<std::uint32_t>> buckets_;
  mutable std::vector<std::uint32_t> sprawling_;  ///< Too large to enter in every bucket that they overlap.
};

}  // namespace landweave
