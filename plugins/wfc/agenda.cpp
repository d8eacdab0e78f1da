#include "agenda.hpp"

namespace landweave::wfc {

Agenda::Agenda(const Wave& wave, Domains& domains)
    : wave_(wave), domains_(domains), unvisited_(wave.size() / 64, ~Word{0}) {
  unvisited_.push_back((Word{1} << (wave.size() % 64)) - 1);
}

void Agenda::rank(std::uint32_t slot) {
  if (filings_.empty()) filings_.resize(wave_.size());
  const std::uint32_t bin =
      wave_.settled(slot) ? kUnranked : static_cast<std::uint32_t>(domains_.entropy(wave_[slot]) * kBinsPerNat);
  const Filing old = filings_[slot];
  if (bin == old.bin) return;
  if (old.bin != kUnranked) {
    std::vector<std::uint32_t>& slots = bins_[old.bin];
    slots[old.position] = slots.back();
    filings_[slots.back()].position = old.position;
    slots.pop_back();
    filled_[old.bin / 64] ^= Word{slots.empty()} << (old.bin % 64);
  }
  filings_[slot].bin = bin;
  if (bin == kUnranked) return;
  filings_[slot].position = static_cast<std::uint32_t>(bins_[bin].size());
  bins_[bin].push_back(slot);
  insert(filled_, bin);
}

std::optional<std::uint32_t> Agenda::next(Random& random) {
  for (std::size_t word = 0; word < filled_.size(); ++word) {
    if (filled_[word] != 0) return random.pick(bins_[word * 64 + std::countr_zero(filled_[word])]);
  }
  for (; first_word_ < unvisited_.size(); ++first_word_) {
    for (Word& left = unvisited_[first_word_]; left != 0; left &= left - 1) {
      const auto slot = static_cast<std::uint32_t>(first_word_ * 64 + std::countr_zero(left));
      if (!wave_.settled(slot)) return slot;
    }
  }
  return std::nullopt;
}

}  // namespace landweave::wfc
