#include "loot_tables.hpp"

#include <cmath>
#include <landweave/math.hpp>
#include <landweave/random.hpp>
#include <map>

#include "messages.hpp"

namespace landweave::gameplay {

void Rarity::declare(Fields<Rarity>& rarity) {
  rarity.param(&Rarity::weight, "weight", "How often it is drawn at level 1.")
      .shorthand()
      .param(&Rarity::growth, "growth", "0", "Each level past the first adds this share of the weight.")
      .range(0, 1000)
      .param(&Rarity::affixes, "affixes", "0", "How many affixes an item has.")
      .range(0, kMostAffixes)
      .param(&Rarity::cap, "cap", "1", "No value exceeds this many times the top of its affix's range.")
      .range(0.01, 1000);
}

void Affix::declare(Fields<Affix>& affix) {
  affix.param(&Affix::stat, "stat", "What it changes. An item has at most one affix for each stat.")
      .param(&Affix::value, "value", "The range of its value at level 1, all above or all below zero.")
      .range(-1e6, 1e6)
      .param(&Affix::prefix, "prefix", "''", "Its word before an item's name.")
      .param(&Affix::suffix, "suffix", "''", "Its words after an item's name.")
      .param(&Affix::weight, "weight", "1", "How often it is drawn.")
      .param(&Affix::decimals, "decimals", "Digits after the point; by default, as many as the range needs.")
      .range(0, 6);
}

void LootEntry::declare(Fields<LootEntry>& entry) {
  entry.param(&LootEntry::item, "item", "The name of an item.")
      .shorthand()
      .param(&LootEntry::table, "table", "Another table to roll on, in place of an item.")
      .param(&LootEntry::weight, "weight", "1", "How often it is drawn; 0 is never.")
      .param(&LootEntry::min_level, "min_level", "1", "The first level at which it drops.")
      .range(1, 1000)
      .param(&LootEntry::max_level, "max_level", "The last level at which it drops.")
      .range(1, 1000)
      .param(&LootEntry::rarity, "rarity", "A fixed rarity for the item, in place of a drawn one.")
      .param(&LootEntry::stats, "stats", "The stats that its affixes may change; all by default, and [] for none.");
}

void LootTable::declare(Fields<LootTable>& table) {
  table.param(&LootTable::entries, "entries", "Items and other tables, with their weights.")
      .shorthand()
      .param(&LootTable::rarities, "rarities", "Other weights for the rarities; one that is left out never drops.");
}

void Pity::declare(Fields<Pity>& pity) {
  pity.param(&Pity::after, "after", "After this many lesser drops in a row, the next is a good one; 0 turns it off.")
      .range(0, 1e6)
      .shorthand()
      .param(&Pity::rarity, "rarity", "rare", "The lowest rarity that counts as good.");
}

namespace {

template <class Item>
std::size_t index_named(const Table<std::string, Item>& items, const std::string& name, const char* what,
                        Setup& setup) {
  std::string names;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].first == name) return i;
  }
  for (std::size_t i = 0; i < items.size() && i < 20; ++i) names += (i > 0 ? ", " : "") + items[i].first;
  setup.refuse(name, std::string("there is no ") + what + " " + in_quotes(name) + "; choose from " + names);
  return 0;
}

std::string label_of(const LootEntry& entry) { return in_quotes(entry.item.value_or(entry.table.value_or(""))); }

int decimals_needed(const Range<double>& range) {
  const auto whole = [](double value) { return std::abs(value - std::round(value)) < 1e-7 && std::abs(value) > 0.5; };
  if (whole(range.min) && whole(range.max)) return 0;
  int decimals = 2;
  while (decimals < 6 && !(whole(range.min * math::pow(10, decimals)) && whole(range.max * math::pow(10, decimals)))) {
    ++decimals;
  }
  return decimals;
}

void resolve_affix(Affix& affix, Setup& setup) {
  const std::string label = "the affix " + in_quotes(affix.stat);
  refuse_negative(affix.weight, label, setup);
  if (affix.prefix.empty() && affix.suffix.empty()) setup.refuse(affix, label + " needs a prefix, a suffix or both");
  if (affix.value.min <= 0 && affix.value.max >= 0) {
    setup.refuse(affix.value, label + " could have a value of zero; keep its range above zero, or below it");
  }
  affix.steps = math::pow(10, affix.decimals.value_or(decimals_needed(affix.value)));
}

/// The affixes that can be drawn, among those for the given stats.
std::vector<std::size_t> affixes_for(const LootTables& loot, const std::optional<std::vector<std::string>>& stats) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < loot.affixes.size(); ++i) {
    const Affix& affix = loot.affixes[i];
    if (affix.weight > 0 && (!stats || std::count(stats->begin(), stats->end(), affix.stat) > 0)) found.push_back(i);
  }
  return found;
}

int stats_among(const LootTables& loot, const std::vector<std::size_t>& affixes) {
  std::map<std::string_view, bool> stats;
  for (const std::size_t affix : affixes) stats[loot.affixes[affix].stat] = true;
  return static_cast<int>(stats.size());
}

void resolve_rarities(LootTables& loot, Setup& setup) {
  const int stats = stats_among(loot, affixes_for(loot, std::nullopt));
  double total = 0;
  for (const auto& [name, rarity] : loot.rarities) {
    refuse_negative(rarity.weight, "the rarity " + in_quotes(name), setup);
    total += std::abs(rarity.weight);
    if (rarity.affixes.max <= stats) continue;
    setup.refuse(loot.affixes, "the rarity " + in_quotes(name) + " needs " +
                                   count_text(rarity.affixes.max, "different stat") +
                                   " for its affixes, but the pool holds only " + std::to_string(stats) +
                                   " with a weight; add to the pool, or lower that rarity's \"affixes\"");
  }
  refuse_weightless(loot.rarities, total, "\"rarities\"", setup);
  if (loot.pity.after > 0) loot.pity.tier = index_named(loot.rarities, loot.pity.rarity, "rarity", setup);
}

void check_stats(const LootTables& loot, const LootEntry& entry, const std::string& label, Setup& setup) {
  for (const std::string& stat : *entry.stats) {
    const auto changes_it = [&](const Affix& affix) { return affix.stat == stat; };
    if (std::none_of(loot.affixes.begin(), loot.affixes.end(), changes_it)) {
      return setup.refuse(stat, label + " lists the stat " + in_quotes(stat) + ", which no affix changes");
    }
  }
  const int stats = stats_among(loot, entry.affixes);
  for (std::size_t tier = loot.rarities.size(); tier-- > 0;) {
    const auto& [name, rarity] = loot.rarities[tier];
    if (entry.tier.value_or(tier) != tier || rarity.affixes.max <= stats) continue;
    std::string needs = " may be " + name + ", with " + std::to_string(rarity.affixes.max) + " different affixes";
    return setup.refuse(entry.stats, label + needs.append(", but its pool holds ") + count_text(stats, "stat") +
                                         "; list more, or give it a lower \"rarity\"");
  }
}

void resolve_entry(const LootTables& loot, LootEntry& entry, const std::string& table, Setup& setup) {
  if (entry.item.has_value() == entry.table.has_value()) {
    return setup.refuse(entry, "each entry of " + table + " needs either \"item\" or \"table\"");
  }
  const std::string label = label_of(entry) + " in " + table;
  refuse_negative(entry.weight, label, setup);
  if (entry.max_level.value_or(entry.min_level) < entry.min_level) {
    setup.refuse(entry.max_level, label + " never drops: its max_level is below its min_level");
  }
  if (entry.table) {
    entry.nested = loot.table_named(*entry.table, setup);
    if (entry.rarity || entry.stats) {
      setup.refuse(entry, label + " is a table; set \"rarity\" and \"stats\" on the items within it");
    }
    return;
  }
  entry.fingerprint = static_cast<std::uint32_t>(mix(0, *entry.item));
  entry.affixes = affixes_for(loot, entry.stats);
  if (entry.rarity) entry.tier = index_named(loot.rarities, *entry.rarity, "rarity", setup);
  if (entry.stats && !entry.stats->empty()) check_stats(loot, entry, label, setup);
}

void resolve_table(const LootTables& loot, const std::string& name, LootTable& table, Setup& setup) {
  const std::string label = "the table " + in_quotes(name);
  double total = 0;
  for (LootEntry& entry : table.entries) {
    resolve_entry(loot, entry, label, setup);
    total += std::abs(entry.weight);
  }
  refuse_weightless(table.entries, total, label, setup);
  if (!table.rarities) return;

  total = 0;
  table.tier_weights.resize(loot.rarities.size());
  for (const auto& [rarity, weight] : *table.rarities) {
    refuse_negative(weight, "the rarity " + in_quotes(rarity) + " in " + label, setup);
    table.tier_weights[index_named(loot.rarities, rarity, "rarity", setup)] = weight;
    total += std::abs(weight);
  }
  refuse_weightless(*table.rarities, total, "\"rarities\" of " + label, setup);
}

/// A depth-first walk, on a stack of its own because a chain of tables may be long.
void order_tables(LootTables& loot, Setup& setup) {
  enum class Visit { no, begun, done };
  std::vector<Visit> visits(loot.tables.size(), Visit::no);
  std::vector<std::pair<std::size_t, std::size_t>> path;  // A table, and its next entry.
  for (std::size_t root = 0; root < visits.size(); ++root) {
    if (visits[root] == Visit::no) path.emplace_back(root, 0);
    while (!path.empty()) {
      const auto [table, next] = path.back();
      const std::vector<LootEntry>& entries = loot.tables[table].second.entries;
      visits[table] = next < entries.size() ? Visit::begun : Visit::done;
      if (visits[table] == Visit::done) {
        loot.outer_first.push_back(table);
        path.pop_back();
        continue;
      }
      ++path.back().second;
      const LootEntry& entry = entries[next];
      if (!entry.table || visits[entry.nested] == Visit::done) continue;
      if (visits[entry.nested] == Visit::begun) {
        std::string loop;
        for (const auto& step : path) {
          if (step.first == entry.nested || !loop.empty()) loop += loot.tables[step.first].first + " -> ";
        }
        return setup.refuse(entry, "the table " + label_of(entry) + " includes itself: " + loop + *entry.table);
      }
      path.emplace_back(entry.nested, 0);
    }
  }
  std::reverse(loot.outer_first.begin(), loot.outer_first.end());
}

}  // namespace

std::size_t LootTables::table_named(const std::string& name, Setup& setup) const {
  return index_named(tables, name, "table", setup);
}

void LootTables::resolve(Setup& setup) {
  if (tables.empty()) setup.refuse(tables, "\"tables\" is empty; add one, such as {chest: [Sword, Shield]}");
  for (Affix& affix : affixes) resolve_affix(affix, setup);
  resolve_rarities(*this, setup);
  if (rarities.empty()) return;
  for (auto& [name, table] : tables) resolve_table(*this, name, table, setup);
  if (!setup.refused()) order_tables(*this, setup);
}

std::vector<LootTables::Outcome> LootTables::outcomes(std::size_t table, int level) const {
  struct Tally {
    double weight = 0, chance = 0;
  };
  std::vector<Tally> tallies(tables.size());
  // A nested table with nothing to give at this level is left out, so that a roll never comes up empty.
  const auto weight_of = [&](const LootEntry& entry) {
    const bool drops = level >= entry.min_level && level <= entry.max_level.value_or(level);
    return drops && (entry.item || tallies[entry.nested].weight > 0) ? entry.weight : 0;
  };
  for (auto inner = outer_first.rbegin(); inner != outer_first.rend(); ++inner) {
    for (const LootEntry& entry : tables[*inner].second.entries) tallies[*inner].weight += weight_of(entry);
  }

  std::vector<Outcome> found;
  tallies[table].chance = 1;
  for (const std::size_t index : outer_first) {
    const Tally tally = tallies[index];
    if (tally.chance == 0 || tally.weight == 0) continue;
    const LootTable& owner = tables[index].second;
    for (const LootEntry& entry : owner.entries) {
      const double chance = tally.chance * (weight_of(entry) / tally.weight);
      if (entry.table) {
        tallies[entry.nested].chance += chance;
      } else if (chance > 0) {
        found.push_back({&entry, &owner, chance});
      }
    }
  }
  return found;
}

}  // namespace landweave::gameplay
