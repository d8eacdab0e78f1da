#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

namespace landweave {

/// Stands before a slow function of a cell's gid, glyph or colour. A map has few of those, over and over.
template <class Function>
class RecentAnswers {
 public:
  using Answer = std::invoke_result_t<Function, std::uint32_t>;

  explicit RecentAnswers(Function function) : function_(std::move(function)) {}

  Answer operator()(std::uint32_t symbol) {
    auto& entry = entries_[symbol * 0x9e3779b1U >> (32 - kBits)];
    if (!entry || entry->first != symbol) entry.emplace(symbol, function_(symbol));
    return entry->second;
  }

 private:
  static constexpr int kBits = 10;

  Function function_;
  std::array<std::optional<std::pair<std::uint32_t, Answer>>, 1 << kBits> entries_{};
};

}  // namespace landweave
