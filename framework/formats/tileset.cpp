#include "framework/formats/tileset.hpp"

#include <charconv>
#include <sstream>

#include "framework/formats/format.hpp"
#include "framework/formats/png_codec.hpp"
#include "framework/formats/tiled_file.hpp"
#include "framework/host/presets.hpp"
#include "framework/world/suggest.hpp"

namespace landweave {
namespace fs = std::filesystem;
namespace {

constexpr Coord kLongestSide = 1 << 15;
constexpr Coord kMostTilesetTiles = 1 << 20;
constexpr Coord kPaletteColumns = 16;
constexpr std::size_t kMostImagePixels = std::size_t{1} << 26;

Tileset::Image read_image(const TiledFile& file, pugi::xml_node node) {
  Tileset::Image image;
  std::tie(image.path, image.bytes) = file.linked(node, "source");
  const std::optional<Point> size = png_size(*image.bytes);
  if (!size && lower_case(image.path.extension().string()) == ".png")
    file.refuse(node, fmt::format("the image \"{}\" is damaged, or is not a PNG", image.path.string()));
  // The sizes in the file go stale when the image is edited, and Tiled too goes by the image.
  image.size =
      size ? *size : Point{file.integer(node, "width", 1, kLongestSide), file.integer(node, "height", 1, kLongestSide)};
  if (std::string_view digits = node.attribute("trans").value(); !digits.empty()) {
    digits.remove_prefix(digits[0] == '#' ? 1 : 0);
    std::from_chars(digits.begin(), digits.end(), image.transparent.emplace(), 16);
  }
  // An export may run in another working folder.
  image.path = fs::absolute(image.path);
  return image;
}

void read_sheet(const TiledFile& file, pugi::xml_node node, Tileset& set) {
  const Point size = set.images.emplace_back(read_image(file, node)).size;
  set.columns = std::max<Coord>(0, size.x - set.margin + set.spacing) / (set.tile.x + set.spacing);
  const Coord rows = std::max<Coord>(0, size.y - set.margin + set.spacing) / (set.tile.y + set.spacing);
  if (set.columns * rows < 1 || set.columns * rows > kMostTilesetTiles) {
    file.refuse(node, fmt::format("an image of {}x{} holds {} tiles of {}x{}; a tileset needs from 1 to {}", size.x,
                                  size.y, set.columns * rows, set.tile.x, set.tile.y, kMostTilesetTiles));
  }
  set.count = static_cast<std::uint32_t>(set.columns * rows);
}

void read_entry(const TiledFile& file, pugi::xml_node node, Tileset& set) {
  const auto id = static_cast<std::uint32_t>(file.integer(node, "id", 0, kMostTilesetTiles - 1));
  Tileset::Entry& entry = set.entries[id];
  entry.type = node.child("properties").find_child_by_attribute("property", "name", "tile").attribute("value").value();
  if (entry.type.empty()) entry.type = class_of(node);
  entry.probability = std::clamp(file.number(node, "probability", 1), 0.0, 1e12);
  if (set.columns != 0 || !node.child("image")) return;
  const Point size = set.images.emplace_back(read_image(file, node.child("image"))).size;
  const Point from{file.integer(node, "x", 0, size.x - 1, 0), file.integer(node, "y", 0, size.y - 1, 0)};
  entry.sprite = {set.images.size() - 1,
                  {from.x, from.y, file.integer(node, "width", 1, size.x - from.x, size.x - from.x),
                   file.integer(node, "height", 1, size.y - from.y, size.y - from.y)}};
  set.count = std::max(set.count, id + 1);
}

void read_wang_set(const TiledFile& file, pugi::xml_node node, Tileset& set) {
  // Before Tiled 1.5, a Wang set had two lists of colours and another form of id.
  if (!node.child("wangcolor")) return;
  Tileset::WangSet wang{node.attribute("name").value(), node.attribute("type").as_string("mixed"), {}, {}};
  for (const pugi::xml_node color : node.children("wangcolor"))
    wang.colors.emplace_back(color.attribute("name").value());
  if (wang.colors.size() > 254) file.refuse(node, "this Wang set is past the limit of 254 colors");
  for (const pugi::xml_node tile : node.children("wangtile")) {
    const auto id = static_cast<std::uint32_t>(file.integer(tile, "tileid", 0, kMostTilesetTiles - 1));
    std::array<std::uint8_t, 8> colors{};
    std::istringstream list(tile.attribute("wangid").value());
    for (std::uint8_t& color : colors) {
      std::string digits;
      std::getline(list, digits, ',');
      const double number = decimal_from(digits).value_or(-1);
      if (number < 0 || number > static_cast<double>(wang.colors.size()) || (&color == &colors.back() && !list.eof()))
        file.refuse(tile,
                    fmt::format("the wangid of tile {} needs eight numbers from 0 to {}", id, wang.colors.size()));
      color = static_cast<std::uint8_t>(number);
    }
    // Tiled keeps the entries of tiles that were cut from the image.
    if (set.sprite(id)) wang.tiles.emplace_back(id, colors);
  }
  set.wang_sets.push_back(std::move(wang));
}

/// The terrains of Tiled before 1.5, which it now reads as one corner set.
void read_terrains(const TiledFile& file, pugi::xml_node tileset, Tileset& set) {
  Tileset::WangSet wang{"Terrains", "corner", {}, {}};
  for (const pugi::xml_node terrain : tileset.child("terraintypes").children("terrain"))
    wang.colors.emplace_back(terrain.attribute("name").value());
  if (wang.colors.empty()) return;
  if (wang.colors.size() > 254) file.refuse(tileset, "this tileset is past the limit of 254 terrains");
  for (const pugi::xml_node tile : tileset.children("tile")) {
    const auto id = static_cast<std::uint32_t>(file.integer(tile, "id", 0, kMostTilesetTiles - 1));
    if (!tile.attribute("terrain") || !set.sprite(id)) continue;
    std::array<std::uint8_t, 8> colors{};
    std::istringstream list(tile.attribute("terrain").value());
    for (const int corner : {7, 1, 5, 3}) {
      std::string digits;
      std::getline(list, digits, ',');
      const double number = digits.empty() ? -1 : decimal_from(digits).value_or(-2);
      if (number < -1 || number >= static_cast<double>(wang.colors.size()))
        file.refuse(tile, fmt::format("the terrain of tile {} needs numbers below {}", id, wang.colors.size()));
      colors[corner] = static_cast<std::uint8_t>(number + 1);
    }
    wang.tiles.emplace_back(id, colors);
  }
  set.wang_sets.push_back(std::move(wang));
}

}  // namespace

std::optional<Tileset::Sprite> Tileset::sprite(std::uint32_t id) const {
  if (columns == 0 || id >= count) return entry(id).sprite;
  return Sprite{
      0, {margin + id % columns * (tile.x + spacing), margin + id / columns * (tile.y + spacing), tile.x, tile.y}};
}

const Tileset::Entry& Tileset::entry(std::uint32_t id) const {
  static const Entry plain;
  const auto found = entries.find(id);
  return found != entries.end() ? found->second : plain;
}

Art::Found Art::find(std::uint32_t gid) const {
  gid &= ~kGidFlags;
  auto member = std::ranges::upper_bound(members, gid, {}, &Member::first_gid);
  if (member == members.begin()) return {};
  --member;
  const std::uint32_t id = gid - member->first_gid;
  return member->tileset->sprite(id) ? Found{member->tileset.get(), id} : Found{};
}

Pixels decode_tileset_image(const Tileset::Image& image) {
  try {
    if (!png_size(*image.bytes)) throw Error(Status::bad_input, "only a PNG can be drawn; convert it");
    Pixels pixels = decode_png(*image.bytes, kMostImagePixels);
    std::ranges::replace_if(
        pixels.colors, [&](std::uint32_t pixel) { return (pixel & 0xffffff) == image.transparent; }, 0);
    return pixels;
  } catch (const Error& error) {
    throw Error(error.status(), fmt::format("cannot read the image \"{}\": {}", image.path.string(), error.what()));
  }
}

Tileset read_tileset(const TiledFile& file, pugi::xml_node node) {
  Tileset set;
  set.name = node.attribute("name").value();
  set.tile = {file.integer(node, "tilewidth", 1, kLongestSide), file.integer(node, "tileheight", 1, kLongestSide)};
  set.margin = file.integer(node, "margin", 0, kLongestSide, 0);
  set.spacing = file.integer(node, "spacing", 0, kLongestSide, 0);
  const pugi::xml_node offset = node.child("tileoffset");
  set.offset = {file.integer(offset, "x", -kLongestSide, kLongestSide, 0),
                file.integer(offset, "y", -kLongestSide, kLongestSide, 0)};
  const pugi::xml_node allowed = node.child("transformations");
  set.flip_x = allowed.attribute("hflip").as_bool();
  set.flip_y = allowed.attribute("vflip").as_bool();
  set.rotate = allowed.attribute("rotate").as_bool();
  set.prefer_upright = allowed.attribute("preferuntransformed").as_bool();
  if (node.child("image")) read_sheet(file, node.child("image"), set);
  for (const pugi::xml_node tile : node.children("tile")) read_entry(file, tile, set);
  read_terrains(file, node, set);
  for (const pugi::xml_node wang : node.child("wangsets").children("wangset")) read_wang_set(file, wang, set);
  std::ostringstream xml;
  node.print(xml, "", pugi::format_raw);
  set.xml = std::move(xml).str();
  return set;
}

Art read_art(const TiledFile& file, bool own) {
  if (file.root().name() != std::string_view("tileset"))
    file.refuse(file.root(), "this is not a Tiled tileset (.tsx or .tsj)");
  Tileset set = read_tileset(file, file.root());
  if (set.count == 0) file.refuse(file.root(), "this tileset has no image");
  for (Tileset::Image& image : set.images) {
    image.own = own;
    if (own) image.path = image.path.filename();
  }
  const Point cell = set.tile;
  return {cell, {{1, std::make_shared<const Tileset>(std::move(set))}}};
}

fs::path builtin_tileset(const std::string& name) {
  Names names;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(preset_folder() / "tilesets", ignored)) {
    if (entry.path().extension() == ".tsx" && names.emplace_back(entry.path().stem().string()) == name)
      return entry.path();
  }
  throw Error(Status::bad_input, fmt::format("there is no built-in tileset \"{}\"{}", name, suggest(name, names)));
}

Tileset palette_tileset(std::span<const TileKind> tiles, Point cell) {
  Tileset set;
  set.name = "palette";
  set.tile = cell;
  set.columns = std::min<Coord>(std::ssize(tiles), kPaletteColumns);
  set.count = static_cast<std::uint32_t>(round_up(std::ssize(tiles), set.columns));
  const Point size{set.columns * cell.x, set.count / set.columns * cell.y};
  set.xml = fmt::format(
      R"(<tileset name="palette" tilewidth="{}" tileheight="{}" tilecount="{}" columns="{}" margin="0" spacing="0">)"
      R"(<image source="palette.png" width="{}" height="{}"/>)",
      cell.x, cell.y, set.count, set.columns, size.x, size.y);
  std::vector<std::uint32_t> colors(set.count);
  for (std::uint32_t id = 0; id < tiles.size(); ++id) {
    colors[id] = tiles[id].color;
    set.entries[id].type = tiles[id].name;
    set.xml += fmt::format(
        R"(<tile id="{}" type="{}"><properties><property name="walkable" type="bool" value="{}"/></properties></tile>)",
        id, xml_text(tiles[id].name), tiles[id].walkable);
  }
  set.xml += "</tileset>";
  std::ostringstream png;
  std::vector<std::uint8_t> row(static_cast<std::size_t>(size.x));
  encode_png(png, size, PixelFormat::indexed, colors, [&](Coord y) {
    for (Coord x = 0; x < size.x; ++x) row[x] = static_cast<std::uint8_t>(y / cell.y * set.columns + x / cell.x);
    return row.data();
  });
  set.images.push_back({"palette.png", std::make_shared<const std::string>(std::move(png).str()), size, {}, true});
  return set;
}

std::optional<Tile> tile_named(std::span<const TileKind> tiles, std::string_view name) {
  auto found = std::ranges::find(tiles, name, &TileKind::name);
  if (found == tiles.end())
    found =
        std::ranges::find_if(tiles, [&](const TileKind& tile) { return lower_case(tile.name) == lower_case(name); });
  return found != tiles.end() ? std::optional(static_cast<Tile>(found - tiles.begin())) : std::nullopt;
}

}  // namespace landweave
