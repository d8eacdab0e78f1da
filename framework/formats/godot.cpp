#include <cstring>
#include <set>
#include <sstream>

#include "framework/formats/png_codec.hpp"
#include "framework/formats/tile_map.hpp"

namespace landweave {
namespace fs = std::filesystem;
namespace {

constexpr Rect kGodotCells{-32767, -32767, 65535, 65535};
constexpr std::uint32_t kGodotFlipX = 4096, kGodotFlipY = 8192, kGodotTranspose = 16384;

/// Some 16-bit numbers as the bytes of a PackedByteArray, each after a comma. Copying it whole needs no branch.
template <std::size_t Count>
struct ByteText {
  ByteText() = default;
  explicit ByteText(const std::array<Coord, Count>& words) {
    char* end = text.data();
    for (const Coord word : words) end = fmt::format_to(end, ",{},{}", word & 255, (word >> 8) & 255);
    size = static_cast<std::uint8_t>(end - text.data());
  }
  char* append_to(char* end) const { return static_cast<char*>(std::memcpy(end, text.data(), text.size())) + size; }

  std::array<char, 8 * Count> text{};
  std::uint8_t size = 0;
};

/// Gives the children of one node names that Godot accepts and that differ.
class NodeNames {
 public:
  std::string operator()(std::string_view wanted) {
    std::string name = valid_utf8(wanted.empty() ? "world" : wanted);
    std::ranges::replace_if(
        name, [](unsigned char c) { return c < ' ' || std::strchr(".:@/\"%\\", c) != nullptr; }, '_');
    std::string unique = name;
    for (std::size_t& count = counts_[name]; !taken_.insert(unique).second;)
      unique = fmt::format("{}{}", name, ++count + 1);
    return unique;
  }

 private:
  std::set<std::string> taken_;
  std::map<std::string, std::size_t> counts_;
};

bool is_identifier(std::string_view name) {
  const auto letter = [](char c) { return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_'; };
  return !name.empty() && letter(name[0]) &&
         std::ranges::all_of(name, [&](char c) { return letter(c) || (c >= '0' && c <= '9'); });
}

/// Godot loads nothing from outside the folder that holds project.godot.
bool in_same_project(const fs::path& scene, const fs::path& image) {
  std::error_code ignored;
  for (fs::path folder = fs::weakly_canonical(fs::absolute(scene)).parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (fs::exists(folder / "project.godot", ignored)) return *fs::proximate(image, folder).begin() != "..";
  }
  return false;
}

/// Godot has no colour key, so an image with one becomes a copy with an alpha channel.
std::string link_texture(const Tileset::Image& image, const Destination& to) {
  if (!image.transparent || !png_size(*image.bytes))
    return link_image(image, image.own || !in_same_project(to.path(), image.path), to);
  const Pixels pixels = decode_tileset_image(image);
  std::ostringstream png;
  std::vector<std::uint8_t> row;
  encode_png(png, {pixels.width, pixels.height}, PixelFormat::rgba, {}, [&](Coord y) {
    row.clear();
    for (const std::uint32_t pixel : std::span(pixels.colors).subspan(y * pixels.width, pixels.width)) {
      for (const int shift : {16, 8, 0, 24}) row.push_back(static_cast<std::uint8_t>(pixel >> shift));
    }
    return row.data();
  });
  return link_image({image.path, std::make_shared<const std::string>(std::move(png).str())}, true, to);
}

/// Godot takes a polygon's winding from its first three vertices, and finds no point inside one where they are in line.
std::size_t first_for_godot(std::span<const Point> vertices) {
  for (std::size_t first = 0; first < vertices.size(); ++first) {
    const Point a = vertices[(first + 1) % vertices.size()] - vertices[first];
    const Point b = vertices[(first + 2) % vertices.size()] - vertices[first];
    if (a.x * b.y != a.y * b.x) return first;
  }
  return 0;
}

class SceneWriter {
 public:
  SceneWriter(const World& world, const TileMap& map, const Destination& to)
      : world_(world), map_(map), to_(to), out_(to.stream()) {
    for (const TileMap::Plane& plane : map.planes) {
      for (std::size_t tile = 0; plane.source == nullptr && tile < world.legend().tiles.size(); ++tile)
        tile_of_gid_[plane.gid_of_tile[tile]] = &world.legend().tiles[tile];
    }
    for (const Art::Member& member : map.art.members) {
      for (std::uint32_t id = 0; id < member.tileset->count; ++id) add_tile(member, id);
    }
  }

  void write() {
    std::vector<std::string> images;
    images.reserve(atlases_.size());
    for (const Atlas& atlas : atlases_) images.push_back(link_texture(*atlas.image, to_));
    out_.put("[gd_scene format=3]\n");
    for (std::size_t i = 0; i < images.size(); ++i)
      out_.print("\n[ext_resource type=\"Texture2D\" path={} id=\"texture_{}\"]\n", json_string(images[i]), i);
    for (std::size_t i = 0; i < atlases_.size(); ++i) write_atlas(i);
    write_tile_set();
    std::vector<bool> meshed;
    meshed.reserve(map_.objects.size());
    for (const Layer* layer : map_.objects) meshed.push_back(write_mesh(*layer, meshed.size()));

    out_.print("\n[node name=\"{}\" type=\"Node2D\"]\ntexture_filter = 1\nmetadata/seed = \"{}\"\n",
               NodeNames()(world_.legend().pipeline), world_.seed().value());
    NodeNames names;
    for (const TileMap::Plane& plane : map_.planes) write_plane(plane, names(plane.layer->name()));
    for (std::size_t i = 0; i < meshed.size(); ++i) {
      const std::string name = names(map_.objects[i]->name());
      out_.print("\n[node name=\"{}\" type=\"{}\" parent=\".\"]\n", name, meshed[i] ? "NavigationRegion2D" : "Node2D");
      if (meshed[i]) out_.print("navigation_polygon = SubResource(\"mesh_{}\")\n", i);
      NodeNames children;
      for (const Feature& feature : map_.objects[i]->features()) {
        if (!in_mesh(feature)) write_marker(feature, children(feature.kind), name);
      }
    }
  }

 private:
  /// A source of the TileSet: a sheet, or one image of a collection.
  struct Atlas {
    const Tileset* tileset;
    const Tileset::Image* image;
    Rect first;
    std::vector<std::uint32_t> gids{};
  };
  struct Place {
    Coord atlas = 0;
    Point at{};
  };

  static bool in_mesh(const Feature& feature) { return feature.shape == LW_POLYGON && feature.is("polygon"); }

  void add_tile(const Art::Member& member, std::uint32_t id) {
    const Tileset& set = *member.tileset;
    const std::optional<Tileset::Sprite> sprite = set.sprite(id);
    if (!sprite) return;
    if (set.columns == 0 || id == 0) atlases_.push_back({&set, &set.images[sprite->image], sprite->rect});
    if (atlases_.size() >= UINT16_MAX) throw Error(Status::bad_input, "a Godot TileSet holds at most 65534 images");
    atlases_.back().gids.push_back(member.first_gid + id);
    places_[member.first_gid + id] = {std::ssize(atlases_) - 1,
                                      set.columns > 0 ? Point{id % set.columns, id / set.columns} : Point{0, 0}};
  }

  void write_atlas(std::size_t index) {
    const Atlas& atlas = atlases_[index];
    const Tileset& set = *atlas.tileset;
    const Point cell = map_.art.cell;
    out_.print(
        "\n[sub_resource type=\"TileSetAtlasSource\" id=\"atlas_{0}\"]\nresource_name = {1}\ntexture = "
        "ExtResource(\"texture_{0}\")\n"
        "margins = Vector2i({2}, {3})\nseparation = Vector2i({4}, {4})\ntexture_region_size = Vector2i({5}, {6})\n",
        index, json_string(set.name), atlas.first.x, atlas.first.y, set.spacing, atlas.first.width, atlas.first.height);
    // Tiled stands a tile on the bottom left of its cell, and Godot centres it.
    const Point origin = Point{(cell.x - atlas.first.width) / 2, (atlas.first.height - cell.y) / 2} - set.offset;
    for (const std::uint32_t gid : atlas.gids) {
      const std::string key = fmt::format("{}:{}/0", places_[gid].at.x, places_[gid].at.y);
      out_.print("{} = 0\n", key);
      if (origin != Point{0, 0}) out_.print("{}/texture_origin = Vector2i({}, {})\n", key, origin.x, origin.y);
      const auto tile = tile_of_gid_.find(gid);
      if (tile == tile_of_gid_.end()) continue;
      if (!tile->second->walkable) {
        out_.print(
            "{0}/physics_layer_0/polygon_0/points = PackedVector2Array(-{1}, -{2}, {1}, -{2}, {1}, {2}, -{1}, {2})\n",
            key, static_cast<double>(cell.x) / 2, static_cast<double>(cell.y) / 2);
      }
      out_.print("{}/custom_data_0 = {}\n", key, json_string(tile->second->name));
    }
  }

  void write_tile_set() {
    out_.print(
        "\n[sub_resource type=\"TileSet\" id=\"tiles\"]\ntile_size = Vector2i({}, {})\nphysics_layer_0/collision_layer "
        "= 1\n"
        "custom_data_layer_0/name = \"tile\"\ncustom_data_layer_0/type = 4\n",
        map_.art.cell.x, map_.art.cell.y);
    for (std::size_t i = 0; i < atlases_.size(); ++i) out_.print("sources/{0} = SubResource(\"atlas_{0}\")\n", i);
  }

  /// Polygons connect through the vertices that they share. Returns whether the layer has any.
  bool write_mesh(const Layer& layer, std::size_t index) {
    std::map<Point, std::size_t> numbers;
    for (const Feature& feature : layer.features()) {
      for (const Point vertex : in_mesh(feature) ? feature.vertices() : std::span<const Point>()) {
        if (!numbers.emplace(vertex, numbers.size()).second) continue;
        numbers.size() == 1
            ? out_.print("\n[sub_resource type=\"NavigationPolygon\" id=\"mesh_{}\"]\nvertices = PackedVector2Array(",
                         index)
            : out_.put(", ");
        out_.print("{}, {}", vertex.x * map_.art.cell.x, vertex.y * map_.art.cell.y);
      }
    }
    if (numbers.empty()) return false;
    out_.put(")\npolygons = Array[PackedInt32Array]([");
    const char* separator = "";
    for (const Feature& feature : layer.features()) {
      if (!in_mesh(feature)) continue;
      out_.print("{}PackedInt32Array(", std::exchange(separator, ", "));
      const std::span<const Point> vertices = feature.vertices();
      const std::size_t first = first_for_godot(vertices);
      for (std::size_t i = 0; i < vertices.size(); ++i)
        out_.print("{}{}", i == 0 ? "" : ", ", numbers[vertices[(first + i) % vertices.size()]]);
      out_.put(")");
    }
    out_.put("])\n");
    return true;
  }

  ByteText<4> text_of(std::uint32_t gid) {
    const Place& place = places_[gid & ~kGidFlags];
    const std::uint32_t flags = ((gid & kFlipX) != 0 ? kGodotFlipX : 0) | ((gid & kFlipY) != 0 ? kGodotFlipY : 0) |
                                ((gid & kFlipDiagonal) != 0 ? kGodotTranspose : 0);
    return ByteText<4>({place.atlas, place.at.x, place.at.y, flags});
  }

  void write_plane(const TileMap::Plane& plane, const std::string& name) {
    out_.print("\n[node name=\"{}\" type=\"TileMapLayer\" parent=\".\"]\n", name);
    if (!plane.visible) out_.put("visible = false\n");
    if (!plane.visible || plane.source != nullptr) out_.put("collision_enabled = false\n");
    out_.put("tile_map_data = PackedByteArray(0,0");
    const Rect area = map_.area;
    std::vector<ByteText<1>> columns;
    for (Coord x = area.x; x < area.right(); ++x) columns.emplace_back(std::array{x});
    std::vector<std::pair<std::uint32_t, ByteText<4>>> recent(4096);
    std::vector<std::uint32_t> gids(columns.size());
    std::string line(columns.size() * 6 * 8, '\0');
    for (Coord y = area.y; y < area.bottom(); ++y) {
      map_.read(plane, {area.x, y}, gids);
      const ByteText<1> row({y});
      char* end = line.data();
      for (std::size_t x = 0; x < gids.size(); ++x) {
        if (gids[x] == 0) continue;
        auto& [gid, text] = recent[(gids[x] ^ (gids[x] >> 29 << 9)) % 4096];
        if (gid != gids[x]) text = text_of(gid = gids[x]);
        end = text.append_to(row.append_to(columns[x].append_to(end)));
      }
      out_.put({line.data(), end});
    }
    out_.put(")\ntile_set = SubResource(\"tiles\")\n");
  }

  void write_marker(const Feature& feature, const std::string& name, const std::string& parent) {
    const auto [x, y] = map_.position(feature);
    out_.print(
        "\n[node name=\"{}\" type=\"Marker2D\" parent=\"{}\"]\nposition = Vector2({}, {})\nmetadata/id = "
        "\"{}\"\nmetadata/kind = {}\n",
        name, parent, x, y, to_hex(feature.id), json_string(feature.kind));
    if (feature.shape == LW_RECTANGLE)
      out_.print("metadata/size = Vector2({}, {})\n", feature.bounds.width * map_.art.cell.x,
                 feature.bounds.height * map_.art.cell.y);
    for (const Point& vertex : feature.vertices()) {
      const auto [right, down] = map_.offset(feature, vertex);
      out_.print("{}{}, {}", &vertex == feature.points ? "metadata/points = PackedVector2Array(" : ", ", right, down);
    }
    if (feature.point_count > 0) out_.put(")\n");
    // Godot takes only identifiers as the names of metadata. Its literals are otherwise those of JSON.
    constexpr std::array<std::string_view, 5> kTaken{"id", "kind", "size", "points", "properties"};
    std::vector<Value> others;
    for (const Value& value : feature.values()) {
      if (is_identifier(value.key) && std::ranges::find(kTaken, value.key) == kTaken.end()) {
        out_.print("metadata/{} = {}\n", value.key, json_value(value));
      } else {
        others.push_back(value);
      }
    }
    if (!others.empty()) out_.print("metadata/properties = {}\n", json_value(Value::record(others)));
  }

  const World& world_;
  const TileMap& map_;
  const Destination& to_;
  TextWriter out_;
  std::vector<Atlas> atlases_;
  std::map<std::uint32_t, Place> places_;
  std::map<std::uint32_t, const TileKind*> tile_of_gid_;
};

}  // namespace

void check_godot_area(const Rect& area) {
  if (!kGodotCells.covers(area)) {
    throw Error(
        Status::bad_input,
        fmt::format(
            "a Godot TileMapLayer holds cells from -32767 to 32767, and this world runs from ({}, {}) to ({}, {}); "
            "pick a region within those",
            area.x, area.y, area.right() - 1, area.bottom() - 1));
  }
}

void write_godot(const World& world, const ExportOptions& options, const Destination& to) {
  check_godot_area(world.area());
  const TileMap map(world, options);
  SceneWriter(world, map, to).write();
}

}  // namespace landweave
