#include "framework/pipeline/scope.hpp"

#include <fmt/format.h>

namespace landweave {

using expression::Op;

std::string Scope::layer_to_read(const std::string& inner) const {
  const auto renamed = reads.find(inner);
  const std::string& name = renamed != reads.end() ? renamed->second : inner;
  return outer != nullptr ? outer->layer_to_read(name) : name;
}

std::string Scope::layer_to_write(const std::string& inner) {
  const auto renamed = writes.find(inner);
  const std::string& name = renamed != writes.end() ? reads[inner] = renamed->second : inner;
  return outer != nullptr ? outer->layer_to_write(name) : name;
}

std::string Scope::full_id(const Graph& graph, const std::string& id) const {
  return graph.ids.contains(prefix + id) || outer == nullptr ? prefix + id : outer->full_id(graph, id);
}

std::string Scope::full_name(const Graph& graph, std::string_view name) const {
  const std::size_t at = name.find('@');
  std::string layer = layer_to_read(std::string(name.substr(0, at)));
  if (at == std::string_view::npos) return layer;
  return layer.substr(0, layer.find('@')) + "@" + full_id(graph, std::string(name.substr(at + 1)));
}

std::optional<LayerVocabulary::Variable> LayerVocabulary::variable(std::string_view name) const {
  if (name == "x" || name == "y") return Variable{name == "x" ? Op::x : Op::y};
  const int version = graph_.version_named(scope_.full_name(graph_, name), static_cast<int>(graph_.passes.size()));
  if (version == kNone || graph_.type_of(version) == LayerType::features) return scope_.reader.variable(name);
  const LayerType type = graph_.type_of(version);
  return Variable{type == LayerType::tiles   ? Op::tiles
                  : type == LayerType::field ? Op::field
                                             : Op::ids,
                  graph_.versions[version].slot};
}

std::string LayerVocabulary::unknown_variable(std::string_view name) const {
  const std::string layer = scope_.full_name(graph_, name);
  const int end = static_cast<int>(graph_.passes.size());
  if (name.starts_with("map_")) return scope_.reader.unknown_variable(name);
  if (graph_.version_named(layer, end) != kNone)
    return fmt::format("\"{}\" holds features, which have no value at each cell", name);
  if (knob(name)) return fmt::format("\"{0}\" is a knob; write ${0}", name);
  if (std::any_of(tiles().begin(), tiles().end(), [&](const TileKind& tile) { return tile.name == name; })) {
    return fmt::format("\"{0}\" is a tile; compare a layer with it, as in terrain == {0}", name);
  }
  return graph_.unknown_layer(layer, end);
}

std::optional<MetricVocabulary::Variable> MetricVocabulary::variable(std::string_view name) const {
  const std::size_t dot = name.find('.');
  const auto owner = graph_.ids.find(scope_.full_id(graph_, std::string(name.substr(0, dot))));
  if (dot != std::string_view::npos && owner != graph_.ids.end() && owner->second.first < owner->second.second) {
    const Pass& pass = graph_.passes[owner->second.first];
    for (std::size_t i = pass.first_metric; i < pass.first_metric + pass.metric_count; ++i) {
      if (graph_.metrics[i].name == owner->first + std::string(name.substr(dot)))
        return Variable{Op::metric, static_cast<int>(i)};
    }
  }
  return scope_.reader.variable(name);
}

std::string MetricVocabulary::unknown_variable(std::string_view name) const {
  Names names;
  for (const MetricInfo& metric : graph_.metrics) names.push_back(metric.name);
  return fmt::format("no earlier pass reports a metric \"{}\"{}", name, suggest(name, names));
}

}  // namespace landweave
