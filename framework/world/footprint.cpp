#include "framework/world/footprint.hpp"

#include <cstring>

namespace landweave {
namespace {

/// What the allocator, the shared pointers and the containers add to a world or a layer.
constexpr std::size_t kBookkeepingBytes = 512;
/// A feature store takes its memory in blocks that start at this size and grow by half.
constexpr std::size_t kFirstBlockBytes = 4096;

std::size_t text_footprint(std::size_t length) { return round_up(static_cast<Coord>(length) + 1, alignof(lw_value)); }

std::size_t values_footprint(std::span<const Value> values) {
  std::size_t bytes = values.size_bytes();
  for (const Value& value : values) {
    if (value.key != nullptr) bytes += text_footprint(std::strlen(value.key));
    if (value.type == LW_TEXT || value.type == LW_BYTES) bytes += text_footprint(value.count);
    bytes += values_footprint(value.items());
  }
  return bytes;
}

std::size_t features_footprint(Features features) {
  std::size_t bytes = 0;
  for (const Feature& feature : features) {
    bytes += sizeof(Feature) + 3 * sizeof(void*) + text_footprint(std::strlen(feature.kind)) +
             feature.vertices().size_bytes() + values_footprint(feature.values());
  }
  return features.empty() ? 0 : kFirstBlockBytes + kBookkeepingBytes + bytes * 3 / 2;
}

}  // namespace

std::size_t footprint(const World& world) {
  std::size_t bytes = kBookkeepingBytes;
  for (const Layer& layer : world.layers()) {
    // Rows close up in place, so a grid still holds the padding that it was made with.
    bytes += kBookkeepingBytes + (layer.type() == LayerType::features ? features_footprint(layer.features())
                                  : layer.type() == LayerType::tiles  ? Grid<Tile>::bytes_for(world.area())
                                                                      : Grid<float>::bytes_for(world.area()));
  }
  return bytes;
}

}  // namespace landweave
