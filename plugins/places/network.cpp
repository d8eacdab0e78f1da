#include "plugins/places/network.hpp"

#include <set>

#include "landweave/kernels/groups.hpp"

namespace landweave {
namespace {

using Exits = std::vector<std::vector<std::pair<std::uint32_t, double>>>;

bool leads_within(const Exits& exits, std::uint32_t from, std::uint32_t to, double budget) {
  std::set<std::pair<double, std::uint32_t>> open{{0, from}};
  std::set<std::uint32_t> settled;
  while (!open.empty()) {
    const auto [cost, stop] = open.extract(open.begin()).value();
    if (stop == to) return true;
    if (!settled.insert(stop).second) continue;
    for (const auto& [next, price] : exits[stop]) {
      if (cost + price <= budget) open.emplace(cost + price, next);
    }
  }
  return false;
}

}  // namespace

Network plan_network(std::size_t stops, std::span<const Router::Link> candidates, std::optional<double> detour) {
  Network network;
  Exits exits(stops);
  const auto build = [&](const Router::Link& link) {
    network.links.push_back(link);
    exits[link.from].emplace_back(link.to, link.cost);
    exits[link.to].emplace_back(link.from, link.cost);
  };
  kernels::Groups joined(stops);
  std::vector<Router::Link> spare;
  for (const Router::Link& link : candidates) {
    if (joined.join(link.from, link.to)) {
      build(link);
    } else if (detour) {
      spare.push_back(link);
    }
  }
  for (std::uint32_t stop = 1; stop < stops && !network.stranded; ++stop) {
    if (joined.find(stop) != joined.find(0)) network.stranded = stop;
  }
  for (const Router::Link& link : spare) {
    if (leads_within(exits, link.from, link.to, *detour * link.cost)) continue;
    build(link);
    ++network.shortcuts;
  }
  return network;
}

}  // namespace landweave
