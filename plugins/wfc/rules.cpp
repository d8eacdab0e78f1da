#include "rules.hpp"

#include <map>
#include <set>

namespace landweave::wfc {
namespace {

constexpr std::array<const char*, 4> kPositions{"above it", "to its right", "below it", "to its left"};
constexpr int kMostOneSidedReports = 8;

const Names* list_of(const Rule& rule, int direction) {
  const std::optional<Names>& own = rule.*std::array{&Rule::up, &Rule::right, &Rule::down, &Rule::left}[direction];
  return own ? &*own : rule.all ? &*rule.all : nullptr;
}

/// A model with a state for each symbol, and the pairs that may touch.
class Neighbours {
 public:
  std::optional<State> find(const std::string& name) const {
    const auto found = states_.find(name);
    return found == states_.end() ? std::nullopt : std::optional(found->second);
  }
  void add(const Symbol& symbol, double weight) {
    const auto state = static_cast<State>(model_.states());
    states_.emplace(symbol.name, state);
    model_.symbols.push_back(symbol);
    model_.drawings.push_back(state);
    model_.weights.push_back(weight);
    faces_.of.push_back({state, state, state, state});
  }
  std::uint32_t next_id() const { return static_cast<std::uint32_t>(model_.states() + 1); }

  void allow(State state, int direction, State other) {
    if (direction == kUp || direction == kLeft) std::swap(state, other);
    (direction == kUp || direction == kDown ? faces_.vertical : faces_.horizontal).emplace_back(state, other);
  }
  Model finish() {
    model_.join(faces_);
    return std::move(model_);
  }

 private:
  Model model_;
  Faces faces_;
  std::map<std::string, State> states_;
};

void refuse_one_sided(const Rules& rules, const Neighbours& neighbours, Setup& setup) {
  const std::size_t count = rules.size();
  std::vector<bool> allowed(count * 4 * count);
  const auto each_allowance = [&](const auto& visit) {
    for (State state = 0; state < count; ++state) {
      for (int direction = 0; direction < 4; ++direction) {
        for (const std::string& name : *list_of(rules[state].second, direction)) {
          visit(state, direction, name, *neighbours.find(name));
        }
      }
    }
  };
  each_allowance([&](State state, int direction, const std::string&, State other) {
    allowed[(state * 4 + direction) * count + other] = true;
  });

  std::set<std::pair<State, State>> reported;
  each_allowance([&](State state, int direction, const std::string& name, State other) {
    const int back = opposite(direction);
    if (allowed[(other * 4 + back) * count + state] || reported.size() >= kMostOneSidedReports) return;
    if (!reported.emplace(state, other).second) return;
    const std::string& own = rules[state].first;
    const Names& omitting = *list_of(rules[other].second, back);
    const auto line = [&](const auto& part) { return std::to_string(Setup::line_of(setup.place_of(part))); };
    setup.refuse(name, "one-sided rule: " + own + " allows " + name + " " + kPositions[direction] + " (line " +
                           line(name) + "), but " + name + " does not allow " + own + " " + kPositions[back] +
                           " (line " + line(omitting) + "); state it on both sides, set \"mutual: true\", or write " +
                           "\"touching: [[" + own + ", " + name + "], ...]\" in place of the rules");
    setup.refuse(omitting,
                 "this list of " + name + " omits " + own + ", which allows " + name + " on line " + line(name));
  });
}

}  // namespace

void Rule::declare(Fields<Rule>& rule) {
  rule.param(&Rule::all, "all", "The neighbours in each direction that has no list of its own.")
      .shorthand()
      .param(&Rule::up, "up", "What may stand above it.")
      .param(&Rule::right, "right", "What may stand to its right.")
      .param(&Rule::down, "down", "What may stand below it.")
      .param(&Rule::left, "left", "What may stand to its left.")
      .param(&Rule::weight, "weight", "1", "How often it is picked; with 0, it stands only in fixed cells.")
      .range(0, 1e9)
      .param(&Rule::tile, "tile", "The tile that it shows; by default the one with the rule's name.")
      .param(&Rule::id, "id", "Its number in an ids layer; by default its position, from 1.");
}

Model model_of(const Rules& rules, bool mutual, Setup& setup) {
  Neighbours neighbours;
  for (const auto& [name, rule] : rules) {
    const Tile tile = rule.tile.value_or(tile_named(setup, name));
    neighbours.add({tile, rule.id.value_or(neighbours.next_id()), name, setup.place_of(name)}, rule.weight);
  }

  std::set<const std::string*> unknown;
  for (State state = 0; state < rules.size(); ++state) {
    const auto& [own, rule] = rules[state];
    for (int direction = 0; direction < 4; ++direction) {
      const Names* list = list_of(rule, direction);
      if (list == nullptr && !mutual) {
        setup.refuse(own, own + " has no \"" + kDirectionNames[direction] +
                              "\" list; give it one, or \"all\" for every direction that is left out");
      }
      if (list == nullptr) continue;
      for (const std::string& name : *list) {
        if (const std::optional<State> other = neighbours.find(name)) {
          neighbours.allow(state, direction, *other);
        } else if (unknown.insert(&name).second) {
          setup.refuse(name, "\"" + name + "\" has no rule; give it one, or remove it from this list");
        }
      }
    }
  }
  if (!mutual && !setup.refused()) refuse_one_sided(rules, neighbours, setup);
  return neighbours.finish();
}

Model model_of(const std::vector<Names>& groups, Setup& setup) {
  Neighbours neighbours;
  for (const Names& group : groups) {
    std::set<State> members;
    for (const std::string& name : group) {
      if (!neighbours.find(name)) {
        if (neighbours.next_id() > kMaxStates) {
          setup.refuse(name, "there may be at most " + std::to_string(kMaxStates) + " tiles in \"touching\"");
          return {};
        }
        neighbours.add({tile_named(setup, name), neighbours.next_id(), name, setup.place_of(name)}, 1);
      }
      members.insert(*neighbours.find(name));
    }
    for (const State state : members) {
      for (const State other : members) {
        neighbours.allow(state, kRight, other);
        neighbours.allow(state, kDown, other);
      }
    }
  }
  return neighbours.finish();
}

}  // namespace landweave::wfc
