#include "framework/pipeline/tiled_maps.hpp"

#include <unordered_map>

#include "framework/formats/format.hpp"
#include "framework/formats/recent_answers.hpp"
#include "framework/formats/tiled_import.hpp"

namespace landweave {
namespace {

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

}  // namespace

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

}  // namespace landweave
