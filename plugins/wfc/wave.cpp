#include "wave.hpp"

namespace landweave::wfc {

Wave::Wave(const Problem& problem, Domains& domains) : domains_(domains), slots_(problem.domains.size()) {
  const auto width = static_cast<std::uint32_t>(problem.rect.width);
  offsets_ = {0 - width, 1, width, 0 - 1U, size() - width, 1 - width, width - size(), width - 1};
  for (std::uint32_t slot = 0; slot < size(); ++slot) {
    slots_[slot] = {problem.domains[slot], problem.links[slot], 0};
    settled_ += settled(slot) ? 1 : 0;
  }
  for (std::uint32_t x = 0; x < width; ++x) {
    slots_[x].links |= 16 << kUp;
    slots_[size() - 1 - x].links |= 16 << kDown;
  }
  for (std::uint32_t first = 0; first < size(); first += width) {
    slots_[first].links |= 16 << kLeft;
    slots_[first + width - 1].links |= 16 << kRight;
  }
}

inline void Wave::announce(std::uint32_t slot, unsigned directions) {
  Slot& changed = slots_[slot];
  directions &= changed.links;
  if (changed.pending == 0 && directions != 0) next_queue_.push_back(slot);
  changed.pending |= directions;
}

template <bool Recorded>
bool Wave::propagate() {
  while (!next_queue_.empty()) {
    queue_.swap(next_queue_);
    next_queue_.clear();
    steps_ += static_cast<std::int64_t>(queue_.size());
    for (const std::uint32_t slot : queue_) {
      const Slot from = slots_[slot];
      slots_[slot].pending = 0;
      for (unsigned left = from.pending; left != 0; left &= left - 1) {
        const int direction = std::countr_zero(left);
        const std::uint32_t other = neighbour(slot, from.links, direction);
        const Domain was = slots_[other].domain;
        const Domain now = domains_.meet(was, domains_.support(from.domain, direction));
        if (now == was) continue;
        if (now == Domains::kEmpty) {
          conflict_ = other;
          for (const std::uint32_t waiting : queue_) slots_[waiting].pending = 0;
          for (const std::uint32_t waiting : next_queue_) slots_[waiting].pending = 0;
          next_queue_.clear();
          return false;
        }
        if constexpr (Recorded) trail_.push_back({other, was});
        assign(other, now);
        if (hasty_ && !domains_.telling(now)) continue;
        // The states that went were of no use to the slot that removed them.
        announce(other, 15U ^ (1U << opposite(direction)));
      }
    }
  }
  return true;
}

bool Wave::start() {
  for (std::uint32_t slot = 0; slot < size(); ++slot) {
    conflict_ = slot;
    if (slots_[slot].domain == Domains::kEmpty) return false;
  }
  for (std::uint32_t slot = 0; slot < size(); ++slot) announce(slot, 15);
  return propagate<false>();
}

bool Wave::narrow(std::uint32_t slot, Domain domain) {
  ++steps_;
  trail_.push_back({slot, slots_[slot].domain});
  assign(slot, domain);
  announce(slot, 15);
  return propagate<true>();
}

void Wave::undo(std::size_t length) {
  for (; trail_.size() > length; trail_.pop_back()) assign(trail_.back().slot, trail_.back().was);
}

bool Wave::restore(std::span<const std::uint32_t> widened) {
  for (const std::uint32_t slot : widened) {
    const unsigned links = slots_[slot].links;
    for (int direction = 0; direction < 4; ++direction) {
      if ((links >> direction & 1) != 0) announce(neighbour(slot, links, direction), 1U << opposite(direction));
    }
  }
  const std::size_t before = trail_.size();
  if (propagate<true>()) return true;
  undo(before);
  return false;
}

}  // namespace landweave::wfc
