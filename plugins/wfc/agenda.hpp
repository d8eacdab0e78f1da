#pragma once

#include <optional>

#include "wave.hpp"

namespace landweave::wfc {

enum class Order { automatic, entropy, scanline };

/// Says which slot to settle next: one of those with the lowest entropy among the ranked, or else the first open one in
/// reading order. Every operation takes constant time.
class Agenda {
 public:
  Agenda(const Wave& wave, Domains& domains);

  /// Files a slot under its present entropy. From then on, call it whenever the slot's domain has changed.
  void rank(std::uint32_t slot);
  /// Call it for each slot whose domain has grown.
  void reopen(std::uint32_t slot) {
    insert(unvisited_, slot);
    first_word_ = std::min<std::size_t>(first_word_, slot / 64);
  }
  /// Nothing if all are settled.
  std::optional<std::uint32_t> next(Random& random);

 private:
  /// Entropies this close count as equal. The highest, of 4096 equal weights, is 8.3.
  static constexpr float kBinsPerNat = 30;
  static constexpr std::uint32_t kUnranked = 256;

  struct Filing {
    std::uint32_t bin = kUnranked, position = 0;
  };

  const Wave& wave_;
  Domains& domains_;
  std::array<std::vector<std::uint32_t>, kUnranked> bins_;
  std::array<Word, kUnranked / 64> filled_{};
  /// Empty until a slot is ranked.
  std::vector<Filing> filings_;
  /// A set that holds every open slot, and is empty before `first_word_`.
  std::vector<Word> unvisited_;
  std::size_t first_word_ = 0;
};

}  // namespace landweave::wfc
