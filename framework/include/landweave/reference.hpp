#pragma once

#include <span>
#include <string>

#include "landweave/host.hpp"

/// All that is generated from the passes' declarations.
namespace landweave {

/// One line for each pass, by plugin.
std::string list_passes(std::span<const PassInfo> passes);
/// A pass's ports, parameters and metrics, for a terminal.
std::string describe_pass(const PassInfo& pass);
/// The same for all, as the manual's reference page.
std::string passes_markdown(std::span<const PassInfo> passes);
/// The same as a JSON list.
std::string passes_json(std::span<const PassInfo> passes);
/// A JSON Schema for pipelines that use these passes, which gives editors completion.
std::string pipeline_schema(std::span<const PassInfo> passes);

}  // namespace landweave
