#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "framework/expression/program.hpp"
#include "framework/host/catalogue.hpp"
#include "framework/pipeline/node.hpp"
#include "landweave/pipeline.hpp"

namespace landweave {

inline constexpr int kNone = -1;

/// One output of one task: a version of a grid, or the features that one pass added. It is written once.
struct Slot {
  int task = kNone;
  LayerType type = LayerType::tiles;
  std::string layer;  ///< Empty for a private plan.
};

struct Input {
  int port = kNone;  ///< None for a layer that an expression names.
  LayerType type = LayerType::tiles;
  /// A grid has one, or none if it starts blank. Features have one for each pass that added some.
  std::vector<int> slots;
  int halo = 0;
};

struct Output {
  int port = 0;
  int slot = 0;
  lw_access access = LW_WRITES;
};

/// What the engine schedules: a pass's `fill`, or one round of its `plan`.
struct Task {
  int pass = 0;
  Reach reach = Reach::local;  ///< `planned` marks a round of the plan; the fill that follows it is local.
  std::uint32_t round = 0;
  std::vector<Input> inputs;
  std::vector<Output> outputs;
  std::vector<int> after;  ///< Tasks whose metrics it reads.
  const lw_expression* where = nullptr;

  /// Calls `visit(task, input)` for each task that this one needs; the input is null for one in `after`.
  template <class Visit>
  void each_source(const std::vector<Slot>& slots, Visit&& visit) const {
    for (const Input& input : inputs) {
      for (const int slot : input.slots) visit(slots[slot].task, &input);
    }
    for (const int task : after) visit(task, static_cast<const Input*>(nullptr));
  }
};

/// A `one_of`: the seed picks one option, and the passes of the others leave their layers as they were.
struct Choice {
  std::string id;
  std::uint64_t salt = 0;
  std::vector<double> weights;
};
struct Option {
  int choice = 0;
  std::size_t index = 0;
};

/// One use of a pass in a pipeline, prepared.
struct Pass {
  std::string id;
  std::string file;
  std::uint32_t line = 0;
  const lw_pass* declaration = nullptr;
  Node with;
  std::shared_ptr<void> state;
  std::uint64_t salt = 0;
  /// Covers all that decides its result, apart from its seed and the contents of its inputs.
  std::uint64_t fingerprint = 0;
  std::uint64_t build = 0;  ///< Of its plugin.
  Reach reach = Reach::local;
  Coord plan_cell = 0, spread = 0;
  bool writes_grids = false;
  std::vector<Option> options;  ///< It runs only if the seed picks all of these.
  /// The passes to reseed when this one fails, with all that read from them. Empty: every pass.
  std::vector<int> retry_from;
  std::size_t first_metric = 0, metric_count = 0;

  bool guarantee() const { return declaration->guarantee != 0; }
};

struct MetricInfo {
  std::string name;
  lw_combine combine = LW_SUM;
  int pass = 0;
};

/// A layer as one pass left it.
struct Version {
  int pass = 0;
  int slot = 0;
  int base = kNone;  ///< The version that these features were added to.
};

/// A layer of the result.
struct Kept {
  std::string name;
  LayerType type = LayerType::tiles;
  std::vector<int> slots;
};

/// What the reader remembers of the files that maps came from.
struct MapFiles {
  std::map<std::filesystem::path, std::shared_ptr<const World>> worlds;
  std::map<std::tuple<std::filesystem::path, std::string, bool>, const lw_map*> layers;
  std::shared_ptr<const Art> art;  ///< Of the pass that is being read.
};

/// A checked pipeline: everything that the engine needs, in the file's order, which is also an order to run it in.
struct Graph {
  // The passes' states use the plugins and the parameters, so these two come first and go last.
  std::shared_ptr<const Catalogue> catalogue;
  std::vector<std::shared_ptr<const void>> parameters;

  std::shared_ptr<Legend> legend = std::make_shared<Legend>();
  std::vector<lw_tile> palette;
  std::optional<Seed> seed;
  Rect map;     ///< Empty in an infinite world.
  Rect window;  ///< The default region.
  int edge = LW_EDGE_CLAMP;
  int retries = 0;
  std::vector<Knob> knobs;
  Names keep;
  MapFiles map_files;
  /// Some pass was not recognised, so a missing layer may be no fault of its reader.
  bool incomplete = false;

  std::vector<Pass> passes;
  std::vector<Task> tasks;
  std::vector<Slot> slots;
  std::vector<MetricInfo> metrics;
  std::vector<Choice> choices;
  std::vector<Version> versions;
  std::map<std::string, std::vector<int>, std::less<>> layers;  ///< Each layer's versions, oldest first.
  /// For each id, of a pass or a group, its passes as [first, end).
  std::map<std::string, std::pair<int, int>, std::less<>> ids;

  /// Keeps a value alive, at a fixed address, as long as the graph.
  template <class Value>
  Value& hold(Value value) {
    auto held = std::make_shared<Value>(std::move(value));
    parameters.push_back(held);
    return *held;
  }

  /// The version of a layer that the passes before `end` left.
  int version_before(std::string_view layer, int end) const;
  /// The version that `layer` or `layer@id` names for the pass at `end`.
  int version_named(std::string_view name, int end) const;
  /// The message about a name that `version_named` does not know.
  std::string unknown_layer(std::string_view name, int end) const;
  std::string unknown_id(std::string_view id) const;
  LayerType type_of(int version) const { return slots[versions[version].slot].type; }
  std::vector<int> slots_of(int version) const;
  /// The layers that exist before `end`, in the order of their first writes.
  Names layer_names(int end) const;
  /// For each task, how far past a region it must run so that all its readers have their halos.
  std::vector<Coord> margins() const;
  /// How much further out than its reader a source task must run.
  Coord reach_of(const Input& input, int source) const;
};

/// Reads and checks a pipeline. Throws `PipelineError` with all its mistakes.
std::unique_ptr<Graph> read_pipeline(std::shared_ptr<const Catalogue> catalogue, Sources& sources,
                                     const std::filesystem::path& path, const Settings& settings,
                                     const lw_host& services);

/// The graph as users see it: passes, and not tasks.
PassGraph outline(const Graph& graph);

}  // namespace landweave
