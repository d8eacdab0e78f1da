#pragma once

#include "framework/pipeline/reader.hpp"

/// The parts of a pipeline file other than its passes.
namespace landweave {

const Names& pipeline_keys();

/// Whether `landweave:` names the format that this program reads.
bool check_version(const Reader& reader, const Node& root, bool required);

/// The id that an item of `passes:` has, as written or by default.
std::string step_id(const Node& step);

/// Replaces a file that `extends:` another by the two merged.
std::optional<Node> apply_extends(const Reader& reader, Node root);

/// Gives `reader` the knobs under `params:`, with the values in the mapping `given` in place of their defaults.
std::vector<Knob> read_knobs(Reader& reader, const Node* params, const Node& given, std::string_view owner);

/// Adds the tiles and markers of a file. Those that the legend has already stay as they are.
void read_legend(const Reader& reader, const Node& root, Legend& legend);

}  // namespace landweave
