#include <nlohmann/json.hpp>

#include "framework/formats/format.hpp"
#include "framework/formats/map_import.hpp"

namespace landweave {
namespace {

bool holds_false_id(const Value& value) {
  return feature_id_from(value.text()) || std::ranges::any_of(value.items(), holds_false_id);
}

/// Adds the JSON Pointer of each text that would otherwise read back as a feature's id.
void find_false_ids(const Value& value, const nlohmann::json::json_pointer& place, nlohmann::json& found) {
  if (feature_id_from(value.text())) found.push_back(place.to_string());
  std::size_t index = 0;
  for (const Value& item : value.items())
    find_false_ids(item, value.type == LW_LIST ? place / index++ : place / valid_utf8(item.key), found);
}

void write_feature(TextWriter& out, const Feature& feature) {
  out.print(R"({{"id": "{}", "kind": {}, "x": {}, "y": {})", to_hex(feature.id), json_string(feature.kind),
            feature.anchor.x, feature.anchor.y);
  if (feature.shape == LW_RECTANGLE)
    out.print(R"(, "width": {}, "height": {})", feature.bounds.width, feature.bounds.height);
  if (feature.shape == LW_POLYLINE || feature.shape == LW_POLYGON) {
    out.print(R"(, "closed": {}, "points": [)", feature.shape == LW_POLYGON);
    for (const Point& point : feature.vertices())
      out.print("{}[{}, {}]", &point == feature.points ? "" : ", ", point.x, point.y);
    out.put("]");
  }
  const Value properties = Value::record(feature.values());
  out.print(R"(, "properties": {})", json_value(properties));
  if (holds_false_id(properties)) {
    nlohmann::json places;
    find_false_ids(properties, nlohmann::json::json_pointer(), places);
    out.print(R"(, "texts": {})", places.dump());
  }
  out.put("}");
}

void write_layer(TextWriter& out, const World& world, const Layer& layer) {
  out.print("  {}: {{\"type\": \"{}\", ", json_string(layer.name()), name_of(layer.type()));
  const char* separator = "\n";
  if (layer.type() == LayerType::features) {
    out.put("\"items\": [");
    for (const Feature& feature : layer.features()) {
      out.put(std::exchange(separator, ",\n"));
      write_feature(out, feature);
    }
  } else {
    out.put("\"data\": [");
    for (Coord y = world.area().y; y < world.area().bottom(); ++y) {
      out.put(std::exchange(separator, ",\n"));
      with_grid(layer, [&](auto grid) { out.numbers(grid.row(y)); });
    }
  }
  out.put("]}");
}

}  // namespace

std::string json_string(std::string_view text) {
  const auto plain = [](char c) { return c >= ' ' && c < 127 && c != '"' && c != '\\'; };
  if (std::all_of(text.begin(), text.end(), plain)) return std::string(1, '"').append(text) += '"';
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string valid_utf8(std::string_view text) {
  const bool ascii = std::all_of(text.begin(), text.end(), [](char c) { return (c & 0x80) == 0; });
  return ascii ? std::string(text) : nlohmann::json::parse(json_string(text)).get<std::string>();
}

std::string json_value(const Value& value) {
  switch (value.type) {
    case LW_BOOL: return value.integer() != 0 ? "true" : "false";
    case LW_INTEGER: return fmt::to_string(value.integer());
    case LW_NUMBER: return nlohmann::json(value.number()).dump();
    case LW_TEXT: return json_string(value.text());
    case LW_REFERENCE: return json_string(to_hex(static_cast<std::uint64_t>(value.reference())));
    case LW_LIST:
    case LW_RECORD: {
      std::string text(1, value.type == LW_LIST ? '[' : '{');
      for (const Value& item : value.items()) {
        if (text.size() > 1) text += ", ";
        if (value.type == LW_RECORD) text += json_string(item.key) + ": ";
        text += json_value(item);
      }
      return text + (value.type == LW_LIST ? ']' : '}');
    }
    default: return "null";
  }
}

void write_json(const World& world, const ExportOptions& options, const Destination& to) {
  TextWriter out(to.stream());
  const Rect area = world.area();
  out.print(
      "{{\"landweave\": 1, \"pipeline\": {}, \"seed\": \"{}\", \"origin\": [{}, {}], \"size\": [{}, {}],\n \"tiles\": "
      "[",
      json_string(world.legend().pipeline), world.seed().value(), area.x, area.y, area.width, area.height);
  const char* separator = "\n";
  for (const TileKind& tile : world.legend().tiles) {
    out.print(R"({}  {{"name": {}, "color": "#{:06x}", "glyph": {}, "walkable": {}}})", std::exchange(separator, ",\n"),
              json_string(tile.name), tile.color, json_string(tile.glyph), tile.walkable);
  }
  separator = "],\n \"markers\": [\n";
  for (const Marker& marker : world.legend().markers) {
    out.print(R"({}  {{"kind": {}, "color": "#{:06x}", "glyph": {}, "shape": "{}"}})", std::exchange(separator, ",\n"),
              json_string(marker.kind), marker.color, json_string(marker.glyph),
              kMarkerShapes.at(static_cast<std::size_t>(marker.shape)));
  }
  out.put("],\n \"layers\": {");
  separator = "\n";
  for (const Layer& layer :
       options.layer.empty() ? std::span(world.layers()) : std::span(&world.layer(options.layer), 1)) {
    out.put(std::exchange(separator, ",\n"));
    write_layer(out, world, layer);
  }
  out.put("}}\n");
}

}  // namespace landweave
