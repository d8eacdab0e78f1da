#include "plugins/islands/crossings.hpp"

#include <algorithm>
#include <limits>
#include <queue>
#include <tuple>

namespace landweave {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();

/// Landings in a k-d tree, from which whole islands can be taken away.
class LandingTree {
 public:
  struct Landing {
    Point cell{};
    std::uint32_t island = 0, number = 0;  ///< Numbers count through all the islands.
  };
  struct Nearest {
    double squared_distance = kEndless;
    const Landing* landing = nullptr;
  };

  explicit LandingTree(std::span<const Landings> islands) : gone_(islands.size()) {
    for (std::uint32_t island = 0; island < islands.size(); ++island) {
      for (const Point cell : islands[island])
        landings_.push_back({cell, island, static_cast<std::uint32_t>(landings_.size())});
    }
    if (!landings_.empty()) build(0, landings_.size());
  }

  void remove(std::uint32_t island) { gone_[island] = 1; }
  bool removed(std::uint32_t island) const { return gone_[island] != 0; }

  /// The nearest landing that is no farther than `within`; the first among equals.
  Nearest nearest(Point from, double within = kEndless) {
    Nearest best{within, nullptr};
    search(0, from, best);
    return best;
  }

 private:
  static constexpr std::size_t kLeafSize = 12;

  /// Its first child is the next node.
  struct Node {
    Rect bounds;
    std::size_t first, end, second_child = 0;
    bool empty = false;  ///< Set by the first search that finds all its landings gone.
  };

  static double squared_length(Coord x, Coord y) {
    return static_cast<double>(x) * static_cast<double>(x) + static_cast<double>(y) * static_cast<double>(y);
  }
  double squared_gap(Point from, std::size_t node) const {
    const Rect& box = nodes_[node].bounds;
    return squared_length(from.x - std::clamp(from.x, box.x, box.right() - 1),
                          from.y - std::clamp(from.y, box.y, box.bottom() - 1));
  }

  void build(std::size_t first, std::size_t end) {
    const std::span<Landing> own = std::span(landings_).subspan(first, end - first);
    Rect bounds;
    for (const Landing& landing : own) bounds = bounds.joined(Rect::of(landing.cell));
    const std::size_t node = nodes_.size();
    nodes_.push_back({bounds, first, end});
    if (own.size() <= kLeafSize) return;
    // How ties fall here shapes the tree, but not what it finds.
    const auto axis = bounds.width >= bounds.height ? &Point::x : &Point::y;
    std::ranges::nth_element(own, own.begin() + std::ssize(own) / 2, {},
                             [&](const Landing& at) { return at.cell.*axis; });
    build(first, first + own.size() / 2);
    nodes_[node].second_child = nodes_.size();
    build(first + own.size() / 2, end);
  }

  void search(std::size_t index, Point from, Nearest& best) {
    Node& node = nodes_[index];
    if (node.second_child == 0) return search_leaf(node, from, best);
    std::pair near{squared_gap(from, index + 1), index + 1};
    std::pair far{squared_gap(from, node.second_child), node.second_child};
    if (far.first < near.first) std::swap(near, far);
    for (const auto& [gap, child] : {near, far}) {
      if (!nodes_[child].empty && gap <= best.squared_distance) search(child, from, best);
    }
    node.empty = nodes_[near.second].empty && nodes_[far.second].empty;
  }

  void search_leaf(Node& leaf, Point from, Nearest& best) const {
    leaf.empty = true;
    for (const Landing& landing : std::span(landings_).subspan(leaf.first, leaf.end - leaf.first)) {
      if (removed(landing.island)) continue;
      leaf.empty = false;
      const double distance = squared_length(landing.cell.x - from.x, landing.cell.y - from.y);
      if (distance > best.squared_distance) continue;
      if (distance < best.squared_distance || best.landing == nullptr || landing.number < best.landing->number)
        best = {distance, &landing};
    }
  }

  std::vector<Landing> landings_;
  std::vector<Node> nodes_;
  std::vector<char> gone_;
};

}  // namespace

// Prim's algorithm. Each joined landing bids for the nearest one that is not, and bids anew if that is taken first.
std::vector<Crossing> spanning_crossings(std::span<const Landings> islands) {
  struct Bid {
    double squared_length;
    std::uint32_t island, bidder;
    Crossing crossing;
    bool operator>(const Bid& other) const {
      return std::tie(squared_length, island, bidder) > std::tie(other.squared_length, other.island, other.bidder);
    }
  };
  if (islands.size() < 2) return {};
  LandingTree waiting(islands);
  std::priority_queue<Bid, std::vector<Bid>, std::greater<>> bids;
  const auto bid = [&](Point from, std::uint32_t bidder) {
    const auto [squared_length, to] = waiting.nearest(from);
    bids.push({squared_length, to->island, bidder, {from, to->cell}});
  };
  std::vector<Crossing> crossings;
  for (std::uint32_t joined = 0, bidders = 0; crossings.size() + 1 < islands.size();) {
    waiting.remove(joined);
    for (const Point from : islands[joined]) bid(from, bidders++);
    while (waiting.removed(bids.top().island)) {
      const Bid late = bids.top();
      bids.pop();
      bid(late.crossing.from, late.bidder);
    }
    crossings.push_back(bids.top().crossing);
    joined = bids.top().island;
  }
  return crossings;
}

Crossing shortest_crossing(std::span<const Landings> these, std::span<const Landings> those) {
  LandingTree ends(those);
  LandingTree::Nearest best;
  Point start{};
  for (const Landings& island : these) {
    for (const Point from : island) {
      const LandingTree::Nearest found = ends.nearest(from, best.squared_distance);
      if (found.landing == nullptr) continue;
      if (found.squared_distance == best.squared_distance && found.landing->island >= best.landing->island) continue;
      best = found;
      start = from;
    }
  }
  return {start, best.landing->cell};
}

}  // namespace landweave
