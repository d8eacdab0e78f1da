#pragma once

#include "framework/pipeline/held_map.hpp"

namespace landweave {

bool is_saved_world(std::string_view json);
/// Reads the file once for each pipeline.
const World& saved_world(const Reader& reader, const std::filesystem::path& path, Place place, Graph& graph);
/// One layer, with its tiles matched to the palette by name.
HeldMap map_of_world(const World& world, const std::string& name, std::span<const TileKind> palette, bool raw);

/// Applies `from:`. The saved world gives the pipeline its tiles, its size and seed unless the file has its own, and a
/// `load` pass for each layer ahead of the file's own passes.
void start_from_saved_world(const Reader& reader, Node& root, const Settings& settings, Graph& graph);

}  // namespace landweave
