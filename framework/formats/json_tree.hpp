#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <span>
#include <string_view>

namespace landweave {

using JsonTree = nlohmann::ordered_json;

/// Parses a world or a Tiled file. A grid, which is an array under the key `data`, becomes one binary value and not a
/// node for each cell. Throws `Error`, with the line and column, for text that is not JSON.
JsonTree parse_json(std::string_view bytes, const std::filesystem::path& path);

/// The numbers of a grid; none for any other value. Those with a fraction were rounded to `float` as they were read.
std::span<const double> grid_numbers(const JsonTree& data);

/// `FILE:LINE:COLUMN` of a byte.
std::string position_in(const std::filesystem::path& path, std::string_view text, std::size_t offset);

}  // namespace landweave
