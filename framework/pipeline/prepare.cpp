#include "framework/pipeline/prepare.hpp"

#include <fmt/format.h>

#include "framework/host/log.hpp"
#include "framework/pipeline/map_files.hpp"
#include "framework/pipeline/wiring.hpp"
#include "framework/platform/files.hpp"
#include "framework/platform/float_mode.hpp"
#include "framework/world/limits.hpp"
#include "landweave/random.hpp"

namespace landweave {
namespace {

/// What a plugin reports while it prepares a pass.
struct Preparation {
  std::vector<std::pair<Place, std::string>> refusals;
  std::vector<std::pair<std::string, lw_combine>> metrics;
};

void refuse(const lw_setup* setup, lw_place place, const char* message) {
  static_cast<Preparation*>(setup->context)->refusals.emplace_back(place, platform::decode_text(message).text);
}

std::uint32_t add_metric(const lw_setup* setup, const lw_metric* metric) {
  auto& metrics = static_cast<Preparation*>(setup->context)->metrics;
  metrics.emplace_back(metric->name, static_cast<lw_combine>(std::min<std::uint32_t>(metric->combine, LW_MAX)));
  return static_cast<std::uint32_t>(metrics.size()) - 1;
}

/// What is wrong with the plugin's answer, if anything.
const char* flaw_in_setup(const lw_setup& setup, const lw_pass& pass, const Needs& needs) {
  const bool global = setup.reach == LW_GLOBAL;
  if (setup.reach > LW_GLOBAL || setup.plan_cell < 0 || setup.spread < 0 || setup.plan_rounds < 1 ||
      setup.plan_rounds > limits::kDepth) {
    return "its reach, plan cell, spread or number of rounds is out of range";
  }
  if (pass.fill == nullptr && setup.reach != LW_PLANNED) return "it has only a plan, and is not planned";
  if (!needs.after.empty() && !global) return "it reads metrics, which only a global pass may do";
  for (std::size_t i = 0; i < pass.port_count; ++i) {
    if (setup.ports[i].halo.fill < LW_UNREAD || setup.ports[i].halo.plan < LW_UNREAD) return "a halo is negative";
    if (setup.ports[i].used != 0 && pass.ports[i].type == LW_FEATURES && pass.ports[i].access == LW_MODIFIES &&
        !global) {
      return "it modifies features, which only a global pass may do";
    }
  }
  return nullptr;
}

std::uint64_t fingerprint_of(const Use& use, const Pass& pass, const Parameters& parameters, const Needs& needs,
                             const Graph& graph) {
  std::uint64_t hash = mix(mix(pass.salt, pass.declaration->name), pass.declaration->revision);
  hash = mix(mix(hash, Point{graph.map.width, graph.map.height}), static_cast<std::uint64_t>(graph.edge));
  hash = fingerprint(hash, parameters.record, needs.layers, graph);
  if (use.where != nullptr)
    hash = fingerprint(hash, {LW_EXPRESSION, 0, nullptr, 0, {.expression = use.where}}, needs.where_layers, graph);
  for (const lw_tile& tile : graph.palette)
    hash = mix(mix(hash, tile.name), Point{tile.color, tile.glyph * 2 + tile.walkable});
  for (const Wire& wire : needs.wires) hash = mix(hash, wire.used ? 1U : 0U);
  return hash;
}

void check_whole_map(const Reader& reader, Place place, const Pass& pass, const lw_setup& setup, const Rect& map) {
  if (!limits::too_many_to_hold(map.width, map.height)) return;
  bool holds_grids = pass.reach == Reach::global || setup.expression_halo.plan != LW_UNREAD;
  for (std::size_t i = 0; i < pass.declaration->port_count; ++i) {
    const lw_port_use& port = setup.ports[i];
    holds_grids |= port.used != 0 && port.halo.plan != LW_UNREAD && pass.declaration->ports[i].type != LW_FEATURES;
  }
  if (holds_grids) {
    reader.error(place, fmt::format("\"{}\" holds the whole map at once, and {}x{} is past the limit of 2^30 cells{}; "
                                    "make the map smaller",
                                    pass.id, map.width, map.height, limits::note_on_narrow_rows(map.width)));
  } else if (std::max(map.width, map.height) > limits::kPlannedSide) {
    reader.error(place, fmt::format("\"{}\" plans the whole map at once, and {}x{} is past the limit of 2^20 cells a "
                                    "side; make the map smaller, or use size: infinite",
                                    pass.id, map.width, map.height));
  }
}

void check_reach(const Reader& reader, const Use& use, const Pass& pass, const lw_setup& setup, const Graph& graph) {
  const Place place = use.step.place;
  const bool whole = pass.reach == Reach::global || (pass.reach == Reach::planned && pass.plan_cell == 0);
  if (whole && graph.map.empty()) {
    reader.error(
        place,
        fmt::format(
            "\"{}\" needs the whole map at once, so it cannot run with size: infinite; remove it, or give a size",
            pass.id));
  }
  if (whole) check_whole_map(reader, place, pass, setup, graph.map);
  Coord halo = std::max<Coord>(setup.expression_halo.fill, pass.reach == Reach::local ? pass.spread : 0);
  for (const lw_port_use& port : std::span(setup.ports, pass.declaration->port_count))
    halo = std::max<Coord>(halo, port.halo.fill);
  if (halo > limits::kHalo && pass.reach != Reach::global) {
    reader.error(place, fmt::format("\"{}\" would read {} cells around each tile, past the limit of {} for a halo; "
                                    "lower its radius or iterations",
                                    pass.id, halo, limits::kHalo));
  }
}

}  // namespace

void offer_setup_services(lw_host& services) {
  services.log = [](std::uint32_t level, const char* text) { log(level, text); };
  services.refuse = refuse;
  services.add_metric = add_metric;
}

void add_pass(Scope& scope, const Use& use, Pass pass, Defaults& defaults, Graph& graph) {
  const Reader& reader = scope.reader;
  const lw_pass& declared = *(pass.declaration = use.info.declaration);
  const std::size_t errors_before = reader.sources().error_count();
  const Parameters& parameters =
      graph.hold(read_parameters(scope, declared, use.with, use.step.place, defaults, graph));
  const bool readable = reader.sources().error_count() == errors_before;
  const std::vector<Wire> wires = read_wires(scope, declared, use.step, graph);

  std::vector<lw_port_use> ports;
  ports.reserve(wires.size());
  for (const Wire& wire : wires) ports.push_back({wire.used ? 1U : 0U, {0, LW_UNREAD}});
  Preparation preparation;
  lw_setup setup{sizeof(lw_setup),
                 &use.services,
                 &preparation,
                 &parameters.record,
                 graph.palette.data(),
                 static_cast<std::uint32_t>(graph.palette.size()),
                 graph.map,
                 graph.edge,
                 ports.data(),
                 {0, LW_UNREAD},
                 declared.reach,
                 0,
                 0,
                 1,
                 0};
  for (const lw_metric& metric : std::span(declared.metrics, declared.metric_count)) add_metric(&setup, &metric);
  Needs needs{setup, wires, use.where};
  for (const lw_expression* expression : parameters.expressions) needs.note(*expression, graph, needs.layers);
  if (use.where != nullptr) needs.note(*use.where, graph, needs.where_layers);

  if (readable && declared.prepare != nullptr) {
    pass.state = {declared.prepare(&setup), [release = declared.release](void* state) {
                    if (release != nullptr && state != nullptr) release(state);
                  }};
  }
  if (!platform::StandardFloatMode::intact()) setup.fault = 1, refuse(&setup, 0, "it changed the floating-point mode");
  const bool prepared = readable && preparation.refusals.empty();
  const char* flaw = setup.fault != 0 && !preparation.refusals.empty() ? preparation.refusals.back().second.c_str()
                     : prepared                                        ? flaw_in_setup(setup, declared, needs)
                                                                       : nullptr;
  if (flaw != nullptr) {
    throw Error(Status::fault,
                fmt::format("{}: the pass \"{}\" of {} went wrong while being prepared: {}",
                            reader.sources().describe(use.step.place), declared.name, use.info.library.string(), flaw));
  }
  for (const auto& [place, message] : preparation.refusals)
    reader.error(source_of(place) != 0 ? place : use.step.place, message);
  for (std::size_t i = 0; i < wires.size(); ++i) {
    const bool used = wires[i].used && ports[i].used != 0;
    if (used && prepared && !wires[i].problem.empty() && !graph.incomplete)
      reader.error(wires[i].place, wires[i].problem);
    pass.writes_grids |= used && declared.ports[i].access != LW_READS && declared.ports[i].type != LW_FEATURES;
  }

  pass.reach = static_cast<Reach>(setup.reach);
  pass.plan_cell = setup.plan_cell;
  pass.spread = setup.spread;
  pass.build = use.info.build;
  if (prepared) {
    check_reach(reader, use, pass, setup, graph);
    pass.fingerprint = fingerprint_of(use, pass, parameters, needs, graph);
  }
  pass.first_metric = graph.metrics.size();
  pass.metric_count = preparation.metrics.size();
  for (const auto& [name, combine] : preparation.metrics) {
    graph.metrics.push_back({pass.id + "." + name, combine, static_cast<int>(graph.passes.size())});
  }
  graph.passes.push_back(std::move(pass));
  add_tasks(scope, needs, graph);
  bind_art(graph);
}

}  // namespace landweave
