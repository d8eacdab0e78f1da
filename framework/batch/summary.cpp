#include "framework/batch/summary.hpp"

#include <bitset>

#include "framework/formats/format.hpp"
#include "framework/world/suggest.hpp"

namespace landweave::batch {
namespace {

constexpr std::size_t kMatchesListed = 10'000, kMatchesPrinted = 100;
constexpr std::size_t kTypicalSeeds = 8;
constexpr std::size_t kSampledRows = 1000, kMostPlotCandidates = 48;

std::string sparkline(const Distribution& distribution) {
  constexpr std::array kBlocks{" ", "\u2581", "\u2582", "\u2583", "\u2584", "\u2585", "\u2586", "\u2587", "\u2588"};
  const std::vector<std::uint64_t> counts = distribution.bars(20).counts;
  const std::uint64_t tallest = *std::max_element(counts.begin(), counts.end());
  std::string line;
  for (const std::uint64_t count : counts) line += kBlocks[(count * 8 + tallest - 1) / tallest];
  return line;
}

std::string metrics_table(const std::vector<Column>& columns, const std::vector<Distribution>& distributions) {
  std::size_t width = 6;
  for (const Column& column : columns) width = std::max(width, column.name.size());
  std::string table;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const Distribution& values = distributions[i];
    if (values.count == 0) continue;
    table += fmt::format("{:<{}}", columns[i].name, width);
    for (const std::int64_t value :
         {values.least, values.quantile(0.05), values.quantile(0.5), values.quantile(0.95), values.greatest})
      table += fmt::format(" {:>8}", columns[i].brief(value));
    table +=
        fmt::format(" {:8.{}f}  {}\n", values.mean() / columns[i].scale(), columns[i].share ? 3 : 1, sparkline(values));
  }
  if (table.empty()) return table;
  return fmt::format("\n{:<{}} {:>8}\n{}", "metric", width,
                     fmt::join(std::array{"min", "5%", "median", "95%", "max", "mean"}, " "), table);
}

}  // namespace

Summary::Summary(const Pipeline& pipeline, const Rows& source, const SweepOptions& options, const BatchOptions& batch,
                 RowFilter& filter, std::optional<Comparison>& earlier)
    : name(pipeline.legend().pipeline),
      where(options.where),
      rows(source),
      comparison(earlier),
      failures(pipeline, batch, "seed"),
      distributions(source.columns.size()) {
  std::vector<std::vector<std::int64_t>> sample;
  rows.each([&](const Row& row) {
    if (count++ == 0) first_seed = row.seed;
    if (earlier) earlier->add(row);
    if (!row.valid()) return failures.add(row.item, row.verdict, {std::to_string(row.seed), row.seed});
    if (Retries& retries = attempts[row.attempts]; retries.seeds++ == 0) retries.first_seed = row.seed;
    for (std::size_t i = 0; i < row.values.size(); ++i) {
      if (row.values[i] != kAbsent) distributions[i].measure(row.values[i], row.seed);
    }
    if (filter.active() && filter.matches(row) && ++match_count <= kMatchesListed) matches.push_back(row.seed);
    if (sample.size() < kSampledRows) sample.push_back(row.values);
  });
  if (earlier && count > 0) earlier->finish();
  if (options.plot.empty()) {
    choose_plot(sample);
  } else {
    plotted = {column_named(rows.columns, options.plot[0]), column_named(rows.columns, options.plot[1])};
    if (distributions[(*plotted)[0]].count == 0 || distributions[(*plotted)[1]].count == 0) plotted.reset();
  }
  place_rows();
}

std::optional<std::size_t> Summary::plot_cell(const std::array<std::size_t, 2>& axes,
                                              std::span<const std::int64_t> values) const {
  const auto [x, y] = axes;
  if (values[x] == kAbsent || values[y] == kAbsent) return std::nullopt;
  return distributions[y].bar_of(values[y], kPlotBars) * kPlotBars + distributions[x].bar_of(values[x], kPlotBars);
}

/// The pair that fills the most cells: two metrics that both vary, and do not say the same thing.
void Summary::choose_plot(const std::vector<std::vector<std::int64_t>>& sample) {
  std::size_t most = 1;
  for (std::size_t y = 1; y < std::min(distributions.size(), kMostPlotCandidates); ++y) {
    for (std::size_t x = 0; x < y; ++x) {
      std::bitset<kPlotBars * kPlotBars> filled;
      for (const std::vector<std::int64_t>& values : sample) {
        if (const auto cell = plot_cell({x, y}, values)) filled.set(*cell);
      }
      if (filled.count() > most) most = filled.count(), plotted = {x, y};
    }
  }
}

void Summary::place_rows() {
  std::vector<std::pair<double, double>> norms;
  for (const Distribution& values : distributions) {
    const bool varies = values.count > 0 && values.deviation() > 0;
    norms.emplace_back(varies ? values.mean() : 0, varies ? 1 / values.deviation() : 0);
  }
  density.resize(kPlotBars * kPlotBars);
  rows.each([&](const Row& row) {
    if (!row.valid()) return;
    std::pair<double, std::uint64_t> entry{0, row.seed};
    for (std::size_t i = 0; i < row.values.size(); ++i) {
      if (row.values[i] == kAbsent) continue;
      distributions[i].place(row.values[i]);
      const double offset = (static_cast<double>(row.values[i]) - norms[i].first) * norms[i].second;
      entry.first += offset * offset;
    }
    if (const auto cell = plotted ? plot_cell(*plotted, row.values) : std::nullopt) ++density[*cell];
    typical.insert(std::upper_bound(typical.begin(), typical.end(), entry), entry);
    if (typical.size() > kTypicalSeeds) typical.pop_back();
  });
}

std::uint64_t Summary::retried_seeds() const {
  return count - failures.count() - (attempts.contains(1) ? attempts.at(1).seeds : 0);
}

std::string Summary::headline() const {
  if (count == 0) return "no seeds fall to this shard";
  return fmt::format("seeds {}..{}: {} valid, {} failed", first_seed, first_seed + count - 1, count - failures.count(),
                     failures.count());
}

std::string Summary::text() const {
  std::string text = fmt::format("{}, {}\n", name, headline());
  if (!attempts.empty()) {
    const std::uint64_t valid = count - failures.count();
    const std::uint64_t retried = retried_seeds();
    const auto& [most, worst] = *attempts.rbegin();
    text += retried == 0
                ? "no valid seed needed a retry\n"
                : fmt::format("{} needed retries ({:.3g}%); the most attempts were {}, for seed {}\n",
                              counted(retried, "valid seed"),
                              100 * static_cast<double>(retried) / static_cast<double>(valid), most, worst.first_seed);
  }
  text += metrics_table(rows.columns, distributions) + failures.text();
  if (!where.empty()) {
    const std::size_t shown = std::min(matches.size(), kMatchesPrinted);
    text += fmt::format("\n{} where {}\n", counted(match_count, "seed"), where);
    if (shown > 0)
      text += fmt::format("  {}{}\n", fmt::join(std::span(matches).first(shown), " "),
                          match_count > shown ? " ... (-o FILE.csv lists all)" : "");
  }
  return comparison ? text + "\n" + comparison->text() : text;
}

std::string Summary::json() const {
  Names retries;
  for (const auto& [number, taken] : attempts) retries.push_back(fmt::format(R"("{}": {})", number, taken.seeds));
  Names metrics;
  for (std::size_t i = 0; i < distributions.size(); ++i) {
    const Distribution& values = distributions[i];
    const Column& column = rows.columns[i];
    if (values.count == 0) continue;
    metrics.push_back(fmt::format(
        R"({}: {{"count": {}, "min": {}, "p5": {}, "median": {}, "p95": {}, "max": {}, "mean": {}, "deviation": {}, )"
        R"("min_seed": "{}", "max_seed": "{}"}})",
        json_string(column.name), values.count, column.text(values.least), column.text(values.quantile(0.05)),
        column.text(values.quantile(0.5)), column.text(values.quantile(0.95)), column.text(values.greatest),
        values.mean() / column.scale(), values.deviation() / column.scale(), values.least_seed, values.greatest_seed));
  }
  std::string json = fmt::format(
      R"("pipeline": {}, "first": "{}", "count": {}, "valid": {}, "failed": {}, "attempts": {{{}}}, "failures": {}, "metrics": {{{}}})",
      json_string(name), first_seed, count, count - failures.count(), failures.count(), fmt::join(retries, ", "),
      failures.json(), fmt::join(metrics, ", "));
  if (!where.empty()) {
    Names seeds;
    for (const std::uint64_t seed : matches) seeds.push_back(std::to_string(seed));
    json += fmt::format(R"(, "where": {}, "matched": {}, "matches": {})", json_string(where), match_count,
                        json_strings(seeds));
  }
  return comparison ? json + R"(, "comparison": )" + comparison->json() : json;
}

}  // namespace landweave::batch
