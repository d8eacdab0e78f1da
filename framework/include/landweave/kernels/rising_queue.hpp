#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

namespace landweave::kernels {

/// A priority queue for searches, in which no key is pushed that is below the last one popped: a radix heap. Among
/// equal keys, the latest goes first.
template <class Item>
class RisingQueue {
 public:
  struct Entry {
    std::uint64_t key;
    Item item;
  };

  void push(std::uint64_t key, const Item& item) { buckets_[std::bit_width(key ^ least_)].push_back({key, item}); }

  std::optional<Entry> pop() {
    if (buckets_[0].empty()) {
      const auto next = std::ranges::find_if(buckets_, [](const auto& entries) { return !entries.empty(); });
      if (next == buckets_.end()) return std::nullopt;
      least_ = std::ranges::min(*next, {}, &Entry::key).key;
      for (const Entry& entry : *next) push(entry.key, entry.item);
      next->clear();
    }
    const Entry entry = buckets_[0].back();
    buckets_[0].pop_back();
    return entry;
  }

  /// Any key may follow.
  void clear() {
    for (std::vector<Entry>& entries : buckets_) entries.clear();
    least_ = 0;
  }

 private:
  /// By the highest bit in which a key differs from the least.
  std::array<std::vector<Entry>, 65> buckets_;
  std::uint64_t least_ = 0;
};

}  // namespace landweave::kernels
