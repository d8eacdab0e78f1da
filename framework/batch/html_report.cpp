#include <fmt/format.h>

#include <cmath>

#include "framework/batch/gallery.hpp"

namespace landweave::batch {
namespace {

constexpr std::string_view kReportStyle = R"(
:root { color-scheme: light dark; --ink: #1d2330; --faint: #667085; --card: #f3f5f9; --bar: #3572c6; }
@media (prefers-color-scheme: dark) { :root { --ink: #e4e8f0; --faint: #98a2b3; --card: #20242c; --bar: #6ea8fe; } }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); max-width: 1180px; margin: 2em auto; padding: 0 1em; }
h1 { margin-bottom: 0; } h2 { margin-top: 1.8em; }
.cards { display: grid; gap: 12px; grid-template-columns: repeat(auto-fill, minmax(270px, 1fr)); }
figure, pre { background: var(--card); border-radius: 6px; margin: 0; padding: 10px; overflow-wrap: anywhere; }
pre { white-space: pre-wrap; } small { color: var(--faint); display: block; }
img, svg { display: block; width: 100%; } img { image-rendering: pixelated; }
rect { fill: var(--bar); } text { fill: var(--faint); font-size: 11px; } path { stroke: var(--faint); fill: none; }
)";

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) escaped += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : std::string(1, c);
  return escaped;
}

std::string in_base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < count; ++i)
      bits |= std::uint32_t{static_cast<std::uint8_t>(bytes[at + i])} << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i) text += i <= count ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

std::string histogram(const Column& column, std::int64_t least, std::int64_t greatest, const Distribution::Bars& bars,
                      const std::string& note) {
  const auto tallest = static_cast<double>(*std::max_element(bars.counts.begin(), bars.counts.end()));
  const double step = 250.0 / static_cast<double>(bars.counts.size());
  std::string svg;
  for (std::size_t i = 0; i < bars.counts.size(); ++i) {
    if (bars.counts[i] == 0) continue;
    // A single seed must still show.
    const double height = std::max(1.0, 80 * static_cast<double>(bars.counts[i]) / tallest);
    svg += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"><title>{}{}: {}</title></rect>)",
                       step * static_cast<double>(i), 84 - height, step - 1, height, bars.width > 1 ? "from " : "",
                       column.text(static_cast<std::int64_t>(static_cast<std::uint64_t>(least) + i * bars.width)),
                       counted(bars.counts[i], "seed"));
  }
  return fmt::format(R"(<figure><b>{}</b><svg viewBox="0 0 250 100">{}<text y="97">{}</text>)"
                     R"(<text x="250" y="97" text-anchor="end">{}</text></svg><small>{}</small></figure>)"
                     "\n",
                     html_text(column.name), svg, column.text(least), column.text(greatest), note);
}

std::string histograms(const Summary& summary) {
  std::string cards;
  std::vector<std::string> constants;
  for (std::size_t i = 0; i < summary.distributions.size(); ++i) {
    const Distribution& values = summary.distributions[i];
    const Column& column = summary.rows.columns[i];
    if (values.count == 0) continue;
    if (values.least == values.greatest) {
      constants.push_back(fmt::format("{} = {}", html_text(column.name), column.text(values.least)));
      continue;
    }
    cards += histogram(column, values.least, values.greatest, values.bars(Summary::kPlotBars),
                       fmt::format("mean {:.4g}; 90% from {} to {}", values.mean() / column.scale(),
                                   column.text(values.quantile(0.05)), column.text(values.quantile(0.95))));
  }
  if (summary.attempts.empty()) return cards;
  const std::int64_t most = summary.attempts.rbegin()->first;
  Distribution::Bars bars{static_cast<std::uint64_t>(most - 1) / Summary::kPlotBars + 1, {}};
  bars.counts.resize(static_cast<std::uint64_t>(most - 1) / bars.width + 1);
  for (const auto& [number, taken] : summary.attempts)
    bars.counts[static_cast<std::uint64_t>(number - 1) / bars.width] += taken.seeds;
  if (most > 1)
    cards += histogram({"attempts"}, 1, most, bars,
                       fmt::format("the most for seed {}", summary.attempts.rbegin()->second.first_seed));
  if (most == 1) constants.emplace_back("attempts = 1");
  return fmt::format("<h2>Metrics</h2>\n<div class=\"cards\">{}</div>\n", cards) +
         (constants.empty() ? ""
                            : fmt::format("<p>The same in every valid world: {}.</p>\n", fmt::join(constants, ", ")));
}

std::string density_plot(const Summary& summary) {
  if (!summary.plotted) return {};
  const auto [x, y] = *summary.plotted;
  const Distribution& across = summary.distributions[x];
  const Distribution& up = summary.distributions[y];
  const double width = 440.0 / static_cast<double>(across.bar_of(across.greatest, Summary::kPlotBars) + 1);
  const double height = 300.0 / static_cast<double>(up.bar_of(up.greatest, Summary::kPlotBars) + 1);
  const auto densest = static_cast<double>(*std::max_element(summary.density.begin(), summary.density.end()));
  std::string cells;
  for (std::size_t i = 0; i < summary.density.size(); ++i) {
    if (summary.density[i] == 0) continue;
    const std::size_t row = i / Summary::kPlotBars;
    cells += fmt::format(
        R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" opacity="{:.2f}"><title>{}</title></rect>)",
        70 + width * static_cast<double>(i % Summary::kPlotBars), 305 - height * static_cast<double>(row + 1), width,
        height, 0.1 + 0.9 * std::sqrt(static_cast<double>(summary.density[i]) / densest),
        counted(summary.density[i], "seed"));
  }
  const std::vector<Column>& columns = summary.rows.columns;
  return fmt::format(R"svg(<h2>Density</h2>
<figure style="max-width: 640px"><svg viewBox="0 0 520 330" shape-rendering="crispEdges">{}<path d="M69 5V306H510"/>
<text x="70" y="322">{}</text><text x="290" y="322" text-anchor="middle">{}</text><text x="510" y="322" text-anchor="end">{}</text>
<text x="64" y="305" text-anchor="end">{}</text><text transform="translate(58 155) rotate(-90)" text-anchor="middle">{}</text>
<text x="64" y="14" text-anchor="end">{}</text></svg>
<small>Stronger cells hold more seeds. --plot X,Y picks other metrics.</small></figure>
)svg",
                     cells, columns[x].text(across.least), html_text(columns[x].name), columns[x].text(across.greatest),
                     columns[y].text(up.least), html_text(columns[y].name), columns[y].text(up.greatest));
}

std::string gallery_sections(const std::vector<Exhibit>& gallery) {
  std::string html;
  for (std::size_t i = 0; i < gallery.size(); ++i) {
    const Exhibit& exhibit = gallery[i];
    if (i == 0 || gallery[i - 1].section != exhibit.section)
      html += fmt::format("<h2>{} worlds</h2>\n<div class=\"cards\">", exhibit.section);
    const std::uint64_t seed = exhibit.request.seed->value();
    const std::string picture =
        exhibit.png.empty()
            ? "<small>There is no world to show.</small>"
            : fmt::format(R"(<img alt="seed {}" src="data:image/png;base64,{}">)", seed, in_base64(exhibit.png));
    html +=
        fmt::format("<figure>{}<b>seed {}</b><small>{}</small></figure>\n", picture, seed, html_text(exhibit.caption));
    if (i + 1 == gallery.size() || gallery[i + 1].section != exhibit.section) html += "</div>\n";
  }
  return html;
}

}  // namespace

std::string html_report(const Summary& summary, const std::vector<Exhibit>& gallery, const std::string& stamp) {
  std::string html = fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="sweep" content="{0}">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>Sweep of {1}</title>
<style>{2}</style></head><body>
<h1>{1}</h1><p>{3}</p>
)",
                                 stamp, html_text(summary.name), kReportStyle, summary.headline());
  if (!summary.where.empty())
    html += fmt::format("<p>{} where <code>{}</code></p>\n", counted(summary.match_count, "seed"),
                        html_text(summary.where));
  if (summary.failures.count() > 0)
    html += fmt::format("<h2>Failures</h2>\n<pre>{}</pre>\n", html_text(summary.failures.text()));
  if (summary.comparison)
    html += fmt::format("<h2>Changes</h2>\n<pre>{}</pre>\n", html_text(summary.comparison->text()));
  return html + histograms(summary) + density_plot(summary) + gallery_sections(gallery) + "</body></html>\n";
}

}  // namespace landweave::batch
