#pragma once

#include <cstdint>
#include <span>

#include "landweave/kernels/bitmap.hpp"

namespace landweave::kernels {

/// The 4-connected regions of a set of cells. It works on runs and not on cells, and holds four bytes for each run.
class Labelling {
 public:
  /// Regions count from 1, in the reading order of their first cells. 0 stands for a cell outside the set.
  using Label = std::uint32_t;

  /// The cells must stay as they are for as long as this is used.
  Labelling(Workspace& workspace, const Bitmap& cells);

  const Bitmap& cells() const { return cells_; }
  Label count() const { return count_; }

  /// For the index of a cell in the set.
  Label of(Bitmap::Index index) const {
    return labels_[runs_before_[index / 64] + std::popcount(cells_.run_starts(index / 64) << (63 - index % 64))];
  }
  Label at(Point cell) const { return cells_.contains(cell) ? of(cells_.index(cell)) : 0; }

  /// Calls `visit(Rect, Label)` for each run, in reading order.
  template <class Visit>
  void each_run(Visit&& visit) const {
    const Label* label = labels_.data();
    cells_.each_run([&](const Rect& run) { visit(run, *++label); });
  }

  /// The number of cells under each label; element 0 is 0.
  std::span<std::uint32_t> sizes(Workspace& workspace) const;
  /// The first of the regions with the most cells, or 0 if there is none.
  Label largest(Workspace& workspace) const;
  /// Writes the label of every cell. `out` covers the same rectangle as the set.
  void paint(const Workspace& workspace, Grid<Label> out) const;

 private:
  Bitmap cells_;
  std::span<std::uint32_t> runs_before_;  ///< For each word, the runs that start in earlier ones.
  std::span<Label> labels_;               ///< For each run. Runs count from 1.
  Label count_ = 0;
};

}  // namespace landweave::kernels
