#pragma once

#include "problem.hpp"

namespace landweave::wfc {

/// The states that each slot can still take, with a trail by which changes are undone. Slots are numbered in reading
/// order. Two settled neighbours always obey the rules, unless a call has just reported a conflict.
class Wave {
 public:
  struct Change {
    std::uint32_t slot;
    Domain was;
  };

  Wave(const Problem& problem, Domains& domains);

  std::uint32_t size() const { return static_cast<std::uint32_t>(slots_.size()); }
  Domain operator[](std::uint32_t slot) const { return slots_[slot].domain; }
  bool settled(std::uint32_t slot) const { return domains_.settled(slots_[slot].domain); }
  std::int64_t settled_count() const { return settled_; }
  /// How many slots have been looked at: the measure of work.
  std::int64_t steps() const { return steps_; }
  /// The slot that was last left without a state.
  std::uint32_t conflict() const { return conflict_; }

  /// A hasty wave follows only changes that leave a slot few states. It sees some conflicts later, but with hundreds
  /// of patterns it is many times faster, as the large sets far from a choice are seldom met twice.
  void hurry(bool hasty) { hasty_ = hasty; }

  // Each of these returns false at a conflict.
  /// Applies the rules everywhere. This cannot be undone.
  bool start();
  /// Gives a slot a smaller domain, and follows the consequences.
  bool narrow(std::uint32_t slot, Domain domain);

  std::span<const Change> trail() const { return trail_; }
  /// Goes back to when the trail had this length.
  void undo(std::size_t length);
  void forget_trail() { trail_.clear(); }

  /// Gives a slot a larger domain. It must go through `restore` before anything else is done.
  void widen(std::uint32_t slot, Domain domain) { assign(slot, domain); }
  /// Applies the rules to widened slots. At a conflict it changes nothing, and returns false.
  bool restore(std::span<const std::uint32_t> widened);

 private:
  struct Slot {
    Domain domain;
    /// The low four bits are the problem's links; the high four say which of them wrap around.
    std::uint8_t links;
    /// The directions in which the neighbour has yet to hear of a change.
    std::uint8_t pending;
  };

  std::uint32_t neighbour(std::uint32_t slot, unsigned links, int direction) const {
    return slot + offsets_[direction + ((links >> (direction + 2)) & 4)];
  }
  void assign(std::uint32_t slot, Domain domain) {
    settled_ += static_cast<int>(domains_.settled(domain)) - static_cast<int>(settled(slot));
    slots_[slot].domain = domain;
  }
  void announce(std::uint32_t slot, unsigned directions);
  template <bool Recorded>
  bool propagate();

  Domains& domains_;
  std::vector<Slot> slots_;
  /// To the neighbour in each direction, then to the one across the edge.
  std::array<std::uint32_t, 8> offsets_;
  /// The slots with pending directions. Taking them in order, not latest first, lets many changes travel together.
  std::vector<std::uint32_t> queue_, next_queue_;
  std::vector<Change> trail_;
  std::int64_t settled_ = 0, steps_ = 0;
  std::uint32_t conflict_ = 0;
  bool hasty_ = false;
};

}  // namespace landweave::wfc
