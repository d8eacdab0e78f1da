#include "framework/pipeline/node.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "framework/world/utf8.hpp"

namespace landweave {

const Node* Node::find(std::string_view name) const {
  const auto found = std::find_if(items.begin(), items.end(), [&](const Node& item) { return item.key == name; });
  return is_mapping() && found != items.end() ? &*found : nullptr;
}

std::map<std::string, std::size_t> Node::positions() const {
  std::map<std::string, std::size_t> by_key;
  for (std::size_t i = 0; is_mapping() && i < items.size(); ++i) by_key.emplace(items[i].key, i);
  return by_key;
}

Node& Node::put(Node item) {
  kind = Kind::mapping;
  Node* old = find(item.key);
  return old != nullptr ? *old = std::move(item) : items.emplace_back(std::move(item));
}

void Node::erase(std::string_view name) {
  std::erase_if(items, [&](const Node& item) { return item.key == name; });
}

std::span<const Node> Node::elements() const { return is_list() || is_null() ? std::span(items) : std::span(this, 1); }

Place Node::place_at(std::size_t offset) const {
  if (place == 0 || style == '|' || style == '>') return place;
  return place + (style != 0 ? 1 : 0) + character_count(std::string_view(text).substr(0, offset));
}

std::size_t Node::spend(Sources& sources, Place at) const {
  sources.spend(1, text.size() + key.size(), at);
  std::size_t deepest = 0;
  for (const Node& item : items) deepest = std::max(deepest, item.spend(sources, at));
  return deepest + (is_list() || is_mapping() ? 1 : 0);
}

std::string as_yaml(const Node& node) {
  if (node.is_scalar()) return node.text;
  std::vector<std::string> parts;
  parts.reserve(node.items.size());
  for (const Node& item : node.items) parts.push_back((node.is_mapping() ? item.key + ": " : "") + as_yaml(item));
  return node.is_mapping() ? fmt::format("{{{}}}", fmt::join(parts, ", "))
                           : fmt::format("[{}]", fmt::join(parts, ", "));
}

}  // namespace landweave
