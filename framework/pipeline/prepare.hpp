#pragma once

#include "framework/pipeline/parameters.hpp"

namespace landweave {

/// One use of a pass, as the file gives it.
struct Use {
  const PassInfo& info;
  const Node& step;
  const Node& with;
  const lw_expression* where;
  const lw_host& services;
};

/// Checks a pass's parameters and ports, lets its plugin prepare it, and adds it to the graph. After an error the pass
/// is still added, as far as is known, so that the passes below it are not blamed for its layers.
void add_pass(Scope& scope, const Use& use, Pass pass, Defaults& defaults, Graph& graph);

/// Sets the services that `prepare` may call.
void offer_setup_services(lw_host& services);

}  // namespace landweave
