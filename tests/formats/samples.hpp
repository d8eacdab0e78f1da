#pragma once

#include <nlohmann/json.hpp>
#include <sstream>

#include "landweave/export.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {

inline const std::string kAwkwardName = "a \"b\" <c> & d\\\n\u65e5\u672c";

/// A 3x2 world with a layer of each type, a feature of each shape, and `kAwkwardName` wherever text can go.
inline nlohmann::ordered_json sample_json(Point origin = {0, 0}) {
  auto json = nlohmann::ordered_json::parse(R"({"landweave": 1, "pipeline": "sample", "seed": "18446744073709551615",
    "origin": [0, 0], "size": [3, 2],
    "tiles": [{"name": "wall", "color": "#102030", "glyph": "#", "walkable": false},
              {"name": "floor", "color": "#d0c0b0", "glyph": ".", "walkable": true},
              {"name": "", "color": "#ff0000", "glyph": "\u2248", "walkable": true}],
    "markers": [{"kind": "start", "color": "#00ff00", "glyph": "@", "shape": "none"}],
    "layers": {
      "terrain": {"type": "tiles", "data": [0, 1, 2, 1, 1, 0]},
      "height": {"type": "field", "data": [-1, -0.0, 0.1, 7.038531e-26, 1, 3.4028235e38]},
      "regions": {"type": "ids", "data": [0, 1, 999, 1000, 16777217, 4294967295]},
      "things": {"type": "features", "items": [
        {"id": "00000000000000a2", "kind": "start", "x": 1, "y": 1,
         "properties": {"room": "00000000000000a1", "level": 3, "share": 0.25, "lit": true, "sum": "=1+1", "data": [1, 2]}},
        {"id": "00000000000000a1", "kind": "room", "x": 0, "y": 0, "width": 3, "height": 2, "properties": {}},
        {"id": "00000000000000a3", "kind": "road", "x": 0, "y": 1, "closed": false, "points": [[0, 1], [2, 0]], "properties": {}}]},
      "navmesh": {"type": "features", "items": [
        {"id": "00000000000000b1", "kind": "polygon", "x": 1, "y": 0, "closed": true,
         "points": [[1, 0], [3, 0], [3, 1], [2, 1], [1, 1]], "properties": {}},
        {"id": "00000000000000b2", "kind": "polygon", "x": 0, "y": 1, "closed": true,
         "points": [[0, 1], [1, 1], [2, 1], [2, 2], [0, 2]], "properties": {}}]}}})");
  json["tiles"][2]["name"] = kAwkwardName;
  json["layers"]["things"]["items"][1]["properties"][kAwkwardName] = kAwkwardName;
  json["origin"] = {origin.x, origin.y};
  for (const char* layer : {"things", "navmesh"}) {
    for (auto& item : json["layers"][layer]["items"]) {
      item["x"] = item["x"].get<Coord>() + origin.x;
      item["y"] = item["y"].get<Coord>() + origin.y;
      if (!item.contains("points")) continue;
      for (auto& point : item["points"]) point = {point[0].get<Coord>() + origin.x, point[1].get<Coord>() + origin.y};
    }
  }
  return json;
}

inline World sample_world(Point origin = {0, 0}) { return parse_world(sample_json(origin).dump()); }

inline std::string written(const World& world, const char* format, const ExportOptions& options = {}) {
  std::ostringstream out;
  write(world, format, out, options);
  return out.str();
}

/// The message of the `Error` for bad input that `work` throws.
inline std::string refusal_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    EXPECT_EQ(error.status(), Status::bad_input);
    return error.what();
  }
  return "nothing was refused";
}

inline std::vector<std::uint32_t> ids_of(const World& world, const std::string& layer) {
  const std::uint32_t* first = world.layer(layer).ids().data();
  return {first, first + world.area().area()};
}

/// A pipeline that loads a Tiled map's gids into `gids` and its objects into `objects`.
inline std::string loading(const std::filesystem::path& map, Point size, const std::string& keys = "") {
  return "size: [" + std::to_string(size.x) + ", " + std::to_string(size.y) +
         "]\npasses: [{use: load, out: {ids: gids, features: objects}, with: {map: {file: " + map.string() + keys +
         "}}}]";
}

}  // namespace landweave::testing
