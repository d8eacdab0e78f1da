#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "landweave/feature.hpp"
#include "landweave/grid.hpp"

/// The C++ types that a parameter can have, and how each is declared to the host and read back from it.
namespace landweave {

/// A number for each cell, computed from layers, knobs and coordinates.
struct Expression {
  const lw_expression* handle = nullptr;
};
/// An expression that is true or false.
struct Condition : Expression {};
/// A condition on the metrics of earlier passes.
struct MetricCondition : Expression {};

/// A grid that the user drew, in the palette's glyphs or colours.
struct Map {
  const lw_map* source = nullptr;

  Rect rect() const { return {0, 0, source->width, source->height}; }
  /// These views have no slack after their rows.
  Grid<const Tile> tiles() const { return {source->tiles, source->width, rect()}; }
  Grid<const std::uint32_t> symbols() const { return {source->symbols, source->width, rect()}; }
  std::span<const Feature> objects() const {
    return {static_cast<const Feature*>(source->objects), source->object_count};
  }
  lw_place place(Point cell) const { return source->rows[cell.y] + static_cast<lw_place>(cell.x); }
};
/// A map that may hold symbols outside the palette, where its tiles are `LW_NO_TILE`.
struct RawMap : Map {};

/// Written `[min, max]`, or as one number.
template <class Number>
struct Range {
  Number min{}, max{};
};

/// A mapping with keys of the user's choice, in the file's order. `Key` is `std::string` or `Tile`.
template <class Key, class Item>
struct Table : std::vector<std::pair<Key, Item>> {};

template <class Record>
class Fields;

namespace detail {

/// Owns the declarations that an `lw_param` points at.
using ParamStore = std::vector<std::shared_ptr<std::vector<lw_param>>>;

/// Remembers where each member was written, by its address and size.
struct Binder {
  const lw_setup* setup;
  std::map<std::pair<const void*, std::size_t>, lw_place> places;
  bool refused = false;

  void refuse(lw_place place, const std::string& message) {
    refused = true;
    setup->host->refuse(setup, place, message.c_str());
  }
};

inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();

inline lw_param param_of(lw_type type, std::uint32_t flags = 0, double min = -kUnbounded, double max = kUnbounded) {
  return {"", "", nullptr, type, flags, min, max, "", nullptr, 0};
}

inline lw_param holding(lw_param parent, std::vector<lw_param> children, ParamStore& store) {
  store.push_back(std::make_shared<std::vector<lw_param>>(std::move(children)));
  parent.children = store.back()->data();
  parent.child_count = static_cast<std::uint32_t>(store.back()->size());
  return parent;
}

template <class Type, template <class...> class Template>
inline constexpr bool kIs = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool kIs<Template<Arguments...>, Template> = true;

template <class Type>
lw_param describe(ParamStore& store) {
  if constexpr (std::is_same_v<Type, bool>) {
    return param_of(LW_BOOL);
  } else if constexpr (std::is_same_v<Type, Tile>) {
    return param_of(LW_TILE);
  } else if constexpr (std::is_enum_v<Type>) {
    return param_of(LW_CHOICE);
  } else if constexpr (std::is_integral_v<Type>) {
    return param_of(LW_INTEGER, 0, std::max<double>(std::numeric_limits<Type>::min(), -0x1p40),
                    std::min<double>(static_cast<double>(std::numeric_limits<Type>::max()), 0x1p40));
  } else if constexpr (std::is_floating_point_v<Type>) {
    return param_of(LW_NUMBER, 0, -0x1p40, 0x1p40);
  } else if constexpr (std::is_same_v<Type, std::string>) {
    return param_of(LW_TEXT);
  } else if constexpr (std::is_base_of_v<Expression, Type>) {
    return param_of(LW_EXPRESSION, (std::is_same_v<Type, Expression> ? 0 : LW_CONDITION) |
                                       (std::is_same_v<Type, MetricCondition> ? LW_OVER_METRICS : 0));
  } else if constexpr (std::is_base_of_v<Map, Type>) {
    return param_of(LW_MAP, std::is_same_v<Type, RawMap> ? LW_RAW_MAP : 0);
  } else if constexpr (std::is_same_v<Type, Point>) {
    return holding(param_of(LW_LIST, 0, 2, 2), {describe<Coord>(store)}, store);
  } else if constexpr (std::is_same_v<Type, TileSet>) {
    return describe<std::vector<Tile>>(store);
  } else if constexpr (kIs<Type, Range>) {
    return holding(param_of(LW_LIST, 0, 1, 2), {describe<decltype(Type::min)>(store)}, store);
  } else if constexpr (kIs<Type, std::optional>) {
    lw_param param = describe<typename Type::value_type>(store);
    param.flags |= LW_OPTIONAL;
    return param;
  } else if constexpr (kIs<Type, std::vector>) {
    return holding(param_of(LW_LIST, 0, 0), {describe<typename Type::value_type>(store)}, store);
  } else if constexpr (kIs<Type, Table>) {
    using Entry = typename Type::value_type;
    return holding(param_of(LW_TABLE, std::is_same_v<typename Entry::first_type, Tile> ? LW_TILE_KEYS : 0, 0),
                   {describe<typename Entry::second_type>(store)}, store);
  } else {
    return holding(param_of(LW_RECORD), Fields<Type>::get().params(), store);
  }
}

template <class Type>
void bind(Type& target, const Value& value, Binder& binder) {
  binder.places[{&target, sizeof(Type)}] = value.place;
  const std::span<const Value> items = value.items();
  if constexpr (std::is_integral_v<Type> || std::is_enum_v<Type>) {
    target = static_cast<Type>(value.as.integer);
  } else if constexpr (std::is_floating_point_v<Type>) {
    target = static_cast<Type>(value.as.number);
  } else if constexpr (std::is_same_v<Type, std::string>) {
    target = value.text();
  } else if constexpr (std::is_base_of_v<Expression, Type>) {
    target.handle = value.as.expression;
  } else if constexpr (std::is_base_of_v<Map, Type>) {
    target.source = value.as.map;
  } else if constexpr (std::is_same_v<Type, Point>) {
    target = {items[0].integer(), items[1].integer()};
  } else if constexpr (std::is_same_v<Type, TileSet>) {
    for (const Value& item : items) target.insert(static_cast<Tile>(item.as.integer));
  } else if constexpr (kIs<Type, Range>) {
    detail::bind(target.min, items.front(), binder);
    detail::bind(target.max, items.back(), binder);
    if (target.max < target.min) binder.refuse(value.place, "a range is [min, max]; put the smaller number first");
  } else if constexpr (kIs<Type, std::optional>) {
    if (value.present()) detail::bind(target.emplace(), value, binder);
  } else if constexpr (kIs<Type, std::vector>) {
    target.resize(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) detail::bind(target[i], items[i], binder);
  } else if constexpr (kIs<Type, Table>) {
    target.resize(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
      auto& [key, item] = target[i];
      if constexpr (std::is_same_v<decltype(key), Tile>) {
        while (std::string_view(binder.setup->palette[key].name) != items[i].key) ++key;
      } else {
        key = items[i].key;
      }
      binder.places[{&key, sizeof(key)}] = items[i].place;
      binder.places[{&target[i], sizeof(target[i])}] = items[i].place;
      detail::bind(item, items[i], binder);
    }
  } else {
    Fields<Type>::get().bind(target, value, binder);
  }
}

}  // namespace detail

/// Declares members of a struct as parameters. A pass does so through its `Declaration`; a struct that is nested in a
/// pass's parameters has `static void declare(Fields<Self>&)`. `range` and the rest refine the latest parameter.
template <class Record>
class Fields {
 public:
  /// `fallback` is the default, as YAML.
  template <class Type, class Owner>
  Fields& param(Type Owner::*member, const char* name, const char* fallback, const char* doc) {
    lw_param& declared = params_.emplace_back(detail::describe<Type>(store_));
    declared.name = name;
    declared.doc = doc;
    declared.fallback = fallback;
    binders_.emplace_back([member](Record& record, const Value& value, detail::Binder& binder) {
      detail::bind(record.*member, value, binder);
    });
    return *this;
  }
  /// Without a default, the user must give it, unless it is a `std::optional`.
  template <class Type, class Owner>
  Fields& param(Type Owner::*member, const char* name, const char* doc) {
    return param(member, name, nullptr, doc);
  }

  /// Bounds a number, or each number in a list or a table.
  Fields& range(double min, double max) {
    innermost().min = min;
    innermost().max = max;
    return *this;
  }
  /// Bounds the number of entries in a list or a table.
  Fields& length(double min, double max = detail::kUnbounded) {
    params_.back().min = min;
    params_.back().max = max;
    return *this;
  }
  /// Names an enum's values in order, with a space between.
  Fields& choices(const char* names) {
    innermost().choices = names;
    return *this;
  }
  /// Lets this field's value stand for the whole record.
  Fields& shorthand() {
    params_.back().flags |= LW_SHORTHAND;
    return *this;
  }

  static const Fields& get() {
    static const Fields fields = [] {
      Fields declared;
      Record::declare(declared);
      return declared;
    }();
    return fields;
  }
  const std::vector<lw_param>& params() const { return params_; }
  void bind(Record& record, const Value& value, detail::Binder& binder) const {
    for (std::size_t i = 0; i < binders_.size(); ++i) binders_[i](record, value.items()[i], binder);
  }

 private:
  lw_param& innermost() {
    lw_param* param = &params_.back();
    while (param->type == LW_LIST || param->type == LW_TABLE) param = const_cast<lw_param*>(param->children);
    return *param;
  }

  std::vector<lw_param> params_;
  std::vector<std::function<void(Record&, const Value&, detail::Binder&)>> binders_;
  detail::ParamStore store_;
};

}  // namespace landweave
