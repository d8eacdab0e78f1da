#include <fmt/format.h>

#include "framework/pipeline/saved_worlds.hpp"
#include "framework/pipeline/sections.hpp"
#include "framework/pipeline/steps.hpp"
#include "framework/platform/files.hpp"
#include "framework/world/limits.hpp"
#include "framework/world/utf8.hpp"

namespace landweave {
namespace {

constexpr Rect kDefaultSize{0, 0, 256, 256};
constexpr int kDefaultRetries = 20;

/// `[W, H]`, `WxH` as people type it, or one number for a square.
std::optional<Rect> read_extent(const Reader& reader, const Node& written) {
  const Node& node = reader.resolve(written);
  std::vector<Node> sides(node.elements().begin(), node.elements().end());
  for (const std::string_view times : {"x", "X", "\u00d7", "*", ","}) {
    const std::size_t at = node.text.find(times);
    if (sides.size() != 1 || at == std::string::npos || node.text.starts_with('$')) continue;
    sides.assign(2, node);
    sides[0].text = node.text.substr(0, at);
    sides[1].text = node.text.substr(at + times.size());
  }
  const bool one_word = sides.size() == 1 && !node.text.starts_with('$') && !expression::parse_number(sides[0].text);
  if (sides.empty() || sides.size() > 2 || one_word) {
    return reader.error(node.place, fmt::format("{} needs [WIDTH, HEIGHT] or WIDTHxHEIGHT{}", written.key,
                                                written.key == "size" ? ", or infinite" : ""));
  }
  const Bounds bounds{1, limits::kCoordinate};
  const auto width = reader.integer(sides.front(), "the width", bounds);
  const auto height = reader.integer(sides.back(), "the height", bounds);
  return width && height ? std::optional(Rect(0, 0, *width, *height)) : std::nullopt;
}

void read_size(const Reader& reader, const Node& root, const Settings& settings, Graph& graph) {
  const Node* size = root.find("size");
  const Node* window = root.find("window");
  const bool infinite = size != nullptr && lower_case(reader.resolve(*size).text) == "infinite";
  const Rect shown = (window != nullptr ? read_extent(reader, *window) : std::nullopt).value_or(kDefaultSize);
  graph.window =
      infinite ? shown : (size != nullptr ? read_extent(reader, *size) : std::nullopt).value_or(kDefaultSize);
  if (const auto given = settings.size) {
    if (std::min(given->x, given->y) < 1 || std::max(given->x, given->y) > limits::kCoordinate) {
      throw Error(Status::bad_input,
                  fmt::format("the size {}x{} is outside the limits: each side is from 1 to 2^40", given->x, given->y));
    }
    graph.window = {0, 0, given->x, given->y};
  }
  if (!infinite && !settings.infinite) graph.map = graph.window;

  const Node* least = root.find("min_size");
  const std::optional<Rect> minimum = least != nullptr ? read_extent(reader, *least) : std::nullopt;
  if (minimum && !graph.map.empty() && !graph.map.covers(*minimum)) {
    // Whatever else the passes would say of so small a map is beside the point.
    reader.sources().abandon(least->place,
                             fmt::format("a map of {}x{} is too small for this pipeline; the minimum size is {}x{}",
                                         graph.map.width, graph.map.height, minimum->width, minimum->height));
  }
}

void read_run_settings(const Reader& reader, const Node& root, Graph& graph) {
  if (const Node* seed = root.find("seed")) {
    try {
      if (const auto text = reader.text(*seed, "seed")) graph.seed = Seed::parse(*text);
    } catch (const PipelineError&) {
      throw;
    } catch (const Error& error) {
      reader.error(seed->place, error.what());
    }
  }
  if (const Node* edge = root.find("edge"); edge != nullptr && lower_case(reader.resolve(*edge).text) != "clamp") {
    graph.edge = reader.tile(*edge, "edge").value_or(0);
  }
  const Node* retries = root.find("retries");
  graph.retries = static_cast<int>(
      retries != nullptr ? reader.integer(*retries, "retries", {0, limits::kRetries}).value_or(0) : kDefaultRetries);
  // One chunk cannot start again without a seam.
  if (graph.map.empty()) graph.retries = 0;
}

void read_keep(const Reader& reader, const Node& root, Graph& graph) {
  const Node* keep = root.find("keep");
  const int end = static_cast<int>(graph.passes.size());
  if (keep == nullptr) {
    graph.keep = graph.layer_names(end);
    return;
  }
  const Node& list = reader.resolve(*keep);
  if (list.elements().empty())
    reader.error(keep->key_place, "keep needs at least one layer; leave it out to keep them all");
  for (const Node& item : list.elements()) {
    const auto name = reader.name(item, "keep", "@/");
    if (name && graph.version_named(*name, end) == kNone && !graph.incomplete)
      reader.error(item.place, graph.unknown_layer(*name, end));
    if (name) graph.keep.push_back(*name);
  }
}

/// Sorts the settings into values for knobs, which it returns as a mapping, and for parameters.
Node read_settings(Sources& sources, const Settings& settings, std::vector<Override>& overrides) {
  Node knobs{.kind = Node::Kind::mapping};
  for (const std::string& setting : settings.set) {
    const std::size_t equals = setting.find('=');
    const std::string text(trimmed(std::string_view(setting).substr(equals + 1)));
    const auto source = sources.add_setting("--set " + setting, text);
    if (!source) continue;
    const Place place = make_place(*source, 1, 1);
    if (equals == std::string::npos || text.empty()) {
      sources.error(place, "write KNOB=VALUE or ID.PARAMETER=VALUE");
      continue;
    }
    // The shell has taken the quotes that YAML would need, so only a list or a mapping is parsed.
    const bool structured = std::string_view("[{\"'").find(text[0]) != std::string_view::npos;
    std::optional<Node> value =
        structured ? parse_yaml(sources, *source) : Node{Node::Kind::scalar, 0, place, sources[*source].text};
    if (!value) continue;
    Names path;
    for (std::size_t start = 0, end = 0; start <= equals; start = end + 1) {
      end = std::min(setting.find('.', start), equals);
      path.emplace_back(trimmed(std::string_view(setting).substr(start, end - start)));
    }
    value->key = path[0];
    value->key_place = place;
    if (path.size() > limits::kDepth)
      sources.abandon(place, fmt::format("this is nested past the limit of {} deep", limits::kDepth));
    path.size() == 1 ? static_cast<void>(knobs.put(std::move(*value)))
                     : overrides.push_back({path[0], {path.begin() + 1, path.end()}, std::move(*value)});
  }
  return knobs;
}

void check_margins(const Reader& reader, const Node& root, const Graph& graph) {
  const std::vector<Coord> margins = graph.margins();
  const auto widest = std::max_element(margins.begin(), margins.end());
  if (!graph.map.empty() || widest == margins.end() || *widest <= limits::kHalo) return;
  reader.error(root.find("size") != nullptr ? root.find("size")->place : root.place,
               fmt::format("the halos of the passes after \"{}\" add up to {} cells around each chunk, past the limit "
                           "of {}; lower their radii or iterations",
                           graph.passes[graph.tasks[widest - margins.begin()].pass].id, *widest, limits::kHalo));
}

/// A plan needs all the plans that its square and halo touch, so a coarse one after a fine one multiplies the work.
void check_plan_squares(const Reader& reader, const Node& root, const Graph& graph) {
  if (!graph.map.empty()) return;
  // By task: the side of the area that it must cover for one cell of the result.
  std::vector<Coord> sides(graph.tasks.size(), 1);
  for (std::size_t i = graph.tasks.size(); i-- > 0;) {
    const Pass& pass = graph.passes[graph.tasks[i].pass];
    if (graph.tasks[i].reach == Reach::planned && pass.plan_cell > 0) {
      const Coord across = (sides[i] + 2 * pass.spread + pass.plan_cell - 1) / pass.plan_cell;
      if (across > limits::kPlanSquares / across) {
        reader.error(root.find("size") != nullptr ? root.find("size")->place : root.place,
                     fmt::format("for each chunk, the passes after \"{}\" need {}x{} of its squares, past the limit of "
                                 "{}; give it a larger cell or block, or them a smaller one",
                                 pass.id, across, across, limits::kPlanSquares));
        return;
      }
      sides[i] = across * pass.plan_cell;
    }
    graph.tasks[i].each_source(graph.slots, [&](int source, const Input* input) {
      if (input != nullptr) sides[source] = std::max(sides[source], sides[i] + 2 * graph.reach_of(*input, source));
    });
  }
}

void read_sections(Reader& reader, Node& root, const Settings& settings, const lw_host& services, Graph& graph) {
  reader.known_keys(root, pipeline_keys(), "a pipeline");
  std::vector<Override> overrides;
  graph.knobs =
      read_knobs(reader, root.find("params"), read_settings(reader.sources(), settings, overrides), "the pipeline");
  if (const Node* name = root.find("name")) graph.legend->pipeline = reader.text(*name, "name").value_or("");
  read_size(reader, root, settings, graph);
  read_legend(reader, root, *graph.legend);
  read_part_legends(reader, root, *graph.legend);
  start_from_saved_world(reader, root, settings, graph);
  for (const TileKind& tile : graph.legend->tiles) {
    graph.palette.push_back({tile.name.c_str(), tile.color, code_points(tile.glyph)[0], tile.walkable ? 1U : 0U});
  }
  read_run_settings(reader, root, graph);

  read_steps(reader, root, overrides, services, graph);
  if (graph.layers.empty() && reader.sources().error_count() == 0) {
    reader.error(root.place, "this pipeline writes no layer; list some under passes:, as in \"- use: noise\"");
  }
  for (const Override& change : overrides) {
    if (!change.used) reader.error(change.value.place, graph.unknown_id(change.id));
  }
  read_keep(reader, root, graph);
  check_margins(reader, root, graph);
  check_plan_squares(reader, root, graph);
}

}  // namespace

const Names& pipeline_keys() {
  static const Names keys{"landweave", "name",   "extends", "from",    "seed",   "size",       "min_size", "window",
                          "edge",      "params", "tiles",   "markers", "passes", "guarantees", "retries",  "keep"};
  return keys;
}

std::unique_ptr<Graph> read_pipeline(std::shared_ptr<const Catalogue> catalogue, Sources& sources,
                                     const std::filesystem::path& path, const Settings& settings,
                                     const lw_host& services) {
  auto graph = std::make_unique<Graph>();
  graph->catalogue = std::move(catalogue);
  graph->legend->pipeline = platform::decode_text(path.stem().string()).text;
  Reader reader(sources, *graph);
  std::optional<Node> root = open_yaml(sources, path, 0);
  if (root && check_version(reader, *root, true) && (root = apply_extends(reader, std::move(*root)))) {
    read_sections(reader, *root, settings, services, *graph);
  }
  sources.throw_errors();
  return graph;
}

}  // namespace landweave
