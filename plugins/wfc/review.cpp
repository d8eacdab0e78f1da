#include "review.hpp"

#include <set>

namespace landweave::wfc {
namespace {

constexpr std::size_t kMostNamed = 8;

/// The states that propagation leaves anywhere in a problem.
std::vector<bool> survivors(const Problem& problem, Domains& domains) {
  std::vector<bool> alive(domains.model().states());
  Wave wave(problem, domains);
  if (!wave.start()) return alive;
  std::set<Domain> seen;
  for (std::uint32_t slot = 0; slot < wave.size(); ++slot) {
    if (seen.insert(wave[slot]).second)
      each_member(domains.members(wave[slot]), [&](State state) { alive[state] = true; });
  }
  return alive;
}

std::string name_in_message(const Symbol& symbol, const Setup& setup) {
  if (!symbol.name.empty()) return symbol.name;
  return symbol.tile != LW_NO_TILE ? setup.name_of(symbol.tile) : "id " + std::to_string(symbol.id);
}

/// The first few symbols under whose name no state is alive.
std::vector<const Symbol*> lost_symbols(const Model& model, const std::vector<bool>& alive, const Setup& setup) {
  std::vector<bool> shown(model.symbols.size());
  const auto cells = static_cast<std::size_t>(model.side) * model.side;
  for (std::size_t i = 0; i < model.drawings.size(); ++i) {
    if (alive[i / cells]) shown[model.drawings[i]] = true;
  }
  std::vector<const Symbol*> lost;
  if (std::find(shown.begin(), shown.end(), false) == shown.end()) return lost;
  std::set<std::string> settled;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    if (shown[i]) settled.insert(name_in_message(model.symbols[i], setup));
  }
  for (const Symbol& symbol : model.symbols) {
    if (lost.size() < kMostNamed && settled.insert(name_in_message(symbol, setup)).second) lost.push_back(&symbol);
  }
  return lost;
}

std::string why_lost(const Model& model, const Symbol& lost) {
  for (State state = 0; state < model.states(); ++state) {
    if (model.symbols[model.symbol_of(state)].name != lost.name) continue;
    for (int direction = 0; direction < 4; ++direction) {
      const Model::Side& side = model.sides[direction];
      if (side.first_part[side.face_of[state]] == side.first_part[side.face_of[state] + 1U]) {
        return std::string("nothing fits its \"") + kDirectionNames[direction] + "\" side";
      }
    }
  }
  return "on some side, all that fits it can appear nowhere either";
}

}  // namespace

void review_tiles(const Brief& brief, Setup& setup) {
  const Model& model = brief.model;
  const Rect slots = brief.layout.slots;
  // These stand-ins ask no more than the map does: a corner, an edge and a middle, or a middle alone.
  const bool edgeless = slots.empty() || brief.layout.periodic;
  Domains domains(model);
  const Problem stand_in(edgeless ? Rect{0, 0, 1, 1} : slots.clipped({0, 0, 3, 3}),
                         domains.where([](State) { return true; }), edgeless);
  const std::vector<bool> alive = survivors(stand_in, domains);
  const bool example = model.symbols.front().name.empty();
  if (example && std::find(alive.begin(), alive.end(), true) == alive.end()) {
    return setup.refuse(
        "no tile of the example can appear anywhere: its patterns do not go on far enough to fill this map; set "
        "\"periodic_input: true\", lower \"pattern\", add \"symmetry\", or draw an example in which things repeat");
  }
  for (const Symbol* lost : lost_symbols(model, alive, setup)) {
    const std::string name = name_in_message(*lost, setup);
    if (example) {
      setup.log("wfc: " + name + " can appear nowhere, as the example never shows it with neighbours on all sides",
                LW_LOG_WARNING);
    } else {
      setup.refuse_at(lost->place, name + " can appear nowhere: " + why_lost(model, *lost) +
                                       "; give it a neighbour there, or remove it");
    }
  }
}

void review_background(const Brief& brief, const Blocks& blocks, Setup& setup) {
  Domains domains(brief.model);
  const Problem block = blocks.plain_block(domains);
  const std::vector<bool> alive = survivors(block, domains);
  std::string names;
  for (const Symbol* lost : lost_symbols(brief.model, alive, setup)) {
    if (lost->name.empty() || !brief.fixed.symbols[static_cast<std::size_t>(lost - brief.model.symbols.data())]) {
      names += (names.empty() ? "" : ", ") + name_in_message(*lost, setup);
    }
  }
  if (names.empty()) return;

  Wave wave(block, domains);
  const bool frozen = wave.start() && wave.settled_count() == wave.size();
  const std::string message = names + " cannot appear in a block that the background surrounds; let every shape end, " +
                              "or choose another \"background\"";
  if (frozen && brief.zones.empty() && brief.fixed.keys.empty()) {
    setup.refuse("the world would be all background: " + message);
  } else {
    setup.log("wfc: " + message, LW_LOG_WARNING);
  }
}

}  // namespace landweave::wfc
