#pragma once

#include "framework/pipeline/reader.hpp"

namespace landweave {

/// Where in the pipeline a pass is being read: at the top, or inside groups, which may rename layers.
struct Scope {
  const Reader& reader;
  Scope* outer = nullptr;
  std::string prefix{};  ///< Of the ids within: `GROUP/`.
  std::string salt{};    ///< The same for their randomness.
  /// The outer layers that inner names read and write. After a write, the name reads what it wrote.
  std::map<std::string, std::string> reads{}, writes{};
  std::vector<Option> options{};
  /// The groups' `where:`, bound to the layers as they were before the group.
  const lw_expression* where = nullptr;

  std::string layer_to_read(const std::string& inner) const;
  std::string layer_to_write(const std::string& inner);
  /// The full id of the nearest pass or group that is called `id` from here.
  std::string full_id(const Graph& graph, const std::string& id) const;
  /// `layer` or `layer@id`, as the top of the pipeline would write it.
  std::string full_name(const Graph& graph, std::string_view name) const;
};

/// The names in an expression over cells: coordinates, and the grid layers that earlier passes wrote.
class LayerVocabulary : public expression::Vocabulary {
 public:
  LayerVocabulary(const Scope& scope, const Graph& graph) : scope_(scope), graph_(graph) {}
  std::optional<Variable> variable(std::string_view name) const override;
  std::string unknown_variable(std::string_view name) const override;
  std::optional<std::string> knob(std::string_view name) const override { return scope_.reader.knob(name); }
  Names knob_names() const override { return scope_.reader.knob_names(); }
  std::span<const TileKind> tiles() const override { return scope_.reader.tiles(); }

 protected:
  const Scope& scope_;
  const Graph& graph_;
};

/// The names in an expression over the metrics of earlier passes.
class MetricVocabulary : public LayerVocabulary {
 public:
  using LayerVocabulary::LayerVocabulary;
  std::optional<Variable> variable(std::string_view name) const override;
  std::string unknown_variable(std::string_view name) const override;
};

}  // namespace landweave
