#include "tests/fuzz/inventor.hpp"

#include <fmt/format.h>

#include <cmath>
#include <sstream>

#include "framework/host/catalogue.hpp"
#include "framework/world/limits.hpp"
#include "framework/world/utf8.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

constexpr int kTriesForEachChange = 8;

/// The declaration of the value at a path such as `rules.0.when`; null if the path goes into a short form.
const lw_param* declared_at(std::span<const lw_param> fields, const std::string& path) {
  const lw_param* param = nullptr;
  std::istringstream keys(path);
  for (std::string key; std::getline(keys, key, '.'); fields = children_of(*param)) {
    const bool any_key = param != nullptr && (param->type == LW_LIST || param->type == LW_TABLE);
    const auto found =
        std::ranges::find_if(fields, [&](const lw_param& field) { return any_key || key == field.name; });
    if (found == fields.end()) return nullptr;
    param = &*found;
  }
  return param;
}

}  // namespace

std::string Trial::text() const {
  std::string line = fmt::format("# --seed {}", seed.value());
  if (settings.size) line += fmt::format(" --size {}x{}", settings.size->x, settings.size->y);
  if (region) line += fmt::format(" --region={},{},{},{}", region->x, region->y, region->width, region->height);
  for (const std::string& setting : settings.set) line += fmt::format(" --set '{}'", setting);
  return line + "\n" + yaml;
}

Trial Inventor::pipeline() {
  Trial trial{.seed = random_.next()};
  const bool infinite = random_.chance(0.25);
  const Point size = random_.chance(0.05) ? Point{limits::kCoordinate, limits::kCoordinate} : small_size();
  choose_region(trial, infinite, size);
  trial.yaml = "landweave: 1\nretries: 1\n" + palette();
  trial.yaml += infinite ? "size: infinite\n" : fmt::format("size: [{}, {}]\n", size.x, size.y);
  if (random_.chance(0.3)) trial.yaml += "edge: " + tile().name + "\n";
  trial.yaml += "passes:\n  - {id: relief, use: noise, with: {frequency: 0.1}}\n";
  trial.yaml += fmt::format("  - {{id: base, use: fill, with: {{weights: {{{}: 1}}}}}}\n", tile().name);

  int count = 0;
  const auto add = [&](const std::function<std::string(const std::string& id)>& line) {
    const std::string id = fmt::format("p{}", ++count);
    for (int tries = 0; tries < kTriesForEachChange; ++tries) {
      Trial longer = trial;
      longer.yaml += line(id);
      if (loads_(longer)) return trial = longer, true;
    }
    return false;
  };
  // Many passes have work to do only where there are rooms, islands or a start.
  const std::string ground =
      pick({"", "bsp", "bsp roles", "bsp roles locks", "shape", "walk endpoints", "fill endpoints"});
  std::istringstream uses(ground);
  for (std::string use; uses >> use;) {
    const lw_pass& pass = *host().pass(use).declaration;
    const bool plain = use != "fill" && random_.chance(0.7);
    add([&](const std::string& id) {
      return plain ? fmt::format("  - {{id: {}, use: {}}}\n", id, use) : step(pass, id);
    });
  }
  for (const bool guarantees : {false, true}) {
    if (guarantees) trial.yaml += "guarantees:\n";
    for (int left = guarantees ? random_.range(0, 1) : random_.range(1, 4); left > 0;) {
      const lw_pass& pass = *random_.pick(host().passes()).declaration;
      if ((pass.guarantee != 0) != guarantees) continue;
      add([&](const std::string& id) { return step(pass, id); });
      --left;
    }
  }
  return trial;
}

Trial Inventor::varied_preset() {
  const std::string name = random_.pick(presets());
  const Pipeline preset = host().load(name);
  tiles_ = preset.legend().tiles;
  if (tiles_.empty()) tiles_.push_back({"none", 0, "?"});
  Trial trial{.yaml = fmt::format("landweave: 1\nextends: {}\nretries: 1\n", name), .seed = random_.next()};
  const Point usual{preset.area().width, preset.area().height};
  for (const Point size : {small_size(), small_size(), Point{64, 64}, usual}) {
    trial.settings.size = size;
    if (loads_(trial)) break;
  }
  choose_region(trial, preset.infinite(), *trial.settings.size);
  for (int left = random_.range(1, 3), tries = 0; left > 0 && tries < kTriesForEachChange; ++tries) {
    Trial changed = trial;
    changed.settings.set.push_back(setting(preset));
    if (loads_(changed)) trial = changed, --left;
  }
  return trial;
}

Point Inventor::small_size() {
  const Point any{random_.range(1, 70), random_.range(1, 70)};
  return one_of<Point>(
      {{1, 1}, {2, 50}, {50, 2}, {1, 600}, {600, 1}, {3, 3}, {42, 16}, {64, 64}, {65, 33}, any, any, any});
}

void Inventor::choose_region(Trial& trial, bool infinite, Point size) {
  if (!infinite && size.x < limits::kCoordinate) return;
  const Point part = small_size();
  const auto start = [&](Coord length) {
    const Coord last = limits::kCoordinate - length;
    return infinite ? one_of<Coord>({0, -length / 2, -limits::kCoordinate, last + 1, INT32_MAX, INT32_MIN})
                    : one_of<Coord>({0, last, INT32_MAX});
  };
  trial.region = Rect{start(part.x), start(part.y), part.x, part.y};
}

std::string Inventor::palette() {
  std::vector<std::string> names{"wall", "floor", "water", "sand", "grass", "dirt", "stone", "sky"};
  const auto count = one_of<std::size_t>({1, 2, 8, 8, 8, 8, 9, 16, 17, 33, 65, 129, limits::kTiles});
  while (names.size() < count) names.push_back(fmt::format("t{}", names.size()));
  names.resize(count);
  if (random_.chance(0.3)) std::ranges::reverse(names);
  std::string yaml = "tiles:\n";
  for (const std::string& name : names) {
    const bool walkable = (name != "wall" && name != "water") != random_.chance(0.05);
    const std::string glyph = to_utf8(std::u32string(1, static_cast<char32_t>(U'\u0100' + tiles_.size())));
    tiles_.push_back({name, 0, glyph, walkable});
    yaml += fmt::format("  {}: {{glyph: {}, walkable: {}}}\n", name, glyph, walkable);
  }
  return yaml;
}

std::string Inventor::step(const lw_pass& pass, const std::string& id) {
  std::string keys = fmt::format("id: {}, use: {}, with: {}", id, pass.name, record(params_of(pass)));
  if (pass.guarantee == 0 && random_.chance(0.2)) keys += fmt::format(", where: \"{}\"", condition());
  if (pass.port_count > 0 && random_.chance(0.3)) {
    const lw_port& port = pass.ports[random_.below(pass.port_count)];
    const std::array<std::string, 4> layers{pick({"terrain", "overlay", "terrain@base"}), "height", "regions",
                                            pick({"spawns", "rooms", "islands", "props", "navmesh"})};
    keys += fmt::format(", {}: {{{}: {}}}", port.access == LW_READS ? "in" : "out", port.name, layers.at(port.type));
  }
  if (random_.chance(0.1)) return fmt::format("  - {{id: {}, one_of: [{{{}}}, {{passes: []}}]}}\n", id, keys);
  return fmt::format("  - {{{}}}\n", keys);
}

std::string Inventor::setting(const Pipeline& pipeline) {
  if (!pipeline.knobs().empty() && random_.chance(0.2)) {
    const Knob& knob = random_.pick(pipeline.knobs());
    if (!knob.choices.empty()) return knob.name + "=" + random_.pick(knob.choices);
    return knob.name + "=" + number(knob.min.value_or(-1e300), knob.max.value_or(1e300), random_.chance(0.5));
  }
  const PassGraph graph = pipeline.graph();
  for (;;) {
    const PassGraph::Pass& pass = random_.pick(graph.passes);
    const std::span<const lw_param> params = params_of(*host().pass(pass.use).declaration);
    if (params.empty()) continue;
    const std::string path =
        !pass.with.empty() && random_.chance(0.4) ? random_.pick(pass.with).first : random_.pick(params).name;
    if (const lw_param* param = declared_at(params, path)) return fmt::format("{}.{}={}", pass.id, path, value(*param));
  }
}

std::string Inventor::value(const lw_param& param) {
  switch (param.type) {
    case LW_BOOL: return pick({"true", "false"});
    case LW_INTEGER:
    case LW_NUMBER: return number(param.min, param.max, param.type == LW_INTEGER);
    case LW_CHOICE: return random_.pick(choices_of(param));
    case LW_TILE: return tile().name;
    case LW_TEXT: return '"' + word() + '"';
    case LW_EXPRESSION:
      if ((param.flags & LW_OVER_METRICS) != 0) return pick({"true", "false", "map_width > 3"});
      return '"' + ((param.flags & LW_CONDITION) != 0 ? condition() : expression(2)) + '"';
    case LW_MAP: return (param.flags & LW_RAW_MAP) != 0 && random_.chance(0.3) ? "{builtin: meadow}" : drawing();
    case LW_RECORD: return record(children_of(param));
    default: return collection(param);
  }
}

std::string Inventor::record(std::span<const lw_param> fields) {
  // Each further value is another chance of a refusal, so a large record gets only a few.
  const double share = std::min(0.6, one_of({1.0, 2.0, 5.0}) / static_cast<double>(fields.size() + 1));
  Names given;
  for (const lw_param& field : fields) {
    if (is_required(field) || random_.chance(share)) given.push_back(fmt::format("{}: {}", field.name, value(field)));
  }
  return fmt::format("{{{}}}", fmt::join(given, ", "));
}

std::string Inventor::collection(const lw_param& param) {
  const bool table = param.type == LW_TABLE;
  const double longest = param.children->child_count == 0 ? 40 : 5;
  const double count = std::clamp(one_of({0.0, 1.0, 1.0, 1.0, 2.0, 2.0, 3.0, longest}), param.min, param.max);
  std::set<std::string> keys;
  Names items;
  for (int i = 0; i < static_cast<int>(count); ++i) {
    const std::string key = (param.flags & LW_TILE_KEYS) != 0 ? tile().name : word();
    if (!table) items.push_back(value(*param.children));
    if (table && keys.insert(key).second) items.push_back(fmt::format("\"{}\": {}", key, value(*param.children)));
  }
  return table ? fmt::format("{{{}}}", fmt::join(items, ", ")) : fmt::format("[{}]", fmt::join(items, ", "));
}

std::string Inventor::number(double least, double most, bool whole) {
  const double largest = whole ? 0x1p53 : std::numeric_limits<double>::max();
  least = std::max(least, -largest);
  most = std::min(most, largest);
  const double near = std::clamp(0.0, least, most);
  const double between = near + random_.unit() * std::min(most - near, 12.0);
  const double far = std::ldexp(one_of({1.0, 1.0, -1.0}), random_.range(0, 42));
  const double chosen = std::clamp(
      one_of({least, least, most, most, near, near + 1, near + 1e-300, -1.0, between, between, between, far}), least,
      most);
  return fmt::to_string(whole ? std::floor(chosen) : chosen);
}

std::string Inventor::expression(int depth) {
  if (depth == 0 || random_.chance(0.4))
    return pick({"0", "1", "-1", "0.5", "1e38", "-1e300", "1e-40", "x", "y", "height", "height", "height * 40"});
  const std::string left = expression(depth - 1);
  const std::string right = expression(depth - 1);
  const std::string form =
      pick({"({} + {})", "({} * {})", "({} / {})", "({} % {})", "pow({}, {})", "atan2({}, {})", "(exp({}) - log({}))",
            "(sin({}) * sqrt({}))", "smoothstep({}, {}, x)", "clamp(y, {}, {})", "round(hypot({}, {}))"});
  return fmt::format(fmt::runtime(form), left, right);
}

std::string Inventor::condition() {
  if (random_.chance(0.3)) return "terrain != " + tile().name;
  if (random_.chance(0.5)) return pick({"true", "false", "walkable(terrain)", "(x + y) % 2 == 0", "height > 0"});
  return expression(2) + " > 0";
}

std::string Inventor::drawing() {
  const Point size = one_of<Point>({{1, 1}, {1, 7}, {7, 1}, {2, 2}, {3, 3}, {4, 4}, {5, 4}, {9, 9}, {70, 3}});
  const std::array<std::string, 3> glyphs{tile().glyph, tile().glyph, tile().glyph};
  const bool room = random_.chance(0.5);
  Names rows(static_cast<std::size_t>(size.y));
  Rect(0, 0, size.x, size.y).each([&](Point cell) {
    const bool rim = cell.x % std::max<Coord>(size.x - 1, 1) == 0 || cell.y % std::max<Coord>(size.y - 1, 1) == 0;
    const bool door = cell.x == size.x / 2 || cell.y == size.y / 2;
    rows[cell.y] += !room ? random_.pick(glyphs) : tiles_[rim && !door ? 0 : 1 % tiles_.size()].glyph;
  });
  return fmt::format("[\"{}\"]", fmt::join(rows, "\", \""));
}

const TileKind& Inventor::tile() {
  return random_.chance(0.6) ? tiles_[random_.below(std::min<std::size_t>(tiles_.size(), 2))] : random_.pick(tiles_);
}

/// Few enough words that one parameter often names what another defines.
std::string Inventor::word() {
  if (random_.chance(0.7)) return random_.chance(0.7) ? tiles_[0].name : tile().name;
  return pick({"start", "exit", "boss", "room", "door", "key", "combat", "treasure", "rare", "attack", "D", ""});
}

}  // namespace landweave::testing
