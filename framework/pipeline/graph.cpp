#include "framework/pipeline/graph.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace landweave {

int Graph::version_before(std::string_view layer, int end) const {
  const auto found = layers.find(layer);
  if (found == layers.end()) return kNone;
  const std::vector<int>& history = found->second;
  const auto later =
      std::partition_point(history.begin(), history.end(), [&](int version) { return versions[version].pass < end; });
  return later == history.begin() ? kNone : *std::prev(later);
}

int Graph::version_named(std::string_view name, int end) const {
  const std::size_t at = name.find('@');
  if (at == std::string_view::npos) return version_before(name, end);
  const auto pinned = ids.find(name.substr(at + 1));
  return pinned == ids.end() || pinned->second.second > end ? kNone
                                                            : version_before(name.substr(0, at), pinned->second.second);
}

std::string Graph::unknown_layer(std::string_view name, int end) const {
  const std::size_t at = name.find('@');
  const std::string_view layer = name.substr(0, at);
  if (version_before(layer, end) == kNone) {
    return fmt::format("no earlier pass writes a layer \"{}\"{}", layer, suggest(layer, layer_names(end)));
  }
  const std::string_view id = name.substr(at + 1);
  return ids.contains(id) ? fmt::format("the layer \"{}\" does not exist yet after \"{}\"", layer, id) : unknown_id(id);
}

std::string Graph::unknown_id(std::string_view id) const {
  Names names;
  for (const auto& [name, range] : ids) names.push_back(name);
  return fmt::format("no pass has the id \"{}\"{}", id, suggest(id, names));
}

std::vector<int> Graph::slots_of(int version) const {
  std::vector<int> parts;
  for (; version != kNone; version = versions[version].base) parts.push_back(versions[version].slot);
  std::reverse(parts.begin(), parts.end());
  return parts;
}

Names Graph::layer_names(int end) const {
  Names names;
  for (int i = 0; i < std::ssize(versions) && versions[i].pass < end; ++i) {
    const std::string& name = slots[versions[i].slot].layer;
    if (layers.at(name).front() == i) names.push_back(name);
  }
  return names;
}

Coord Graph::reach_of(const Input& input, int source) const {
  const bool spreads = input.type == LayerType::features && tasks[source].reach == Reach::local;
  return input.halo + (spreads ? passes[tasks[source].pass].spread : 0);
}

std::vector<Coord> Graph::margins() const {
  std::vector<Coord> margin(tasks.size());
  for (std::size_t i = tasks.size(); i-- > 0;) {
    tasks[i].each_source(slots, [&](int source, const Input* input) {
      if (input == nullptr || tasks[source].reach != Reach::local) return;
      margin[source] = std::max(margin[source], margin[i] + reach_of(*input, source));
    });
  }
  return margin;
}

}  // namespace landweave
