#pragma once

#include <ostream>
#include <string>

#include "landweave/export.hpp"

namespace landweave::batch {

/// A small picture of a large region, made of one cell from each square of a lattice. Its parts can be drawn apart.
class Miniature {
 public:
  Miniature(const Rect& region, Coord longest_side);

  Coord cells_per_pixel() const { return step_; }
  /// The red, green and blue of the pixels that lie in a world, which is a part of the region.
  std::string sample(const World& part, const ExportOptions& options) const;
  void paste(const Rect& part, std::string_view pixels);
  void write_png(std::ostream& out);

 private:
  Rect pixels_in(const Rect& part) const;

  Rect region_;
  Coord step_;
  Point size_;
  std::string rgb_;
};

}  // namespace landweave::batch
