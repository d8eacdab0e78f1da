#pragma once

#include <vector>

#include "landweave/grid.hpp"

namespace landweave {

/// A grid with its own cells, for calling kernels outside a pass. Within one, `Region::scratch` is cheaper.
template <class Cell>
class OwnedGrid : public Grid<Cell> {
 public:
  explicit OwnedGrid(const Rect& rect, Cell value = {}) : cells_(Grid<Cell>::bytes_for(rect) / sizeof(Cell), value) {
    Grid<Cell>::operator=({cells_.data(), Grid<Cell>::stride_for(rect.width), rect});
  }
  OwnedGrid(OwnedGrid&&) noexcept = default;
  OwnedGrid& operator=(OwnedGrid&&) noexcept = default;

 private:
  std::vector<Cell> cells_;
};

}  // namespace landweave
