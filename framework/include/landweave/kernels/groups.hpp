#pragma once

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <numeric>
#include <vector>

namespace landweave::kernels {

/// Disjoint sets of the numbers below a count. A group is known by its least member.
class Groups {
 public:
  explicit Groups(std::size_t count = 0, std::pmr::memory_resource* memory = std::pmr::new_delete_resource())
      : parents_(memory) {
    add(count);
  }

  /// Adds members, each on its own, and returns the first.
  std::uint32_t add(std::size_t count) {
    const auto first = static_cast<std::uint32_t>(parents_.size());
    parents_.resize(first + count);
    std::iota(parents_.begin() + first, parents_.end(), first);
    return first;
  }
  std::uint32_t find(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  /// False if they were one group already.
  bool join(std::uint32_t a, std::uint32_t b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
    return a != b;
  }

 private:
  std::pmr::vector<std::uint32_t> parents_;
};

}  // namespace landweave::kernels
