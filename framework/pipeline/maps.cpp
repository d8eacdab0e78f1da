#include "framework/pipeline/maps.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "framework/formats/map_import.hpp"
#include "framework/formats/recent_answers.hpp"
#include "framework/pipeline/map_files.hpp"
#include "framework/world/utf8.hpp"

namespace landweave {
namespace {

/// A map's symbols, before they are matched with tiles.
struct Drawing {
  enum class Symbols { glyphs, colors };
  Symbols kind = Symbols::glyphs;
  std::uint32_t width = 0;
  std::vector<std::uint32_t> symbols;
  std::vector<Place> rows;
  std::vector<Tile> tiles;
  lw_map map{};
};

struct Row {
  std::u32string glyphs;
  Place place;
};

std::vector<Row> split_rows(std::string_view text, Place first, bool own_lines) {
  std::vector<Row> rows;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    rows.push_back(
        {code_points(text.substr(start, end - start)), first + (own_lines ? make_place(0, rows.size(), 0) : 0)});
    start = end + 1;
  }
  return rows;
}

std::optional<std::vector<Row>> inline_rows(const Reader& reader, const Node& node, const char* what) {
  if (node.style == '|') {
    const Place next_line = make_place(source_of(node.place), line_of(node.place) + 1, 1);
    const std::size_t indent = reader.sources().line(next_line).find_first_not_of(' ');
    return split_rows(node.text, next_line + (indent == std::string_view::npos ? 0 : indent), true);
  }
  // YAML joins the lines of any other block with spaces.
  const bool joined =
      node.is_scalar() && node.style == 0 &&
      reader.sources().line(node.place).find(node.text, column_of(node.place) - 1) == std::string_view::npos;
  if (node.style == '>' || joined || node.is_null()) {
    return reader.error(node.place,
                        fmt::format("write \"{}: |\", with a bar, and the rows of glyphs indented below it", what));
  }
  std::vector<Row> rows;
  for (const Node& item : node.elements()) {
    const auto text = item.is_scalar() ? std::optional(item.text) : reader.text(item, "a map's row");
    if (!text) return std::nullopt;
    for (Row& row : split_rows(*text, item.place_at(0), false)) rows.push_back(std::move(row));
  }
  return rows;
}

/// Editors add and strip spaces at the ends of lines, so those count only in a drawing that uses the space as a glyph.
std::optional<Drawing> draw(const Reader& reader, std::vector<Row> rows, Place place, bool raw) {
  const std::span<const TileKind> tiles = reader.tiles();
  const bool space_is_tile =
      std::any_of(tiles.begin(), tiles.end(), [](const TileKind& tile) { return tile.glyph == " "; });
  for (Row& row : rows) row.glyphs.erase(row.glyphs.find_last_not_of(space_is_tile ? U"\t" : U" \t") + 1);
  while (!rows.empty() && rows.back().glyphs.empty()) rows.pop_back();
  rows.erase(rows.begin(), std::find_if(rows.begin(), rows.end(), [](const Row& row) { return !row.glyphs.empty(); }));
  if (rows.empty()) return reader.error(place, "this map is empty; draw it as rows of glyphs");

  const bool spaced = space_is_tile || (raw && std::any_of(rows.begin(), rows.end(), [](const Row& row) {
                                          return row.glyphs.find(U' ') != std::u32string::npos;
                                        }));
  std::size_t width = rows.front().glyphs.size();
  for (const Row& row : rows) {
    if (spaced) width = std::max(width, row.glyphs.size());
    if (spaced || row.glyphs.size() == width) continue;
    return reader.error(row.place,
                        fmt::format("this row has {} glyphs, and the first has {}; all rows need the same length",
                                    row.glyphs.size(), width));
  }
  if (width * rows.size() > kMostMapCells)
    return reader.error(place, fmt::format("this map is past the limit of {} cells", kMostMapCells));
  Drawing drawing;
  drawing.width = static_cast<std::uint32_t>(width);
  for (Row& row : rows) {
    row.glyphs.resize(width, U' ');
    drawing.symbols.insert(drawing.symbols.end(), row.glyphs.begin(), row.glyphs.end());
    drawing.rows.push_back(row.place);
  }
  return drawing;
}

std::optional<Drawing> read_picture(const Reader& reader, const std::filesystem::path& path, Place place) {
  const auto bytes = reader.sources().read(path, place);
  if (!bytes) return std::nullopt;
  Pixels pixels;
  try {
    pixels = decode_png(*bytes);
  } catch (const Error& error) {
    return reader.error(place, fmt::format("cannot read \"{}\": {}", path.string(), error.what()));
  }
  for (std::uint32_t& color : pixels.colors) color &= 0xffffff;
  return Drawing{Drawing::Symbols::colors,          pixels.width, std::move(pixels.colors),
                 std::vector(pixels.height, place), {},           {}};
}

std::optional<Drawing> read_drawing(const Reader& reader, const Node& node, const char* what, bool raw) {
  if (!node.is_mapping()) {
    auto rows = inline_rows(reader, node, what);
    return rows ? draw(reader, std::move(*rows), node.place, raw) : std::nullopt;
  }
  reader.known_keys(node, {"file"}, "a map");
  const Node* file = node.find("file");
  const auto name = file != nullptr ? reader.text(*file, "file")
                                    : reader.error(node.place, "a map is rows of glyphs, or {file: PATH}");
  if (!name) return std::nullopt;
  const std::filesystem::path path = reader.sources().resolve(*name, file->place);
  if (lower_case(path.extension().string()) == ".png") return read_picture(reader, path, file->place);
  const auto source = reader.sources().open(path, file->place);
  if (!source) return std::nullopt;
  return draw(reader, split_rows(reader.sources()[*source].text, make_place(*source, 1, 1), true), file->place, raw);
}

void report_unmatched(const Reader& reader, const Drawing& drawing, std::size_t cell, bool shared) {
  const bool glyphs = drawing.kind == Drawing::Symbols::glyphs;
  const auto show = [&](std::uint32_t symbol) {
    return glyphs ? fmt::format("\"{}\"", to_utf8(std::u32string(1, symbol))) : fmt::format("#{:06x}", symbol);
  };
  Names known;
  for (const TileKind& tile : reader.tiles())
    known.push_back(show(glyphs ? code_points(tile.glyph)[0] : tile.color) + " " + tile.name);
  const std::size_t x = cell % drawing.width;
  const std::size_t y = cell / drawing.width;
  reader.error(drawing.rows[y] + (glyphs ? x : 0),
               fmt::format("{} the {} {}, at ({}, {}) in this map; the tiles are {}",
                           shared ? "several tiles have" : "no tile has", glyphs ? "glyph" : "color",
                           show(drawing.symbols[cell]), x, y, fmt::join(known, ", ")));
}

bool match_tiles(const Reader& reader, Drawing& drawing, bool raw) {
  std::unordered_map<std::uint32_t, Tile> tile_of;
  for (std::size_t i = 0; i < reader.tiles().size(); ++i) {
    const TileKind& tile = reader.tiles()[i];
    const std::uint32_t symbol = drawing.kind == Drawing::Symbols::glyphs ? code_points(tile.glyph)[0] : tile.color;
    if (!tile_of.emplace(symbol, static_cast<Tile>(i)).second) tile_of[symbol] = LW_NO_TILE;
  }
  RecentAnswers match([&](std::uint32_t symbol) {
    const auto found = tile_of.find(symbol);
    return found != tile_of.end() ? std::optional(found->second) : std::nullopt;
  });
  drawing.tiles.resize(drawing.symbols.size());
  for (std::size_t cell = 0; cell < drawing.tiles.size(); ++cell) {
    const std::optional<Tile> tile = match(drawing.symbols[cell]);
    if (tile ? tile == LW_NO_TILE : !raw) return report_unmatched(reader, drawing, cell, tile.has_value()), false;
    drawing.tiles[cell] = tile.value_or(LW_NO_TILE);
  }
  return true;
}

}  // namespace

const lw_map* read_map(const Reader& reader, const Node& node, const lw_param& param, Graph& graph) {
  const bool raw = (param.flags & LW_RAW_MAP) != 0;
  const Node* file = node.find("file");
  if (node.find("builtin") != nullptr || (file != nullptr && is_map_file(reader.resolve(*file).text)))
    return read_map_file(reader, node, raw, graph);
  std::optional<Drawing> read = read_drawing(reader, node, *param.name != '\0' ? param.name : "map", raw);
  if (!read || !match_tiles(reader, *read, raw)) return nullptr;
  reader.sources().spend(0, read->symbols.size() * 5, node.place);
  Drawing& drawing = graph.hold(std::move(*read));
  drawing.map = {drawing.width,
                 static_cast<std::uint32_t>(drawing.rows.size()),
                 drawing.tiles.data(),
                 drawing.symbols.data(),
                 drawing.rows.data(),
                 nullptr,
                 0};
  return &drawing.map;
}

}  // namespace landweave
