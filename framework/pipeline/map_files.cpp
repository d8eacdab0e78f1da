#include "framework/pipeline/map_files.hpp"

#include <cstring>
#include <unordered_map>

#include "framework/formats/format.hpp"
#include "framework/formats/recent_answers.hpp"
#include "framework/formats/tiled_import.hpp"
#include "framework/world/utf8.hpp"

namespace landweave {
namespace fs = std::filesystem;
namespace {

/// Owns what an `lw_map` points at.
struct HeldMap {
  Point size{};
  std::vector<std::uint32_t> symbols{};
  std::vector<Tile> tiles{};
  std::vector<lw_feature> objects{};
  std::shared_ptr<FeatureStore> store = std::make_shared<FeatureStore>();
  std::vector<Place> rows{};
  lw_map map{};
};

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

/// Turns an `Error` from a file's reader into a mistake at the place that named the file.
template <class Read>
auto reporting_at(const Reader& reader, Place place, const Read& read) -> decltype(read()) {
  try {
    return read();
  } catch (const PipelineError&) {
    throw;
  } catch (const Error& error) {
    reader.error(place, error.what());
    return {};
  }
}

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

/// Finds the palette's tile that a gid stands for.
class GidMeanings {
 public:
  struct Meaning {
    Tile tile = LW_NO_TILE;
    int certainty = 0;  ///< A name beats a guess from Wang colours, even from a lower layer.
  };

  GidMeanings(const Reader& reader, const Node* listed, const Art& art) : palette_(reader.tiles()), art_(art) {
    if (listed == nullptr || !reader.mapping(reader.resolve(*listed), "tiles", "{wall: [1, 2], floor: 3}")) return;
    for (const Node& entry : reader.resolve(*listed).items) {
      const Tile tile = reader.tile(key_of(entry), "tiles").value_or(0);
      for (const Node& item : reader.resolve(entry).elements()) {
        const auto gid = reader.integer(item, "a gid", {0, static_cast<double>(art.end_gid() - 1)});
        if (gid && !known_.emplace(*gid, Meaning{tile, 2}).second)
          reader.error(item.place, fmt::format("the gid {} is listed twice", *gid));
      }
    }
  }

  Meaning operator()(std::uint32_t gid) {
    const auto [entry, fresh] = known_.try_emplace(gid & ~kGidFlags);
    if (fresh)
      entry->second = gid == 0 ? Meaning{palette_.empty() ? Tile{LW_NO_TILE} : Tile{0}, 0} : look_up(art_.find(gid));
    return entry->second;
  }

 private:
  using Guesses = std::unordered_map<std::uint32_t, Tile>;

  Meaning look_up(Art::Found found) {
    if (const auto tile = tile_named(palette_, found.tileset->entry(found.id).type)) return {*tile, 2};
    const auto [guesses, fresh] = guesses_.try_emplace(found.tileset);
    if (fresh) guesses->second = guess_from_wang_colors(*found.tileset);
    const auto guess = guesses->second.find(found.id);
    return guess != guesses->second.end() ? Meaning{guess->second, 1} : Meaning{};
  }

  Guesses guess_from_wang_colors(const Tileset& tileset) const {
    Guesses guesses;
    for (const Tileset::WangSet& set : tileset.wang_sets) {
      for (const auto& wang : set.tiles) {
        const auto share = [&](std::uint8_t color) { return color == 0 ? 0 : std::ranges::count(wang.second, color); };
        const std::uint8_t commonest = std::ranges::max(wang.second, {}, share);
        if (const auto tile = commonest != 0 ? tile_named(palette_, set.colors[commonest - 1]) : std::nullopt)
          guesses.emplace(wang.first, *tile);
      }
    }
    return guesses;
  }

  std::span<const TileKind> palette_;
  const Art& art_;
  std::unordered_map<std::uint32_t, Meaning> known_;
  std::unordered_map<const Tileset*, Guesses> guesses_;
};

HeldMap flatten(const TiledFile& file, const TiledMap& map, GidMeanings& meanings, bool raw) {
  RecentAnswers meaning_of(std::ref(meanings));
  const Rect all(0, 0, map.size.x, map.size.y);
  HeldMap held{
      map.size, std::vector<std::uint32_t>(all.area()), std::vector<Tile>(all.area(), LW_NO_TILE), {}, map.objects};
  std::vector<std::uint8_t> certainties(held.tiles.size());
  for (const TiledMap::Patch& patch : map.patches) {
    const Grid<const std::uint32_t> gids(patch.gids.data(), patch.rect.width, patch.rect);
    patch.rect.clipped(all).each([&](Point cell) {
      if (gids[cell] == 0) return;
      const Coord index = cell.y * all.width + cell.x;
      held.symbols[index] = gids[cell];
      const GidMeanings::Meaning meaning = meaning_of(gids[cell]);
      if (meaning.certainty < certainties[index]) return;
      held.tiles[index] = meaning.tile;
      certainties[index] = static_cast<std::uint8_t>(meaning.certainty);
    });
  }
  for (Coord index = 0; index < all.area(); ++index) {
    const std::uint32_t gid = held.symbols[index] & ~kGidFlags;
    if (gid == 0) held.tiles[index] = meaning_of(0).tile;
    if (gid == 0 || raw || held.tiles[index] != LW_NO_TILE) continue;
    const Art::Found found = map.art->find(gid);
    file.refuse(
        {}, fmt::format(
                "the gid {0} at ({1}, {2}), which is tile {3} of \"{4}\", stands for none of the pipeline's tiles; in "
                "Tiled, give it a tile's name as its class, or add tiles: {{NAME: [{0}]}} beside file:",
                gid, index % all.width, index / all.width, found.id, found.tileset->name));
  }
  return held;
}

/// A tileset as a map: its gids as they lie in its image, and one object for each Wang set.
HeldMap map_of_tileset(const Tileset& set, GidMeanings& meaning_of) {
  const Coord columns = set.columns > 0 ? set.columns : set.count;
  HeldMap held{{columns, set.count / columns}};
  for (std::uint32_t id = 0; id < set.count; ++id)
    held.tiles.push_back(meaning_of(held.symbols.emplace_back(set.sprite(id) ? id + 1 : 0)).tile);
  for (const Tileset::WangSet& wang : set.wang_sets) {
    std::deque<std::vector<Value>> lists;
    std::vector<Value> tiles;
    tiles.reserve(wang.tiles.size());
    for (const auto& [id, colors] : wang.tiles) {
      const Value around = Value::list(lists.emplace_back(colors.begin(), colors.end()));
      tiles.push_back(Value::record(lists.emplace_back(std::vector<Value>{{"gid", id + 1},
                                                                          {"class", set.entry(id).type},
                                                                          {"probability", set.entry(id).probability},
                                                                          {"colors", around}})));
    }
    const std::array<Value, 8> properties{
        {{"name", wang.name},
         {"type", wang.type},
         {"colors", Value::list(lists.emplace_back(wang.colors.begin(), wang.colors.end()))},
         {"tiles", Value::list(tiles)},
         {"flip_x", set.flip_x},
         {"flip_y", set.flip_y},
         {"rotate", set.rotate},
         {"prefer_upright", set.prefer_upright}}};
    Feature object = Feature::point("wang_set", {0, 0});
    object.properties = properties.data();
    object.property_count = properties.size();
    held.store->add(object);
  }
  return held;
}

HeldMap read_tiled(const Reader& reader, const Node& node, const TiledFile& file, const std::string& layer, bool raw,
                   Graph& graph) {
  if (file.root().name() != std::string_view("tileset")) {
    const TiledMap map = read_tiled_map(file, layer);
    GidMeanings meanings(reader, node.find("tiles"), *(graph.map_files.art = map.art));
    return flatten(file, map, meanings, raw);
  }
  if (!raw) file.refuse({}, "this is a tileset; name a map (.tmx or .tmj) that was drawn with it");
  graph.map_files.art = std::make_shared<const Art>(read_art(file, node.find("builtin") != nullptr));
  GidMeanings meanings(reader, node.find("tiles"), *graph.map_files.art);
  return map_of_tileset(*graph.map_files.art->members[0].tileset, meanings);
}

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
