#include <cfloat>
#include <charconv>
#include <set>

#include "framework/formats/format.hpp"
#include "framework/formats/json_tree.hpp"
#include "framework/formats/map_import.hpp"
#include "framework/world/feature_store.hpp"
#include "framework/world/limits.hpp"
#include "framework/world/utf8.hpp"

namespace landweave {
namespace {

class WorldReader {
 public:
  explicit WorldReader(const std::filesystem::path& path) : path_(path) {}

  World read(const JsonTree& root) {
    if (!root.contains("landweave")) refuse("this is not a Landweave world; save one with -o FILE.json");
    if (root["landweave"] != 1)
      refuse(fmt::format("this program reads \"landweave\": 1, not {}", root["landweave"].dump()));
    const Point origin = point(member(root, "origin"), "origin");
    const Point size = point(member(root, "size"), "size");
    if (size.x < 1 || size.y < 1 || limits::too_many_cells(size.x, size.y))
      refuse("\"size\" needs sides of at least 1, within the limit of 2^30 cells");
    area_ = {origin.x, origin.y, size.x, size.y};
    const Seed seed = read_seed(member(root, "seed"));
    legend_->pipeline = text(root, "pipeline");
    read_legend(root);

    within_.clear();
    if (!member(root, "layers").is_object()) refuse("\"layers\" needs an object of layers by name");
    std::vector<Layer> layers;
    std::set<std::string> names;
    for (const auto& [name, layer] : root["layers"].items()) {
      within_ = fmt::format("the layer \"{}\": ", name);
      if (!names.insert(name).second) refuse("two layers have this name");
      layers.push_back(read_layer(name, layer));
    }
    return {legend_, seed, area_, std::move(layers)};
  }

 private:
  [[noreturn]] void refuse(const std::string& why) const {
    throw Error(Status::bad_input, fmt::format("{}: {}{}", path_.string(), within_, why));
  }
  const JsonTree& member(const JsonTree& object, const char* key) const {
    if (!object.contains(key)) refuse(fmt::format("\"{}\" is missing", key));
    return object[key];
  }
  const JsonTree& list(const JsonTree& object, const char* key) const {
    if (!member(object, key).is_array()) refuse(fmt::format("\"{}\" needs a list", key));
    return object[key];
  }
  const std::string& text(const JsonTree& object, const char* key) const {
    if (!member(object, key).is_string()) refuse(fmt::format("\"{}\" needs text in quotes", key));
    return object[key].get_ref<const std::string&>();
  }
  bool flag(const JsonTree& object, const char* key, bool fallback) const {
    if (object.contains(key) && !object[key].is_boolean()) refuse(fmt::format("\"{}\" needs true or false", key));
    return object.value(key, fallback);
  }
  Coord coordinate(const JsonTree& value, const char* what) const {
    const double number = value.is_number() ? value.get<double>() : 0.5;
    // A feature at the edge of the coordinates may reach a little past it.
    if (number != std::floor(number) || std::abs(number) > 2.0 * limits::kCoordinate)
      refuse(fmt::format("\"{}\" needs whole numbers within \u00b12^40", what));
    return static_cast<Coord>(number);
  }
  Point point(const JsonTree& value, const char* what) const {
    if (!value.is_array() || value.size() != 2) refuse(fmt::format("\"{}\" needs [X, Y]", what));
    return {coordinate(value[0], what), coordinate(value[1], what)};
  }

  Seed read_seed(const JsonTree& seed) const {
    const std::string digits = seed.is_string() ? seed.get<std::string>() : seed.dump();
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || end != digits.data() + digits.size()) refuse("\"seed\" needs a whole number in quotes");
    return value;
  }

  std::uint32_t color(const JsonTree& entry) const {
    const std::string& digits = text(entry, "color");
    std::uint32_t value = 0;
    if (digits.size() != 7 || digits[0] != '#' || std::from_chars(&digits[1], &digits[7], value, 16).ptr != &digits[7])
      refuse("\"color\" needs the form \"#2b6cb0\"");
    return value;
  }
  const std::string& glyph(const JsonTree& entry) const {
    if (code_points(text(entry, "glyph")).size() != 1) refuse("\"glyph\" needs exactly one character");
    return text(entry, "glyph");
  }

  void read_legend(const JsonTree& root) {
    if (list(root, "tiles").size() > limits::kTiles)
      refuse(fmt::format("\"tiles\" is past the limit of {}", limits::kTiles));
    for (const JsonTree& tile : root["tiles"]) {
      within_ = fmt::format("tile {}: ", legend_->tiles.size());
      const std::string& name = text(tile, "name");
      if (std::any_of(legend_->tiles.begin(), legend_->tiles.end(),
                      [&](const TileKind& old) { return old.name == name; }))
        refuse(fmt::format("an earlier tile is also named \"{}\"", name));
      legend_->tiles.push_back({name, color(tile), glyph(tile), flag(tile, "walkable", true)});
    }
    within_ = "the markers: ";
    if (!root.contains("markers")) return;
    for (const JsonTree& marker : list(root, "markers")) {
      const auto shape = std::find(kMarkerShapes.begin(), kMarkerShapes.end(), text(marker, "shape"));
      if (shape == kMarkerShapes.end()) refuse(fmt::format("\"shape\" is one of {}", fmt::join(kMarkerShapes, ", ")));
      legend_->markers.push_back({text(marker, "kind"), color(marker), glyph(marker),
                                  static_cast<MarkerShape>(shape - kMarkerShapes.begin())});
    }
  }

  Layer read_layer(const std::string& name, const JsonTree& layer) {
    const std::string& type = text(layer, "type");
    if (type == "tiles")
      return read_grid<Tile>(name, LayerType::tiles, layer, static_cast<double>(legend_->tiles.size()) - 1);
    if (type == "field") return read_grid<float>(name, LayerType::field, layer, 0x1.fffffefp127);
    if (type == "ids") return read_grid<std::uint32_t>(name, LayerType::ids, layer, UINT32_MAX);
    if (type != "features") refuse(fmt::format("\"type\" is tiles, field, ids or features, not \"{}\"", type));
    const auto store = std::make_shared<FeatureStore>();
    for (const JsonTree& item : list(layer, "items")) {
      within_ = fmt::format("item {} of the layer \"{}\": ", store->items().size(), name);
      read_feature(item, *store);
    }
    return {name, store->items(), store};
  }

  template <class Cell>
  Layer read_grid(const std::string& name, LayerType type, const JsonTree& layer, double most) const {
    const std::span<const double> numbers = grid_numbers(member(layer, "data"));
    if (std::ssize(numbers) != area_.area()) {
      refuse(fmt::format("\"data\" has {} numbers, and {}x{} cells need {}", numbers.size(), area_.width, area_.height,
                         area_.area()));
    }
    const auto cells = std::make_shared<std::vector<Cell>>(numbers.size() + LW_ROW_SLACK);
    constexpr bool kWhole = std::is_integral_v<Cell>;
    for (Coord i = 0; i < area_.area(); ++i) {
      const double number = numbers[i];
      if (std::abs(number) > most || (kWhole && (number < 0 || number != std::floor(number)))) {
        refuse(fmt::format("the cell ({}, {}) holds {}, and needs {}", area_.x + i % area_.width,
                           area_.y + i / area_.width, number,
                           kWhole ? fmt::format("a whole number from 0 to {}", most) : "a 32-bit float"));
      }
      (*cells)[i] = static_cast<Cell>(std::clamp<double>(number, -FLT_MAX, FLT_MAX));
    }
    return {name, type, area_, {cells, cells->data()}};
  }

  void read_feature(const JsonTree& item, FeatureStore& store) {
    const char* kind = text(item, "kind").c_str();
    const Point anchor{coordinate(member(item, "x"), "x"), coordinate(member(item, "y"), "y")};
    Feature feature = Feature::point(kind, anchor);
    std::vector<Point> points;
    if (item.contains("points")) {
      for (const JsonTree& vertex : list(item, "points")) points.push_back(point(vertex, "points"));
      if (points.empty()) refuse("\"points\" is empty");
      feature = flag(item, "closed", feature.is("polygon")) ? Feature::polygon(kind, points)
                                                            : Feature::polyline(kind, points);
    } else if (item.contains("width") || item.contains("height")) {
      feature = Feature::rectangle(kind, {anchor.x, anchor.y, coordinate(member(item, "width"), "width"),
                                          coordinate(member(item, "height"), "height")});
      if (feature.rect().empty()) refuse("\"width\" and \"height\" must be at least 1");
    }
    feature.anchor = anchor;
    feature.bounds = feature.rect().joined(Rect::of(anchor));
    if (limits::too_many_cells(feature.bounds.width, feature.bounds.height))
      refuse("it spans more than the limit of 2^30 cells");
    const std::optional<FeatureId> id = feature_id_from(text(item, "id"));
    if (!id) refuse("\"id\" needs sixteen hex digits");
    feature.id = static_cast<std::uint64_t>(*id);

    values_.clear();
    if (item.contains("properties")) {
      if (!item["properties"].is_object()) refuse("\"properties\" needs an object");
      note_texts(item);
      const std::span<const Value> properties = value_of(item["properties"]).items();
      feature.properties = properties.data();
      feature.property_count = static_cast<std::uint32_t>(properties.size());
    }
    try {
      store.add(feature);
    } catch (const std::invalid_argument& error) {
      refuse(error.what());
    }
  }

  void note_texts(const JsonTree& item) {
    texts_.clear();
    if (!item.contains("texts")) return;
    for (const JsonTree& place : list(item, "texts")) {
      try {
        texts_.insert(&item["properties"].at(JsonTree::json_pointer(place.get<std::string>())));
      } catch (const JsonTree::exception&) {
        refuse("\"texts\" needs JSON Pointers to the feature's own properties, such as \"/name\"");
      }
    }
  }

  /// The value points into the tree and into `values_`.
  Value value_of(const JsonTree& json) {
    if (json.is_boolean()) return json.get<bool>();
    if (json.is_number_float() || (json.is_number_unsigned() && json.get<std::uint64_t>() > INT64_MAX))
      return json.get<double>();
    if (json.is_number()) return json.get<std::int64_t>();
    if (json.is_string()) {
      const auto& words = json.get_ref<const std::string&>();
      const std::optional<FeatureId> id = feature_id_from(words);
      return id && !texts_.contains(&json) ? Value(*id) : Value(words);
    }
    if (!json.is_structured()) return {};
    std::vector<Value>& items = values_.emplace_back();
    for (auto item = json.begin(); item != json.end(); ++item)
      items.emplace_back(json.is_object() ? item.key().c_str() : nullptr, value_of(*item));
    return json.is_object() ? Value::record(items) : Value::list(items);
  }

  const std::filesystem::path& path_;
  std::string within_;
  Rect area_;
  std::shared_ptr<Legend> legend_ = std::make_shared<Legend>();
  std::deque<std::vector<Value>> values_;
  std::set<const JsonTree*> texts_;  ///< Properties that only look like ids.
};

}  // namespace

std::optional<FeatureId> feature_id_from(std::string_view text) {
  std::uint64_t id = 0;
  if (text.size() != 16 || std::ranges::count_if(text, [](char c) { return c >= 'A' && c <= 'F'; }) != 0 ||
      std::from_chars(text.begin(), text.end(), id, 16).ptr != text.end())
    return std::nullopt;
  return static_cast<FeatureId>(id);
}

void add_moved(const Layer& layer, Point origin, FeatureStore& store) {
  std::vector<Point> points;
  for (Feature feature : layer.features()) {
    points.clear();
    for (const Point vertex : feature.vertices()) points.push_back(vertex - origin);
    feature.points = points.data();
    feature.anchor = feature.anchor - origin;
    feature.bounds.x -= origin.x;
    feature.bounds.y -= origin.y;
    store.add(feature);
  }
}

World parse_world(std::string_view json, const std::filesystem::path& name) {
  return WorldReader(name).read(parse_json(json, name));
}

World load_world(const std::filesystem::path& path) {
  return parse_world(platform::read_file(path, kMostDataBytes), path);
}

}  // namespace landweave
