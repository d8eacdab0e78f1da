#pragma once

#include <ostream>
#include <string>

#include "landweave/export.hpp"

namespace landweave::batch {

/// A small picture of a large region. Each pixel is the mean colour of a few cells in one square of a lattice, and is
/// drawn by the part of the region that holds the square's first cell.
class Miniature {
 public:
  Miniature(const Rect& region, Coord longest_side);

  Coord cells_per_pixel() const { return step_; }
  /// The red, green and blue of the pixels that lie in a world, which is a part of the region.
  std::string sample(const World& part, const ExportOptions& options) const;
  void paste(const Rect& part, std::string_view pixels);
  void write_png(std::ostream& out);

 private:
  static constexpr Coord kSamplesAcross = 4;

  Rect pixels_in(const Rect& part) const;

  Rect region_;
  Coord step_;
  Point size_;
  std::string rgb_;
};

}  // namespace landweave::batch
