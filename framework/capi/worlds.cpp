#include <fmt/format.h>

#include <sstream>

#include "framework/capi/boundary.hpp"
#include "landweave/export.hpp"

namespace landweave::capi {
namespace {

template <class Item>
const Item& item_at(const std::vector<Item>& items, uint32_t index, const char* kind) {
  if (index >= items.size()) refuse(fmt::format("there is no {} {}: the world has {}", kind, index, items.size()));
  return items[index];
}

lw_layer layer_view(const World& world, const Layer& layer) {
  lw_layer view{layer.name().c_str(), layer.bytes().data(), static_cast<std::size_t>(world.area().area()), world.area(),
                static_cast<uint32_t>(layer.type())};
  if (layer.type() == LayerType::features) {
    view.data = layer.features().raw().data();
    view.count = layer.features().size();
  }
  return view;
}

void require_layer_type(const Layer& layer, int32_t type) {
  switch (type) {
    case LW_ANY_LAYER: break;
    case LW_TILES: layer.tiles(); break;
    case LW_FIELD: layer.field(); break;
    case LW_IDS: layer.ids(); break;
    case LW_FEATURES: layer.features(); break;
    default: refuse(fmt::format("{} is not a type of layer; give an lw_layer_type or LW_ANY_LAYER", type));
  }
}

ExportOptions export_options_from(const lw_export_options* pointer) {
  const lw_export_options from = options_or(pointer, "lw_export_options");
  if (from.scale < 0) refuse(fmt::format("the scale is {}, and must be at least 1", from.scale));
  return {.layer = from.layer != nullptr ? from.layer : "", .scale = from.scale};
}

}  // namespace

extern "C" {

lw_status lw_world_describe(const lw_world* world, lw_world_info* info) {
  return guarded([&] {
    const World& made = opened(world).world;
    const auto count = [](const auto& items) { return static_cast<uint32_t>(items.size()); };
    *given(info, "info") = {made.seed().value(),
                            made.area(),
                            static_cast<uint32_t>(world->report.attempts),
                            count(made.layers()),
                            count(made.legend().tiles),
                            count(world->report.metrics)};
  });
}

lw_status lw_world_layer(const lw_world* world, const char* name, int32_t type, lw_layer* layer) {
  return guarded([&] {
    lw_layer& result = cleared(layer, "layer");
    const Layer& found = opened(world).world.layer(given(name, "name"));
    require_layer_type(found, type);
    result = layer_view(world->world, found);
  });
}

lw_status lw_world_layer_at(const lw_world* world, uint32_t index, lw_layer* layer) {
  return guarded([&] {
    lw_layer& result = cleared(layer, "layer");
    const World& made = opened(world).world;
    result = layer_view(made, item_at(made.layers(), index, "layer"));
  });
}

lw_status lw_world_tile_at(const lw_world* world, uint32_t index, lw_tile_kind* tile) {
  return guarded([&] {
    const TileKind& kind = item_at(opened(world).world.legend().tiles, index, "tile");
    *given(tile, "tile") = {kind.name.c_str(), kind.glyph.c_str(), kind.color, kind.walkable ? 1U : 0U};
  });
}

lw_status lw_world_find_tile(const lw_world* world, const char* name, uint8_t* index) {
  return guarded([&] { *given(index, "index") = opened(world).world.tile(given(name, "name")); });
}

lw_status lw_world_metric_at(const lw_world* world, uint32_t index, lw_measure* metric) {
  return guarded([&] {
    const Report::Measure& measure = item_at(opened(world).report.metrics, index, "metric");
    *given(metric, "metric") = {measure.name.c_str(), measure.value};
  });
}

lw_status lw_world_hash(const lw_world* world, char hash[LW_TEXT_SIZE]) {
  return guarded([&] { copy_text(opened(world).world.hash(), hash, "hash"); });
}

lw_status lw_world_save(const lw_world* world, const char* path, const lw_export_options* options) {
  return guarded([&] { save(opened(world).world, given(path, "path"), export_options_from(options)); });
}

lw_status lw_world_export(const lw_world* world, const char* format, const lw_export_options* options,
                          lw_bytes* bytes) {
  return guarded([&] {
    lw_bytes& result = cleared(bytes, "bytes");
    std::ostringstream out;
    out.exceptions(std::ios::badbit);
    write(opened(world).world, given(format, "format"), out, export_options_from(options));
    const std::string_view written = out.view();
    auto* data = new uint8_t[written.size()];
    std::copy(written.begin(), written.end(), data);
    result = {data, written.size()};
  });
}

void lw_bytes_free(lw_bytes* bytes) {
  if (bytes != nullptr) delete[] std::exchange(*bytes, {}).data;
}

void lw_world_free(lw_world* world) { release(world); }

}  // extern "C"
}  // namespace landweave::capi
