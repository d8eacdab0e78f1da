#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <optional>
#include <span>
#include <type_traits>

#include "landweave/geometry.hpp"

namespace landweave {

/// An index into the pipeline's palette.
using Tile = std::uint8_t;

class TileSet {
 public:
  constexpr TileSet() = default;
  constexpr TileSet(std::initializer_list<Tile> tiles) {
    for (const Tile tile : tiles) insert(tile);
  }
  constexpr void insert(Tile tile) { bits_[tile / 8] |= static_cast<std::uint8_t>(1U << (tile % 8)); }
  constexpr bool contains(Tile tile) const { return ((bits_[tile / 8] >> (tile % 8)) & 1) != 0; }
  constexpr bool empty() const { return bits_ == decltype(bits_){}; }
  /// Bit `tile % 8` of byte `tile / 8`, for table lookups in SIMD.
  constexpr const std::array<std::uint8_t, 32>& bits() const { return bits_; }

 private:
  std::array<std::uint8_t, 32> bits_{};
};

/// A view of cells that someone else owns, addressed in world coordinates. Kernels rely on the slack after each row
/// that `lw_grid` describes; every grid from the host, and every `OwnedGrid`, has it.
template <class Cell>
class Grid {
 public:
  Grid() = default;
  Grid(Cell* data, Coord stride, Rect rect) : data_(data), stride_(stride), rect_(rect) {}
  explicit Grid(const lw_grid& grid) : Grid(static_cast<Cell*>(grid.data), grid.stride, grid.rect) {}
  operator Grid<const Cell>() const
    requires(!std::is_const_v<Cell>)
  {
    return {data_, stride_, rect_};
  }

  /// The stride that leaves room for whole vectors in each row.
  static constexpr Coord stride_for(Coord width) { return round_up(width, LW_ROW_SLACK / sizeof(Cell)); }
  /// The bytes to allocate for a grid over `rect`.
  static constexpr std::size_t bytes_for(const Rect& rect) {
    return static_cast<std::size_t>(stride_for(rect.width) * rect.height) * sizeof(Cell) + LW_ROW_SLACK;
  }

  const Rect& rect() const { return rect_; }
  Coord stride() const { return stride_; }
  Cell* data() const { return data_; }
  lw_grid raw() const { return {const_cast<std::remove_const_t<Cell>*>(data_), stride_, rect_}; }

  Cell& operator()(Coord x, Coord y) const { return data_[(y - rect_.y) * stride_ + (x - rect_.x)]; }
  Cell& operator[](Point cell) const { return (*this)(cell.x, cell.y); }
  /// Element 0 is the column `rect().x`.
  std::span<Cell> row(Coord y) const { return {&(*this)(rect_.x, y), static_cast<std::size_t>(rect_.width)}; }
  /// The part that lies in `rect`. A kernel that writes whole vectors to it overwrites cells to its right.
  Grid part(const Rect& rect) const {
    const Rect inside = rect.clipped(rect_);
    return {inside.empty() ? data_ : &(*this)[inside.origin()], stride_, inside.empty() ? Rect{} : inside};
  }

  void fill(Cell value) const {
    for (Coord y = rect_.y; y < rect_.bottom(); ++y) std::fill_n(row(y).data(), rect_.width, value);
  }
  /// Copies the cells that both grids hold.
  void copy_from(Grid<const Cell> source) const {
    const Rect both = rect_.clipped(source.rect());
    if (both.empty()) return;
    for (Coord y = both.y; y < both.bottom(); ++y) {
      std::memcpy(&(*this)(both.x, y), &source(both.x, y), static_cast<std::size_t>(both.width) * sizeof(Cell));
    }
  }

  /// Sets the cells outside a finite `map` to `edge` or, without one, to the nearest cell inside.
  void pad(const Rect& map, std::optional<Cell> edge) const {
    const Rect inside = rect_.within(map);
    if (inside == rect_) return;
    for (Coord y = inside.y; y < inside.bottom() && inside.width < rect_.width; ++y) {
      Cell* first = &(*this)(inside.x, y);
      std::fill(row(y).data(), first, edge.value_or(first[0]));
      std::fill_n(first + inside.width, rect_.right() - inside.right(), edge.value_or(first[inside.width - 1]));
    }
    const auto pad_row = [&](Coord y, Coord nearest) {
      if (edge) {
        std::fill_n(row(y).data(), rect_.width, *edge);
      } else {
        std::copy_n(row(nearest).data(), rect_.width, row(y).data());
      }
    };
    for (Coord y = rect_.y; y < inside.y; ++y) pad_row(y, inside.y);
    for (Coord y = inside.bottom(); y < rect_.bottom(); ++y) pad_row(y, inside.bottom() - 1);
  }

 private:
  Cell* data_ = nullptr;
  Coord stride_ = 0;
  Rect rect_;
};

}  // namespace landweave
