#pragma once

#include <landweave/kernels/groups.hpp>
#include <landweave/owned_grid.hpp>
#include <vector>

namespace landweave::wfc {

/// The regions of a map's passable cells, kept up to date while patches of it change.
class Regions {
 public:
  using Label = std::uint32_t;
  /// Stretches of rows.
  using Runs = std::vector<Rect>;

  explicit Regions(const Rect& map) : passable_(map), labels_(map) {}

  /// 1 for a passable cell and 0 for any other. Call `survey` after writing to it.
  Grid<Tile> passable() const { return passable_; }
  /// Labels the map afresh, and returns every region but the largest.
  std::vector<Runs> survey();
  /// 0 for a cell that is not passable.
  Label at(Point cell) { return joined_.find(labels_[cell]); }
  /// The region that was the largest at the last survey.
  Label largest() { return joined_.find(largest_); }

  /// Replaces the cells under `patch` if that splits no region and leaves at least `least_gain` fewer of them. Only the
  /// cells within `margin` of the patch are consulted, so a harmless patch may be turned down.
  bool replace(Grid<const Tile> patch, Coord margin, int least_gain);
  std::int64_t count() const { return count_; }

 private:
  OwnedGrid<Tile> passable_;
  OwnedGrid<Label> labels_;
  kernels::Groups joined_;  ///< The regions that patches have joined.
  Label largest_ = 0;
  std::int64_t count_ = 0;
};

}  // namespace landweave::wfc
