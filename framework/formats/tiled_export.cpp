#include <sstream>
#include <unordered_map>

#include "framework/formats/tile_map.hpp"
#include "framework/formats/tiled_cells.hpp"
#include "framework/world/suggest.hpp"

namespace landweave {
namespace {

/// The side that Tiled itself gives chunks, which some engines count on.
constexpr Coord kTiledChunk = 16;

struct TiledProperty {
  std::string_view name;
  const char* type;
  std::string value;

  bool is_text() const { return type == std::string_view("string"); }
};

/// What Tiled's two syntaxes have in common.
class TiledExport {
 public:
  TiledExport(const World& source, const ExportOptions& options, const Destination& to)
      : map(source, options),
        infinite(map.area.origin() != Point{0, 0}),
        csv(options.encoding == "csv"),
        world_(source),
        encoder_(options.encoding) {
    const Names encodings{"csv", "base64", "zlib", "gzip", "zstd"};
    if (std::ranges::find(encodings, options.encoding) == encodings.end())
      throw Error(Status::bad_input,
                  fmt::format("there is no encoding \"{}\"{}", options.encoding, suggest(options.encoding, encodings)));
    if (!csv && options.encoding != "base64") compression = options.encoding;
    const Coord most = INT32_MAX / std::max(map.art.cell.x, map.art.cell.y) - kTiledChunk;
    if (!Rect(-most, -most, 2 * most, 2 * most).covers(map.area)) {
      throw Error(
          Status::bad_input,
          fmt::format("Tiled counts pixels in 32 bits, so at this tile size it holds cells up to \u00b1{}; pick a "
                      "region nearer the origin, or write .json",
                      most));
    }
    for (const Art::Member& member : map.art.members) add_tileset(member, to);
    for (const Layer* layer : map.objects) {
      for (const Feature& feature : layer->features()) numbers_.emplace(feature.id, ++object_count);
    }
  }

  /// The whole map if it is finite, and otherwise its chunks.
  template <class Visit>
  void each_piece(Visit&& visit) const {
    if (!infinite) return visit(map.area);
    map.area.squares(kTiledChunk).each([&](Point index) { visit(Rect::square(index, kTiledChunk)); });
  }

  void write_cells(TextWriter& out, const TileMap::Plane& plane, const Rect& piece) {
    const Rect inside = piece.clipped(map.area);
    const auto read = [&](Coord row, std::span<std::uint32_t> gids) {
      const Point first{inside.x, piece.y + row};
      if (inside != piece) std::ranges::fill(gids, 0);
      if (inside.contains(first)) map.read(plane, first, gids.subspan(inside.x - piece.x, inside.width));
    };
    if (!csv) return encoder_.write(out, {piece.width, piece.height}, read);
    gids_.resize(static_cast<std::size_t>(piece.width));
    for (Coord row = 0; row < piece.height; ++row) {
      read(row, gids_);
      out.put(row == 0 ? "\n" : ",\n");
      out.numbers<std::uint32_t>(gids_);
    }
    out.put("\n");
  }

  std::vector<TiledProperty> properties() const {
    return {{"pipeline", "string", world_.legend().pipeline},
            {"seed", "string", fmt::to_string(world_.seed().value())}};
  }
  std::vector<TiledProperty> properties(const Feature& feature) const {
    std::vector<TiledProperty> list;
    if (!feature["feature_id"].present()) list.push_back({"feature_id", "string", to_hex(feature.id)});
    for (const Value& value : feature.values()) {
      if (value.present() && value.type != LW_BYTES) list.push_back(property_of(value));
    }
    return list;
  }

  const TileMap map;
  const bool infinite, csv;
  std::string compression;
  pugi::xml_document tilesets;
  std::size_t object_count = 0;

 private:
  void add_tileset(const Art::Member& member, const Destination& to) {
    const Tileset& set = *member.tileset;
    if (!tilesets.append_buffer(set.xml.data(), set.xml.size()))
      throw Error(Status::bad_input,
                  fmt::format("the tileset \"{}\" has a field whose name Tiled cannot read", set.name));
    pugi::xml_node node = tilesets.last_child();
    for (const char* name :
         {"firstgid", "version", "tiledversion", "type", "tilecount", "columns", "margin", "spacing"})
      node.remove_attribute(name);
    node.remove_child("editorsettings");
    node.prepend_attribute("firstgid") = member.first_gid;
    node.append_attribute("tilecount") = set.columns > 0 ? set.count : set.images.size();
    node.append_attribute("columns") = set.columns;
    node.append_attribute("margin") = set.margin;
    node.append_attribute("spacing") = set.spacing;
    const auto relink = [&](pugi::xml_node image, const Tileset::Image& file) {
      image.attribute("source") = link_image(file, file.own, to).c_str();
      for (const char* name : {"width", "height"}) image.remove_attribute(name);
      image.append_attribute("width") = file.size.x;
      image.append_attribute("height") = file.size.y;
    };
    if (set.columns > 0) return relink(node.child("image"), set.images[0]);
    std::size_t next = 0;
    for (const pugi::xml_node tile : node.children("tile")) {
      if (tile.child("image")) relink(tile.child("image"), set.images[next++]);
    }
  }

  /// Tiled has no lists and only 32-bit integers, so those become JSON text.
  TiledProperty property_of(const Value& value) const {
    if (value.type == LW_TEXT) return {value.key, "string", std::string(value.text())};
    if (value.type == LW_REFERENCE) {
      const auto id = static_cast<std::uint64_t>(value.reference());
      if (numbers_.contains(id)) return {value.key, "object", fmt::to_string(numbers_.at(id))};
      return {value.key, "string", to_hex(id)};
    }
    const bool small = value.type == LW_INTEGER && value.integer() >= INT32_MIN && value.integer() <= INT32_MAX;
    return {value.key,
            small                     ? "int"
            : value.type == LW_BOOL   ? "bool"
            : value.type == LW_NUMBER ? "float"
                                      : "string",
            json_value(value)};
  }

  const World& world_;
  CellEncoder encoder_;
  std::unordered_map<std::uint64_t, std::size_t> numbers_;
  std::vector<std::uint32_t> gids_;
};

void write_xml_properties(TextWriter& out, const std::vector<TiledProperty>& properties) {
  out.put("<properties>");
  for (const TiledProperty& property : properties)
    out.print(R"(<property name="{}" type="{}" value="{}"/>)", xml_text(property.name), property.type,
              xml_text(property.value));
  out.put("</properties>");
}

void write_json_properties(TextWriter& out, const std::vector<TiledProperty>& properties) {
  out.put(R"("properties": [)");
  for (const TiledProperty& property : properties) {
    out.print(R"({}{{"name": {}, "type": "{}", "value": {}}})", &property == properties.data() ? "" : ", ",
              json_string(property.name), property.type,
              property.is_text() ? json_string(property.value) : property.value);
  }
  out.put("]");
}

Point pixel_size(const TileMap& map, const Feature& feature) {
  if (feature.shape != LW_RECTANGLE) return {0, 0};
  return {feature.bounds.width * map.art.cell.x, feature.bounds.height * map.art.cell.y};
}

const char* outline_name(const Feature& feature) { return feature.shape == LW_POLYGON ? "polygon" : "polyline"; }

void write_xml_object(TextWriter& out, const TiledExport& tiled, const Feature& feature, std::size_t number) {
  const auto [x, y] = tiled.map.position(feature);
  out.print(R"(  <object id="{}" type="{}" x="{}" y="{}")", number, xml_text(feature.kind), x, y);
  if (const Point size = pixel_size(tiled.map, feature); size.x > 0)
    out.print(R"( width="{}" height="{}")", size.x, size.y);
  out.put(">");
  write_xml_properties(out, tiled.properties(feature));
  if (feature.shape == LW_POINT) out.put("<point/>");
  for (const Point& vertex : feature.vertices()) {
    const auto [right, down] = tiled.map.offset(feature, vertex);
    &vertex == feature.points ? out.print("<{} points=\"", outline_name(feature)) : out.put(" ");
    out.print("{},{}", right, down);
  }
  out.put(feature.point_count > 0 ? "\"/></object>\n" : "</object>\n");
}

void write_json_object(TextWriter& out, const TiledExport& tiled, const Feature& feature, std::size_t number) {
  const auto [x, y] = tiled.map.position(feature);
  const Point size = pixel_size(tiled.map, feature);
  out.print(
      R"(  {{"id": {}, "name": "", "type": {}, "x": {}, "y": {}, "width": {}, "height": {}, "rotation": 0, "visible": true, )",
      number, json_string(feature.kind), x, y, size.x, size.y);
  if (feature.shape == LW_POINT) out.put(R"("point": true, )");
  for (const Point& vertex : feature.vertices()) {
    const auto [right, down] = tiled.map.offset(feature, vertex);
    &vertex == feature.points ? out.print("\"{}\": [", outline_name(feature)) : out.put(", ");
    out.print(R"({{"x": {}, "y": {}}})", right, down);
  }
  if (feature.point_count > 0) out.put("], ");
  write_json_properties(out, tiled.properties(feature));
  out.put("}");
}

void write_json_plane(TextWriter& out, TiledExport& tiled, const TileMap::Plane& plane) {
  const Rect area = tiled.map.area;
  const Rect chunks = area.squares(kTiledChunk);
  const Rect bounds = !tiled.infinite ? area
                                      : Rect(chunks.x * kTiledChunk, chunks.y * kTiledChunk, chunks.width * kTiledChunk,
                                             chunks.height * kTiledChunk);
  out.print(R"("type": "tilelayer", "visible": {}, "width": {}, "height": {}, )", plane.visible, bounds.width,
            bounds.height);
  if (!tiled.csv) out.print(R"("encoding": "base64", "compression": "{}", )", tiled.compression);
  if (tiled.infinite) out.print(R"("startx": {}, "starty": {}, "chunks": [)", bounds.x, bounds.y);
  const char* separator = "\n";
  tiled.each_piece([&](const Rect& piece) {
    if (tiled.infinite) {
      out.print(R"({}  {{"x": {}, "y": {}, "width": {}, "height": {}, )", std::exchange(separator, ",\n"), piece.x,
                piece.y, piece.width, piece.height);
    }
    out.put(tiled.csv ? R"("data": [)" : R"("data": ")");
    tiled.write_cells(out, plane, piece);
    out.put(tiled.csv ? "]}" : "\"}");
  });
  if (tiled.infinite) out.put("]}");
}

}  // namespace

std::string xml_text(std::string_view text) {
  const auto plain = [](char c) { return c >= ' ' && c < 127 && c != '<' && c != '>' && c != '&' && c != '"'; };
  if (std::all_of(text.begin(), text.end(), plain)) return std::string(text);
  const std::string valid = valid_utf8(text);
  std::string escaped;
  for (std::size_t i = 0; i < valid.size(); ++i) {
    const char c = valid[i];
    // XML has no way to write the other control characters, or the last two of the basic plane.
    const bool unwritable = valid.compare(i, 3, "\xef\xbf\xbe") == 0 || valid.compare(i, 3, "\xef\xbf\xbf") == 0;
    if (std::string_view("<>&\"\n\r\t").find(c) != std::string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    } else if (static_cast<unsigned char>(c) < ' ' || unwritable) {
      escaped += "\ufffd";
      i += unwritable ? 2 : 0;
    } else {
      escaped += c;
    }
  }
  return escaped;
}

void write_tmx(const World& world, const ExportOptions& options, const Destination& to) {
  TiledExport tiled(world, options, to);
  const TileMap& map = tiled.map;
  TextWriter out(to.stream());
  out.print(R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{}" height="{}" tilewidth="{}" tileheight="{}" infinite="{:d}" nextlayerid="{}" nextobjectid="{}">
 )",
            map.area.width, map.area.height, map.art.cell.x, map.art.cell.y, tiled.infinite,
            map.planes.size() + map.objects.size() + 1, tiled.object_count + 1);
  write_xml_properties(out, tiled.properties());
  std::ostringstream tilesets;
  tiled.tilesets.print(tilesets, " ", pugi::format_indent, pugi::encoding_utf8, 1);
  out.print("\n{}", tilesets.view());
  std::size_t layers = 0;
  for (const TileMap::Plane& plane : map.planes) {
    out.print(" <layer id=\"{}\" name=\"{}\" width=\"{}\" height=\"{}\" visible=\"{:d}\">\n  <data encoding=\"{}\"",
              ++layers, xml_text(plane.layer->name()), map.area.width, map.area.height, plane.visible,
              tiled.csv ? "csv" : "base64");
    tiled.compression.empty() ? out.put(">") : out.print(" compression=\"{}\">", tiled.compression);
    tiled.each_piece([&](const Rect& piece) {
      if (tiled.infinite)
        out.print("\n<chunk x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\">", piece.x, piece.y, piece.width,
                  piece.height);
      tiled.write_cells(out, plane, piece);
      if (tiled.infinite) out.put("</chunk>");
    });
    out.put("</data>\n </layer>\n");
  }
  std::size_t objects = 0;
  for (const Layer* layer : map.objects) {
    out.print(" <objectgroup id=\"{}\" name=\"{}\">\n", ++layers, xml_text(layer->name()));
    for (const Feature& feature : layer->features()) write_xml_object(out, tiled, feature, ++objects);
    out.put(" </objectgroup>\n");
  }
  out.put("</map>\n");
}

void write_tmj(const World& world, const ExportOptions& options, const Destination& to) {
  TiledExport tiled(world, options, to);
  const TileMap& map = tiled.map;
  TextWriter out(to.stream());
  out.print(R"({{"type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down",
"width": {}, "height": {}, "tilewidth": {}, "tileheight": {}, "infinite": {}, "nextlayerid": {}, "nextobjectid": {},
)",
            map.area.width, map.area.height, map.art.cell.x, map.art.cell.y, tiled.infinite,
            map.planes.size() + map.objects.size() + 1, tiled.object_count + 1);
  write_json_properties(out, tiled.properties());
  out.put(",\n\"tilesets\": [");
  for (const pugi::xml_node node : tiled.tilesets)
    out.print("{}\n {}", node.previous_sibling() ? "," : "", tileset_as_json(node));
  out.put("],\n\"layers\": [");
  std::size_t layers = 0;
  const auto start_layer = [&](const Layer& layer) {
    out.put(layers == 0 ? "\n" : ",\n");
    out.print(R"( {{"id": {}, "name": {}, "x": 0, "y": 0, "opacity": 1, )", ++layers, json_string(layer.name()));
  };
  for (const TileMap::Plane& plane : map.planes) {
    start_layer(*plane.layer);
    write_json_plane(out, tiled, plane);
  }
  std::size_t objects = 0;
  for (const Layer* layer : map.objects) {
    start_layer(*layer);
    out.put(R"("type": "objectgroup", "visible": true, "draworder": "topdown", "objects": [)");
    const char* separator = "\n";
    for (const Feature& feature : layer->features()) {
      out.put(std::exchange(separator, ",\n"));
      write_json_object(out, tiled, feature, ++objects);
    }
    out.put("]}");
  }
  out.put("]}\n");
}

}  // namespace landweave
