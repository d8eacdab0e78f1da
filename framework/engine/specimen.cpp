#include "framework/engine/specimen.hpp"

#include <fmt/format.h>

#include <set>
#include <sstream>

#include "framework/host/catalogue.hpp"

namespace landweave {
namespace {

std::string made_up(const lw_param& param);

std::string required_fields(std::span<const lw_param> fields) {
  Names given;
  for (const lw_param& field : fields) {
    if (is_required(field)) given.push_back(fmt::format("{}: {}", field.name, made_up(field)));
  }
  return fmt::format("{{{}}}", fmt::join(given, ", "));
}

std::string made_up(const lw_param& param) {
  switch (param.type) {
    case LW_BOOL: return "true";
    case LW_INTEGER:
    case LW_NUMBER: return fmt::to_string(std::min(std::max(2.0, param.min), param.max));
    case LW_CHOICE: return choices_of(param).front();
    case LW_EXPRESSION:
      return (param.flags & LW_OVER_METRICS) != 0 ? "true"
             : (param.flags & LW_CONDITION) != 0  ? "(x + y) % 7 < 4"
                                                  : "x / 50";
    case LW_MAP: return R"(["~~..", "~..,", "..,,", ".,,,"])";
    case LW_RECORD: return required_fields(children_of(param));
    case LW_TABLE: return fmt::format("{{sand: {}}}", made_up(*param.children));
    case LW_LIST:
      return fmt::format(
          "[{}]",
          fmt::join(Names(static_cast<std::size_t>(std::clamp(param.min, 1.0, 64.0)), made_up(*param.children)), ", "));
    default: return "sand";
  }
}

/// Adds the tiles that the defaults name.
void note_tiles(std::span<const lw_param> params, std::set<std::string>& tiles) {
  for (const lw_param& param : params) {
    note_tiles(children_of(param), tiles);
    if (param.fallback == nullptr || (param.type == LW_LIST ? param.children->type : param.type) != LW_TILE) continue;
    std::string words = param.fallback;
    std::replace_if(
        words.begin(), words.end(), [](char c) { return c == '[' || c == ']' || c == ','; }, ' ');
    std::istringstream stream(words);
    for (std::string word; stream >> word;) tiles.insert(word);
  }
}

}  // namespace

std::string specimen_for(const lw_pass& pass) {
  std::string tiles =
      R"(water: {glyph: "~", walkable: false}, sand: {glyph: "."}, grass: {glyph: ","}, wall: {walkable: false})";
  std::set<std::string> more{"dirt", "stone", "floor"};
  note_tiles(params_of(pass), more);
  for (const char* own : {"water", "sand", "grass", "wall"}) more.erase(own);
  for (const std::string& tile : more) tiles += fmt::format(", {}: {{}}", tile);

  const std::string random_tiles =
      "use: fill, with: {weights: {water: 5, sand: 2, grass: 4, wall: 2, floor: 2, dirt: 1, stone: 1}}";
  const std::array<std::string, 4> sources{random_tiles, "use: noise, with: {frequency: 0.15}",
                                           "use: regions, in: specimen", "use: scatter"};
  std::string passes = fmt::format("  - {{id: specimen, out: specimen, {}}}\n", random_tiles);
  std::set<std::string> written;
  for (const lw_port& port : ports_of(pass)) {
    if (port.access == LW_WRITES || port.access == LW_PLANS || *port.layer == '\0' ||
        !written.insert(port.layer).second)
      continue;
    passes += fmt::format("  - {{id: source{}, out: {}, {}}}\n", written.size(), port.layer, sources.at(port.type));
  }
  // A pass whose ports all wait to be named would have nothing to do.
  const bool unwired = pass.guarantee == 0 && pass.port_count > 0 &&
                       std::ranges::all_of(ports_of(pass), [](const lw_port& port) { return *port.layer == '\0'; });
  return fmt::format(
      "landweave: 1\nsize: [70, 45]\nretries: 0\ntiles: {{{}}}\npasses:\n{}{}  - {{id: {}, use: {}, with: {}{}}}\n",
      tiles, passes, pass.guarantee != 0 ? "guarantees:\n" : "", kSpecimenId, pass.name,
      required_fields(params_of(pass)), unwired ? ", out: result" : "");
}

}  // namespace landweave
