#pragma once

#include "framework/pipeline/reader.hpp"

namespace landweave {

/// Reads a `map` parameter into storage that the graph holds. Null, with errors, if it is wrong.
const lw_map* read_map(const Reader& reader, const Node& node, const lw_param& param, Graph& graph);

}  // namespace landweave
