#include "framework/pipeline/map_files.hpp"

#include "framework/formats/format.hpp"
#include "framework/formats/tiled_import.hpp"
#include "framework/pipeline/saved_worlds.hpp"
#include "framework/pipeline/tiled_maps.hpp"

namespace landweave {
namespace fs = std::filesystem;
namespace {

const lw_map* hold_map(HeldMap read, Place place, Graph& graph) {
  HeldMap& held = graph.hold(std::move(read));
  for (const lw_feature* object : held.store->items()) held.objects.push_back(*object);
  held.tiles.resize(held.symbols.size(), LW_NO_TILE);
  held.rows.assign(static_cast<std::size_t>(held.size.y), place);
  held.map = {static_cast<std::uint32_t>(held.size.x),
              static_cast<std::uint32_t>(held.size.y),
              held.tiles.data(),
              held.symbols.data(),
              held.rows.data(),
              held.objects.data(),
              static_cast<std::uint32_t>(held.objects.size())};
  return &held.map;
}

}  // namespace

bool is_map_file(const fs::path& path) {
  // The last three are Tiled's and hold no map, so they are refused, and not read as rows of glyphs.
  constexpr std::array<std::string_view, 9> kExtensions{".tmx",  ".tmj", ".tsx", ".tsj",  ".xml",
                                                        ".json", ".tx",  ".tj",  ".world"};
  return std::ranges::find(kExtensions, lower_case(path.extension().string())) != kExtensions.end();
}

const lw_map* read_map_file(const Reader& reader, const Node& node, bool raw, Graph& graph) {
  const Node* builtin = node.find("builtin");
  const Node& file = builtin != nullptr ? *builtin : *node.find("file");
  reader.known_keys(node, {file.key, "layer", "tiles"}, "a map");
  const auto name = reader.text(file, file.key);
  const auto layer = node.find("layer") != nullptr ? reader.text(*node.find("layer"), "layer") : "";
  if (!name || !layer) return nullptr;
  return reporting_at(reader, file.place, [&]() -> const lw_map* {
    const fs::path path = builtin != nullptr ? builtin_tileset(*name) : reader.sources().resolve(*name, file.place);
    const ReadFile read = [&](const fs::path& linked) {
      return reader.sources().read_data(linked, file.place, kMostDataBytes);
    };
    if (graph.map_files.worlds.contains(path) ||
        (lower_case(path.extension().string()) == ".json" && is_saved_world(*read(path)))) {
      if (node.find("tiles") != nullptr)
        reader.error(node.find("tiles")->key_place, "a saved world's tiles are matched by name; remove tiles:");
      // However many passes name a layer, it is converted once.
      const lw_map*& map = graph.map_files.layers[{path, *layer, raw}];
      if (map == nullptr)
        map = hold_map(map_of_world(saved_world(reader, path, file.place, graph), *layer, reader.tiles(), raw),
                       file.place, graph);
      return map;
    }
    HeldMap held = read_tiled(reader, node, TiledFile(path, read), *layer, raw, graph);
    reader.sources().spend(0, held.symbols.size() * 5 + held.store->bytes(), node.place);
    return hold_map(std::move(held), file.place, graph);
  });
}

void bind_art(Graph& graph) {
  const std::shared_ptr<const Art> art = std::exchange(graph.map_files.art, nullptr);
  for (auto task = graph.tasks.rbegin(); task != graph.tasks.rend() && task->pass + 1 == std::ssize(graph.passes);
       ++task) {
    for (const Output& output : task->outputs) {
      const Slot& slot = graph.slots[output.slot];
      if (slot.type != LayerType::ids || (!art && output.access != LW_WRITES)) continue;
      std::erase_if(graph.legend->art, [&](const LayerArt& old) { return old.layer == slot.layer; });
      if (art && !art->members.empty()) graph.legend->art.push_back({slot.layer, art});
    }
  }
}

}  // namespace landweave
