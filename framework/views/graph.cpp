#include <map>

#include "framework/formats/format.hpp"
#include "framework/views/graphviz.hpp"
#include "framework/world/suggest.hpp"
#include "landweave/stages.hpp"

namespace landweave {
namespace {

using GraphPass = PassGraph::Pass;
/// The layers between each pair of passes, so that one arrow carries them all.
using Arrows = std::map<std::pair<std::size_t, std::size_t>, Names>;

std::string subtitle(const GraphPass& pass) {
  const std::string reach =
      pass.halo > 0 ? fmt::format("{}, halo {}", name_of(pass.reach), pass.halo) : name_of(pass.reach);
  return (pass.id == pass.use ? "" : pass.use + ", ") + (pass.guarantee ? "guarantee, " : "") + reach;
}

Arrows arrows(const PassGraph& graph) {
  Arrows layers;
  for (const PassGraph::Edge& edge : graph.edges) layers[{edge.from, edge.to}].push_back(edge.layer);
  return layers;
}

/// Lists the passes with `node`, between an `open` and a `close` for each group that holds them.
template <class Open, class Node>
std::string nested(const PassGraph& graph, const Open& open, const Node& node, const char* close) {
  std::string text;
  Names groups;
  for (std::size_t i = 0; i <= graph.passes.size(); ++i) {
    const std::string id = i < graph.passes.size() ? graph.passes[i].id : "";
    for (; !groups.empty() && !id.starts_with(groups.back()); groups.pop_back()) text += close;
    std::size_t start = groups.empty() ? 0 : groups.back().size();
    for (std::size_t end = 0; (end = id.find('/', start)) != std::string::npos; start = end + 1) {
      groups.push_back(id.substr(0, end + 1));
      text += open(fmt::format("{}_{}", i, groups.size()), id.substr(start, end - start));
    }
    if (i < graph.passes.size()) text += node(i, id.substr(start), graph.passes[i]);
  }
  return text;
}

std::string as_text(const PassGraph& graph) {
  std::string text;
  auto edge = graph.edges.begin();
  for (std::size_t i = 0; i < graph.passes.size(); ++i) {
    const GraphPass& pass = graph.passes[i];
    text += fmt::format("{} ({})\n", pass.id, subtitle(pass));
    for (; edge != graph.edges.end() && edge->to == i; ++edge)
      text += fmt::format("  <- {} from {}\n", edge->layer, graph.passes[edge->from].id);
    if (!pass.writes.empty()) text += fmt::format("  -> {}\n", fmt::join(pass.writes, ", "));
  }
  return text;
}

std::string as_dot(const PassGraph& graph) {
  std::string text = R"(digraph pipeline {
  graph [fontname="Helvetica", fontsize=11, ranksep=0.35, pad=0.2];
  node [shape=box, style="rounded,filled", fontname="Helvetica", fontsize=12, color="#8894a8", margin="0.16,0.07"];
  edge [fontname="Helvetica", fontsize=10, color="#8894a8", fontcolor="#44506a", arrowsize=0.7];
)";
  const auto open = [](const std::string& key, const std::string& name) {
    return fmt::format(
        "  subgraph cluster_{} {{ label=<{}>; labeljust=l; style=\"rounded,dashed\"; color=\"#8894a8\";\n", key,
        entities(name, "&#"));
  };
  const auto node = [](std::size_t index, const std::string& name, const GraphPass& pass) {
    const char* color = pass.guarantee
                            ? "#dff3e2"
                            : std::array{"#e8f0fb", "#f0e9fb", "#fdf0dc"}.at(static_cast<std::size_t>(pass.reach));
    return fmt::format(
        "  p{} [id=\"pass-{}\", label=<<b>{}</b><br/><font point-size=\"9\">{}</font>>, fillcolor=\"{}\"];\n", index,
        index, entities(name, "&#"), entities(subtitle(pass), "&#"), color);
  };
  text += nested(graph, open, node, "  }\n");
  for (const auto& [ends, layers] : arrows(graph)) {
    text += fmt::format("  p{} -> p{} [label=< {}>];\n", ends.first, ends.second,
                        entities(fmt::to_string(fmt::join(layers, ", ")), "&#"));
  }
  return text + "}\n";
}

/// The arrows, with the passes in the file's order, down a straight spine with at most one beside it.
std::string two_abreast(std::size_t passes, const Arrows& routed) {
  std::string text = passes > 0 ? "p0 [group=spine];\n" : "";
  std::map<Arrows::key_type, int> weights;
  // An invisible edge beside an arrow would bend it, so the arrow takes its weight.
  const auto tie = [&](std::size_t from, std::size_t to, int weight, int ranks) {
    weights[{from, to}] = weight;
    if (!routed.contains({from, to}))
      text += fmt::format("p{} -> p{} [style=invis, weight={}, minlen={}];\n", from, to, weight, ranks);
  };
  for (std::size_t i = 1, spine = 0; i < passes; ++i) {
    if (spine + 1 == i && !routed.contains({spine, i})) {
      tie(spine, i, 40, 0);
      continue;
    }
    text += fmt::format("p{} [group=spine];\n", i);
    tie(spine, i, 40, 1);
    if (spine + 1 < i) tie(i - 1, i, 1, 1);
    spine = i;
  }
  for (const auto& [ends, layers] : routed) {
    text += fmt::format("p{} -> p{} [label=<{}>, weight={}];\n", ends.first, ends.second,
                        entities(fmt::to_string(fmt::join(layers, ", ")), "&#"), std::max(weights[ends], 1));
  }
  return text;
}

std::string as_mermaid(const PassGraph& graph) {
  const auto open = [](const std::string& key, const std::string& name) {
    return fmt::format("  subgraph g{} [\"{}\"]\n", key, entities(name, "#"));
  };
  const auto node = [](std::size_t index, const std::string& name, const GraphPass& pass) {
    return fmt::format("  p{}{}\"{}<br>{}\"{}\n", index, pass.guarantee ? "{{" : "[", entities(name, "#"),
                       entities(subtitle(pass), "#"), pass.guarantee ? "}}" : "]");
  };
  std::string text = "flowchart TD\n" + nested(graph, open, node, "  end\n");
  for (const auto& [ends, layers] : arrows(graph)) {
    text += fmt::format("  p{} -->|\"{}\"| p{}\n", ends.first, entities(fmt::to_string(fmt::join(layers, ", ")), "#"),
                        ends.second);
  }
  return text;
}

std::string as_json(const PassGraph& graph) {
  const auto list = [](Names names) {
    for (std::string& name : names) name = json_string(name);
    return fmt::format("[{}]", fmt::join(names, ", "));
  };
  Names passes;
  for (const GraphPass& pass : graph.passes) {
    passes.push_back(fmt::format(
        R"({{"id": {}, "use": {}, "reach": "{}", "guarantee": {}, "halo": {}, "depth": {}, "line": {}, "reads": {}, "writes": {}, "metrics": {}}})",
        json_string(pass.id), json_string(pass.use), name_of(pass.reach), pass.guarantee, pass.halo, pass.depth,
        pass.line, list(pass.reads), list(pass.writes), list(pass.metrics)));
  }
  Names edges;
  for (const PassGraph::Edge& edge : graph.edges) {
    edges.push_back(fmt::format(R"({{"from": {}, "to": {}, "layer": {}}})", json_string(graph.passes[edge.from].id),
                                json_string(graph.passes[edge.to].id), json_string(edge.layer)));
  }
  return fmt::format("{{\"name\": {},\n \"passes\": [\n  {}],\n \"edges\": [\n  {}]}}\n", json_string(graph.name),
                     fmt::join(passes, ",\n  "), fmt::join(edges, ",\n  "));
}

}  // namespace

std::string draw_graph(const PassGraph& graph, std::string_view format) {
  if (format == "text" || format == "txt") return as_text(graph);
  if (format == "dot" || format == "gv") return as_dot(graph);
  if (format == "mermaid" || format == "mmd") return as_mermaid(graph);
  if (format == "json") return as_json(graph);
  if (format != "svg" && format != "png") {
    throw Error(Status::bad_input, fmt::format("a graph has no format \"{}\"{}", format,
                                               suggest(format, {"text", "dot", "mermaid", "json", "svg", "png"})));
  }
  return run_graphviz(as_dot(graph), format);
}

std::string lay_out_graph(const PassGraph& graph, Point box) {
  const auto open = [](const std::string& key, const std::string& name) {
    return fmt::format("subgraph cluster_{} {{ label=<{}>; labeljust=l;\n", key, entities(name, "&#"));
  };
  const auto node = [](std::size_t index, const std::string&, const GraphPass&) {
    return fmt::format("p{};\n", index);
  };
  std::string text = fmt::format(R"(digraph pipeline {{
graph [fontname="Helvetica", fontsize=11, ranksep=0.2, nodesep=0.2, nslimit=50];
node [shape=box, label="", fixedsize=true, width={}, height={}];
edge [fontname="Helvetica", fontsize=11, arrowsize=0.6];
)",
                                 static_cast<double>(box.x) / 72, static_cast<double>(box.y) / 72);
  text += nested(graph, open, node, "}\n");
  auto routed = arrows(graph);
  const auto is_long = [](const auto& arrow) { return arrow.first.second - arrow.first.first > 3; };
  if (std::count_if(routed.begin(), routed.end(), is_long) > 2) std::erase_if(routed, is_long);
  text += two_abreast(graph.passes.size(), routed);
  return run_graphviz(text + "}\n", "json0");
}

}  // namespace landweave
