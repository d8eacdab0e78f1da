#pragma once

#include <limits>
#include <map>
#include <optional>
#include <string>

#include "framework/expression/parser.hpp"
#include "framework/pipeline/graph.hpp"
#include "framework/pipeline/node.hpp"

namespace landweave {

using KnobValues = std::map<std::string, Node, std::less<>>;

struct Bounds {
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
};

/// Reads typed values from nodes, under one file's knobs. A value that is wrong gives an error, and no result; `what`
/// is its name in the message.
class Reader : public expression::Vocabulary {
 public:
  Reader(Sources& sources, const Graph& graph) : sources_(sources), graph_(graph) {}

  Sources& sources() const { return sources_; }
  KnobValues& knobs() { return knobs_; }
  const KnobValues& knobs() const { return knobs_; }
  std::nullopt_t error(Place place, const std::string& message) const;

  /// The knob's value if the node is just `$name`, and otherwise the node.
  const Node& resolve(const Node& node) const;
  /// A copy with every knob's value written in, for use under another file's knobs.
  Node substituted(const Node& node) const;

  std::optional<std::string> text(const Node& node, std::string_view what) const;
  /// Letters, digits, `_` and `-`, and any of `also`.
  std::optional<std::string> name(const Node& node, std::string_view what, std::string_view also = "") const;
  std::optional<bool> flag(const Node& node, std::string_view what) const;
  std::optional<double> number(const Node& node, std::string_view what, Bounds bounds = {}) const;
  std::optional<std::int64_t> integer(const Node& node, std::string_view what, Bounds bounds) const;
  std::optional<std::size_t> choice(const Node& node, std::string_view what, const Names& choices) const;
  std::optional<Tile> tile(const Node& node, std::string_view what) const;
  std::optional<expression::Program> program(const Node& node, std::string_view what, expression::Wanted wanted,
                                             const expression::Vocabulary& vocabulary) const;

  /// Whether the node is a mapping, or null. `example` shows one.
  bool mapping(const Node& node, std::string_view what, std::string_view example) const;
  /// Reports each key that is not listed, as "OWNER has no NOUN ...".
  void known_keys(const Node& node, const Names& keys, std::string_view owner, std::string_view noun = "key") const;

  std::optional<Variable> variable(std::string_view name) const override;
  std::string unknown_variable(std::string_view name) const override;
  std::optional<std::string> knob(std::string_view name) const override;
  Names knob_names() const override;
  std::span<const TileKind> tiles() const override { return graph_.legend->tiles; }

 private:
  const Node* scalar(const Node& node, std::string_view what, std::string_view wanted) const;

  Sources& sources_;
  const Graph& graph_;
  KnobValues knobs_;
};

/// A mapping's key, as a node of its own.
inline Node key_of(const Node& item) { return {Node::Kind::scalar, 0, item.key_place, item.key}; }

}  // namespace landweave
