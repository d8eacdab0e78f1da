#pragma once

#include <landweave/random.hpp>

#include "model.hpp"

namespace landweave::wfc {

/// The number of a set of states.
using Domain = std::uint32_t;

/// Stores each set of states once, and remembers what follows from it. The same few sets turn up all over a map, so
/// most steps of propagation are two look-ups, however many states there are. Nothing here that can shape a world
/// depends on the numbers that sets get, or on what happens to be remembered.
class Domains {
 public:
  static constexpr Domain kEmpty = 0;
  static constexpr Domain only(State state) { return state + 1; }
  static constexpr State state_of(Domain settled) { return settled - 1; }

  explicit Domains(const Model& model);

  const Model& model() const { return model_; }
  bool settled(Domain domain) const { return domain <= last_single_; }
  std::span<const Word> members(Domain domain) const { return {&sets_[domain * words_], words_}; }
  bool contains(Domain domain, State state) const { return ((members(domain)[state / 64] >> (state % 64)) & 1) != 0; }

  /// The states that pass a test. The set is never collected.
  template <class Test>
  Domain where(Test&& test) {
    std::vector<Word> set(words_);
    for (State state = 0; state < model_.states(); ++state) {
      if (test(state)) insert(set, state);
    }
    return pin(intern(set.data()));
  }
  /// The states with a weight above zero.
  Domain drawn() {
    return where([&](State state) { return model_.weights[state] > 0; });
  }
  Domain without(Domain domain, State state);

  /// The states in both.
  Domain meet(Domain a, Domain b) {
    if (a == b) return a;
    const Meeting& known = meetings_[meeting_index(a, b)];
    return known.a == a && known.b == b ? known.both : find_meeting(a, b);
  }
  /// The states that may stand in this direction from any of these.
  Domain support(Domain domain, int direction) {
    const Domain known = supports_[domain][direction];
    return known != kUnknown ? known : find_support(domain, direction);
  }

  /// Whether the set is small, so that what follows from it is likely to matter and to be remembered.
  bool telling(Domain domain) const { return telling_[domain] != 0; }

  /// Draws a member by weight.
  State pick(Domain domain, Random& random);
  float entropy(Domain domain) { return notes_[domain].entropy >= 0 ? notes_[domain].entropy : find_entropy(domain); }

  Domain pin(Domain domain) {
    notes_[domain].pinned = true;
    return domain;
  }
  bool crowded() const { return stored_ > limit_; }
  /// Forgets every set that is neither pinned nor in `live`.
  void collect(std::span<const Domain> live);

 private:
  static constexpr Domain kUnknown = ~Domain{0};

  struct Meeting {
    Domain a = 0, b = 0, both = 0;
  };
  struct Entry {
    std::uint32_t hash = 0;
    Domain domain = kUnknown;
  };
  struct Note {
    std::uint64_t weight = 0;
    float entropy = -1;
    bool pinned = false;
  };

  std::size_t meeting_index(Domain a, Domain b) const {
    return ((std::uint64_t{a} << 32 | b) * kGoldenStep) >> meeting_shift_;
  }
  Domain find_meeting(Domain a, Domain b);
  Domain find_support(Domain domain, int direction);
  float find_entropy(Domain domain);
  Domain intern(const Word* set);
  void reindex(std::size_t size, const std::vector<bool>& kept);
  std::uint64_t weight_of(Domain domain);

  const Model& model_;
  std::size_t words_;
  Domain last_single_;
  /// Whole numbers, so that their sums are exact.
  std::vector<std::uint64_t> weights_;
  std::vector<double> weight_logs_;

  std::vector<Word> sets_;
  std::vector<std::array<Domain, 4>> supports_;
  std::vector<std::uint8_t> telling_;
  std::vector<Note> notes_;
  std::vector<Domain> vacant_;
  std::size_t stored_ = 0, limit_;
  std::vector<Entry> index_;

  /// A cache in which a new meeting overwrites an old one. It grows while it misses.
  std::vector<Meeting> meetings_;
  int meeting_shift_;
  std::size_t misses_ = 0;
};

}  // namespace landweave::wfc
