#include "tests/benchmarks/breadth/ranking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace landweave::breadth {
namespace {

/// The small and usual sizes are left out, since they also pay the fixed costs.
double worst_cost(const Row& row) { return std::fmax(row.cost[kTenfold], std::fmax(row.cost[kWide], row.cost[kTall])); }

/// Below a nanosecond a cell, a ratio shows only that a large map has left the processor's cache.
double growth(const Row& row) { return worst_cost(row) / std::fmax(row.cost[kUsual], 1); }

std::string figure(double value) {
  if (std::isnan(value)) return "no world";
  return value == 0 ? "" : fmt::format("{:.{}f}", value, value < 10 ? 2 : value < 100 ? 1 : 0);
}

void print_table(const char* title, std::span<const Row> rows, std::ostream& out) {
  constexpr const char* kLine = "{:<52}{:>9}{:>9}{:>9}{:>9}{:>9}{:>9}{:>9}\n";
  out << '\n' << fmt::format(kLine, title, "small", "usual", "tenfold", "wide", "tall", "avx2", "growth");
  for (const Row& row : rows) {
    const auto cost = [&](Trial trial) { return figure(row.cost[trial]); };
    out << fmt::format(kLine, row.name, cost(kSmall), cost(kUsual), cost(kTenfold), cost(kWide), cost(kTall),
                       cost(kAvx2), figure(growth(row)));
  }
}

}  // namespace

void print_ranking(std::vector<Row> rows, std::ostream& out) {
  constexpr std::size_t kGrowthRows = 20;
  std::ranges::stable_sort(rows, std::greater(), worst_cost);
  print_table("By cost, in ns a cell", rows, out);
  std::ranges::stable_sort(rows, std::greater(), growth);
  print_table("By growth", std::span(rows).first(std::min(kGrowthRows, rows.size())), out);
}

}  // namespace landweave::breadth
