#pragma once

#include <string>
#include <vector>

#include "landweave/landweave.hpp"

/// Plain versions of what the gameplay passes promise. They share no code with them.
namespace landweave::testing {

/// From every layer of features.
std::vector<const Feature*> all_of_kind(const World& world, std::string_view kind);
bool walkable(const World& world, Point cell);

/// Steps from one cell to every other, past none of the shut ones.
class Steps {
 public:
  Steps(const World& world, Point from, const std::vector<Point>& shut = {});
  /// Negative if there is no way.
  int to(Point cell) const { return area_.contains(cell) ? steps_[index(cell)] : -1; }
  int to(const Rect& rect) const;
  int farthest() const { return farthest_; }

 private:
  std::size_t index(Point cell) const { return (cell.y - area_.y) * area_.width + cell.x - area_.x; }

  Rect area_;
  std::vector<int> steps_;
  int farthest_ = 0;
};

/// Tries each door that can be opened, in each order, and walks the tiles anew after every one.
bool every_play_finishes(const World& world);
/// The number of times that a player who keeps keys must go back for newly opened doors; -1 if one never opens.
int unlocking_rounds(const World& world);

/// The first thing wrong with the layer `navmesh`, or nothing.
std::string navmesh_fault(const World& world, int radius = 0);

}  // namespace landweave::testing
