#pragma once

#include <landweave/feature.hpp>
#include <landweave/kernels/bitmap.hpp>
#include <string>
#include <vector>

namespace landweave::gameplay {

/// Any single value can name a lock. Empty if the feature has none.
std::string lock_named_by(const Feature& feature);

/// Doors that stand side by side, with the same lock or none, are one wide doorway. Doors one behind another are not.
struct Doorways {
  Doorways(const kernels::Bitmap& walkable, std::vector<const Feature*> doors);

  std::vector<Rect> cells;
  std::vector<const Feature*> first_doors;
};

}  // namespace landweave::gameplay
