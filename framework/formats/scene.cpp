#include "framework/formats/scene.hpp"

#include <cstring>
#include <iterator>
#include <map>

#include "framework/formats/format.hpp"
#include "landweave/random.hpp"

namespace landweave {
namespace {

constexpr std::uint32_t kBackground = 0x20242c;
constexpr std::uint32_t kShades = 192;

std::uint32_t bright_color(std::uint64_t hash) { return (static_cast<std::uint32_t>(hash) & 0xbfbfbf) | 0x404040; }

/// The markers that may stand for a kind: those named `KIND.PROPERTY`, and last the kind's own.
std::vector<Marker> markers_for(const Legend& legend, const std::string& kind) {
  using enum MarkerShape;
  const std::vector<Marker> usual{
      {"start", 0x38d26b, "@", triangle},  {"exit", 0x35c4f0, ">", ring},  {"door.lock", 0xffd23c, "=", square},
      {"door", 0xb9803f, "+", square},     {"key", 0xffd23c, "k", cross},  {"enemy.boss", 0xff1fa0, "B", square},
      {"enemy.elite", 0xff7a1a, "E", dot}, {"enemy", 0xe5484d, "e", dot},  {"item", 0xc77dff, "!", diamond},
      {"room", 0x7f93b2, "", ring},        {"polygon", 0x4fa3c7, "", ring}};
  std::vector<Marker> found;
  for (const std::vector<Marker>* markers : {&legend.markers, &usual}) {
    std::copy_if(markers->begin(), markers->end(), std::back_inserter(found),
                 [&](const Marker& marker) { return marker.kind.starts_with(kind + "."); });
    const auto own =
        std::find_if(markers->begin(), markers->end(), [&](const Marker& marker) { return marker.kind == kind; });
    if (own != markers->end()) return found.push_back(*own), found;
  }
  const bool letter = !kind.empty() && kind[0] > ' ' && kind[0] < 127;
  found.push_back({kind, bright_color(mix(0, kind)), letter ? kind.substr(0, 1) : "?", dot});
  return found;
}

/// A marker named `KIND.PROPERTY` is for the features that have that property, unless it is false.
bool stands_for(const Marker& marker, const Feature& feature) {
  if (feature.is(marker.kind)) return true;
  const Value property = feature[std::string_view(marker.kind).substr(std::strlen(feature.kind) + 1)];
  return property.type == LW_BOOL ? property.integer() != 0 : property.present();
}

}  // namespace

Scene::Scene(const World& world, const ExportOptions& options)
    : area(world.area()), low(options.low), high(options.high) {
  if (!(low < high)) throw Error(Status::bad_input, "the range of a field's picture is LOW,HIGH with LOW below HIGH");
  const Layer& chosen = main_layer(world, options);
  const bool one_overlay = !options.layer.empty() && chosen.type() == LayerType::features;
  const Layer& under = one_overlay ? main_layer(world, {}) : chosen;
  if (under.type() != LayerType::features) grid = &under;

  if (grid == nullptr) {
    colors = {kBackground};
  } else if (grid->type() == LayerType::tiles) {
    for (const TileKind& tile : world.legend().tiles) colors.push_back(tile.color);
  } else {
    for (std::uint32_t i = 0; i < kShades; ++i) {
      colors.push_back(grid->type() == LayerType::field ? i * 255 / (kShades - 1) * 0x010101
                       : i == 0                         ? kBackground
                                                        : bright_color(scramble(i)));
    }
  }

  std::map<std::string, std::size_t, std::less<>> marker_of;
  for (const Layer& layer : world.layers()) {
    if (layer.type() != LayerType::features || (!options.layer.empty() && &layer != &chosen)) continue;
    for (const Feature& feature : layer.features()) {
      auto found = marker_of.find(std::string_view(feature.kind));
      if (found == marker_of.end()) {
        found = marker_of.emplace(feature.kind, markers.size()).first;
        for (const Marker& marker : markers_for(world.legend(), feature.kind)) markers.push_back(marker);
      }
      std::size_t marker = found->second;
      while (!stands_for(markers[marker], feature)) ++marker;
      // A layer that is asked for by name shows everything.
      if (markers[marker].shape != MarkerShape::none || one_overlay) marks.push_back({&feature, marker});
    }
  }
  std::stable_partition(marks.begin(), marks.end(), [](const Mark& mark) { return mark.feature->shape != LW_POINT; });
}

void Scene::shade_row(Coord y, std::uint8_t* indices) const {
  if (grid == nullptr) {
    std::fill_n(indices, area.width, 0);
  } else if (grid->type() == LayerType::tiles) {
    const auto last = static_cast<Tile>(colors.size() - 1);
    for (const Tile tile : grid->tiles().row(y)) *indices++ = std::min(tile, last);
  } else if (grid->type() == LayerType::ids) {
    for (const std::uint32_t id : grid->ids().row(y))
      *indices++ = static_cast<std::uint8_t>(id == 0 ? 0 : 1 + (id - 1) % (kShades - 1));
  } else {
    for (const float value : grid->field().row(y)) {
      *indices++ =
          static_cast<std::uint8_t>(value > low ? std::min((value - low) / (high - low), 1.0F) * (kShades - 1) : 0);
    }
  }
}

}  // namespace landweave
