#include "framework/pipeline/saved_worlds.hpp"

#include <cstring>

#include "framework/formats/format.hpp"
#include "framework/formats/tiled_import.hpp"
#include "framework/world/utf8.hpp"

namespace landweave {
namespace fs = std::filesystem;
namespace {

Node load_step(const Layer& layer, const Node& from, Point at) {
  const auto scalar = [&](const char* key, std::string text) {
    return Node{Node::Kind::scalar, '"', from.place, std::move(text), {}, key, from.place};
  };
  const auto holding = [&](const char* key, std::vector<Node> items, Node::Kind kind = Node::Kind::mapping) {
    return Node{kind, 0, from.place, {}, std::move(items), key, from.place};
  };
  // A layer that was saved from inside a group, or as `layer@id`, needs a plain name to be written again.
  std::string name = layer.name();
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0 && c != '-'; }, '_');
  return holding(
      "", {scalar("id", "load-" + name), scalar("use", "load"), holding("out", {scalar(name_of(layer.type()), name)}),
           holding("with", {holding("map", {scalar("file", from.text), scalar("layer", layer.name())}),
                            holding("at", {scalar("", fmt::to_string(at.x)), scalar("", fmt::to_string(at.y))},
                                    Node::Kind::list)})});
}

/// The saved tiles keep their indices. The file may restyle them, and add others after them.
void merge_legends(const Legend& saved, Legend& legend) {
  std::vector<TileKind> tiles = saved.tiles;
  for (const TileKind& tile : legend.tiles) {
    const auto same = std::ranges::find(tiles, tile.name, &TileKind::name);
    same != tiles.end() ? static_cast<void>(*same = tile) : tiles.push_back(tile);
  }
  if (tiles.size() > LW_NO_TILE)
    throw Error(Status::bad_input, "with the saved world's, the tiles are past the limit of 255");
  legend.tiles = std::move(tiles);
  for (const Marker& marker : saved.markers) {
    if (std::ranges::find(legend.markers, marker.kind, &Marker::kind) == legend.markers.end())
      legend.markers.push_back(marker);
  }
}

}  // namespace

/// Tiled too may end a file in .json, but never has this key.
bool is_saved_world(std::string_view json) {
  constexpr std::string_view kKey = "\"landweave\"";
  for (std::size_t at = 0; (at = json.find(kKey, at)) != std::string_view::npos;) {
    const std::size_t next = json.find_first_not_of(" \t\r\n", at += kKey.size());
    if (next != std::string_view::npos && json[next] == ':') return true;
  }
  return json.find("\"tilewidth\"") == std::string_view::npos;
}

const World& saved_world(const Reader& reader, const fs::path& path, Place place, Graph& graph) {
  std::shared_ptr<const World>& world = graph.map_files.worlds[path];
  if (!world)
    world = std::make_shared<const World>(parse_world(*reader.sources().read_data(path, place, kMostDataBytes), path));
  return *world;
}

HeldMap map_of_world(const World& world, const std::string& name, std::span<const TileKind> palette, bool raw) {
  const Layer& layer = main_layer(world, {.layer = name});
  HeldMap held{{1, 1}, {0}};
  for (const Layer& other : world.layers()) {
    if (other.type() == LayerType::features && (name.empty() || &other == &layer))
      add_moved(other, world.area().origin(), *held.store);
  }
  if (layer.type() != LayerType::tiles && !raw) {
    throw Error(Status::bad_input, fmt::format("the layer \"{}\" is of type {}, and this map needs tiles", layer.name(),
                                               name_of(layer.type())));
  }
  if (layer.type() == LayerType::features) return held;
  held.size = {world.area().width, world.area().height};
  held.symbols.resize(static_cast<std::size_t>(world.area().area()));
  if (layer.type() != LayerType::tiles) {
    std::memcpy(held.symbols.data(), layer.bytes().data(), layer.bytes().size());
    return held;
  }
  std::vector<std::pair<Tile, std::uint32_t>> meanings;
  for (const TileKind& tile : world.legend().tiles)
    meanings.emplace_back(tile_named(palette, tile.name).value_or(LW_NO_TILE), code_points(tile.glyph)[0]);
  held.tiles.resize(held.symbols.size());
  const Tile* cells = layer.tiles().data();
  for (std::size_t i = 0; i < held.tiles.size(); ++i) {
    std::tie(held.tiles[i], held.symbols[i]) = meanings[cells[i]];
    if (held.tiles[i] != LW_NO_TILE || raw) continue;
    throw Error(Status::bad_input, fmt::format("the saved world uses the tile \"{}\"; add it under tiles:",
                                               world.legend().tiles[cells[i]].name));
  }
  return held;
}

void start_from_saved_world(const Reader& reader, Node& root, const Settings& settings, Graph& graph) {
  const auto name = root.find("from") != nullptr ? reader.text(*root.find("from"), "from") : std::nullopt;
  if (!name) return;
  const Node from = reader.resolve(*root.find("from"));
  const World* world = reporting_at(reader, from.place, [&] {
    const World& saved = saved_world(reader, reader.sources().resolve(*name, from.place), from.place, graph);
    merge_legends(saved.legend(), *graph.legend);
    return &saved;
  });
  // Without its tiles and layers, every pass would report a mistake of its own.
  if (world == nullptr) return reader.sources().throw_errors();
  graph.seed = world->seed();
  const Rect area = world->area();
  const bool infinite = graph.map.empty();
  if (!settings.size && root.find(infinite ? "window" : "size") == nullptr) {
    graph.window = infinite ? area : Rect(0, 0, area.width, area.height);
    if (!infinite) graph.map = graph.window;
  }
  Node passes{Node::Kind::list, 0, from.place, {}, {}, "passes", from.place};
  for (const Layer& layer : world->layers())
    passes.items.push_back(load_step(layer, from, infinite ? area.origin() : Point{0, 0}));
  if (const Node* own = root.find("passes"))
    passes.items.insert(passes.items.end(), own->elements().begin(), own->elements().end());
  root.put(std::move(passes));
}

}  // namespace landweave
