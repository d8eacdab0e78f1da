#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/topological_sort.hpp>
#include <set>

#include "framework/pipeline/graph.hpp"

namespace landweave {
namespace {

void add_once(Names& names, const std::string& name) {
  if (!name.empty() && std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
}

/// A list of scalars counts as one value.
void list_values(const Node& node, const std::string& prefix, PassGraph::Pass& pass) {
  for (std::size_t i = 0; i < node.items.size(); ++i) {
    const Node& item = node.items[i];
    const std::string path = prefix + (node.is_mapping() ? item.key : std::to_string(i));
    const auto nests = [&](const Node& inner) { return item.is_mapping() || !inner.is_scalar(); };
    if (std::any_of(item.items.begin(), item.items.end(), nests)) {
      list_values(item, path + ".", pass);
    } else if (!item.is_null()) {
      pass.with.emplace_back(path, as_yaml(item));
    }
  }
}

void measure_depths(PassGraph& outline) {
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS> flow(outline.passes.size());
  for (const PassGraph::Edge& edge : outline.edges) boost::add_edge(edge.to, edge.from, flow);
  // The edges point at sources, and the sort lists a vertex after all that it points at.
  std::vector<std::size_t> order;
  boost::topological_sort(flow, std::back_inserter(order));
  for (const std::size_t pass : order) {
    for (const std::size_t source : boost::make_iterator_range(boost::adjacent_vertices(pass, flow))) {
      outline.passes[pass].depth = std::max(outline.passes[pass].depth, outline.passes[source].depth + 1);
    }
  }
}

}  // namespace

const char* name_of(Reach reach) {
  return std::array{"local", "planned", "global"}.at(static_cast<std::size_t>(reach));
}

PassGraph outline(const Graph& graph) {
  PassGraph outline{graph.legend->pipeline, {}, {}};
  for (const Pass& pass : graph.passes) {
    outline.passes.push_back(
        {pass.id, pass.declaration->name, pass.reach, pass.guarantee(), 0, 0, pass.file, pass.line, {}, {}, {}});
    list_values(pass.with, "", outline.passes.back());
  }
  for (const MetricInfo& metric : graph.metrics) outline.passes[metric.pass].metrics.push_back(metric.name);

  std::set<std::tuple<int, int, std::string>> edges;
  for (const Task& task : graph.tasks) {
    PassGraph::Pass& pass = outline.passes[task.pass];
    for (const Input& input : task.inputs) {
      if (task.reach == Reach::local) pass.halo = std::max(pass.halo, input.halo);
      for (const int slot : input.slots) {
        const int source = graph.tasks[graph.slots[slot].task].pass;
        if (source == task.pass) continue;
        add_once(pass.reads, graph.slots[slot].layer);
        edges.emplace(task.pass, source, graph.slots[slot].layer);
      }
    }
    for (const int source : task.after) edges.emplace(task.pass, graph.tasks[source].pass, "metrics");
    for (const Output& output : task.outputs) add_once(pass.writes, graph.slots[output.slot].layer);
  }
  for (const auto& [to, from, layer] : edges) {
    outline.edges.push_back({static_cast<std::size_t>(from), static_cast<std::size_t>(to), layer});
  }
  measure_depths(outline);
  return outline;
}

}  // namespace landweave
