#include <landweave/plugin.hpp>

#include "ground.hpp"
#include "loot_roller.hpp"
#include "messages.hpp"

namespace landweave::gameplay {
namespace {

/// Rolls on one table, and where their items lie.
struct Drop {
  std::string table;
  Range<int> count;
  std::optional<std::vector<std::string>> rooms;
  Range<double> progress;
  std::optional<Condition> when;
  double chance = 1;
  bool optional = false;

  std::size_t table_index = 0;

  static void declare(Fields<Drop>& drop) {
    drop.param(&Drop::table, "table", "The table to roll on.")
        .shorthand()
        .param(&Drop::count, "count", "1", "How many items: in each room, or in all.")
        .range(0, 1e6)
        .param(&Drop::rooms, "rooms",
               "Each room with one of these roles gets the drop; by default the whole map gets it once.")
        .param(&Drop::progress, "progress", "[0, 1]", "Only in this part of the way from the start to the far end.")
        .range(0, 1)
        .param(&Drop::when, "when", "Only on cells where this holds.")
        .param(&Drop::chance, "chance", "1", "The chance that a room, or the map, gets it.")
        .range(0, 1)
        .param(&Drop::optional, "optional", "false",
               "Lets a level go without it if there is no such room, or no space.");
  }

  /// The end is left out, unless it is 1, so that [0, 0.5] and [0.5, 1] share no room.
  bool covers(double at) const { return at >= progress.min && (at < progress.max || progress.max == 1); }
  std::string label() const { return "the drop from " + in_quotes(table); }
};

/// Where an item will lie.
struct Spot {
  double distance;
  Point cell;
  const Drop* drop;
  const Feature* room;
  int level;
};

/// Chooses the cells for drops on a map.
class Spots {
 public:
  Spots(Ground& ground, const Range<int>& level) : ground_(ground), level_(level) {}

  /// Returns why the drop cannot be placed, or nothing.
  std::string place(const Drop& drop, Random random) {
    const kernels::Bitmap allowed = ground_.matching(std::nullopt, drop.when);
    if (!drop.rooms) return fill(drop, allowed, nullptr, random);
    bool found = false;
    for (const Feature* room : ground_.rooms()) {
      if (std::count(drop.rooms->begin(), drop.rooms->end(), (*room)["role"].text()) == 0) continue;
      found = true;
      if (std::string trouble = fill(drop, allowed, room, random.at(room->anchor)); !trouble.empty()) return trouble;
    }
    if (found || drop.optional || drop.count.min == 0) return {};
    return "the level has no " + in_quotes(drop.rooms->front()) + " room" + ground_.roles();
  }

  /// Nearest first, which is about the order in which a player finds them.
  const std::vector<Spot>& in_order() {
    std::sort(spots_.begin(), spots_.end(), [](const Spot& a, const Spot& b) {
      return a.distance != b.distance ? a.distance < b.distance : a.cell < b.cell;
    });
    return spots_;
  }

 private:
  std::string fill(const Drop& drop, const kernels::Bitmap& allowed, const Feature* room, Random random) {
    if (!random.chance(drop.chance)) return {};
    const double room_progress = room != nullptr ? ground_.progress(room->rect()) : 0;
    if (room != nullptr && !drop.covers(room_progress)) return {};
    cells_.clear();
    ground_.gather(room != nullptr ? room->rect() : allowed.rect(), cells_);
    const bool had_space = !cells_.empty();
    if (drop.when) std::erase_if(cells_, [&](Ground::Index index) { return !allowed.test(index); });
    if (room != nullptr && had_space && cells_.empty()) return {};  // `when` rules this room out.

    const int wanted = random.range(drop.count.min, drop.count.max);
    int placed = 0;
    while (placed < wanted && !cells_.empty()) {
      const Rect cell = Rect::of(allowed.cell(take_any(cells_, random)));
      const double progress = room != nullptr ? room_progress : ground_.progress(cell);
      if (!drop.covers(progress)) continue;
      ground_.occupy(cell);
      spots_.push_back({ground_.distance(cell), cell.origin(), &drop, room, whole_along(level_, progress)});
      ++placed;
    }
    if (placed >= drop.count.min || drop.optional) return {};
    return "it needs " + count_text(drop.count.min, "free cell") + ", and " +
           (room != nullptr ? "the room at " + to_text(room->anchor) : "the map") + " has " + std::to_string(placed);
  }

  Ground& ground_;
  Range<int> level_;
  Ground::Cells cells_;
  std::vector<Spot> spots_;
};

struct Loot : Stage, LootTables {
  Adds output;
  Metric count, pitied;
  std::vector<Drop> drops;
  Range<int> level;
  std::optional<std::string> state;

  LootState first_state;
  std::vector<Metric> by_rarity;

  static void declare(Declaration<Loot>& pass) {
    pass.named("loot", "Rolls items from weighted tables, with rarities and affixes, onto a map or without one.")
        .global()
        .port(&Stage::terrain, "terrain", "The tiles that items lie on. Without this layer, all of them lie at (0, 0).")
        .optional();
    declare_ports(pass);
    pass.port(&Loot::output, "items", "Gets features of kind `item`.")
        .metric(&Loot::count, "count", "How many items there are. Each rarity has a metric of its own name too.")
        .metric(&Loot::pitied, "pitied", "How many the pity timer made good.")
        .param(&Loot::tables, "tables",
               "Weighted tables by name, such as one each for early rooms, late ones and the boss.")
        .length(0, 10'000)
        .param(&Loot::drops, "drops", "Which tables to roll on, how often and where.")
        .length(1)
        .param(&Loot::level, "level", "1", "The items' level, or a range from the start to the far end.")
        .range(1, 1000)
        .param(&Loot::rarities, "rarities",
               "{common: 50, uncommon: {weight: 30, growth: 0.05, affixes: 1, cap: 1.5},"
               " rare: {weight: 15, growth: 0.1, affixes: 2, cap: 2},"
               " epic: {weight: 4, growth: 0.2, affixes: 3, cap: 3},"
               " legendary: {weight: 1, growth: 0.3, affixes: 4, cap: 4}}",
               "The tiers, from the lowest up.")
        .param(&Loot::affixes, "affixes",
               "[{stat: attack, value: [5, 50], prefix: Savage, suffix: of Ruin},"
               " {stat: defence, value: [3, 30], prefix: Sturdy, suffix: of Warding},"
               " {stat: speed, value: [1, 15], prefix: Nimble, suffix: of the Hare},"
               " {stat: critical, value: [0.01, 0.15], prefix: Keen, suffix: of the Hawk},"
               " {stat: health, value: [10, 200], prefix: Hale, suffix: of the Ox}]",
               "The pool of affixes.")
        .param(&Loot::value_growth, "value_growth", "0.1",
               "Each level past the first adds this share to an affix's value.")
        .range(0, 1000)
        .param(&Loot::pity, "pity", "0", "Ends a run of poor drops.")
        .param(&Loot::no_repeat, "no_repeat", "0",
               "This many of the latest items cannot drop, unless nothing else can.")
        .range(0, 64)
        .param(&Loot::state, "state", "`new`, or the `state` of the last item rolled, to carry on from it.");
    declare_params(pass);
  }

  void prepare(Setup& setup) {
    walkable = setup.walkable();
    resolve(setup);
    if (setup.refused()) return;
    for (Drop& drop : drops) resolve_drop(drop, setup);
    for (const auto& rarity : rarities) {
      if (rarity.first == "count" || rarity.first == "pitied") {
        return setup.refuse(rarity, "a metric is already named " + in_quotes(rarity.first) + "; rename this rarity");
      }
      by_rarity.push_back(setup.metric(rarity.first));
    }
    const std::optional<LootState> parsed = LootState::parse(state.value_or("new"));
    if (!parsed) return setup.refuse(state, "this is not a loot state; use \"new\", or an item's \"state\" as it is");
    first_state = *parsed;
  }

  void resolve_drop(Drop& drop, Setup& setup) const {
    drop.table_index = table_named(drop.table, setup);
    if (drop.rooms && drop.rooms->empty())
      setup.refuse(drop.rooms, drop.label() + " lists no role; name one, or leave out \"rooms\"");
    if (drop.progress.min == drop.progress.max && drop.progress.max < 1) {
      setup.refuse(drop.progress, drop.label() + " needs a range of progress, such as [0, 0.5]");
    }
    const bool placed = drop.rooms || drop.when || drop.chance < 1 || drop.progress.min > 0 || drop.progress.max < 1;
    if (!terrain.used && (placed || drop.count.min != drop.count.max || level.min != level.max)) {
      setup.refuse(drop, "without a map, " + drop.label() +
                             " takes only a table and a count, and neither the count nor the level can be a range");
    }
    for (int at = whole_along(level, drop.progress.min); at <= whole_along(level, drop.progress.max); ++at) {
      if (setup.refused() || !outcomes(drop.table_index, at).empty()) continue;
      setup.refuse(drop.table, "the table " + in_quotes(drop.table) + " has nothing to drop at level " +
                                   std::to_string(at) + "; widen an entry's min_level or max_level");
    }
  }

  void fill(Region& region) const {
    LootRoller roller(*this, region.random().child("items"), first_state);
    if (!terrain.used) {
      for (const Drop& drop : drops) {
        for (int i = 0; i < drop.count.min && !region.cancelled(); ++i)
          emit(region, roller, {0, {}, &drop, nullptr, level.min});
      }
      return;
    }
    kernels::Workspace workspace(region);
    Ground ground(region, workspace, *this, region.map());
    Spots spots(ground, level);
    for (std::size_t i = 0; i < drops.size(); ++i) {
      // Another attempt could only help by changing the layout, which an edit to the loot must never do.
      if (const std::string trouble = spots.place(drops[i], region.random().child(i)); !trouble.empty()) {
        return region.give_up(drops[i].label() + " has nowhere to lie: " + trouble +
                              "; mend that, or set \"optional: true\"");
      }
    }
    for (const Spot& spot : spots.in_order()) emit(region, roller, spot);
  }

  void emit(Region& region, LootRoller& roller, const Spot& spot) const {
    const RolledItem& item = roller.roll(spot.drop->table_index, spot.level);
    std::array<std::array<Value, 3>, kMostAffixes> fields;
    std::array<Value, kMostAffixes> records;
    for (std::size_t i = 0; i < item.bonuses.size(); ++i) {
      const RolledItem::Bonus& bonus = item.bonuses[i];
      const Value value = bonus.affix->steps == 1 ? Value(std::llround(bonus.value)) : Value(bonus.value);
      fields[i] = {{{"name", bonus.word}, {"stat", bonus.affix->stat}, {"value", value}}};
      records[i] = Value::record(fields[i]);
    }
    std::array<Value, 8> properties{{{"name", item.name},
                                     {"base", *item.entry->item},
                                     {"rarity", rarities[item.tier].first},
                                     {"level", spot.level},
                                     {"table", spot.drop->table},
                                     {"affixes", Value::list(std::span(records).first(item.bonuses.size()))}}};
    std::uint32_t used = 6;
    if (spot.room != nullptr) properties[used++] = {"room", spot.room->identity()};
    const std::string saved = state || !terrain.used ? roller.state().text() : "";
    if (!saved.empty()) properties[used++] = {"state", saved};

    // The id follows the number of the roll, so that it too is the same however the rolls are split between runs.
    Feature feature = Feature::point("item", spot.cell);
    feature.id = mix(static_cast<std::uint64_t>(region.upcoming_id(0)), roller.state().rolls);
    feature.properties = properties.data();
    feature.property_count = used;
    region.keep(output, feature);
    region.report(count, 1);
    region.report(pitied, item.pitied ? 1 : 0);
    region.report(by_rarity[item.tier], 1);
  }
};

LANDWEAVE_PASS(Loot);

}  // namespace
}  // namespace landweave::gameplay
