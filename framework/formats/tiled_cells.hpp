#pragma once

#include <span>
#include <string>
#include <vector>

#include "framework/formats/tiled_file.hpp"

/// The encodings of the cells in a Tiled layer.
namespace landweave {

/// The gids in a `<data>`, or in a `<chunk>` of it, which must be exactly `size`.
std::vector<std::uint32_t> decode_cells(const TiledFile& file, pugi::xml_node data, pugi::xml_node holder, Point size);

/// Base64, after `zlib`, `gzip`, `zstd` or, for any other word, no compression.
std::string encode_cells(std::span<const std::uint32_t> gids, std::string_view compression);

}  // namespace landweave
