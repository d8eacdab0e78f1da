#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "framework/pipeline/sources.hpp"

namespace landweave {

/// A YAML value with aliases and merge keys expanded. The items of a mapping have distinct keys.
struct Node {
  enum class Kind { null, scalar, list, mapping };

  Kind kind = Kind::null;
  /// How a scalar began in the file: a quote, `|`, `>`, or 0 if it is plain.
  char style = 0;
  Place place = 0;
  std::string text{};
  std::vector<Node> items{};
  std::string key{};
  Place key_place = 0;

  bool is_null() const { return kind == Kind::null; }
  bool is_scalar() const { return kind == Kind::scalar; }
  bool is_list() const { return kind == Kind::list; }
  bool is_mapping() const { return kind == Kind::mapping; }

  const Node* find(std::string_view name) const;
  Node* find(std::string_view name) { return const_cast<Node*>(std::as_const(*this).find(name)); }
  /// The index of each key's item, for when there are too many to `find` one by one.
  std::map<std::string, std::size_t> positions() const;
  /// Adds the item under its key, in place of any other. A null node becomes a mapping.
  Node& put(Node item);
  void erase(std::string_view name);

  /// A list's items; any other value counts as a list of one, and null as a list of none.
  std::span<const Node> elements() const;
  /// The place of a character in a scalar's text, as nearly as it can be told.
  Place place_at(std::size_t offset) const;
  /// Charges a copy of this node to the pipeline's limits, and returns how deep it is.
  std::size_t spend(Sources& sources, Place at) const;
};

/// A value on one line, to show to a user.
std::string as_yaml(const Node& node);

/// None, with errors, if the text is not one well-formed document.
std::optional<Node> parse_yaml(Sources& sources, std::size_t source);
std::optional<Node> open_yaml(Sources& sources, const std::filesystem::path& path, Place named_at);

}  // namespace landweave
