#include "framework/formats/tiled_import.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "framework/formats/recent_answers.hpp"
#include "framework/formats/tiled_cells.hpp"
#include "framework/world/limits.hpp"
#include "framework/world/suggest.hpp"

namespace landweave {
namespace {

/// In all the layers together, so that a small file cannot expand into all the memory.
constexpr Coord kMostLayerCells = 4 * kMostMapCells;
constexpr std::size_t kLongestLayerName = 1024;

class TiledLayers {
 public:
  /// The layers that are visible, and those that the name picks.
  template <class Item>
  struct Sorted {
    std::vector<Item> visible, named;
    const std::vector<Item>& chosen() const { return named.empty() ? visible : named; }
  };

  TiledLayers(const TiledFile& file, const std::string& wanted) : file_(file), wanted_(wanted) {
    collect({file.root()}, "", true, false, 0);
    if (!wanted.empty() && tiles.named.empty() && objects.named.empty())
      file.refuse(file.root(), fmt::format("this map has no layer \"{}\"{}", wanted, suggest(wanted, names_)));
  }

  Sorted<pugi::xml_node> tiles;
  Sorted<ObjectLayer> objects;

 private:
  void collect(const ObjectLayer& group, const std::string& prefix, bool group_visible, bool group_named,
               std::size_t depth) {
    if (depth > limits::kDepth)
      file_.refuse(group.node, fmt::format("groups are nested past the limit of {} deep", limits::kDepth));
    for (const pugi::xml_node node : group.node.children()) {
      const std::string_view element = node.name();
      if (element != "layer" && element != "objectgroup" && element != "group") continue;
      const std::string name = node.attribute("name").value();
      if (names_.emplace_back(prefix + name).size() > kLongestLayerName)
        file_.refuse(
            node, fmt::format("this layer's name, with its groups', is past the limit of {} bytes", kLongestLayerName));
      const bool shown = node.attribute("visible").as_bool(true);
      const bool named = (group_named && shown) || (!wanted_.empty() && (name == wanted_ || prefix + name == wanted_));
      const ObjectLayer layer{node, group.x + file_.number(node, "offsetx"), group.y + file_.number(node, "offsety")};
      const auto add = [&](auto& sorted, const auto& item) {
        if (group_visible && shown) sorted.visible.push_back(item);
        if (named) sorted.named.push_back(item);
      };
      if (element == "layer") add(tiles, node);
      if (element == "objectgroup") add(objects, layer);
      if (element == "group") collect(layer, prefix + name + "/", group_visible && shown, named, depth + 1);
    }
  }

  const TiledFile& file_;
  const std::string& wanted_;
  Names names_;
};

/// Checks the gids, and returns the bounds of the cells that are not empty.
Rect check_patch(const TiledFile& file, pugi::xml_node layer, const Art& art, TiledMap::Patch& patch) {
  Rect used;
  RecentAnswers exists([&](std::uint32_t gid) { return art.find(gid).tileset != nullptr; });
  std::uint32_t* next = patch.gids.data();
  patch.rect.each([&](Point cell) {
    std::uint32_t& gid = *next++;
    // The fourth flag turns hexagons, and Tiled may leave it behind when a map's orientation changes.
    gid = (gid & ~kGidFlags) == 0 ? 0 : gid & ~(1U << 28);
    if (gid == 0) return;
    if (!used.contains(cell)) used = used.joined(Rect::of(cell));
    if (exists(gid)) return;
    file.refuse(
        layer,
        fmt::format("the layer \"{}\" has the gid {} at ({}, {}), which is in no tileset; the tilesets end at {}",
                    layer.attribute("name").value(), gid & ~kGidFlags, cell.x, cell.y, art.end_gid() - 1));
  });
  return used;
}

}  // namespace

std::vector<Art::Member> read_tilesets(const TiledFile& file) {
  std::vector<Art::Member> members;
  std::set<std::uint32_t> first_gids;
  for (const pugi::xml_node node : file.root().children("tileset")) {
    const auto external = node.attribute("source") ? file.open(node, "source", "tileset") : nullptr;
    Tileset set = external ? read_tileset(*external, external->root()) : read_tileset(file, node);
    const auto first = static_cast<std::uint32_t>(file.integer(node, "firstgid", 1, ~kGidFlags - set.count));
    if (set.count > 0 && !first_gids.insert(first).second)
      file.refuse(node, fmt::format("two tilesets have the firstgid {}", first));
    if (set.count > 0) members.push_back({first, std::make_shared<const Tileset>(std::move(set))});
  }
  std::ranges::sort(members, {}, &Art::Member::first_gid);
  return members;
}

TiledMap read_tiled_map(const TiledFile& file, const std::string& layer) {
  const pugi::xml_node root = file.root();
  if (root.name() != std::string_view("map"))
    file.refuse(root, "this is not a Tiled map or tileset, nor a saved world");
  if (const std::string orientation = root.attribute("orientation").as_string("orthogonal");
      orientation != "orthogonal")
    file.refuse(root,
                fmt::format("this map's orientation is {}, and Landweave reads only orthogonal maps", orientation));
  const auto size_of = [&](pugi::xml_node node) {
    return Point{file.integer(node, "width", 1, INT32_MAX), file.integer(node, "height", 1, INT32_MAX)};
  };
  const auto require_small = [&](pugi::xml_node node, Point size) {
    if (static_cast<double>(size.x) * static_cast<double>(size.y) > kMostMapCells)
      file.refuse(node, fmt::format("{}x{} is past the limit of {} cells for a map", size.x, size.y, kMostMapCells));
  };
  const bool infinite = root.attribute("infinite").as_bool();
  const Point stated = infinite ? Point{1, 1} : size_of(root);
  require_small(root, stated);

  TiledMap map;
  const Point cell{file.integer(root, "tilewidth", 1, 1 << 15), file.integer(root, "tileheight", 1, 1 << 15)};
  map.art = std::make_shared<const Art>(Art{cell, read_tilesets(file)});
  const TiledLayers layers(file, layer);
  Rect used;
  Coord cells = 0;
  const auto read_patch = [&](pugi::xml_node data, pugi::xml_node holder, Point origin, Point size) {
    require_small(holder, size);
    if ((cells += size.x * size.y) > kMostLayerCells)
      file.refuse(holder, fmt::format("the layers are past the limit of {} cells in all; pick one with layer:",
                                      kMostLayerCells));
    map.patches.push_back({{origin.x, origin.y, size.x, size.y}, decode_cells(file, data, holder, size)});
    used = used.joined(check_patch(file, data.parent(), *map.art, map.patches.back()));
  };
  for (const pugi::xml_node node : layers.tiles.chosen()) {
    const pugi::xml_node data = node.child("data");
    const char* name = node.attribute("name").value();
    if (infinite ? data.text() || data.child("tile") : !data.child("chunk").empty())
      file.refuse(
          node,
          fmt::format("the layer \"{}\" does not match the map's \"infinite\"; only an infinite map has chunks", name));
    for (const pugi::xml_node chunk : data.children("chunk")) {
      read_patch(data, chunk,
                 {file.integer(chunk, "x", INT32_MIN, INT32_MAX), file.integer(chunk, "y", INT32_MIN, INT32_MAX)},
                 size_of(chunk));
    }
    if (infinite) continue;
    if (!data) file.refuse(node, fmt::format("the layer \"{}\" has no data", name));
    if (const Point size = size_of(node); size != stated)
      file.refuse(node, fmt::format("the layer \"{}\" is {}x{}, and the map is {}x{}", name, size.x, size.y, stated.x,
                                    stated.y));
    read_patch(data, data, {0, 0}, stated);
  }

  const Rect area = infinite ? used : Rect(0, 0, stated.x, stated.y);
  if (area.empty()) file.refuse(root, "this infinite map has no tiles in a visible layer");
  require_small(root, map.size = {area.width, area.height});
  for (TiledMap::Patch& patch : map.patches)
    patch.rect = {patch.rect.x - area.x, patch.rect.y - area.y, patch.rect.width, patch.rect.height};
  read_tiled_objects(file, layers.objects.chosen(), *map.art, area.origin(), *map.objects);
  return map;
}

}  // namespace landweave
