#pragma once

#include "framework/pipeline/scope.hpp"

namespace landweave {

/// The layers that one port of a pass is bound to.
struct Wire {
  bool used = false;
  int read = kNone;       ///< The version that it reads or changes; none for a blank layer.
  std::string written{};  ///< As the pass's own scope names it; empty for a private plan.
  Place place = 0;
  std::string problem{};  ///< An error, unless `prepare` gives the port up.
};

/// Binds each of a pass's ports by the step's `in:` and `out:`, and their defaults.
std::vector<Wire> read_wires(const Scope& scope, const lw_pass& pass, const Node& step, const Graph& graph);

/// What `prepare` and the file decided about a pass's inputs.
struct Needs {
  const lw_setup& setup;
  const std::vector<Wire>& wires;
  const lw_expression* where;
  std::vector<int> layers{};        ///< The slots that its expressions name.
  std::vector<int> where_layers{};  ///< The same for `where`.
  std::vector<int> after{};         ///< The tasks whose metrics they name.

  void note(const lw_expression& expression, const Graph& graph, std::vector<int>& slots);
};

/// Adds the tasks, slots and layer versions of the graph's last pass.
void add_tasks(Scope& scope, const Needs& needs, Graph& graph);

}  // namespace landweave
