#pragma once

#include <span>
#include <string>
#include <vector>

#include "framework/formats/format.hpp"
#include "framework/formats/tiled_file.hpp"

/// The encodings of the cells in a Tiled layer.
namespace landweave {

/// The gids in a `<data>`, or in a `<chunk>` of it, which must be exactly `size`.
std::vector<std::uint32_t> decode_cells(const TiledFile& file, pugi::xml_node data, pugi::xml_node holder, Point size);

/// Writes gids as base64, a few rows at a time. One encoder serves all the layers and chunks of a map.
class CellEncoder {
 public:
  using ReadRow = std::function<void(Coord row, std::span<std::uint32_t> gids)>;

  /// `zlib`, `gzip`, `zstd` or, for any other word, none.
  explicit CellEncoder(std::string_view compression);
  ~CellEncoder();

  void write(TextWriter& out, Point size, const ReadRow& read);

 private:
  struct Compressor;

  void put_base64(TextWriter& out, bool last);

  std::unique_ptr<Compressor> compressor_;
  std::vector<std::uint32_t> rows_;
  std::string packed_, text_;
};

}  // namespace landweave
