// Tiled's JSON syntax says what its XML says under slightly other names, so the rest of the code knows only the XML.
#include <fmt/format.h>

#include <sstream>

#include "framework/formats/json_tree.hpp"
#include "framework/formats/tiled_file.hpp"
#include "framework/world/limits.hpp"
#include "landweave/error.hpp"

namespace landweave {
namespace {

constexpr std::size_t kMostTiledKeys = 256;

/// A JSON array, and the elements that hold its items. The wrapper is empty if they lie straight in their parent.
struct TiledList {
  std::string_view key, wrapper, element;
};
constexpr TiledList kTiledLists[] = {{"layers", "", "layer"},
                                     {"tilesets", "", "tileset"},
                                     {"tiles", "", "tile"},
                                     {"objects", "", "object"},
                                     {"chunks", "data", "chunk"},
                                     {"properties", "properties", "property"},
                                     {"wangsets", "wangsets", "wangset"},
                                     {"colors", "", "wangcolor"},
                                     {"wangtiles", "", "wangtile"},
                                     {"terrains", "terraintypes", "terrain"},
                                     {"animation", "animation", "frame"}};
/// The JSON keys for the attributes of an `<image>`.
constexpr std::pair<std::string_view, const char*> kImageKeys[] = {
    {"image", "source"}, {"imagewidth", "width"}, {"imageheight", "height"}, {"transparentcolor", "trans"}};

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

pugi::xml_node child_or_new(pugi::xml_node parent, const char* name) {
  return parent.child(name) ? parent.child(name) : parent.append_child(name);
}

std::string comma_separated(std::span<const double> numbers) {
  fmt::memory_buffer text;
  for (const double number : numbers) {
    if (number >= 0 && number <= UINT32_MAX && number == static_cast<std::uint32_t>(number)) {
      const fmt::format_int digits(static_cast<std::uint32_t>(number));
      text.append(digits.data(), digits.data() + digits.size());
    } else {
      text.append(fmt::to_string(number));
    }
    text.push_back(',');
  }
  return fmt::to_string(text);
}

std::string attribute_text(const JsonTree& value) {
  if (value.is_number_unsigned()) return fmt::to_string(value.get<std::uint64_t>());
  return value.is_string() ? value.get<std::string>() : value.is_boolean() ? (value == true ? "1" : "0") : value.dump();
}

void fill_element(const JsonTree& object, pugi::xml_node node);

/// A class's members have no stated types in JSON, so their values tell.
void fill_value(const JsonTree& value, pugi::xml_node node) {
  if (!value.is_structured()) {
    node.append_attribute("value") = (value.is_boolean() ? value.dump() : attribute_text(value)).c_str();
    return;
  }
  for (const auto& [name, item] : value.items()) {
    if (value.is_array()) {
      fill_element(item, node.append_child("item"));
      continue;
    }
    pugi::xml_node member = child_or_new(node, "properties").append_child("property");
    member.append_attribute("name") = name.c_str();
    member.append_attribute("type") = item.is_object()           ? "class"
                                      : item.is_array()          ? "list"
                                      : item.is_boolean()        ? "bool"
                                      : item.is_number_integer() ? "int"
                                      : item.is_number()         ? "float"
                                                                 : "string";
    fill_value(item, member);
  }
}

void append_items(const TiledList& list, const JsonTree& items, pugi::xml_node node) {
  if (!list.wrapper.empty()) node = child_or_new(node, list.wrapper.data());
  for (const JsonTree& item : items) {
    const std::string type = list.key == "layers" && item.contains("type") ? attribute_text(item["type"]) : "tilelayer";
    fill_element(item, node.append_child(type == "tilelayer" ? list.element.data() : type.c_str()));
  }
}

void fill_element(const JsonTree& object, pugi::xml_node node) {
  if (!object.is_object()) return;
  // Each key may mean a search of the children so far.
  if (object.size() > kMostTiledKeys)
    throw Error(Status::bad_input,
                fmt::format("an object in this Tiled file is past the limit of {} keys", kMostTiledKeys));
  for (const auto& [name, value] : object.get_ref<const JsonTree::object_t&>()) {
    const std::string_view key = name;
    const auto list = std::ranges::find(kTiledLists, key, &TiledList::key);
    const auto image = std::ranges::find_if(kImageKeys, [&](const auto& keys) { return key == keys.first; });
    if (key == "value") {
      fill_value(value, node);
    } else if (list != std::end(kTiledLists) && value.is_array()) {
      append_items(*list, value, node);
    } else if (image != std::end(kImageKeys)) {
      child_or_new(node, "image").append_attribute(image->second) = attribute_text(value).c_str();
    } else if (key == "encoding" || key == "compression") {
      child_or_new(node, "data").append_attribute(name.c_str()) = attribute_text(value).c_str();
    } else if (key == "data") {
      const std::string cells = value.is_binary() ? comma_separated(grid_numbers(value)) : attribute_text(value);
      (node.name() == std::string_view("chunk") ? node : child_or_new(node, "data")).text() = cells.c_str();
    } else if (key == "polygon" || key == "polyline") {
      std::string points;
      for (const JsonTree& point : value) {
        points += point.contains("x") && point.contains("y")
                      ? attribute_text(point["x"]) + "," + attribute_text(point["y"]) + " "
                      : "? ";
      }
      node.append_child(name.c_str()).append_attribute("points") = points.c_str();
    } else if (is_among(key, {"point", "ellipse", "capsule"})) {
      if (value == true) node.append_child(name.c_str());
    } else if (value.is_object()) {
      fill_element(value, node.append_child(name.c_str()));
    } else if (!value.is_null()) {
      const std::string text = attribute_text(value);
      node.append_attribute(name.c_str()) = (value.is_array() ? text.substr(1, text.size() - 2) : text).c_str();
    }
  }
}

JsonTree number_or_text(const std::string& text) {
  const std::optional<double> number = decimal_from(text);
  if (!number) return text;
  return *number == std::floor(*number) && std::abs(*number) < 0x1p53 ? JsonTree(static_cast<std::int64_t>(*number))
                                                                      : JsonTree(*number);
}

JsonTree element_as_json(pugi::xml_node node, std::size_t depth);

JsonTree property_as_json(pugi::xml_node property, std::size_t depth) {
  const std::string type = property.attribute("type").value();
  const std::string text = property.attribute("value").as_string(property.text().get());
  if (type == "bool") return text == "true";
  if (is_among(type, {"int", "float", "object"})) return number_or_text(text);
  if (type != "class" && type != "list") return text;
  JsonTree parts = type == "list" ? JsonTree::array() : JsonTree::object();
  if (depth >= limits::kDepth) return parts;
  if (type == "list") {
    for (const pugi::xml_node item : property.children("item")) parts.push_back(element_as_json(item, depth + 1));
  } else {
    for (const pugi::xml_node member : property.child("properties").children("property"))
      parts[member.attribute("name").value()] = property_as_json(member, depth + 1);
  }
  return parts;
}

JsonTree points_as_json(const char* text) {
  JsonTree points = JsonTree::array();
  std::istringstream pairs(text);
  for (std::string x, y; std::getline(pairs >> std::ws, x, ',') && pairs >> y;)
    points.push_back({{"x", number_or_text(x)}, {"y", number_or_text(y)}});
  return points;
}

JsonTree element_as_json(pugi::xml_node node, std::size_t depth) {
  JsonTree object = JsonTree::object();
  for (const pugi::xml_attribute attribute : node.attributes()) {
    const std::string key = attribute.name();
    if (is_among(key, {"name", "type", "class", "propertytype", "version", "tiledversion"})) {
      object[key] = attribute.value();
    } else if (is_among(key, {"hflip", "vflip", "rotate", "preferuntransformed", "visible"})) {
      object[key] = attribute.as_bool();
    } else if (key == "terrain") {
      std::istringstream corners(attribute.value());
      object[key] = {-1, -1, -1, -1};
      for (JsonTree& corner : object[key]) {
        if (std::string digits; std::getline(corners, digits, ',') && !digits.empty()) corner = number_or_text(digits);
      }
    } else {
      object[key] = key == "wangid" ? JsonTree::parse(fmt::format("[{}]", attribute.value()), nullptr, false)
                                    : number_or_text(attribute.value());
      if (object[key].is_discarded()) object.erase(key);
    }
  }
  const std::string_view element = node.name();
  if (element == "objectgroup") object["type"] = "objectgroup";
  if (is_among(element, {"objectgroup", "object"}) && !object.contains("visible")) object["visible"] = true;
  if (element == "property" || element == "item") {
    if (!object.contains("type")) object["type"] = "string";
    object["value"] = property_as_json(node, depth);
    return object;
  }
  if (depth >= limits::kDepth) return object;
  for (const pugi::xml_node child : node.children()) {
    const std::string name = child.name();
    const auto list = std::ranges::find_if(kTiledLists, [&](const TiledList& entry) {
      return name == (entry.wrapper.empty() ? entry.element : entry.wrapper);
    });
    if (child.type() != pugi::node_element) continue;
    if (list != std::end(kTiledLists)) {
      JsonTree& items = object[list->key.data()];
      if (!items.is_array()) items = JsonTree::array();
      if (list->wrapper.empty()) items.push_back(element_as_json(child, depth + 1));
      for (const pugi::xml_node item : child.children(list->element.data()))
        items.push_back(element_as_json(item, depth + 1));
    } else if (name == "image") {
      for (const auto& [key, attribute] : kImageKeys) {
        const std::string text = child.attribute(attribute).value();
        if (text.empty()) continue;
        object[key.data()] = key == "image"                           ? JsonTree(text)
                             : attribute == std::string_view("trans") ? JsonTree(text[0] == '#' ? text : "#" + text)
                                                                      : number_or_text(text);
      }
    } else if (name == "polygon" || name == "polyline") {
      object[name] = points_as_json(child.attribute("points").value());
    } else {
      object[name] =
          is_among(name, {"point", "ellipse", "capsule"}) ? JsonTree(true) : element_as_json(child, depth + 1);
    }
  }
  return object;
}

}  // namespace

void tiled_json_to_xml(std::string_view json, const std::filesystem::path& path, pugi::xml_document& document) {
  const JsonTree root = parse_json(json, path);
  fill_element(root, document.append_child(root.contains("layers")      ? "map"
                                           : root.contains("object")    ? "template"
                                           : root.contains("tilewidth") ? "tileset"
                                                                        : "other"));
}

std::string tileset_as_json(pugi::xml_node tileset) {
  return element_as_json(tileset, 0).dump(-1, ' ', false, JsonTree::error_handler_t::replace);
}

}  // namespace landweave
