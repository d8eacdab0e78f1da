#pragma once

#include <filesystem>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "landweave/pipeline.hpp"

/// Worlds and pass graphs as files. A file's extension picks its format.
namespace landweave {

struct ExportOptions {
  /// The one layer to write. By default, pictures and text show `terrain`, or else the last grid, with the features
  /// over it, and formats that can hold every layer do.
  std::string layer{};
  /// Pixels for each cell of a picture. By default small maps are enlarged, and heightmaps are not.
  int scale = 0;
  /// The values of a field that become black and white. They are fixed, so that chunks match.
  float low = -1, high = 1;
  /// A Tiled tileset, or a built-in one's name, in place of flat colours in pictures and tile maps. Each of the world's
  /// tiles becomes the first tile whose class is its name; an ids layer that `layer` names holds gids into it.
  std::filesystem::path tileset{};
  /// Of the layers in a Tiled map: `csv`, `base64`, `zlib`, `gzip` or `zstd`.
  std::string encoding = "csv";
};

/// The extensions that `save` knows, without their dots.
std::vector<std::string> export_formats();
/// The format of a path. Throws `Error`, with those that exist, if there is none.
std::string format_of(const std::filesystem::path& path);

/// Writes all the files or, if any fails, none: earlier files of those names then stay as they were.
void save(const World& world, std::span<const std::filesystem::path> paths, const ExportOptions& options = {});
inline void save(const World& world, const std::filesystem::path& path, const ExportOptions& options = {}) {
  save(world, {&path, 1}, options);
}
/// Writes a format that is a single file.
void write(const World& world, std::string_view format, std::ostream& out, const ExportOptions& options = {});

/// Reads a world that was saved as JSON, with the hash that it had. Throws `Error` if the file is not a whole world.
World load_world(const std::filesystem::path& path);
/// The same from text. `name` stands for it in messages.
World parse_world(std::string_view json, const std::filesystem::path& name = "world.json");

/// A picture in coloured characters that fits a terminal of this size.
std::string terminal_preview(const World& world, int columns, int rows, const ExportOptions& options = {});

/// `text`, `dot`, `mermaid` or `json`; or, laid out by Graphviz, `svg` or `png`.
std::string draw_graph(const PassGraph& graph, std::string_view format);

/// Replaces a file in one step.
void save_bytes(const std::filesystem::path& path, std::string_view bytes);

}  // namespace landweave
