#pragma once

#include "framework/pipeline/scope.hpp"

namespace landweave {

/// A pass's parameters, checked against its declaration and in the form that crosses the plugin boundary.
struct Parameters {
  lw_value record{};
  std::vector<const lw_expression*> expressions;
};

/// The parsed defaults, by the address of their text. Parsing them is most of the cost of a long pipeline.
using Defaults = std::map<const char*, Node>;

/// `place` is the pass's own, for errors about what is missing.
Parameters read_parameters(const Scope& scope, const lw_pass& pass, const Node& with, Place place, Defaults& defaults,
                           Graph& graph);

/// Folds in a value. `inputs` lists the slots that its expressions read: their contents are hashed elsewhere.
std::uint64_t fingerprint(std::uint64_t hash, const lw_value& value, const std::vector<int>& inputs,
                          const Graph& graph);

}  // namespace landweave
