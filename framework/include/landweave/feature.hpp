#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "landweave/geometry.hpp"

namespace landweave {

enum class FeatureId : std::uint64_t {};

/// Whether `text` equals `name`. Most differ at the first character, which saves measuring them.
inline bool spells(const char* text, std::string_view name) {
  return (name.empty() || text[0] == name[0]) && name == text;
}

/// A property of a feature, or an item within one. It only points at its text and items.
struct Value : lw_value {
  Value() : lw_value{} {}
  template <std::integral Integer>
  Value(Integer value) : Value(std::same_as<Integer, bool> ? LW_BOOL : LW_INTEGER, std::size_t{0}) {
    as.integer = static_cast<std::int64_t>(value);
  }
  Value(double value) : Value(LW_NUMBER, std::size_t{0}) { as.number = value; }
  Value(FeatureId id) : Value(LW_REFERENCE, std::size_t{0}) { as.integer = static_cast<std::int64_t>(id); }
  Value(std::string_view value) : Value(LW_TEXT, value.size()) { as.text = value.data(); }
  Value(const char* value) : Value(std::string_view(value)) {}
  Value(const std::string& value) : Value(std::string_view(value)) {}
  /// A named value, as in `{"role", "boss"}`.
  Value(const char* name, const Value& value) : lw_value(value) { key = name; }

  static Value list(std::span<const Value> values) { return holding(LW_LIST, values); }
  static Value record(std::span<const Value> values) { return holding(LW_RECORD, values); }
  /// Plain data, for a pass's private plan.
  template <class Item>
  static Value bytes(std::span<const Item> data) {
    Value value(LW_BYTES, data.size_bytes());
    value.as.text = reinterpret_cast<const char*>(data.data());
    return value;
  }

  // Each of these is zero or empty for a value of another type.
  bool present() const { return type != LW_NONE; }
  std::int64_t integer() const { return type == LW_INTEGER || type == LW_BOOL ? as.integer : 0; }
  double number() const { return type == LW_NUMBER ? as.number : static_cast<double>(integer()); }
  FeatureId reference() const { return static_cast<FeatureId>(type == LW_REFERENCE ? as.integer : 0); }
  std::string_view text() const { return type == LW_TEXT ? std::string_view(as.text, count) : std::string_view(); }
  std::span<const Value> items() const {
    if (type != LW_LIST && type != LW_RECORD && type != LW_TABLE) return {};
    return {static_cast<const Value*>(as.items), count};
  }
  template <class Item>
  std::span<const Item> data() const {
    if (type != LW_BYTES) return {};
    return {reinterpret_cast<const Item*>(as.text), count / sizeof(Item)};
  }
  Value operator[](std::string_view name) const {
    for (const Value& item : items()) {
      if (item.key != nullptr && spells(item.key, name)) return item;
    }
    return {};
  }

 private:
  Value(lw_type of, std::size_t size) : lw_value{of, static_cast<std::uint32_t>(size), nullptr, 0, {}} {}
  static Value holding(lw_type of, std::span<const Value> values) {
    Value value(of, values.size());
    value.as.items = values.data();
    return value;
  }
};

/// A point, rectangle, polyline or polygon with a kind and properties. It only points at its parts.
struct Feature : lw_feature {
  Feature() : lw_feature{} {}

  /// Passes that read it see it from `radius` cells away.
  static Feature point(const char* kind, Point cell, Coord radius = 0) {
    return {kind, LW_POINT, cell, Rect::of(cell).grown(radius)};
  }
  static Feature rectangle(const char* kind, const Rect& rect) { return {kind, LW_RECTANGLE, rect.origin(), rect}; }
  static Feature polyline(const char* kind, std::span<const Point> cells, Coord radius = 0) {
    Feature line(kind, LW_POLYLINE, cells.front(), Rect{});
    Rect box;
    for (const Point cell : cells) box = box.joined(Rect::of(cell));
    line.bounds = box.grown(radius);
    line.points = cells.data();
    line.point_count = static_cast<std::uint32_t>(cells.size());
    return line;
  }
  /// Its anchor is the top left cell of its bounding box.
  static Feature polygon(const char* kind, std::span<const Point> corners) {
    Feature area = polyline(kind, corners);
    area.shape = LW_POLYGON;
    area.bounds.width = std::max<Coord>(1, area.bounds.width - 1);
    area.bounds.height = std::max<Coord>(1, area.bounds.height - 1);
    area.anchor = area.rect().origin();
    return area;
  }

  FeatureId identity() const { return static_cast<FeatureId>(id); }
  bool is(std::string_view name) const { return spells(kind, name); }
  Rect rect() const { return bounds; }
  std::span<const Point> vertices() const { return {points, point_count}; }
  std::span<const Value> values() const { return {static_cast<const Value*>(properties), property_count}; }
  Value operator[](std::string_view name) const { return Value::record(values())[name]; }

 private:
  Feature(const char* name, lw_shape form, Point cell, const Rect& box)
      : lw_feature{0, name, form, 0, 0, cell, box, nullptr, nullptr} {}
};

/// A view of features, in their layer's order.
class Features {
 public:
  struct Iterator {
    using difference_type = std::ptrdiff_t;
    using value_type = Feature;
    const lw_feature* const* at = nullptr;
    const Feature& operator*() const { return *static_cast<const Feature*>(*at); }
    const Feature* operator->() const { return &**this; }
    Iterator& operator++() { return ++at, *this; }
    Iterator operator++(int) { return {at++}; }
    bool operator==(const Iterator&) const = default;
  };

  Features() = default;
  Features(std::span<const lw_feature* const> items) : items_(items) {}

  Iterator begin() const { return {items_.data()}; }
  Iterator end() const { return {items_.data() + items_.size()}; }
  std::size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  const Feature& operator[](std::size_t index) const { return *Iterator{&items_[index]}; }
  std::span<const lw_feature* const> raw() const { return items_; }

  /// The first of this kind, or null.
  const Feature* find(std::string_view kind) const {
    for (const Feature& feature : *this) {
      if (feature.is(kind)) return &feature;
    }
    return nullptr;
  }

 private:
  std::span<const lw_feature* const> items_;
};

}  // namespace landweave
