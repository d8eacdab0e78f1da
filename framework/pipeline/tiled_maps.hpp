#pragma once

#include "framework/formats/tiled_file.hpp"
#include "framework/pipeline/held_map.hpp"

namespace landweave {

/// A Tiled map or tileset in the pipeline's tiles. `node` is the `map` parameter that names it.
HeldMap read_tiled(const Reader& reader, const Node& node, const TiledFile& file, const std::string& layer, bool raw,
                   Graph& graph);

}  // namespace landweave
