#include <fmt/format.h>

#include <deque>
#include <unordered_map>

#include "framework/formats/tiled_import.hpp"
#include "framework/world/limits.hpp"
#include "framework/world/suggest.hpp"
#include "landweave/math.hpp"
#include "landweave/random.hpp"

namespace landweave {
namespace {

/// An `<object>`, and the template that supplies whatever it leaves out.
struct TiledObject {
  const TiledFile& file;
  pugi::xml_node own;
  const TiledFile* template_file;

  pugi::xml_node inherited() const {
    return template_file != nullptr ? template_file->root().child("object") : pugi::xml_node();
  }
  pugi::xml_node holder(const char* attribute) const { return own.attribute(attribute) ? own : inherited(); }
  pugi::xml_node child(const char* name) const { return own.child(name) ? own.child(name) : inherited().child(name); }
  double number(const char* name) const {
    return own.attribute(name) || template_file == nullptr ? file.number(own, name)
                                                           : template_file->number(inherited(), name);
  }
};

/// The tile that an object shows, from which it takes a class, properties and a size unless it has its own.
struct ShownTile {
  std::string type;
  pugi::xml_node node;  ///< Its `<tile>`, if the tileset has one for it.
  Point size;
  double across = 0, down = 1;  ///< Where on the object its position lies, as fractions of its size.
};

class ObjectReader {
 public:
  ObjectReader(const TiledFile& file, const Art& art, Point origin) : file_(file), art_(art), origin_(origin) {}

  void note_id(pugi::xml_node node) { ids_.emplace(node.attribute("id").value(), id_of(node)); }

  void read(pugi::xml_node node, const ObjectLayer& layer, FeatureStore& store) {
    const TiledObject object{file_, node, open_template(node)};
    if (!object.holder("visible").attribute("visible").as_bool(true)) return;
    const std::optional<ShownTile> tile = tile_of(object);
    const std::string name = object.holder("name").attribute("name").value();
    std::string kind = tile ? tile->type : "";
    for (const pugi::xml_node source : {object.inherited(), node}) {
      if (!class_of(source).empty()) kind = class_of(source);
    }
    lists_.clear();
    std::vector<Value>& properties = lists_.emplace_back();
    if (!kind.empty() && !name.empty()) properties.emplace_back("name", name);
    if (kind.empty()) kind = name.empty() ? "object" : name;
    for (const pugi::xml_node source : {tile ? tile->node : pugi::xml_node(), object.inherited(), node})
      add_properties(source, properties, 0);

    Feature feature = shape_of(object, tile, layer, kind.c_str());
    if (limits::too_many_cells(feature.bounds.width, feature.bounds.height))
      file_.refuse(node, "this object spans more than the limit of 2^30 cells");
    feature.id = static_cast<std::uint64_t>(id_of(node));
    feature.properties = properties.data();
    feature.property_count = static_cast<std::uint32_t>(properties.size());
    const std::size_t held = store.bytes();
    store.add(feature);
    file_.spend(node, store.bytes() - held + (tile ? tile->type.size() : 0));
  }

 private:
  /// A map that Landweave wrote has each feature's id. Otherwise it comes from what the object is, and not from a path.
  static FeatureId id_of(pugi::xml_node node) {
    const pugi::xml_node kept = node.child("properties").find_child_by_attribute("property", "name", "feature_id");
    if (const std::optional<FeatureId> id = feature_id_from(kept.attribute("value").value())) return *id;
    std::uint64_t hash = mix(mix(0, class_of(node)), node.parent().attribute("name").value());
    hash = mix(hash, Point{node.attribute("x").as_llong(), node.attribute("y").as_llong()});
    return static_cast<FeatureId>(mix(hash, node.attribute("id").as_ullong()));
  }

  const TiledFile* open_template(pugi::xml_node node) {
    if (!node.attribute("template")) return nullptr;
    std::unique_ptr<TiledFile>& file = templates_[node.attribute("template").value()];
    if (!file) file = file_.open(node, "template", "template");
    file_.spend(node, file->size());
    return file.get();
  }

  /// A template's gid counts in the template's own tileset.
  const Art& art_of(const TiledFile& template_file) {
    const auto [entry, fresh] = template_art_.try_emplace(&template_file);
    if (fresh) entry->second.members = read_tilesets(template_file);
    return entry->second;
  }

  std::optional<ShownTile> tile_of(const TiledObject& object) {
    const pugi::xml_node holder = object.holder("gid");
    if (!holder) return std::nullopt;
    const TiledFile& file = holder == object.own ? file_ : *object.template_file;
    const auto gid = static_cast<std::uint32_t>(file.integer(holder, "gid", 0, UINT32_MAX, 0));
    if (gid == 0) return std::nullopt;
    const auto [tileset, id] = (holder == object.own ? art_ : art_of(file)).find(gid);
    if (tileset == nullptr)
      file.refuse(holder, fmt::format("this object has the gid {}, which is in no tileset", gid & ~kGidFlags));
    const auto [entry, fresh] = tilesets_.try_emplace(tileset);
    auto& [document, tiles] = entry->second;
    if (fresh) {
      document.load_buffer(tileset->xml.data(), tileset->xml.size());
      for (const pugi::xml_node tile : document.first_child().children("tile"))
        tiles[tile.attribute("id").as_uint()] = tile;
    }
    const Rect sprite = tileset->sprite(id).value_or(Tileset::Sprite()).rect;
    ShownTile tile{tileset->entry(id).type, tiles[id], {sprite.width, sprite.height}};
    const std::string_view alignment = document.first_child().attribute("objectalignment").as_string("unspecified");
    if (alignment == "unspecified") return tile;
    tile.across = alignment.ends_with("left") ? 0 : alignment.ends_with("right") ? 1 : 0.5;
    tile.down = alignment.starts_with("top") ? 0 : alignment.starts_with("bottom") ? 1 : 0.5;
    return tile;
  }

  void add_properties(pugi::xml_node owner, std::vector<Value>& values, std::size_t depth) {
    std::map<std::string_view, std::size_t> index_of;
    for (const Value& value : values) index_of.emplace(value.key, index_of.size());
    for (const pugi::xml_node property : owner.child("properties").children("property")) {
      const char* name = property.attribute("name").value();
      if (name == std::string_view("feature_id") && feature_id_from(property.attribute("value").value())) continue;
      const auto [slot, fresh] = index_of.emplace(name, values.size());
      if (fresh) values.emplace_back();
      values[slot->second] = {name, value_of(property, depth)};
    }
  }

  Value value_of(pugi::xml_node property, std::size_t depth) {
    if (depth + 1 >= limits::kDepth)
      file_.refuse(property, fmt::format("properties are nested past the limit of {} deep", limits::kDepth));
    const std::string_view type = property.attribute("type").value();
    const char* text = property.attribute("value").as_string(property.text().get());
    if (type == "bool") return property.attribute("value").as_bool();
    if (type == "int") return file_.integer(property, "value", -(Coord{1} << 53), Coord{1} << 53, 0);
    if (type == "float") return file_.number(property, "value");
    if (type == "object") return ids_.contains(text) ? Value(ids_.at(text)) : Value();
    if (type != "class" && type != "list") return text;
    std::vector<Value>& parts = lists_.emplace_back();
    if (type == "class") return add_properties(property, parts, depth + 1), Value::record(parts);
    for (const pugi::xml_node item : property.children("item")) parts.push_back(value_of(item, depth + 1));
    return Value::list(parts);
  }

  /// The feature points into `points_`.
  Feature shape_of(const TiledObject& object, const std::optional<ShownTile>& tile, const ObjectLayer& layer,
                   const char* kind) {
    const double turn = std::fmod(object.number("rotation"), 360);
    const double sine = math::sin_turns(turn / 360);
    const double cosine = math::cos_turns(turn / 360);
    const double left = layer.x + object.number("x");
    const double top = layer.y + object.number("y");
    // The cell that holds a spot of the object or, with a bias of a half, the nearest corner.
    const auto locate = [&](double x, double y, double bias) {
      const auto cell = [&](double pixels, Coord side) {
        const double index = std::floor(pixels / static_cast<double>(side) + bias + 1e-6);
        if (!(std::abs(index) <= limits::kCoordinate))
          file_.refuse(object.own, "this object lies past the limit of \u00b12^40");
        return static_cast<Coord>(index);
      };
      return Point{cell(left + x * cosine - y * sine, art_.cell.x), cell(top + x * sine + y * cosine, art_.cell.y)} -
             origin_;
    };

    points_.clear();
    const bool closed = !object.child("polygon").empty();
    if (const pugi::xml_node outline = object.child(closed ? "polygon" : "polyline")) {
      constexpr std::string_view kBlanks = " \t\r\n";
      for (std::string_view rest = outline.attribute("points").value(); !(rest = trimmed(rest)).empty();) {
        const std::string_view pair = rest.substr(0, rest.find_first_of(kBlanks));
        rest.remove_prefix(std::min(rest.size(), pair.size() + 1));
        if (pair.empty()) continue;
        const std::size_t comma = pair.find(',');
        const auto x = decimal_from(pair.substr(0, comma));
        const auto y = decimal_from(pair.substr(comma + 1));
        if (comma == std::string::npos || !x || !y)
          file_.refuse(object.own, fmt::format("\"{:.40}\" is not a point X,Y", pair));
        points_.push_back(locate(*x, *y, closed ? 0.5 : 0));
      }
      if (points_.empty()) file_.refuse(object.own, "this object has no points");
      return closed ? Feature::polygon(kind, points_) : Feature::polyline(kind, points_);
    }
    const double width = object.number("width");
    const double height = object.number("height");
    if (tile) {
      return Feature::point(kind,
                            locate((0.5 - tile->across) * (width != 0 ? width : static_cast<double>(tile->size.x)),
                                   (0.5 - tile->down) * (height != 0 ? height : static_cast<double>(tile->size.y)), 0));
    }
    if (object.child("point") || (width == 0 && height == 0)) return Feature::point(kind, locate(0, 0, 0));
    points_ = {locate(0, 0, 0.5), locate(width, 0, 0.5), locate(width, height, 0.5), locate(0, height, 0.5)};
    const Feature outline = Feature::polygon(kind, points_);
    if (points_[0] == points_[2]) return Feature::rectangle(kind, Rect::of(locate(width / 2, height / 2, 0)));
    return std::fmod(turn, 90) == 0 ? Feature::rectangle(kind, outline.rect()) : outline;
  }

  const TiledFile& file_;
  const Art& art_;
  Point origin_;
  std::unordered_map<std::string_view, FeatureId> ids_;
  std::map<std::string, std::unique_ptr<TiledFile>> templates_;
  std::map<const TiledFile*, Art> template_art_;
  std::map<const Tileset*, std::pair<pugi::xml_document, std::map<std::uint32_t, pugi::xml_node>>> tilesets_;
  std::deque<std::vector<Value>> lists_;
  std::vector<Point> points_;
};

}  // namespace

void read_tiled_objects(const TiledFile& file, std::span<const ObjectLayer> layers, const Art& art, Point origin,
                        FeatureStore& store) {
  ObjectReader reader(file, art, origin);
  for (const ObjectLayer& layer : layers) {
    for (const pugi::xml_node node : layer.node.children("object")) reader.note_id(node);
  }
  for (const ObjectLayer& layer : layers) {
    for (const pugi::xml_node node : layer.node.children("object")) reader.read(node, layer, store);
  }
}

}  // namespace landweave
