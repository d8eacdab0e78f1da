#pragma once

#include "framework/pipeline/reader.hpp"

/// Maps that come from Tiled's files and from saved worlds.
namespace landweave {

/// Whether `{file: ...}` names such a file, going by its extension.
bool is_map_file(const std::filesystem::path& path);

/// Reads `{file: PATH, layer: NAME, tiles: {...}}` or `{builtin: NAME}`. Null, with errors, if it is wrong.
const lw_map* read_map_file(const Reader& reader, const Node& node, bool raw, Graph& graph);

/// Gives the ids layers of the pass that was just added the tilesets of the Tiled file among its parameters, if any.
void bind_art(Graph& graph);

}  // namespace landweave
