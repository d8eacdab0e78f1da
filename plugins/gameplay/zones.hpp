#pragma once

#include <landweave/kernels/labelling.hpp>
#include <vector>

namespace landweave::gameplay {

/// The walkable cells as a graph. Its nodes are gates, which are cells that could be shut, and the zones into which
/// those divide the rest. It is made from the tiles, so it holds whatever the room graph claims.
class Zones {
 public:
  /// Zones count from 1, as their labels do, and gates follow them. 0 stands for no node.
  using Node = std::uint32_t;

  /// Takes the gates' cells out of `walkable`. A cell that two gates claim belongs to the first.
  Zones(kernels::Workspace& workspace, const kernels::Bitmap& walkable, std::span<const Rect> gates);

  const kernels::Labelling& labels() const { return labels_; }
  /// One more than the last node.
  Node end() const { return static_cast<Node>(first_link_.size() - 1); }
  Node gate(std::size_t index) const { return labels_.count() + 1 + static_cast<Node>(index); }
  std::size_t gate_index(Node node) const { return node - gate(0); }
  bool is_gate(Node node) const { return node > labels_.count(); }

  Node at(Point cell) const;
  /// A node may be listed more than once.
  std::span<const Node> beside(Node node) const {
    return links_.subspan(first_link_[node], first_link_[node + 1] - first_link_[node]);
  }

 private:
  struct GateCell {
    Point cell;
    std::uint32_t gate;
  };

  static std::span<GateCell> shut(kernels::Workspace& workspace, const kernels::Bitmap& walkable,
                                  std::span<const Rect> gates);

  kernels::Bitmap open_;            ///< The walkable cells, with those of the gates.
  std::span<GateCell> gate_cells_;  ///< In reading order.
  kernels::Labelling labels_;
  std::span<std::uint32_t> first_link_;
  std::span<Node> links_;
};

/// Which gates are chokepoints for a walker who sets out from one node.
struct Chokepoints {
  Chokepoints(kernels::Workspace& workspace, const Zones& zones, Zones::Node start);

  /// The nodes that can be reached, each after its guard.
  std::span<Zones::Node> reached;
  /// For each node, the last gate that every way to it passes through; 0 if there is none.
  std::span<Zones::Node> guard;
};

}  // namespace landweave::gameplay
