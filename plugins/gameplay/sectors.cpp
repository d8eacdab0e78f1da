#include "sectors.hpp"

#include <cmath>
#include <tuple>

namespace landweave::gameplay {

Sectors::Sectors(kernels::Workspace& workspace, const Zones& zones, Node start, std::span<const std::uint32_t> worth,
                 std::uint32_t least)
    : zones_(zones),
      chokepoints_(workspace, zones, start),
      worth_(worth),
      least_(least),
      is_locked_(workspace.take<bool>(zones.end(), false)),
      sector_(workspace.take<Node>(zones.end(), kUnreached)),
      behind_(workspace.take<std::uint32_t>(zones.end())) {
  sector_[0] = 0;
  tally();
}

void Sectors::tally() {
  std::fill(behind_.begin(), behind_.end(), 0);
  for (const Node node : chokepoints_.reached) {
    const Node guard = chokepoints_.guard[node];
    sector_[node] = is_locked_[guard] ? guard : sector_[guard];
  }
  for (auto node = chokepoints_.reached.rbegin(); node != chokepoints_.reached.rend(); ++node) {
    if (!is_locked_[*node])
      behind_[chokepoints_.guard[*node]] += zones_.is_gate(*node) ? behind_[*node] : worth_[*node];
  }
}

std::uint32_t Sectors::merit(Node gate) const {
  if (is_locked_[gate]) return 0;
  const std::uint32_t poorer = std::min(behind_[gate], behind_[sector_[gate]] - behind_[gate]);
  return poorer >= least_ ? poorer : 0;
}

void Sectors::lock(Node gate) {
  locked_.push_back(gate);
  is_locked_[gate] = true;
  tally();
}

bool Sectors::lock_before(Node node) {
  Node gate = chokepoints_.guard[node];
  while (gate != 0 && merit(gate) == 0) gate = chokepoints_.guard[gate];
  if (gate != 0) lock(gate);
  return gate != 0;
}

bool Sectors::lock_any(Random& random) {
  Node best = 0;
  double best_score = 0;
  for (const Node node : chokepoints_.reached) {
    if (!zones_.is_gate(node)) continue;
    const double luck = random.uniform(0.1, 1);
    const double score = std::sqrt(static_cast<double>(merit(node))) * luck;
    if (score > best_score) std::tie(best, best_score) = std::pair(node, score);
  }
  if (best != 0) lock(best);
  return best != 0;
}

std::vector<Sectors::Node> Sectors::opening_order(Node goal, Random& random) const {
  const Node last = reached(goal) ? sector_[goal] : 0;
  std::vector<Node> order;
  std::vector<Node> ready;
  for (Node opened = 0; order.size() < locked_.size(); order.push_back(opened)) {
    for (const Node gate : locked_) {
      if (sector_[gate] == opened && gate != last) ready.push_back(gate);
    }
    if (ready.empty()) {
      opened = last;
    } else {
      opened = random.pick(ready);
      std::erase(ready, opened);
    }
  }
  return order;
}

}  // namespace landweave::gameplay
