#pragma once

#include <landweave/random.hpp>
#include <map>

#include "loot_tables.hpp"

namespace landweave::gameplay {

/// All that one roll passes on to the next.
struct LootState {
  std::uint64_t rolls = 0;
  std::uint64_t dry = 0;              ///< Drops in a row below the pity rarity.
  std::vector<std::uint32_t> recent;  ///< Fingerprints of the latest items, newest first.

  /// `new`, or a result of `text`; none for anything else.
  static std::optional<LootState> parse(std::string_view text);
  std::string text() const;
};

struct RolledItem {
  struct Bonus {
    const Affix* affix = nullptr;
    std::string_view word;  ///< Its part of the item's name.
    double value = 0;
  };

  std::string name;
  const LootEntry* entry = nullptr;
  std::size_t tier = 0;
  bool pitied = false;
  std::vector<Bonus> bonuses;
};

/// Rolls items one after another. Each draws from a stream named by its number, so a run of rolls gives the same items
/// wherever it is cut and carried on from its state.
class LootRoller {
 public:
  LootRoller(const LootTables& loot, Random random, LootState state)
      : loot_(loot), random_(random), state_(std::move(state)) {}

  /// The table must have an outcome at this level. The item lives until the next roll.
  const RolledItem& roll(std::size_t table, int level);
  const LootState& state() const { return state_; }

 private:
  using Outcome = LootTables::Outcome;

  double tier_weight(const Outcome& outcome, const LootTable& rolled, std::size_t tier) const;
  bool can_be_good(const Outcome& outcome, const LootTable& rolled) const;
  const Outcome& draw_outcome(std::size_t table, int level, Random& random);
  void draw_bonuses(int level, Random& random);
  void compose_name();
  void remember();

  const LootTables& loot_;
  Random random_;
  LootState state_;
  std::map<std::pair<std::size_t, int>, std::vector<Outcome>> outcomes_;
  std::vector<double> weights_;
  RolledItem item_;
};

}  // namespace landweave::gameplay
