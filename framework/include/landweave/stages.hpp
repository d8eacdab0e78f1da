#pragma once

#include <optional>
#include <string>
#include <vector>

#include "landweave/pipeline.hpp"

/// What every pass did, for tools that explain a world.
namespace landweave {

/// What one pass did to one cell of a grid, or to one feature on that cell.
struct CellChange {
  std::size_t pass = 0;
  std::string layer;
  std::string before, after;  ///< Empty where the layer or the feature did not exist. They may be equal.
};

/// Which picture of the stages to make.
struct StageView {
  /// An index into the graph's passes; any index past those that were made stands for the last world there is.
  std::size_t pass = 0;
  /// By default, and until this layer exists, what the pass wrote.
  std::string layer{};
  /// Fades the cells and leaves out the features that the pass did not change.
  bool changes = false;
  /// The values of a field that become black and white; by default -1 and 1, or its extremes if it goes well past them.
  std::optional<std::pair<float, float>> range{};
};

/// A grid at one pixel a cell, and the features to draw over it. They live as long as the stages.
struct StagePicture {
  struct Mark {
    const Feature* feature;
    std::size_t marker;  ///< An index into `markers`.
  };

  std::string png;
  std::string grid;  ///< Empty if there are only features.
  float low = -1, high = 1;
  std::vector<std::int64_t> tile_counts;
  std::int64_t changed_cells = 0;  ///< Counted only when changes were asked for.
  std::vector<Marker> markers;
  std::vector<Mark> marks;
};

/// One run that keeps every version of every layer.
class Stages {
 public:
  /// A seed with no valid world is not an error here: the stages are then those of the attempt that `failure`
  /// describes, as far as it got. The request's `keep` is ignored, and its `until` must name a single pass.
  Stages(const Pipeline& pipeline, const Request& request);

  const PassGraph& graph() const { return graph_; }
  const Report& report() const { return result_.report; }
  const std::optional<GenerationError>& failure() const { return failure_; }
  /// How many passes, from the first, have left their layers. Guarantees do not count.
  std::size_t made() const { return made_; }
  /// The world as a pass left it, with every layer that existed by then.
  World after(std::size_t pass) const;

  /// In the order of the passes. It knows only the features that are anchored in the region.
  std::vector<CellChange> history(Point cell) const;
  std::string history_json(Point cell) const;

  StagePicture picture(const StageView& view) const;
  /// What a pass wrote, as a PNG whose longer side is between half and twice `side`.
  std::string thumbnail(std::size_t pass, Coord side) const;
  /// One PNG with a labelled panel for each pass. It needs Graphviz.
  std::string poster() const;

 private:
  Result generate(const Pipeline& pipeline, Request request);
  /// A layer as the passes before `end` left it; null if none of them wrote it.
  const Layer* version(const std::string& layer, std::size_t end) const;
  /// Only the layers that a view shows: at most one grid, and features.
  World shown(const StageView& view) const;

  PassGraph graph_;
  std::size_t made_ = 0;
  std::optional<GenerationError> failure_;
  Result result_;
};

/// The region to generate for a cell's history: it holds the features anchored within 256 cells. Throws `Error` for a
/// cell outside the world.
Rect surroundings(const Pipeline& pipeline, Point cell);

/// Where Graphviz puts the passes, each in a box of this many points, as its `json0` format. Pass N is the node `pN`.
/// Each long arrow needs a lane of its own, so if there are more than two, they are left for the caller to draw.
std::string lay_out_graph(const PassGraph& graph, Point box);

}  // namespace landweave
