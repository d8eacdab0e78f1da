#include "framework/formats/tile_map.hpp"

#include "framework/formats/tiled_file.hpp"
#include "landweave/random.hpp"

namespace landweave {
namespace fs = std::filesystem;
namespace {

constexpr Point kDefaultCell{16, 16};

const Art* art_of(const World& world, const Layer& layer) {
  const auto& art = world.legend().art;
  const auto found = std::ranges::find(art, layer.name().substr(0, layer.name().find('@')), &LayerArt::layer);
  return found != art.end() && layer.type() == LayerType::ids ? found->tilesets.get() : nullptr;
}

}  // namespace

Art load_art(const fs::path& path) {
  const ReadFile read = [](const fs::path& file) {
    return std::make_shared<const std::string>(platform::read_file(file, kMostDataBytes));
  };
  const bool own = !path.has_extension() && !path.has_parent_path();
  return read_art(TiledFile(own ? builtin_tileset(path.string()) : path, read), own);
}

bool TileMap::has_art(const World& world, const ExportOptions& options) {
  if (!options.tileset.empty()) return true;
  const auto drawn = [&](const Layer& layer) { return art_of(world, layer) != nullptr; };
  const bool one_grid = !options.layer.empty() && world.layer(options.layer).type() != LayerType::features;
  return one_grid ? drawn(world.layer(options.layer)) : std::ranges::any_of(world.layers(), drawn);
}

TileMap::TileMap(const World& world, const ExportOptions& options) : area(world.area()) {
  if (!options.tileset.empty()) chosen_ = load_art(options.tileset);
  const Layer& main = main_layer(world, options);
  const std::span<const Layer> layers = options.layer.empty() ? std::span(world.layers()) : std::span(&main, 1);
  const auto source_of = [&](const Layer& layer) {
    return chosen_ && &layer == &main && layer.type() == LayerType::ids ? &*chosen_ : art_of(world, layer);
  };
  art.cell = chosen_ ? chosen_->cell : kDefaultCell;
  for (const Layer& layer : layers) {
    if (const Art* source = source_of(layer); source != nullptr && !chosen_) art.cell = source->cell;
  }
  for (const Layer& layer : layers) {
    if (layer.type() == LayerType::tiles) add_tiles(layer, &layer == &main, world.legend());
    if (layer.type() == LayerType::features) objects.push_back(&layer);
  }
  for (const Layer& layer : layers) {
    if (const Art* source = source_of(layer)) add_ids(layer, *source);
  }
  if (planes.empty() && objects.empty()) {
    throw Error(
        Status::bad_input,
        fmt::format("the layer \"{}\" is of type {}, which a tile map cannot hold; {}write it as .png, .csv or .json",
                    main.name(), name_of(main.type()),
                    main.type() == LayerType::ids ? "give --tileset if the ids are gids, or " : ""));
  }
}

std::uint32_t TileMap::include(const std::shared_ptr<const Tileset>& tileset) {
  for (const Art::Member& member : art.members) {
    const bool same_images = std::ranges::equal(member.tileset->images, tileset->images,
                                                [](const auto& a, const auto& b) { return *a.bytes == *b.bytes; });
    if (same_images && member.tileset->xml == tileset->xml) return member.first_gid;
  }
  if (art.end_gid() > ~kGidFlags - tileset->count)
    throw Error(Status::bad_input, "the tilesets are past the limit of 2^28 tiles");
  art.members.push_back({art.end_gid(), tileset});
  return art.members.back().first_gid;
}

void TileMap::add_tiles(const Layer& layer, bool visible, const Legend& legend) {
  Plane& plane = planes.emplace_back(Plane{&layer, visible});
  if (!chosen_) {
    if (!palette_) palette_ = std::make_shared<const Tileset>(palette_tileset(legend.tiles, art.cell));
    const std::uint32_t first = include(palette_);
    for (std::uint32_t tile = 0; tile < legend.tiles.size(); ++tile) plane.gid_of_tile[tile] = first + tile;
    plane.in_a_row = static_cast<std::uint32_t>(legend.tiles.size());
    return;
  }
  const Tileset& set = *chosen_->members[0].tileset;
  const std::uint32_t first = include(chosen_->members[0].tileset);
  for (const auto& [id, entry] : set.entries) {
    const std::optional<Tile> tile = tile_named(legend.tiles, entry.type);
    if (tile && plane.gid_of_tile[*tile] == 0 && set.sprite(id)) plane.gid_of_tile[*tile] = first + id;
  }
  for (const std::byte cell : layer.bytes()) {
    const auto tile = static_cast<std::size_t>(cell);
    if (plane.gid_of_tile[tile] != 0 || tile >= legend.tiles.size()) continue;
    throw Error(Status::bad_input,
                fmt::format("the tileset \"{}\" has no tile for \"{}\"; in Tiled, give one of its tiles that class",
                            set.name, legend.tiles[tile].name));
  }
}

void TileMap::add_ids(const Layer& layer, const Art& source) {
  Plane plane{.layer = &layer, .source = &source};
  for (const Art::Member& member : source.members) plane.shifts.push_back(include(member.tileset) - member.first_gid);
  // Checking first means that a stream never gets half a map.
  const Tileset* sheet = source.members.size() == 1 ? source.members[0].tileset.get() : nullptr;
  const std::uint32_t sure =
      sheet != nullptr && sheet->columns > 0 && source.members[0].first_gid == 1 ? sheet->count : 0;
  const Grid<const std::uint32_t> gids = layer.ids();
  std::uint32_t highest = 0;
  for (const std::uint32_t id : std::span(gids.data(), static_cast<std::size_t>(area.area())))
    highest = std::max(highest, id & ~kGidFlags);
  (highest > sure ? area : Rect()).each([&](Point cell) {
    const std::uint32_t gid = gids[cell] & ~kGidFlags;
    if (gid <= sure || source.find(gid).tileset != nullptr) return;
    throw Error(
        Status::bad_input,
        fmt::format("the layer \"{}\" has the gid {} at ({}, {}), which is in no tileset; the tilesets end at {}",
                    layer.name(), gid, cell.x, cell.y, source.end_gid() - 1));
  });
  planes.push_back(std::move(plane));
}

void TileMap::read(const Plane& plane, Point first, std::span<std::uint32_t> gids) const {
  if (plane.source == nullptr) {
    const std::span tiles(&plane.layer->tiles()[first], gids.size());
    if (plane.in_a_row == 0) {
      std::ranges::transform(tiles, gids.begin(), [&](Tile tile) { return plane.gid_of_tile[tile]; });
    } else {
      std::ranges::transform(tiles, gids.begin(), [base = plane.gid_of_tile[0], count = plane.in_a_row](Tile tile) {
        return tile < count ? base + tile : 0;
      });
    }
    return;
  }
  const std::uint32_t* ids = &plane.layer->ids()[first];
  const std::vector<Art::Member>& members = plane.source->members;
  if (members.size() == 1) {
    std::transform(ids, ids + gids.size(), gids.begin(),
                   [shift = plane.shifts[0]](std::uint32_t id) { return (id & ~kGidFlags) == 0 ? 0 : id + shift; });
    return;
  }
  for (std::uint32_t& gid : gids) {
    const std::uint32_t id = *ids++;
    std::size_t member = members.size() - 1;
    while ((id & ~kGidFlags) != 0 && (id & ~kGidFlags) < members[member].first_gid) --member;
    gid = (id & ~kGidFlags) == 0 ? 0 : id + plane.shifts[member];
  }
}

std::pair<double, double> TileMap::position(const Feature& feature) const {
  const double inset = feature.shape == LW_POINT || feature.shape == LW_POLYLINE ? 0.5 : 0;
  const Point at = feature.shape == LW_RECTANGLE ? feature.rect().origin() : feature.anchor;
  return {(static_cast<double>(at.x) + inset) * static_cast<double>(art.cell.x),
          (static_cast<double>(at.y) + inset) * static_cast<double>(art.cell.y)};
}

std::pair<double, double> TileMap::offset(const Feature& feature, Point vertex) const {
  return {(vertex.x - feature.anchor.x) * art.cell.x, (vertex.y - feature.anchor.y) * art.cell.y};
}

std::string link_image(const Tileset::Image& image, bool copy, const Destination& to) {
  if (!copy)
    return fs::proximate(image.path, fs::absolute(to.path().empty() ? "map" : to.path()).parent_path())
        .generic_string();
  std::string name = fmt::format("{}-{:08x}{}", image.path.stem().string(), mix(0, *image.bytes) >> 32,
                                 image.path.extension().string());
  to.beside(name) << *image.bytes;
  return name;
}

}  // namespace landweave
