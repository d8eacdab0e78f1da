#include "settings.hpp"

#include <set>

#include "example.hpp"

namespace landweave::wfc {
namespace {

constexpr std::size_t kMostListed = 12;

std::string known_names(const Model& model, const Setup& setup) {
  std::set<std::string> names;
  for (const Symbol& symbol : model.symbols) {
    if (!symbol.name.empty()) names.insert(symbol.name);
    if (symbol.tile != LW_NO_TILE) names.insert(setup.name_of(symbol.tile));
    if (symbol.name.empty() && symbol.tile == LW_NO_TILE) names.insert(std::to_string(symbol.id));
  }
  std::string list;
  std::size_t listed = 0;
  for (const std::string& name : names) {
    if (listed == kMostListed) return list + ", ...";
    list += (listed++ == 0 ? "" : ", ") + name;
  }
  return list;
}

Selection selection_of(std::vector<bool> symbols, const Brief& brief) {
  std::set<Key> keys;
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    if (symbols[i]) keys.insert(brief.keys[i]);
  }
  return {std::move(symbols), {keys.begin(), keys.end()}};
}

Selection walkable_of(const Brief& brief, const Setup& setup) {
  Selection walkable;
  for (Key tile = 0; tile < setup.palette().size(); ++tile) {
    if (setup.palette()[tile].walkable != 0) walkable.keys.push_back(tile);
  }
  for (const Key key : brief.keys) walkable.symbols.push_back(walkable.holds(key));
  return walkable;
}

Layout layout_of(const Settings& settings, const Model& model, Setup& setup) {
  Layout layout{setup.map(), setup.map().squares(model.stride), model.stride, settings.periodic};
  // Without wrapping, the last patterns lie wholly on the map. Blocks let them hang over, which keeps blocks alike.
  if (model.overlapping() && !settings.periodic && !settings.block && !setup.infinite()) {
    layout.slots.width = std::max<Coord>(1, layout.map.width - model.side + 1);
    layout.slots.height = std::max<Coord>(1, layout.map.height - model.side + 1);
  }
  if (settings.periodic && (layout.map.width % model.stride != 0 || layout.map.height % model.stride != 0)) {
    setup.refuse(settings.periodic, "to wrap around, the map's width and height must be multiples of " +
                                        std::to_string(model.stride) + ", the side of the smallest pieces");
  }
  return layout;
}

void refuse_idle_parameters(const Settings& settings, Setup& setup) {
  const auto needs = [&](const auto& parameter, bool given, const char* name, bool met, const char* other) {
    if (given && !met) setup.refuse(parameter, std::string("\"") + name + "\" has no effect without " + other);
  };
  const bool example = settings.example.has_value();
  needs(settings.pattern, settings.pattern != 1, "pattern", example, "\"example\"");
  needs(settings.symmetry, settings.symmetry != Symmetry::none, "symmetry", example, "\"example\"");
  needs(settings.periodic_input, settings.periodic_input, "periodic_input", example, "\"example\"");
  needs(settings.mutual, settings.mutual, "mutual", settings.rules.has_value(), "\"rules\"");
  needs(settings.through, settings.through.has_value(), "through", settings.connected, "\"connected: true\"");
  needs(settings.background, settings.background.has_value(), "background", settings.block || setup.infinite(),
        "\"block\" or an infinite world");
}

}  // namespace

void Settings::Border::declare(Fields<Border>& border) {
  border.param(&Border::all, "all", "For each edge that has no list of its own.")
      .shorthand()
      .param(&Border::top, "top", "What the first row may show.")
      .param(&Border::right, "right", "What the last column may show.")
      .param(&Border::bottom, "bottom", "What the last row may show.")
      .param(&Border::left, "left", "What the first column may show.");
}

void Settings::Zone::declare(Fields<Zone>& zone) {
  zone.param(&Zone::when, "when", "Where the zone lies.").param(&Zone::only, "only", "What may stand there.").length(1);
}

std::vector<bool> symbols_named(std::span<const std::string> names, const Model& model, Setup& setup) {
  std::vector<bool> chosen(model.symbols.size());
  for (const std::string& name : names) {
    const auto choose = [&](const auto& test) {
      bool found = false;
      for (std::size_t i = 0; i < chosen.size(); ++i) {
        if (test(model.symbols[i])) chosen[i] = found = true;
      }
      return found;
    };
    const Tile tile = tile_named(setup, name);
    const auto by_name = [&](const Symbol& symbol) {
      return (!name.empty() && symbol.name == name) || (tile != LW_NO_TILE && symbol.tile == tile);
    };
    if (!choose(by_name) && !choose([&](const Symbol& symbol) { return std::to_string(symbol.id) == name; })) {
      setup.refuse(name, "this pass places nothing called \"" + name + "\"; it places " + known_names(model, setup));
    }
  }
  return chosen;
}

Model Settings::model(Setup& setup) const {
  if (int{rules.has_value()} + int{touching.has_value()} + int{pieces.has_value()} + int{example.has_value()} != 1) {
    setup.refuse("wfc needs exactly one of \"rules\", \"touching\", \"pieces\" and \"example\"");
    return {};
  }
  refuse_idle_parameters(*this, setup);
  Model stated = rules      ? model_of(*rules, mutual, setup)
                 : touching ? model_of(*touching, setup)
                 : pieces   ? model_of(*pieces, setup)
                            : model_of(Example{*example, pattern, symmetry, periodic_input}, setup);
  if (setup.refused()) return stated;

  const Rect drawn(0, 0, stated.stride, stated.stride);
  for (const auto& [name, factor] : weights) {
    const std::vector<bool> named = symbols_named({&name, 1}, stated, setup);
    for (State state = 0; state < stated.states(); ++state) {
      bool shows = false;
      drawn.each([&](Point offset) { shows = shows || named[stated.symbol_of(state, offset)]; });
      if (shows) stated.weights[state] = std::min(stated.weights[state] * factor, 1e30);
    }
  }
  if (std::none_of(stated.weights.begin(), stated.weights.end(), [](double weight) { return weight > 0; })) {
    setup.refuse("no tile has a weight above zero, so there is nothing to place");
  }
  return stated;
}

Brief Settings::brief(Model model, bool tiles, Setup& setup) const {
  Brief brief;
  brief.model = std::move(model);
  brief.layout = layout_of(*this, brief.model, setup);
  // A step takes longer the more states there are.
  brief.effort = {order, budget / static_cast<std::int64_t>(1 + brief.model.words() / 8)};
  for (const Symbol& symbol : brief.model.symbols) brief.keys.push_back(tiles ? symbol.tile : symbol.id);

  const auto select = [&](const Names& names) { return selection_of(symbols_named(names, brief.model, setup), brief); };
  brief.fixed = select(fixed);
  for (const Zone& zone : zones) brief.zones.push_back({zone.when, select(zone.only)});
  if (border) {
    if (setup.infinite()) setup.refuse(border, "an infinite world has no border; \"zones\" can limit rows or columns");
    const std::optional<Selection> all = border->all ? std::optional(select(*border->all)) : std::nullopt;
    const std::array edges{&border->top, &border->right, &border->bottom, &border->left};
    for (int direction = 0; direction < 4; ++direction) {
      brief.border[direction] = *edges[direction] ? select(**edges[direction]) : all;
    }
  }
  if (connected) {
    if (!through && !tiles) setup.refuse(connected, "ids are not walkable or otherwise; list them under \"through\"");
    brief.passable = through ? select(*through) : walkable_of(brief, setup);
    brief.impassable.symbols = brief.passable->symbols;
    brief.impassable.symbols.flip();
  }
  return brief;
}

}  // namespace landweave::wfc
