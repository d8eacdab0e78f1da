#pragma once

#include <landweave/kernels/workspace.hpp>

#include "templates.hpp"

namespace landweave {

/// The variants that may fill one kind of place in a level, and how many such places there are.
struct Cast {
  std::string role;  ///< Empty for the ordinary rooms.
  int count = 0;
  std::vector<const Variant*> variants;
};

struct StitchPlan {
  Cast start, boss;
  std::vector<Cast> between;
  Range<int> corridor;
  double chain = 0;
};

struct Placement {
  const Variant* variant;
  const Cast* cast;
  Point origin;
  // How it joins an earlier room; unset for the start.
  std::uint32_t parent;
  const Variant::Doorway* exit;
  const Variant::Doorway* entrance;
  Rect corridor;  ///< From the parent's doorway to this room's, both included.

  Rect rect() const { return moved(variant->rect(), origin); }
};

struct Stitching {
  /// The start first and the boss last; empty if the search gave up.
  std::vector<Placement> rooms;
  /// The most rooms that the search ever had in place.
  std::size_t record = 0;
};

/// Searches, for a number of steps in proportion to the rooms, for a level in which the boss room is the farthest.
Stitching stitch_rooms(kernels::Workspace& workspace, const TemplateSet& set, const StitchPlan& plan, const Rect& map,
                       Random random);

}  // namespace landweave
