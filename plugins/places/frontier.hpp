#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace landweave {

/// A radix heap: a queue that gives the least cost first, so long as no cost is added below the last one taken.
/// Costs are not negative, so their bits have their order.
class Frontier {
 public:
  struct Entry {
    double cost;
    std::uint32_t cell;
  };

  bool empty() const { return filled_ == 0; }

  void push(const Entry& entry) {
    // A bucket holds the costs whose highest bit that differs from the last one taken is the same.
    const auto bucket = std::bit_width(std::bit_cast<std::uint64_t>(entry.cost) ^ last_);
    buckets_[bucket].push_back(entry);
    filled_ |= std::uint64_t{1} << bucket;
  }

  Entry pop() {
    const int lowest = std::countr_zero(filled_);
    std::vector<Entry>& bucket = buckets_[lowest];
    if (lowest > 0) std::iter_swap(std::ranges::min_element(bucket, {}, &Entry::cost), bucket.end() - 1);
    const Entry least = bucket.back();
    bucket.pop_back();
    last_ = std::bit_cast<std::uint64_t>(least.cost);
    if (lowest > 0) {
      for (const Entry& entry : bucket) push(entry);
      bucket.clear();
    }
    if (bucket.empty()) filled_ &= ~(std::uint64_t{1} << lowest);
    return least;
  }

  void clear() {
    for (std::vector<Entry>& bucket : buckets_) bucket.clear();
    filled_ = last_ = 0;
  }

 private:
  std::array<std::vector<Entry>, 64> buckets_;
  std::uint64_t filled_ = 0, last_ = 0;
};

}  // namespace landweave
