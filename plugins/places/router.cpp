#include "plugins/places/router.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numbers>
#include <unordered_map>

namespace landweave {
namespace {

constexpr std::array<Point, 8> kCompass{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
constexpr std::uint32_t kNoGoal = UINT32_MAX;

}  // namespace

Router::Router(const Region& region, Grid<const float> costs, double discount)
    : region_(region),
      costs_(costs),
      nodes_(region.scratch<Node>(static_cast<std::size_t>(costs.rect().area()))),
      lands_(region.scratch<std::uint32_t>(nodes_.size())) {
  std::ranges::fill(nodes_, Node{});
  float cheapest = std::numeric_limits<float>::max();
  costs.rect().each([&](Point cell) { cheapest = costs[cell] > 0 ? std::min(cheapest, costs[cell]) : cheapest; });
  keys_per_cost_ = 1.001 / (cheapest * discount);
}

std::uint32_t Router::index_of(Point cell) const {
  const Rect& rect = costs_.rect();
  return static_cast<std::uint32_t>((cell.y - rect.y) * rect.width + cell.x - rect.x);
}

Point Router::cell_at(std::uint32_t index) const {
  const auto width = static_cast<std::uint32_t>(costs_.rect().width);
  return costs_.rect().origin() + Point{index % width, index / width};
}

template <class Visit>
void Router::each_step(Point cell, const Visit& visit) const {
  std::array<bool, 4> open{};
#pragma GCC unroll 8
  for (std::size_t step = 0; step < kCompass.size(); ++step) {
    const Point next = cell + kCompass[step];
    const bool diagonal = step >= 4;
    if (diagonal ? !open[step - 4] || !open[(step - 3) % 4] : !costs_.rect().contains(next)) continue;
    if (!(costs_[next] > 0)) continue;
    if (!diagonal) open[step] = true;
    visit(next, step, (double{costs_[cell]} + costs_[next]) * (diagonal ? std::numbers::sqrt2 / 2 : 0.5));
  }
}

void Router::enter(std::uint32_t index, const Node& node) {
  nodes_[index] = node;
  // Adding 2^52 rounds to a whole number, and the bits of positive doubles rise with their values.
  open_.push(std::bit_cast<std::uint64_t>(node.cost * keys_per_cost_ + 0x1p52), index);
}

void Router::start(Point cell, std::uint32_t source) { enter(index_of(cell), {0, source, 0, false}); }

template <class Allowed>
bool Router::spread(std::uint32_t goal, std::uint32_t first_source, const Allowed& allowed) {
  bool arrived = false;
  for (std::uint64_t steps = 0; !arrived; ++steps) {
    const auto entry = open_.pop();
    if (!entry || (steps % 65536 == 0 && region_.cancelled())) break;
    const std::uint32_t index = entry->item;
    if (std::exchange(nodes_[index].settled, true)) continue;
    const Node here = nodes_[index];
    arrived = index == goal;
    each_step(cell_at(index), [&](Point next, std::size_t step, double price) {
      const Node& there = nodes_[index_of(next)];
      const double cost = here.cost + price;
      if (there.source >= first_source && there.cost <= cost) {
        if (there.cost < cost || there.settled) return;
        // Of two equal ways, the one from the nearer cell counts, whichever was found first.
        const std::uint32_t rival = index_of(next - kCompass[there.step]);
        if (std::pair(nodes_[rival].cost, rival) < std::pair(here.cost, index)) return;
      }
      if (allowed(index_of(next))) enter(index_of(next), {cost, here.source, static_cast<std::uint8_t>(step), false});
    });
  }
  open_.clear();
  return arrived;
}

std::vector<Router::Link> Router::neighbours(std::span<const Point> stops) {
  const std::uint32_t first = sources_ + 1;
  for (const Point stop : stops) start(stop, ++sources_);
  spread(kNoGoal, first, [](std::uint32_t /*index*/) { return true; });
  std::ranges::transform(nodes_, lands_.begin(), &Node::source);

  std::unordered_map<std::uint64_t, double> cheapest;
  costs_.rect().each([&](Point cell) {
    const Node& here = nodes_[index_of(cell)];
    if (here.source < first) return;
    each_step(cell, [&](Point next, std::size_t /*step*/, double price) {
      const Node& there = nodes_[index_of(next)];
      if (there.source <= here.source) return;
      const double cost = here.cost + price + there.cost;
      double& least = cheapest.try_emplace(std::uint64_t{here.source} << 32 | there.source, cost).first->second;
      least = std::min(least, cost);
    });
  });
  std::vector<Link> links;
  links.reserve(cheapest.size());
  for (const auto& [ends, cost] : cheapest)
    links.push_back({cost, static_cast<std::uint32_t>(ends >> 32) - first, static_cast<std::uint32_t>(ends) - first});
  std::sort(links.begin(), links.end());
  return links;
}

std::vector<Point> Router::way(Point from, Point to) {
  // Searching backwards lets the way be read off forwards.
  start(to, ++sources_);
  const auto theirs = [this, a = lands_[index_of(from)], b = lands_[index_of(to)]](std::uint32_t index) {
    return lands_[index] == a || lands_[index] == b;
  };
  if (!spread(index_of(from), sources_, theirs)) return {};
  std::vector<Point> cells{from};
  while (cells.back() != to) cells.push_back(cells.back() - kCompass[nodes_[index_of(cells.back())].step]);
  return cells;
}

}  // namespace landweave
