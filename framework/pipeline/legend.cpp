#include <fmt/format.h>

#include <charconv>

#include "framework/formats/format.hpp"
#include "framework/pipeline/sections.hpp"
#include "framework/world/limits.hpp"
#include "framework/world/utf8.hpp"
#include "landweave/random.hpp"

namespace landweave {
namespace {

std::uint32_t read_color(const Reader& reader, const Node& entry) {
  const Node* node = entry.find("color");
  const auto text = node != nullptr ? reader.text(*node, "color") : std::nullopt;
  // Without one, a name always gets the same colour of middling brightness.
  if (!text) return (static_cast<std::uint32_t>(mix(0, entry.key)) & 0x7f7f7f) + 0x404040;
  std::string digits(trimmed(*text).substr(trimmed(*text).starts_with('#') ? 1 : 0));
  if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
  std::uint32_t color = 0;
  if (digits.size() != 6 || std::from_chars(digits.data(), digits.data() + 6, color, 16).ptr != digits.data() + 6) {
    reader.error(node->place,
                 fmt::format("color needs six hex digits in quotes, as in \"#2b6cb0\", not \"{}\"", *text));
  }
  return color;
}

std::string read_glyph(const Reader& reader, const Node& entry) {
  const Node* node = entry.find("glyph");
  const auto text = node != nullptr ? reader.text(*node, "glyph") : std::nullopt;
  if (!text) return {};
  const std::u32string points = code_points(*text);
  if (points.size() == 1 && points[0] >= U' ' && (points[0] < 0x7f || points[0] > 0x9f)) return to_utf8(points);
  reader.error(node->place, "glyph needs exactly one character in quotes, as in \"~\"");
  return {};
}

/// A character that no other tile has: from its name if possible.
std::string spare_glyph(const std::string& name, const std::vector<TileKind>& tiles) {
  const std::u32string letters = code_points(name + "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789");
  for (std::size_t i = 0;; ++i) {
    std::string glyph = to_utf8(std::u32string(1, i < letters.size() ? letters[i] : static_cast<char32_t>(0xc0 + i)));
    if (std::none_of(tiles.begin(), tiles.end(), [&](const TileKind& tile) { return tile.glyph == glyph; }))
      return glyph;
  }
}

void read_tiles(const Reader& reader, const Node& section, std::vector<TileKind>& tiles) {
  for (const Node& entry : section.items) {
    if (std::any_of(tiles.begin(), tiles.end(), [&](const TileKind& tile) { return tile.name == entry.key; })) continue;
    if (tiles.size() == limits::kTiles) {
      reader.sources().abandon(
          entry.key_place,
          fmt::format("this is past the limit of {} tiles; use an ids layer for more", limits::kTiles));
    }
    if (entry.key.empty()) reader.error(entry.key_place, "a tile needs a name");
    reader.mapping(entry, "a tile", R"({color: "#2b6cb0", glyph: "~", walkable: false})");
    reader.known_keys(entry, {"color", "glyph", "walkable"}, "a tile");
    const Node* walkable = entry.find("walkable");
    tiles.push_back({entry.key, read_color(reader, entry), read_glyph(reader, entry),
                     walkable == nullptr || reader.flag(*walkable, "walkable").value_or(true)});
  }
  for (TileKind& tile : tiles) {
    if (tile.glyph.empty()) tile.glyph = spare_glyph(tile.name, tiles);
  }
}

void read_markers(const Reader& reader, const Node& section, std::vector<Marker>& markers) {
  const Names shapes(kMarkerShapes.begin(), kMarkerShapes.end());
  for (const Node& entry : section.items) {
    if (std::any_of(markers.begin(), markers.end(), [&](const Marker& marker) { return marker.kind == entry.key; }))
      continue;
    if (markers.size() == limits::kTiles) {
      reader.sources().abandon(entry.key_place, fmt::format("this is past the limit of {} markers", limits::kTiles));
    }
    reader.mapping(entry, "a marker", R"({color: "#1e5a28", glyph: "T", shape: triangle})");
    reader.known_keys(entry, {"color", "glyph", "shape"}, "a marker");
    const Node* shape = entry.find("shape");
    const std::string glyph = read_glyph(reader, entry);
    markers.push_back(
        {entry.key, read_color(reader, entry), glyph.empty() ? spare_glyph(entry.key, {}) : glyph,
         static_cast<MarkerShape>(shape != nullptr ? reader.choice(*shape, "shape", shapes).value_or(0) : 0)});
  }
}

}  // namespace

void read_legend(const Reader& reader, const Node& root, Legend& legend) {
  const Node* tiles = root.find("tiles");
  if (tiles != nullptr && reader.mapping(*tiles, "tiles", R"({water: {color: "#2b6cb0", glyph: "~"}})")) {
    read_tiles(reader, *tiles, legend.tiles);
  }
  const Node* markers = root.find("markers");
  if (markers != nullptr && reader.mapping(*markers, "markers", "{tree: {shape: triangle}}")) {
    read_markers(reader, *markers, legend.markers);
  }
}

}  // namespace landweave
