#include "landweave/stages.hpp"

#include <map>

#include "framework/formats/format.hpp"
#include "framework/world/limits.hpp"

namespace landweave {
namespace {

std::size_t index_of_pass(const PassGraph& graph, const std::string& id) {
  const auto named = [&](const PassGraph::Pass& pass) { return pass.id == id; };
  return static_cast<std::size_t>(std::find_if(graph.passes.begin(), graph.passes.end(), named) - graph.passes.begin());
}

Layer renamed_layer(const Layer& layer, const std::string& name, const Rect& area) {
  const auto owner = std::make_shared<const Layer>(layer);
  if (layer.type() == LayerType::features) return {name, layer.features().raw(), owner};
  return {name, layer.type(), area, std::shared_ptr<const void>(owner, layer.bytes().data())};
}

std::string cell_text(const Layer* layer, Point cell, const Legend& legend) {
  if (layer == nullptr) return {};
  if (layer->type() == LayerType::field) return fmt::to_string(layer->field()[cell]);
  if (layer->type() == LayerType::ids) return fmt::to_string(layer->ids()[cell]);
  const Tile tile = layer->tiles()[cell];
  return tile < legend.tiles.size() ? legend.tiles[tile].name : fmt::format("tile {}", tile);
}

bool lies_on(const Feature& feature, Point cell) {
  if (feature.shape == LW_POINT) return feature.anchor == cell;
  if (!feature.rect().contains(cell)) return false;
  if (feature.shape == LW_RECTANGLE) return true;
  const bool line = feature.shape == LW_POLYLINE;
  const std::span<const Point> points = feature.vertices();
  // A line runs through the centres of its cells, and a polygon's corners are the corners of cells.
  const auto from_centre = [&](Point point) {
    const double shift = line ? 0 : 0.5;
    return std::pair(static_cast<double>(point.x - cell.x) - shift, static_cast<double>(point.y - cell.y) - shift);
  };
  bool inside = false;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto [ax, ay] = from_centre(points[i]);
    const auto [bx, by] = from_centre(points[i + 1 < points.size() ? i + 1 : line ? i : 0]);
    const double cross = ax * by - ay * bx;
    if (line && ax * bx + ay * by <= 0 && 2 * std::abs(cross) <= std::max(std::abs(bx - ax), std::abs(by - ay)))
      return true;
    if (!line && (ay > 0) != (by > 0) && (cross > 0) == (by > ay)) inside = !inside;
  }
  return inside;
}

/// A feature's kind and properties, without those that its `other` version shares.
std::string feature_text(const Feature* feature, const Feature* other) {
  if (feature == nullptr) return {};
  std::vector<Value> own;
  for (const Value& value : feature->values()) {
    if (other == nullptr || json_value((*other)[value.key]) != json_value(value)) own.push_back(value);
  }
  return feature->kind + (own.empty() ? "" : " " + json_value(Value::record(own)));
}

/// By id, the features on a cell in two versions of a layer.
std::map<std::uint64_t, std::array<const Feature*, 2>> features_on(const std::array<const Layer*, 2>& layers,
                                                                   Point cell) {
  std::map<std::uint64_t, std::array<const Feature*, 2>> found;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    for (const Feature& feature : layers[i] != nullptr ? layers[i]->features() : Features()) {
      if (lies_on(feature, cell)) found[feature.id][i] = &feature;
    }
  }
  return found;
}

}  // namespace

Rect surroundings(const Pipeline& pipeline, Point cell) {
  const Rect world = pipeline.infinite() ? Rect::of({}).grown(limits::kCoordinate) : pipeline.area();
  if (world.contains(cell)) return Rect::of(cell).grown(256).clipped(world);
  throw Error(Status::bad_input, fmt::format("the cell {},{} is outside the world, which runs from {},{} to {},{}",
                                             cell.x, cell.y, world.x, world.y, world.right() - 1, world.bottom() - 1));
}

Stages::Stages(const Pipeline& pipeline, const Request& request)
    : graph_(pipeline.graph()), result_(generate(pipeline, request)) {}

Result Stages::generate(const Pipeline& pipeline, Request request) {
  if (!request.seed) request.seed = pipeline.seed().value_or(Seed::fresh());
  const std::size_t last = index_of_pass(graph_, request.until);
  while (made_ < graph_.passes.size() && made_ <= last && !graph_.passes[made_].guarantee) ++made_;
  for (;;) {
    request.keep.clear();
    for (const PassGraph::Pass& pass : std::span(graph_.passes).first(made_)) {
      for (const std::string& layer : pass.writes) request.keep.push_back(layer + "@" + pass.id);
    }
    try {
      return pipeline.generate(request);
    } catch (const GenerationError& error) {
      if (error.status() != Status::no_valid_world) throw;
      made_ = std::min(failure_ ? made_ - 1 : made_, index_of_pass(graph_, error.failure().pass));
      if (!failure_) failure_ = error;
    }
    if (made_ == 0) {
      const auto legend = std::make_shared<const Legend>(pipeline.legend());
      return {World(legend, *request.seed, request.region.value_or(pipeline.area()), {}), {}};
    }
    request.attempt = failure_->failure().attempt;
    request.until = graph_.passes[made_ - 1].id;
    // The failed run had no report, and a cache would leave this one without times too.
    request.cache = nullptr;
  }
}

const Layer* Stages::version(const std::string& layer, std::size_t end) const {
  for (std::size_t i = std::min(end, made_); i-- > 0;) {
    const PassGraph::Pass& pass = graph_.passes[i];
    if (std::count(pass.writes.begin(), pass.writes.end(), layer) > 0) return result_.world.find(layer + "@" + pass.id);
  }
  return nullptr;
}

World Stages::after(std::size_t pass) const {
  const World& all = result_.world;
  const std::size_t end = pass < made_ ? pass + 1 : made_;
  std::vector<Layer> layers;
  for (const PassGraph::Pass& writer : std::span(graph_.passes).first(end)) {
    for (const std::string& name : writer.writes) {
      if (std::none_of(layers.begin(), layers.end(), [&](const Layer& layer) { return layer.name() == name; }))
        layers.push_back(renamed_layer(*version(name, end), name, all.area()));
    }
  }
  return {std::make_shared<const Legend>(all.legend()), all.seed(), all.area(), std::move(layers)};
}

std::vector<CellChange> Stages::history(Point cell) const {
  const World& all = result_.world;
  if (!all.area().contains(cell))
    throw Error(Status::bad_input, fmt::format("the cell {},{} is outside the region", cell.x, cell.y));
  std::vector<CellChange> changes;
  for (std::size_t pass = 0; pass < made_; ++pass) {
    for (const std::string& name : graph_.passes[pass].writes) {
      const Layer* before = version(name, pass);
      const Layer* now = version(name, pass + 1);
      if (now->type() != LayerType::features) {
        changes.push_back({pass, name, cell_text(before, cell, all.legend()), cell_text(now, cell, all.legend())});
        continue;
      }
      for (const auto& [id, pair] : features_on({before, now}, cell)) {
        CellChange change{pass, name, feature_text(pair[0], pair[1]), feature_text(pair[1], pair[0])};
        if (change.before != change.after) changes.push_back(std::move(change));
      }
    }
  }
  return changes;
}

std::string Stages::history_json(Point cell) const {
  const auto or_null = [](const std::string& text) { return text.empty() ? "null" : json_string(text); };
  std::vector<std::string> entries;
  for (const CellChange& change : history(cell)) {
    entries.push_back(fmt::format(R"({{"pass": {}, "layer": {}, "before": {}, "after": {}}})",
                                  json_string(graph_.passes[change.pass].id), json_string(change.layer),
                                  or_null(change.before), or_null(change.after)));
  }
  return fmt::format(R"({{"seed": "{}", "cell": [{}, {}], "history": [{}]}})", result_.world.seed().value(), cell.x,
                     cell.y, fmt::join(entries, ", "));
}

}  // namespace landweave
