// breadth_benchmark [REGEX]: ranks all of Landweave's work, or the rows that match, by the cost of a cell.

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <regex>

#include "landweave/companion.hpp"
#include "tests/benchmarks/breadth/cases.hpp"
#include "tests/benchmarks/breadth/ranking.hpp"
#include "tests/benchmarks/side_by_side.hpp"

namespace landweave::breadth {
namespace {

Point size_for(Trial trial, const Rect& usual) {
  constexpr Coord kChunk = 64, kThin = 24;
  const Coord length = std::max(kThin, 10 * usual.width * usual.height / kThin);
  switch (trial) {
    case kSmall: return {std::clamp<Coord>(usual.width / 4, 1, kChunk), std::clamp<Coord>(usual.height / 4, 1, kChunk)};
    case kTenfold: return {10 * usual.width, 10 * usual.height};
    case kWide: return {length, kThin};
    case kTall: return {kThin, length};
    default: return {usual.width, usual.height};
  }
}

/// The pipeline at this size, with its short sides doubled until it accepts them.
Pipeline resized(const Pipeline& pipeline, Point size) {
  const Rect usual = pipeline.area();
  for (;;) {
    try {
      return pipeline.with({.size = size});
    } catch (const PipelineError&) {
      if (size.x >= usual.width && size.y >= usual.height) throw;
      size = {size.x < usual.width ? 2 * size.x : size.x, size.y < usual.height ? 2 * size.y : size.y};
    }
  }
}

/// The median cost of each row, over as many seeds as fit in a moment. The first run only warms up, unless it is long.
std::vector<double> measure(const Case& work, const Pipeline& usual, Trial trial) {
  constexpr double kMoment = 20'000, kLong = 100'000;
  constexpr std::uint64_t kMostSeeds = 200;
  const Pipeline pipeline = resized(usual, size_for(trial, usual.area()));
  const auto cells = static_cast<double>(pipeline.area().width * pipeline.area().height);
  const Run run = work.prepare(pipeline);
  std::vector<std::vector<double>> costs(work.rows.size());
  double spent = 0;
  for (std::uint64_t round = 0; round < kMostSeeds && spent < kMoment; ++round) {
    std::vector<double> times;
    const double took = testing::microseconds([&] {
      try {
        times = run(Seed::parse("breadth").child(round));
      } catch (const Error& error) {
        if (error.status() != Status::no_valid_world) throw;
      }
    });
    if (round == 0 && took < kLong) continue;
    spent += took;
    for (std::size_t row = 0; row < times.size(); ++row) costs[row].push_back(1000 * times[row] / cells);
  }
  std::vector<double> medians(costs.size());
  std::ranges::transform(costs, medians.begin(), [](const auto& of) { return of.empty() ? NAN : testing::median(of); });
  return medians;
}

std::vector<Row> rows_of(const Host& host, const Case& work) {
  const Pipeline usual = host.load(work.pipeline);
  std::vector<Row> rows(work.rows.size());
  // A cap from the environment holds for every trial.
  const char* cap = std::getenv("LANDWEAVE_SIMD");
  const bool capped = cap != nullptr && *cap != '\0';
  for (int trial = 0; trial < (!work.native ? kWide : capped ? kAvx2 : kTrials); ++trial) {
    if (!capped) limit_simd(trial == kAvx2 ? "avx2" : "avx512");
    const std::vector<double> costs = measure(work, usual, static_cast<Trial>(trial));
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row].name = work.rows[row];
      rows[row].cost[trial] = costs[row];
    }
  }
  return rows;
}

void rank(const std::regex& filter) {
  const Host host;
  const TemporaryFolder folder;
  const auto wanted = [&](const std::string& name) { return std::regex_search(name, filter); };
  std::vector<Row> rows;
  for (const Case& work : all_cases(host, folder.path())) {
    if (std::ranges::none_of(work.rows, wanted)) continue;
    std::cerr << work.rows.front() << '\n';
    std::ranges::copy_if(rows_of(host, work), std::back_inserter(rows), wanted, &Row::name);
  }
  if (rows.empty()) throw Error(Status::bad_input, "no row matches the filter");
  print_ranking(std::move(rows), std::cout);
}

}  // namespace
}  // namespace landweave::breadth

int main(int count, char** words) {
  try {
    if (count > 2) throw std::invalid_argument("give at most one argument: a regular expression for the rows to time");
    landweave::breadth::rank(std::regex(count == 2 ? words[1] : ""));
    return 0;
  } catch (const std::exception& error) {
    std::cerr << words[0] << ": " << error.what() << '\n';
    return 1;
  }
}
