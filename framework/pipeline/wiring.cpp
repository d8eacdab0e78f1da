#include "framework/pipeline/wiring.hpp"

#include <fmt/format.h>

namespace landweave {
namespace {

bool reads(const lw_port& port) { return port.access != LW_WRITES && port.access != LW_PLANS; }
bool writes(const lw_port& port) { return port.access != LW_READS; }

struct Named {
  std::string layer;
  Place place = 0;
};

/// The layer that `in:` or `out:` gives each port. A bare name goes to the first port that fits.
std::vector<Named> read_side(const Reader& reader, const lw_pass& pass, const Node* side,
                             bool (*fits)(const lw_port&)) {
  std::vector<Named> named(pass.port_count);
  if (side == nullptr) return named;
  const char* direction = side->key == "in" ? "input" : "output";
  Names ports;
  for (std::size_t i = 0; i < pass.port_count; ++i) {
    if (!fits(pass.ports[i])) continue;
    const Node* given = side->is_mapping() ? side->find(pass.ports[i].name) : ports.empty() ? side : nullptr;
    ports.emplace_back(pass.ports[i].name);
    if (given != nullptr)
      named[i] = {reader.name(*given, side->key, side->key == "in" ? "@/" : "").value_or(""), given->place};
  }
  if (ports.empty()) reader.error(side->key_place, fmt::format("{} has no {}", pass.name, direction));
  if (!ports.empty()) reader.known_keys(*side, ports, pass.name, direction);
  return named;
}

Wire wire_port(const Scope& scope, const lw_pass& pass, const lw_port& port, const Named& in, const Named& out,
               const Graph& graph) {
  const std::string source = !in.layer.empty() ? in.layer : !out.layer.empty() ? out.layer : port.layer;
  Wire wire{.used = !source.empty() || port.access == LW_PLANS, .place = in.place != 0 ? in.place : out.place};
  if (source.empty()) return wire;
  if (writes(port)) wire.written = !out.layer.empty() ? out.layer : source.substr(0, source.find('@'));

  const int end = static_cast<int>(graph.passes.size());
  const std::string name = scope.full_name(graph, source);
  const auto type = static_cast<LayerType>(port.type);
  wire.read = graph.version_named(name, end);
  const int replaced = writes(port) ? graph.version_named(scope.full_name(graph, wire.written), end) : kNone;
  for (const int version : {wire.read, replaced}) {
    if (version == kNone || graph.type_of(version) == type) continue;
    wire.problem =
        fmt::format("the layer \"{}\" is of type {}, and the port \"{}\" of {} needs {}; name another with {}",
                    graph.slots[graph.versions[version].slot].layer, name_of(graph.type_of(version)), port.name,
                    pass.name, name_of(type), writes(port) ? "out:" : "in:");
    wire.read = kNone;
    return wire;
  }
  if (wire.read == kNone && reads(port)) {
    // Only a default may be missing: a name that the user typed and nobody wrote is a slip.
    const bool may_start_blank = port.optional != 0 && (in.layer.empty() || in.layer == out.layer);
    if (!may_start_blank)
      wire.problem = fmt::format("{} reads \"{}\", but {}", pass.name, source, graph.unknown_layer(name, end));
    wire.used = !may_start_blank || writes(port);
  }
  if (port.access == LW_PLANS && *port.layer == '\0')
    wire.problem = fmt::format("the plan \"{}\" is for {}'s own use, and cannot be a layer", port.name, pass.name);
  if (wire.written == "x" || wire.written == "y")
    wire.problem = "x and y are the coordinates in expressions; give the layer another name";
  if (type == LayerType::tiles && graph.palette.empty())
    wire.problem = fmt::format("{} works on tiles, so the pipeline needs some under tiles:", pass.name);
  return wire;
}

/// Turns one prepared pass into tasks.
class TaskBuilder {
 public:
  TaskBuilder(Scope& scope, const Needs& needs, Graph& graph)
      : scope_(scope), needs_(needs), graph_(graph), pass_(graph.passes.back()), plans_(needs.wires.size(), kNone) {}

  void build() {
    const bool has_plan = pass_.reach == Reach::planned && pass_.declaration->plan != nullptr;
    for (std::uint32_t round = 0; has_plan && round < needs_.setup.plan_rounds; ++round) add_plan(round);
    if (pass_.declaration->fill != nullptr) add_fill(has_plan);
  }

 private:
  template <class Visit>
  void each_port(Visit&& visit) const {
    for (int i = 0; i < std::ssize(needs_.wires); ++i) {
      if (needs_.wires[i].used && needs_.setup.ports[i].used != 0)
        visit(i, pass_.declaration->ports[i], needs_.setup.ports[i].halo);
    }
  }

  Task& start(Reach reach, std::uint32_t round) {
    return graph_.tasks.emplace_back(
        Task{static_cast<int>(graph_.passes.size()) - 1, reach, round, {}, {}, {}, nullptr});
  }
  void read(Task& task, int port, std::vector<int> slots, int halo) const {
    if (halo == LW_UNREAD) return;
    const auto type =
        port != kNone ? static_cast<LayerType>(pass_.declaration->ports[port].type) : graph_.slots[slots[0]].type;
    task.inputs.push_back({port, type, std::move(slots), task.reach == Reach::global ? 0 : halo});
  }
  void read_layers(Task& task, const std::vector<int>& slots, int halo) const {
    for (const int slot : slots) read(task, kNone, {slot}, halo);
  }
  std::vector<int> old(int port) const { return graph_.slots_of(needs_.wires[port].read); }

  int write(Task& task, int port, lw_access access, bool published) {
    const Wire& wire = needs_.wires[port];
    const auto type = static_cast<LayerType>(pass_.declaration->ports[port].type);
    const int slot = static_cast<int>(graph_.slots.size());
    const std::string layer = published && !wire.written.empty() ? scope_.layer_to_write(wire.written) : "";
    graph_.slots.push_back({static_cast<int>(graph_.tasks.size()) - 1, type, layer});
    task.outputs.push_back({port, slot, access});
    if (layer.empty()) return slot;
    graph_.layers[layer].push_back(static_cast<int>(graph_.versions.size()));
    graph_.versions.push_back(
        {task.pass, slot, type == LayerType::features && access != LW_MODIFIES ? wire.read : kNone});
    return slot;
  }

  void add_plan(std::uint32_t round) {
    Task& task = start(Reach::planned, round);
    each_port([&](int i, const lw_port& port, lw_halo halo) {
      if (port.access != LW_PLANS) return read(task, i, old(i), halo.plan);
      if (round > 0) read(task, i, {plans_[i]}, std::max(halo.plan, 0));
      plans_[i] = write(task, i, LW_PLANS, round + 1 == needs_.setup.plan_rounds);
    });
    const int halo = needs_.setup.expression_halo.plan;
    read_layers(task, needs_.layers, halo);
    // Without grids to mask, `where` picks among the plan's features, which may lie outside its square.
    const int where_halo =
        pass_.writes_grids ? halo : std::max(halo, pass_.plan_cell == 0 ? 0 : static_cast<int>(pass_.spread));
    read_layers(task, needs_.where_layers, where_halo);
    if (where_halo != LW_UNREAD) task.where = needs_.where;
  }

  void add_fill(bool has_plan) {
    Task& task = start(pass_.reach == Reach::global ? Reach::global : Reach::local, 0);
    const bool may_keep_old = needs_.where != nullptr || !pass_.options.empty();
    each_port([&](int i, const lw_port& port, lw_halo halo) {
      const auto access = static_cast<lw_access>(port.access);
      if (access == LW_PLANS && has_plan) return read(task, i, {plans_[i]}, halo.fill);
      if (access == LW_READS) return read(task, i, old(i), halo.fill);
      if (access == LW_FILTERS) read(task, i, old(i), std::max(halo.fill, 0));
      if (access == LW_MODIFIES || (access == LW_WRITES && port.type != LW_FEATURES && may_keep_old))
        read(task, i, old(i), 0);
      write(task, i, access == LW_PLANS ? LW_WRITES : access, true);
    });
    read_layers(task, needs_.layers, needs_.setup.expression_halo.fill);
    read_layers(task, needs_.where_layers, std::max(needs_.setup.expression_halo.fill, 0));
    task.where = needs_.where;
    task.after = needs_.after;
  }

  Scope& scope_;
  const Needs& needs_;
  Graph& graph_;
  const Pass& pass_;
  std::vector<int> plans_;  ///< For each port, the slot of the latest round.
};

}  // namespace

std::vector<Wire> read_wires(const Scope& scope, const lw_pass& pass, const Node& step, const Graph& graph) {
  const std::vector<Named> in = read_side(scope.reader, pass, step.find("in"), reads);
  const std::vector<Named> out = read_side(scope.reader, pass, step.find("out"), writes);
  std::vector<Wire> wires;
  for (std::size_t i = 0; i < pass.port_count; ++i) {
    Wire wire = wire_port(scope, pass, pass.ports[i], in[i], out[i], graph);
    const auto same = [&](const Wire& other) { return other.written == wire.written; };
    if (!wire.written.empty() && std::any_of(wires.begin(), wires.end(), same)) {
      wire.problem =
          fmt::format("two outputs of {} go to the layer \"{}\"; give each its own", pass.name, wire.written);
    }
    if (wire.place == 0) wire.place = step.place;
    wires.push_back(std::move(wire));
  }
  return wires;
}

void Needs::note(const lw_expression& expression, const Graph& graph, std::vector<int>& slots) {
  const auto add_once = [](std::vector<int>& list, int item) {
    if (std::find(list.begin(), list.end(), item) == list.end()) list.push_back(item);
  };
  for (const expression::Instruction& step : expression.program.code()) {
    if (expression::loads_layer(step.op)) add_once(slots, step.input);
    for (int task = 0; step.op == expression::Op::metric && task < std::ssize(graph.tasks); ++task) {
      if (graph.tasks[task].pass == graph.metrics[step.input].pass) add_once(after, task);
    }
  }
}

void add_tasks(Scope& scope, const Needs& needs, Graph& graph) { TaskBuilder(scope, needs, graph).build(); }

}  // namespace landweave
