#include "landweave/world.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <bit>
#include <functional>

#include "framework/world/suggest.hpp"
#include "landweave/error.hpp"
#include "landweave/random.hpp"

namespace landweave {
namespace {

std::uint64_t hash_values(std::uint64_t hash, std::span<const Value> values) {
  hash = mix(hash, values.size());
  for (const Value& value : values) {
    hash = mix(mix(hash, value.type), value.key != nullptr ? value.key : "");
    switch (value.type) {
      case LW_NUMBER: hash = mix(hash, std::bit_cast<std::uint64_t>(value.as.number)); break;
      case LW_TEXT:
      case LW_BYTES: hash = mix(hash, std::string_view(value.as.text, value.count)); break;
      case LW_LIST:
      case LW_RECORD: hash = hash_values(hash, value.items()); break;
      case LW_NONE: break;
      default: hash = mix(hash, static_cast<std::uint64_t>(value.as.integer));
    }
  }
  return hash;
}

std::uint64_t hash_feature(std::uint64_t hash, const Feature& feature) {
  hash = mix(mix(mix(mix(hash, feature.id), feature.kind), feature.shape), feature.anchor);
  if (feature.shape == LW_RECTANGLE) hash = mix(hash, Point{feature.bounds.width, feature.bounds.height});
  for (const Point vertex : feature.vertices()) hash = mix(hash, vertex);
  return hash_values(hash, feature.values());
}

template <class Named, class NameOf>
Names names_of(const std::vector<Named>& items, NameOf name_of) {
  Names names;
  for (const Named& item : items) names.push_back(std::invoke(name_of, item));
  return names;
}

}  // namespace

const char* name_of(LayerType type) {
  return std::array{"tiles", "field", "ids", "features"}.at(static_cast<std::size_t>(type));
}

std::string to_hex(std::uint64_t bits) { return fmt::format("{:016x}", bits); }

Layer::Layer(std::string name, LayerType type, const Rect& area, std::shared_ptr<const void> cells)
    : name_(std::move(name)), type_(type), area_(area), owner_(std::move(cells)) {}

Layer::Layer(std::string name, std::span<const lw_feature* const> features, std::shared_ptr<const void> owner)
    : name_(std::move(name)), type_(LayerType::features), owner_(std::move(owner)), features_(features) {}

void Layer::require(LayerType type) const {
  if (type == type_) return;
  throw Error(Status::bad_input,
              fmt::format("the layer \"{}\" is of type {}, not {}", name_, name_of(type_), name_of(type)));
}

Features Layer::features() const {
  require(LayerType::features);
  return features_;
}

std::span<const std::byte> Layer::bytes() const {
  return {static_cast<const std::byte*>(owner_.get()),
          static_cast<std::size_t>(area_.area()) * (type_ == LayerType::tiles ? 1 : 4)};
}

std::uint64_t Layer::hash() const {
  static_assert(std::endian::native == std::endian::little, "hashes are defined over little-endian cells");
  std::uint64_t hash = mix(static_cast<std::uint64_t>(type_), name_);
  for (const Feature& feature : Features(features_)) hash = hash_feature(hash, feature);
  return type_ == LayerType::features ? hash : mix(hash, XXH3_64bits(bytes().data(), bytes().size()));
}

World::World(std::shared_ptr<const Legend> legend, Seed seed, const Rect& area, std::vector<Layer> layers)
    : legend_(std::move(legend)), seed_(seed), area_(area), layers_(std::move(layers)) {}

const Layer* World::find(std::string_view name) const {
  for (const Layer& layer : layers_) {
    if (layer.name() == name) return &layer;
  }
  return nullptr;
}

const Layer& World::layer(std::string_view name) const {
  if (const Layer* found = find(name)) return *found;
  throw Error(Status::bad_input,
              fmt::format("the world has no layer \"{}\"{}", name, suggest(name, names_of(layers_, &Layer::name))));
}

Tile World::tile(std::string_view name) const {
  const Names names = names_of(legend_->tiles, &TileKind::name);
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return static_cast<Tile>(found - names.begin());
  throw Error(Status::bad_input, fmt::format("the world has no tile \"{}\"{}", name, suggest(name, names)));
}

std::string World::hash() const {
  std::uint64_t hash = mix(mix(0, area_.origin()), Point{area_.width, area_.height});
  for (const Layer& layer : layers_) hash = mix(hash, layer.hash());
  return to_hex(hash);
}

}  // namespace landweave
