#pragma once

#include <landweave/sdk/setup.hpp>
#include <optional>
#include <string>
#include <vector>

namespace landweave::gameplay {

inline constexpr int kMostAffixes = 16;

struct Rarity {
  double weight = 0, growth = 0;
  Range<int> affixes;
  double cap = 1;

  static void declare(Fields<Rarity>& rarity);
};

struct Affix {
  std::string stat;
  Range<double> value;
  std::string prefix, suffix;
  double weight = 1;
  std::optional<int> decimals;

  /// Values are whole multiples of one over this.
  double steps = 1;

  static void declare(Fields<Affix>& affix);
};

struct LootEntry {
  std::optional<std::string> item, table;
  double weight = 1;
  int min_level = 1;
  std::optional<int> max_level;
  std::optional<std::string> rarity;
  std::optional<std::vector<std::string>> stats;

  std::size_t nested = 0;            ///< The index of `table`.
  std::optional<std::size_t> tier;   ///< The index of `rarity`.
  std::vector<std::size_t> affixes;  ///< Those that it can have.
  std::uint32_t fingerprint = 0;     ///< Stands for `item` in a saved state, whatever becomes of the tables.

  static void declare(Fields<LootEntry>& entry);
};

struct LootTable {
  std::vector<LootEntry> entries;
  std::optional<Table<std::string, double>> rarities;

  std::vector<double> tier_weights;  ///< `rarities` by index; empty without it.

  static void declare(Fields<LootTable>& table);
};

struct Pity {
  int after = 0;
  std::string rarity;

  std::size_t tier = 0;

  static void declare(Fields<Pity>& pity);
};

/// What can drop and how often: the parameters of `loot` that have nothing to do with a map.
struct LootTables {
  Table<std::string, LootTable> tables;
  Table<std::string, Rarity> rarities;
  std::vector<Affix> affixes;
  double value_growth = 0;
  Pity pity;
  int no_repeat = 0;

  /// The tables' indices, each before those that it includes.
  std::vector<std::size_t> outer_first;

  /// Refuses what is wrong, and turns names into indices.
  void resolve(Setup& setup);
  /// The index of a table. It refuses `name`, which is a bound parameter, if there is none.
  std::size_t table_named(const std::string& name, Setup& setup) const;

  /// An item that a roll on some table can give.
  struct Outcome {
    const LootEntry* entry;
    const LootTable* owner;
    double chance;
  };
  /// Follows nested tables down to their items. Empty if nothing drops at this level.
  std::vector<Outcome> outcomes(std::size_t table, int level) const;
};

}  // namespace landweave::gameplay
