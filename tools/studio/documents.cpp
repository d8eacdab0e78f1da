#include "tools/studio/documents.hpp"

#include <fmt/format.h>
#include <boost/beast/core/detail/base64.hpp>

#include "landweave/export.hpp"
#include "landweave/reference.hpp"
#include "tools/studio/assets.hpp"
#include "tools/studio/session.hpp"

namespace landweave::studio {
namespace {

/// The size of `.node` in studio.css.
constexpr Point kNodeBox{168, 54};

std::string css_color(std::uint32_t color) { return fmt::format("#{:06x}", color); }

Json failure_document(const Stages& stages) {
  if (!stages.failure()) return nullptr;
  const Failure& failure = stages.failure()->failure();
  Json cells = Json::array();
  for (const Point cell : failure.cells) cells.push_back({cell.x, cell.y});
  return {
      {"pass", failure.pass},     {"guarantee", failure.guarantee},  {"message", failure.message},  {"cells", cells},
      {"blamed", failure.blamed}, {"heldAfter", failure.held_after}, {"attempts", failure.attempts}};
}

Json knob_documents(const Pipeline& pipeline) {
  Json knobs = Json::array();
  for (const Knob& knob : pipeline.knobs()) {
    Json entry{{"name", knob.name}, {"doc", knob.doc}, {"value", knob.value}, {"choices", knob.choices}};
    if (knob.min) entry["min"] = *knob.min;
    if (knob.max) entry["max"] = *knob.max;
    knobs.push_back(std::move(entry));
  }
  return knobs;
}

Json pass_documents(const PassGraph& written, const Stages& stages) {
  Json passes = Json::array();
  for (const PassGraph::Pass& pass : stages.graph().passes) {
    const std::size_t index = passes.size();
    const auto original = std::find_if(written.passes.begin(), written.passes.end(),
                                       [&](const PassGraph::Pass& other) { return other.id == pass.id; });
    Json with = Json::array();
    for (const auto& [path, value] : original != written.passes.end() ? original->with : pass.with)
      with.push_back({{"path", path}, {"value", value}});
    const bool ran = index < stages.report().passes.size() && stages.report().passes[index].ran;
    passes.push_back({{"id", pass.id},
                      {"use", pass.use},
                      {"guarantee", pass.guarantee},
                      {"reach", name_of(pass.reach)},
                      {"place", fmt::format("{}:{}", std::filesystem::path(pass.file).filename().string(), pass.line)},
                      {"reads", pass.reads},
                      {"writes", pass.writes},
                      {"with", std::move(with)},
                      {"ran", ran},
                      {"ms", ran ? Json(stages.report().passes[index].ms) : Json()},
                      {"thumbnail", index < stages.made() ? base64(stages.thumbnail(index, 80)) : ""}});
  }
  return passes;
}

/// Points are many, so each marker lists them flat; every other shape is a path of cell corners.
Json marker_documents(const StagePicture& picture) {
  std::vector<std::vector<Coord>> points(picture.markers.size());
  std::vector<Json> paths(picture.markers.size(), Json::array());
  for (const auto& [feature, marker] : picture.marks) {
    if (feature->shape == LW_POINT) {
      points[marker].insert(points[marker].end(), {feature->anchor.x, feature->anchor.y});
      continue;
    }
    const Rect box = feature->rect();
    std::vector<Coord> corners;
    if (feature->shape == LW_RECTANGLE)
      corners = {box.x, box.y, box.right(), box.y, box.right(), box.bottom(), box.x, box.bottom()};
    for (const Point point : feature->vertices()) corners.insert(corners.end(), {point.x, point.y});
    paths[marker].push_back({{"closed", feature->shape != LW_POLYLINE}, {"points", corners}});
  }
  constexpr std::array kShapes{"dot", "square", "diamond", "triangle", "ring", "cross", "dot"};
  Json markers = Json::array();
  for (std::size_t i = 0; i < picture.markers.size(); ++i) {
    if (points[i].empty() && paths[i].empty()) continue;
    markers.push_back({{"kind", picture.markers[i].kind},
                       {"color", css_color(picture.markers[i].color)},
                       {"shape", kShapes.at(static_cast<std::size_t>(picture.markers[i].shape))},
                       {"points", points[i]},
                       {"paths", std::move(paths[i])}});
  }
  return markers;
}

void replace_once(std::string& text, std::string_view old, const std::string& with) {
  text.replace(text.rfind(old), old.size(), with);
}

}  // namespace

Json rect_document(const Rect& rect) {
  return {{"x", rect.x}, {"y", rect.y}, {"width", rect.width}, {"height", rect.height}};
}

Rect home_of(const Pipeline& pipeline) {
  const Rect area = pipeline.area();
  std::size_t versions = 0;
  const PassGraph graph = pipeline.graph();
  for (const PassGraph::Pass& pass : graph.passes) versions += pass.writes.size();
  // Every version of every layer is held, so only a short pipeline can afford a larger map.
  const Coord most = kMostRegionCells * (versions <= 16 ? 4 : 1);
  if (std::max(area.width, area.height) <= 16384 && area.area() <= most) return area;
  // The middle, on the lines between the page's chunks.
  const auto start = [](Coord from, Coord length) { return (from + length / 2 - 512) & ~Coord{255}; };
  return area.clipped({start(area.x, area.width), start(area.y, area.height), 1024, 1024});
}

Json world_document(const Host& host, const Pipeline& written, const Stages& stages, const std::string& layout) {
  const World world = stages.after(stages.made());
  Json tiles = Json::array();
  for (const TileKind& tile : world.legend().tiles)
    tiles.push_back({{"name", tile.name}, {"color", css_color(tile.color)}});
  Json layers = Json::array();
  for (const Layer& layer : world.layers()) layers.push_back({{"name", layer.name()}, {"type", name_of(layer.type())}});
  Json edges = Json::array();
  for (const PassGraph::Edge& edge : stages.graph().edges)
    edges.push_back({{"from", edge.from}, {"to", edge.to}, {"layer", edge.layer}});
  Json metrics = Json::array();
  for (const Report::Measure& metric : stages.report().metrics)
    metrics.push_back({{"name", metric.name}, {"value", metric.value}});
  std::vector<PassInfo> used = host.passes();
  std::erase_if(used, [&](const PassInfo& info) {
    return std::none_of(stages.graph().passes.begin(), stages.graph().passes.end(),
                        [&](const PassGraph::Pass& pass) { return pass.use == info.declaration->name; });
  });
  return {{"name", stages.graph().name},
          {"seed", std::to_string(world.seed().value())},
          {"code", world.seed().code()},
          {"attempt", stages.report().attempts},
          {"ms", stages.report().ms},
          {"bounds", rect_document(world.area())},
          {"tiles", std::move(tiles)},
          {"layers", std::move(layers)},
          {"knobs", knob_documents(written)},
          {"passes", pass_documents(written.graph(), stages)},
          {"made", stages.made()},
          {"edges", std::move(edges)},
          {"metrics", std::move(metrics)},
          {"failure", failure_document(stages)},
          {"formats", export_formats()},
          {"command", ""},
          {"layout", layout},
          {"declarations", passes_json(used)}};
}

Json picture_document(const Stages& stages, const StageView& view) {
  const StagePicture picture = stages.picture(view);
  return {{"area", rect_document(stages.after(0).area())},
          {"png", base64(picture.png)},
          {"grid", picture.grid},
          {"range", {picture.low, picture.high}},
          {"tileCounts", picture.tile_counts},
          {"changedCells", picture.changed_cells},
          {"markers", marker_documents(picture)},
          {"failure", failure_document(stages)}};
}

Json problem_document(const std::exception& error) {
  Json diagnostics = Json::array();
  if (const auto* mistakes = dynamic_cast<const PipelineError*>(&error)) {
    for (const Diagnostic& one : mistakes->diagnostics()) {
      diagnostics.push_back({{"file", one.file},
                             {"line", one.line},
                             {"column", one.column},
                             {"message", one.message},
                             {"source", one.source_line}});
    }
  }
  return {{"problem", {{"message", error.what()}, {"diagnostics", diagnostics}}}};
}

std::string layout_of(const PassGraph& graph) {
  try {
    return lay_out_graph(graph, kNodeBox);
  } catch (const Error&) {
    return {};
  }
}

std::string base64(std::string_view bytes) {
  namespace codec = boost::beast::detail::base64;
  std::string text(codec::encoded_size(bytes.size()), '\0');
  codec::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

std::string to_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string standalone_page(const Host& host, const Pipeline& pipeline, Request request) {
  request.region = home_of(pipeline);
  const Stages stages(pipeline, request);
  Json snapshot{{"world", world_document(host, pipeline, stages, layout_of(stages.graph()))}};
  for (std::size_t pass = 0; pass <= stages.made(); ++pass) {
    snapshot["after"].push_back(picture_document(stages, {.pass = pass}));
    // A pass that changed every cell of a bare grid looks the same either way.
    Json changes = picture_document(stages, {.pass = pass, .changes = true});
    if (changes["png"] == snapshot["after"].back()["png"]) changes.erase("png");
    snapshot["changes"].push_back(std::move(changes));
  }
  // No name in the data may end its script element.
  std::string data;
  for (const char c : to_text(snapshot)) c == '<' ? data += "\\u003c" : data += c;
  std::string page = kHtml;
  replace_once(page, R"(<link rel="stylesheet" href="studio.css">)", fmt::format("<style>\n{}</style>", kStyle));
  replace_once(page, R"(<script src="studio.js"></script>)",
               fmt::format("<script id=\"snapshot\" type=\"application/json\">{}</script>\n<script>\n{}</script>", data,
                           kScript));
  return page;
}

}  // namespace landweave::studio
