#include "zones.hpp"

#include <numeric>

namespace landweave::gameplay {

std::span<Zones::GateCell> Zones::shut(kernels::Workspace& workspace, const kernels::Bitmap& walkable,
                                       std::span<const Rect> gates) {
  std::pmr::vector<GateCell> cells(&workspace);
  cells.reserve(gates.size());
  for (std::uint32_t gate = 0; gate < gates.size(); ++gate) {
    gates[gate].clipped(walkable.rect()).each([&](Point cell) {
      if (!walkable.contains(cell)) return;
      walkable.clear(walkable.index(cell));
      cells.push_back({cell, gate});
    });
  }
  const std::span<GateCell> sorted = workspace.take<GateCell>(cells.size());
  std::copy(cells.begin(), cells.end(), sorted.begin());
  std::sort(sorted.begin(), sorted.end(), [](const GateCell& a, const GateCell& b) { return a.cell < b.cell; });
  return sorted;
}

Zones::Zones(kernels::Workspace& workspace, const kernels::Bitmap& walkable, std::span<const Rect> gates)
    : open_(walkable.copy(workspace)),
      gate_cells_(shut(workspace, walkable, gates)),
      labels_(workspace, walkable),
      first_link_(workspace.take<std::uint32_t>(gate(gates.size()) + 1, 0)) {
  const std::span<std::array<Node, 2>> pairs = workspace.take<std::array<Node, 2>>(gate_cells_.size() * 8);
  std::size_t count = 0;
  for (const GateCell& here : gate_cells_) {
    for (const Point step : kSteps) {
      const Node other = at(here.cell + step);
      if (other == 0 || other == gate(here.gate)) continue;
      pairs[count++] = {gate(here.gate), other};
      if (!is_gate(other)) pairs[count++] = {other, gate(here.gate)};
    }
  }
  for (const auto& [from, to] : pairs.first(count)) ++first_link_[from];
  std::partial_sum(first_link_.begin(), first_link_.end(), first_link_.begin());
  links_ = workspace.take<Node>(count);
  for (const auto& [from, to] : pairs.first(count)) links_[--first_link_[from]] = to;
}

Zones::Node Zones::at(Point cell) const {
  if (!open_.contains(cell)) return 0;
  if (const Node zone = labels_.at(cell); zone != 0) return zone;
  const auto before = [](const GateCell& gate_cell, Point wanted) { return gate_cell.cell < wanted; };
  return gate(std::lower_bound(gate_cells_.begin(), gate_cells_.end(), cell, before)->gate);
}

// Hopcroft and Tarjan's test: a node cuts off a branch of a depth-first walk if no link leads from the branch to a node
// that was found earlier.
Chokepoints::Chokepoints(kernels::Workspace& workspace, const Zones& zones, Zones::Node start)
    : reached(workspace.take<Zones::Node>(zones.end())), guard(workspace.take<Zones::Node>(zones.end(), 0)) {
  struct Visit {
    std::uint32_t found = 0, earliest = 0, next_link = 0;
    Zones::Node parent = 0;
  };
  const std::span<Visit> visits = workspace.take<Visit>(zones.end(), {});
  std::uint32_t count = 0;
  const auto enter = [&](Zones::Node node, Zones::Node parent) {
    reached[count++] = node;
    visits[node] = {count, count, 0, parent};
    return node;
  };
  for (Zones::Node node = enter(start, 0); node != 0;) {
    Visit& visit = visits[node];
    if (visit.next_link == zones.beside(node).size()) {
      node = visit.parent;
      visits[node].earliest = std::min(visits[node].earliest, visit.earliest);
    } else if (const Zones::Node next = zones.beside(node)[visit.next_link++]; visits[next].found == 0) {
      node = enter(next, node);
    } else {
      visit.earliest = std::min(visit.earliest, visits[next].found);
    }
  }
  reached = reached.first(count);
  for (const Zones::Node node : reached.subspan(1)) {
    const Zones::Node parent = visits[node].parent;
    guard[node] = zones.is_gate(parent) && visits[node].earliest >= visits[parent].found ? parent : guard[parent];
  }
}

}  // namespace landweave::gameplay
