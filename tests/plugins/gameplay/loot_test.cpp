#include <cmath>
#include <map>
#include <set>

#include "referee.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

using Shares = std::map<std::string, double, std::less<>>;

std::string rolling(const std::string& with) { return "size: 1x1\npasses:\n  - {use: loot, with: {" + with + "}}"; }

World rolled(const std::vector<std::string>& knobs) {
  return host().load("examples/loot", {.set = knobs}).generate({.seed = 7}).world;
}

/// Pearson's test at the 0.1% level. A value that has no share fails it too.
void expect_shares(const World& world, const char* property, const Shares& shares) {
  constexpr std::array kCritical{0.0, 10.83, 13.82, 16.27, 18.47};
  Shares seen;
  const Features items = world.layer("items").features();
  for (const Feature& item : items) ++seen[std::string(item[property].text())];
  double total = 0;
  for (const auto& share : shares) total += share.second;
  double chi_squared = 0;
  for (const auto& [name, share] : shares) {
    const double expected = static_cast<double>(items.size()) * share / total;
    chi_squared += std::pow(seen[name] - expected, 2) / expected;
  }
  EXPECT_EQ(seen.size(), shares.size());
  EXPECT_LT(chi_squared, kCritical.at(shares.size() - 1)) << ::testing::PrintToString(seen);
}

TEST(Loot, DropsFollowNestedWeightsAndTheFiveRarities) {
  const World world = generate(rolling(R"(drops: {table: chest, count: 100000}, tables: {
    chest: [{item: Never, weight: 0}, {item: Coin, weight: 6}, {table: gems, weight: 3}, {table: deep}, {table: later}],
    gems: [{item: Opal, weight: 2}, Ruby], deep: [{table: gems}, Crown], later: [{item: Relic, min_level: 2}]})"));
  ASSERT_EQ(world.layer("items").features().size(), 100000);
  expect_shares(world, "base", {{"Coin", 6}, {"Opal", 3.5 * 2 / 3}, {"Ruby", 3.5 / 3}, {"Crown", 0.5}});
  expect_shares(world, "rarity", {{"common", 50}, {"uncommon", 30}, {"rare", 15}, {"epic", 4}, {"legendary", 1}});
}

TEST(Loot, RaritiesShiftWithLevelAndContext) {
  expect_shares(rolled({"count=30000", "level=11", "pity=0"}), "rarity",
                {{"common", 50}, {"uncommon", 45}, {"rare", 30}, {"epic", 12}, {"legendary", 4}});
  expect_shares(
      generate(rolling("drops: {table: boss, count: 10000}, tables: {arms: [Axe], boss: {entries: [{table: arms}], "
                       "rarities: {rare: 3, legendary: 1}}}")),
      "rarity", {{"rare", 3}, {"legendary", 1}});
}

TEST(Loot, AffixesAreDistinctNamedForTheirStatsAndCappedByRarity) {
  struct Stat {
    std::string prefix, suffix;
    double low, high;
  };
  const std::map<std::string_view, Stat> stats{
      {"attack", {"Savage", "of Ruin", 4, 20}},   {"defence", {"Sturdy", "of Warding", 2, 12}},
      {"speed", {"Nimble", "of the Hare", 1, 6}}, {"critical", {"Keen", "of the Hawk", 0.01, 0.08}},
      {"health", {"Hale", "of the Ox", 10, 60}},  {"mana", {"Runed", "of the Moon", 5, 40}}};
  const std::map<std::string_view, std::pair<std::size_t, double>> tiers{
      {"common", {0, 1}}, {"uncommon", {1, 1.5}}, {"rare", {2, 2}}, {"epic", {3, 3}}, {"legendary", {4, 4}}};
  for (const int level : {1, 11, 61}) {
    const World world = rolled({"count=3000", "table=late", "level=" + std::to_string(level)});
    const double scale = 1 + 0.1 * (level - 1);
    for (const Feature& item : world.layer("items").features()) {
      const auto [count, cap] = tiers.at(item["rarity"].text());
      std::set<std::string_view> distinct;
      std::string name;
      std::string suffix;
      for (const Value& affix : item["affixes"].items()) {
        const Stat& stat = stats.at(affix["stat"].text());
        distinct.insert(affix["stat"].text());
        const bool closes = count > 1 && distinct.size() == count;
        (closes ? suffix : name) += closes ? " " + stat.suffix : stat.prefix + " ";
        const double step = stat.low < 1 ? 0.01 : 1;
        ASSERT_GT(affix["value"].number(), 0);
        ASSERT_GE(affix["value"].number(), std::min(stat.low * scale, stat.high * cap) - step / 2);
        ASSERT_LE(affix["value"].number(), stat.high * std::min(scale, cap) + step / 2);
      }
      ASSERT_EQ(item["affixes"].items().size(), count);
      ASSERT_EQ(distinct.size(), count);
      ASSERT_EQ(item["name"].text(), name.append(item["base"].text()).append(suffix));
      if (item["base"].text() == "Ring") {
        ASSERT_FALSE(distinct.contains("speed"));
      }
    }
  }
}

TEST(Loot, PityEndsEveryDryRunAndNothingRepeats) {
  // Bread is always common, so pity has to pass it over.
  const World world =
      generate(rolling("pity: 4, no_repeat: 2, drops: {table: t, count: 20000}, "
                       "tables: {t: [{item: Bread, weight: 50, rarity: common}, Axe, Bow, Cap]}"));
  const Features items = world.layer("items").features();
  int dry = 0;
  int longest = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    dry = items[i]["rarity"].text().ends_with("common") ? dry + 1 : 0;
    longest = std::max(longest, dry);
    for (std::size_t back = 1; back <= std::min<std::size_t>(i, 2); ++back) {
      ASSERT_NE(items[i]["base"].text(), items[i - back]["base"].text());
    }
  }
  EXPECT_EQ(longest, 4);
}

TEST(Loot, ATableOfOneItemStillDrops) {
  const World world = generate(
      rolling("pity: 1, no_repeat: 3, drops: {table: t, count: 5}, tables: {t: [{item: Egg, rarity: common}]}"));
  EXPECT_EQ(world.layer("items").features().size(), 5);
}

TEST(Loot, RollingOneAtATimeWithTheSavedStateEqualsRollingAllAtOnce) {
  const auto hash_of = [](const World& world, std::size_t index) {
    return Layer("", world.layer("items").features().raw().subspan(index, 1), nullptr).hash();
  };
  const World together = rolled({"count=40", "pity=3", "no_repeat=2"});
  const Pipeline loaded = host().load("examples/loot", {.set = {"count=1", "pity=3", "no_repeat=2"}});
  std::string state = "new";
  for (std::size_t i = 0; i < 40; ++i) {
    const World one = loaded.with({.set = {"state=" + state}}).generate({.seed = 7}).world;
    ASSERT_EQ(hash_of(one, 0), hash_of(together, i)) << i;
    state = one.layer("items").features()[0]["state"].text();
  }
}

TEST(Loot, LiesOnDistinctCellsThatCanBeReachedAndThatSuitIt) {
  const std::string map = drawn({".::.#:"}) + "  - {use: mark, with: {features: [{kind: start, at: [1, 0]}]}}\n";
  const auto dropping = [&](const std::string& drop) {
    return map + "  - {use: loot, with: {tables: {t: [Axe]}, drops: " + drop + "}}";
  };
  EXPECT_EQ(generate(dropping("{table: t, when: terrain == sand}")).layer("items").features()[0].anchor, (Point{2, 0}));
  EXPECT_EQ(generate(dropping("{table: t, count: [3, 9]}")).layer("items").features().size(), 3);
  EXPECT_THAT(error_of(dropping("{table: t, count: 4}"), Status::no_valid_world),
              HasSubstr("the drop from \"t\" has nowhere to lie: it needs 4 free cells, and the map has 3"));
  EXPECT_THAT(error_of(dropping("{table: t, rooms: vault}"), Status::no_valid_world), HasSubstr("no \"vault\" room"));
}

TEST(Loot, NamesTheEntryThatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"tables: {}", "\"tables\" is empty"},
      {"tables: {t: []}", "the table \"t\" is empty"},
      {"tables: {t: [{item: Axe, weight: 0}]}", "every weight in the table \"t\" is zero"},
      {"tables: {t: [Bow, {item: Axe, weight: -1}]}", "\"Axe\" in the table \"t\" has a negative weight"},
      {"tables: {t: [{table: t}]}", "the table \"t\" includes itself: t -> t"},
      {"tables: {t: [{table: u}], u: [{table: v}], v: [Axe, {table: u}]}", "includes itself: u -> v -> u"},
      {"tables: {t: [{table: gem}], gems: [Opal]}", "there is no table \"gem\"; choose from t, gems"},
      {"tables: {t: [{weight: 2}]}", "needs either \"item\" or \"table\""},
      {"tables: {t: [{item: Axe, min_level: 5}]}", "the table \"t\" has nothing to drop at level 1"},
      {"tables: {t: [{item: Axe, rarity: mythic}]}", "there is no rarity \"mythic\""},
      {"tables: {t: [{item: Axe, stats: [attack]}]}", "\"Axe\" in the table \"t\" may be legendary, with 4"},
      {"tables: {t: [{item: Axe, stats: [luck]}]}", "the stat \"luck\", which no affix changes"},
      {"tables: {t: {entries: [Axe], rarities: {rare: 0}}}", "every weight in \"rarities\" of the table \"t\" is zero"},
      {"tables: {t: [Axe]}, rarities: {}", "\"rarities\" is empty"},
      {"tables: {t: [Axe]}, affixes: [{stat: luck, value: 1, prefix: Lucky}]",
       "the rarity \"rare\" needs 2 different stats"},
      {"tables: {t: [Axe]}, affixes: [{stat: luck, value: [0, 1], prefix: Lucky}]",
       "\"luck\" could have a value of zero"},
      {"tables: {t: [Axe]}, level: [1, 5]", "without a map"},
      {"tables: {t: [Axe]}, state: r5-dx", "this is not a loot state"}};
  for (const auto& [with, words] : cases) EXPECT_THAT(error_of(rolling("drops: t, " + with)), HasSubstr(words));
}

}  // namespace
}  // namespace landweave::testing
