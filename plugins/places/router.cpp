#include "plugins/places/router.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numbers>

namespace landweave {
namespace {

constexpr std::array<Point, 8> kCompass{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
constexpr std::uint32_t kNoGoal = UINT32_MAX;

}  // namespace

Router::Router(const Region& region, Grid<const float> costs)
    : region_(region),
      costs_(costs),
      nodes_(region.scratch<Node>(static_cast<std::size_t>(costs.rect().area()))),
      lands_(region.scratch<std::uint32_t>(nodes_.size())) {
  std::ranges::fill(nodes_, Node{});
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

void Router::start(Point cell, std::uint32_t source) {
  nodes_[index_of(cell)] = {0, source, 0};
  open_.push({0, index_of(cell)});
}

template <class Allowed>
bool Router::spread(std::uint32_t goal, std::uint32_t first_source, const Allowed& allowed) {
  bool arrived = false;
  for (std::uint64_t steps = 0; !open_.empty() && !arrived; ++steps) {
    if (steps % 65536 == 0 && region_.cancelled()) break;
    const auto [cost, index] = open_.pop();
    const Node here = nodes_[index];
    if (cost > here.cost) continue;
    arrived = index == goal;
    each_step(cell_at(index), [&](Point next, std::size_t step, double price) {
      Node& there = nodes_[index_of(next)];
      if (there.source >= first_source && there.cost <= here.cost + price) return;
      if (!allowed(index_of(next))) return;
      there = {here.cost + price, here.source, static_cast<std::uint8_t>(step)};
      open_.push({there.cost, index_of(next)});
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

  std::map<std::pair<std::uint32_t, std::uint32_t>, double> cheapest;
  costs_.rect().each([&](Point cell) {
    const Node& here = nodes_[index_of(cell)];
    if (here.source < first) return;
    each_step(cell, [&](Point next, std::size_t /*step*/, double price) {
      const Node& there = nodes_[index_of(next)];
      if (there.source <= here.source) return;
      const double cost = here.cost + price + there.cost;
      double& least = cheapest.try_emplace({here.source - first, there.source - first}, cost).first->second;
      least = std::min(least, cost);
    });
  });
  std::vector<Link> links;
  links.reserve(cheapest.size());
  for (const auto& [ends, cost] : cheapest) links.push_back({cost, ends.first, ends.second});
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
