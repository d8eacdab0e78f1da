#include "loot_roller.hpp"

#include <charconv>
#include <cmath>

namespace landweave::gameplay {
namespace {

/// Each number of a state follows a letter that says what it is, as in `r12-d3-i2882400001`.
template <class Number>
bool take_state_part(std::string_view& text, std::string_view tag, Number& number) {
  if (!text.starts_with(tag)) return false;
  const auto [end, error] = std::from_chars(text.data() + tag.size(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  return error == std::errc{};
}

double bonus_value(const Affix& affix, double scale, double cap, Random& random) {
  const auto [low, high] = std::minmax({std::abs(affix.value.min), std::abs(affix.value.max)});
  const std::int64_t drawn =
      random.range<std::int64_t>(std::llround(low * affix.steps), std::llround(high * affix.steps));
  // The small addition keeps a product such as 0.15 * 100 * 2 from falling short of 30.
  const double most = std::floor(high * affix.steps * cap + 1e-6);
  const double steps = std::max(1.0, std::min(std::round(static_cast<double>(drawn) * scale), most));
  return std::copysign(steps / affix.steps, affix.value.min);
}

}  // namespace

std::optional<LootState> LootState::parse(std::string_view text) {
  LootState state;
  if (text == "new") return state;
  bool valid = take_state_part(text, "r", state.rolls) && take_state_part(text, "-d", state.dry);
  while (valid && !text.empty()) valid = take_state_part(text, "-i", state.recent.emplace_back());
  if (!valid || state.dry > state.rolls || state.rolls >= std::uint64_t{1} << 62) return std::nullopt;
  return state;
}

std::string LootState::text() const {
  std::string text = "r" + std::to_string(rolls) + "-d" + std::to_string(dry);
  for (const std::uint32_t item : recent) text += "-i" + std::to_string(item);
  return text;
}

double LootRoller::tier_weight(const Outcome& outcome, const LootTable& rolled, std::size_t tier) const {
  if (outcome.entry->tier) return *outcome.entry->tier == tier ? 1 : 0;
  const LootTable& context = outcome.owner->rarities ? *outcome.owner : rolled;
  return context.rarities ? context.tier_weights[tier] : loot_.rarities[tier].second.weight;
}

bool LootRoller::can_be_good(const Outcome& outcome, const LootTable& rolled) const {
  for (std::size_t tier = loot_.pity.tier; tier < loot_.rarities.size(); ++tier) {
    if (tier_weight(outcome, rolled, tier) > 0) return true;
  }
  return false;
}

const LootRoller::Outcome& LootRoller::draw_outcome(std::size_t table, int level, Random& random) {
  std::vector<Outcome>& outcomes = outcomes_[{table, level}];
  if (outcomes.empty()) outcomes = loot_.outcomes(table, level);
  weights_.clear();
  for (const Outcome& outcome : outcomes) weights_.push_back(outcome.chance);

  // A rule gives way if it would leave nothing to draw. Pity has the first say, then the newest of the recent items.
  const auto narrow = [&](const auto& allowed) {
    bool possible = false;
    for (std::size_t i = 0; i < outcomes.size() && !possible; ++i) possible = weights_[i] > 0 && allowed(outcomes[i]);
    for (std::size_t i = 0; i < outcomes.size() && possible; ++i) {
      if (!allowed(outcomes[i])) weights_[i] = 0;
    }
    return possible;
  };
  const bool due = loot_.pity.after > 0 && state_.dry >= static_cast<std::uint64_t>(loot_.pity.after);
  item_.pitied =
      due && narrow([&](const Outcome& outcome) { return can_be_good(outcome, loot_.tables[table].second); });
  for (std::size_t age = 0; age < std::min<std::size_t>(state_.recent.size(), loot_.no_repeat); ++age) {
    narrow([&](const Outcome& outcome) { return outcome.entry->fingerprint != state_.recent[age]; });
  }
  return outcomes[random.weighted(weights_)];
}

void LootRoller::draw_bonuses(int level, Random& random) {
  const Rarity& rarity = loot_.rarities[item_.tier].second;
  const std::vector<std::size_t>& pool = item_.entry->affixes;
  item_.bonuses.clear();
  weights_.clear();
  for (const std::size_t affix : pool) weights_.push_back(loot_.affixes[affix].weight);
  for (int left = pool.empty() ? 0 : random.range(rarity.affixes.min, rarity.affixes.max); left > 0; --left) {
    const Affix& affix = loot_.affixes[pool[random.weighted(weights_)]];
    item_.bonuses.push_back({&affix, {}, bonus_value(affix, 1 + loot_.value_growth * (level - 1), rarity.cap, random)});
    for (std::size_t i = 0; i < pool.size(); ++i) {
      if (loot_.affixes[pool[i]].stat == affix.stat) weights_[i] = 0;
    }
  }
}

void LootRoller::compose_name() {
  std::string suffixes;
  item_.name.clear();
  for (RolledItem::Bonus& bonus : item_.bonuses) {
    const Affix& affix = *bonus.affix;
    const bool closes = &bonus == &item_.bonuses.back() && item_.bonuses.size() > 1 && suffixes.empty();
    if (affix.prefix.empty() || (closes && !affix.suffix.empty())) {
      bonus.word = affix.suffix;
      suffixes.append(" ").append(affix.suffix);
    } else {
      bonus.word = affix.prefix;
      item_.name.append(affix.prefix).append(" ");
    }
  }
  item_.name.append(*item_.entry->item).append(suffixes);
}

void LootRoller::remember() {
  ++state_.rolls;
  state_.dry = loot_.pity.after > 0 && item_.tier < loot_.pity.tier ? state_.dry + 1 : 0;
  state_.recent.insert(state_.recent.begin(), item_.entry->fingerprint);
  state_.recent.resize(std::min<std::size_t>(state_.recent.size(), loot_.no_repeat));
}

const RolledItem& LootRoller::roll(std::size_t table, int level) {
  Random random = random_.child(state_.rolls);
  const Outcome& outcome = draw_outcome(table, level, random);
  item_.entry = outcome.entry;

  weights_.assign(loot_.rarities.size(), 0);
  for (std::size_t tier = item_.pitied ? loot_.pity.tier : 0; tier < weights_.size(); ++tier) {
    const double growth = 1 + loot_.rarities[tier].second.growth * (level - 1);
    weights_[tier] = tier_weight(outcome, loot_.tables[table].second, tier) * growth;
  }
  item_.tier = random.weighted(weights_);

  draw_bonuses(level, random);
  compose_name();
  remember();
  return item_;
}

}  // namespace landweave::gameplay
