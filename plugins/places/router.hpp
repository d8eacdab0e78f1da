#pragma once

#include <cstdint>
#include <landweave/kernels/rising_queue.hpp>
#include <landweave/sdk/region.hpp>
#include <span>
#include <vector>

namespace landweave {

/// Cheapest ways over a grid of costs, in eight directions. A step costs its length times the mean of its two cells, a
/// cell that costs 0 or less is closed, and no step cuts the corner of a closed cell.
class Router {
 public:
  /// Two stops, by their indices, and the cost of a way between them.
  struct Link {
    double cost;
    std::uint32_t from, to;
    auto operator<=>(const Link&) const = default;
  };

  /// The costs may change between calls, so long as no cell opens or closes, or falls below `discount` times its
  /// first cost.
  Router(const Region& region, Grid<const float> costs, double discount);

  /// Gives each cell to its nearest stop, and links the stops whose lands touch, cheapest first. The links hold a
  /// minimum spanning tree of all the stops that can reach each other. The stops are distinct open cells.
  std::vector<Link> neighbours(std::span<const Point> stops);
  /// The cells of the cheapest way between two neighbours that keeps to their own lands, which bounds the work. It
  /// includes its ends, and is empty if the run is cancelled.
  std::vector<Point> way(Point from, Point to);

 private:
  struct Node {
    double cost;
    std::uint32_t source;
    std::uint8_t step;  ///< The direction in which it was entered.
    bool settled;
  };

  std::uint32_t index_of(Point cell) const;
  Point cell_at(std::uint32_t index) const;
  template <class Visit>
  void each_step(Point cell, const Visit& visit) const;
  void enter(std::uint32_t index, const Node& node);
  void start(Point cell, std::uint32_t source);
  /// Settles the cells that are `allowed` until it has settled `goal`, and says whether it did.
  template <class Allowed>
  bool spread(std::uint32_t goal, std::uint32_t first_source, const Allowed& allowed);

  const Region& region_;
  Grid<const float> costs_;
  std::span<Node> nodes_;
  std::span<std::uint32_t> lands_;
  /// Each source of each search has a new number, so nodes left by an earlier search need no clearing.
  std::uint32_t sources_ = 0;
  /// Keys count in units of the cheapest step, since cells nearer to each other than that can go in any order.
  double keys_per_cost_;
  kernels::RisingQueue<std::uint32_t> open_;
};

}  // namespace landweave
