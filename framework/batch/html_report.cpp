#include <fmt/format.h>

#include <boost/beast/core/detail/base64.hpp>
#include <cmath>

#include "framework/batch/gallery.hpp"
#include "framework/formats/format.hpp"

namespace landweave::batch {
namespace {

constexpr std::string_view kReportStyle = R"(
:root { color-scheme: light dark; --ink: #1d2330; --faint: #667085; --card: #f3f5f9; --rule: #dde2ec; --bar: #3572c6; --good: #1a7f4b; --bad: #c7362f; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e4e8f0; --faint: #98a2b3; --card: #20242c; --rule: #353b47; --bar: #6ea8fe; --good: #52c98b; --bad: #ff8078; }
}
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); max-width: 1180px; margin: 2em auto; padding: 0 1em; }
h1 { margin: 0; } h1 + p { margin: 0 0 1em; color: var(--faint); } h2 { margin: 1.7em 0 0.6em; font-size: 1.25em; }
.cards, .totals, .wide { display: grid; gap: 12px; grid-template-columns: repeat(auto-fill, minmax(270px, 1fr)); }
.totals { grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); } .totals b { font-size: 1.9em; line-height: 1.25; }
.wide { grid-template-columns: 1fr; } .wide figure { border-left: 4px solid var(--bad); }
figure, pre { background: var(--card); border-radius: 6px; margin: 0; padding: 10px 12px; overflow-wrap: anywhere; }
pre { white-space: pre-wrap; } figure pre { padding: 0; margin-top: 6px; user-select: all; }
small { color: var(--faint); display: block; white-space: pre-line; } .good { color: var(--good); } .bad { color: var(--bad); }
img, svg { display: block; width: 100%; } img { border-radius: 3px; margin-bottom: 6px; }
rect { fill: var(--bar); } text { fill: var(--faint); font-size: 11px; } path { stroke: var(--rule); fill: none; }
)";

std::string in_base64(std::string_view bytes) {
  namespace codec = boost::beast::detail::base64;
  std::string text(codec::encoded_size(bytes.size()), '\0');
  codec::encode(text.data(), bytes.data(), bytes.size());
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
                     xml_text(column.name), svg, column.brief(least), column.brief(greatest), note);
}

std::string histograms(const Summary& summary) {
  std::string cards;
  std::vector<std::string> constants;
  for (std::size_t i = 0; i < summary.distributions.size(); ++i) {
    const Distribution& values = summary.distributions[i];
    const Column& column = summary.rows.columns[i];
    if (values.count == 0) continue;
    if (values.least == values.greatest) {
      constants.push_back(fmt::format("{} = {}", xml_text(column.name), column.text(values.least)));
      continue;
    }
    cards +=
        histogram(column, values.least, values.greatest, values.bars(Summary::kPlotBars),
                  fmt::format("mean {:.{}f}, 90% in {}\u2013{}", values.mean() / column.scale(), column.share ? 3 : 1,
                              column.brief(values.quantile(0.05)), column.brief(values.quantile(0.95))));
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

/// The axis of a density plot, whose bars share `length` pixels.
struct PlotAxis {
  const Column& column;
  const Distribution& values;
  double length;

  std::size_t bars() const { return values.bar_of(values.greatest, Summary::kPlotBars) + 1; }
  double step() const { return length / static_cast<double>(bars()); }

  /// Round values, each with its distance along the axis.
  std::vector<std::pair<double, std::string>> ticks() const {
    const auto least = static_cast<double>(values.least);
    const auto span = static_cast<double>(values.bars(Summary::kPlotBars).width) * static_cast<double>(bars());
    double gap = 1;
    for (int i = 0; span / gap > 8; ++i) gap *= i % 3 == 1 ? 2.5 : 2;
    const int decimals = std::max(0, static_cast<int>(std::ceil(std::log10(column.scale() / gap) - 1e-9)));
    std::vector<std::pair<double, std::string>> found;
    for (int i = 0; i <= 8; ++i) {
      const double value = (std::ceil(least / gap) + i) * gap;
      if (value < least + span)
        found.emplace_back((value - least + 0.5) / span * length,
                           fmt::format("{:.{}f}", value / column.scale(), decimals));
    }
    return found;
  }
};

std::string density_plot(const Summary& summary) {
  if (!summary.plotted) return {};
  constexpr double kLeft = 70, kBottom = 330;
  const auto [x, y] = *summary.plotted;
  const PlotAxis across{summary.rows.columns[x], summary.distributions[x], 1070};
  const PlotAxis up{summary.rows.columns[y], summary.distributions[y], 320};
  std::string svg;
  for (const auto& [at, label] : across.ticks()) {
    svg += fmt::format(R"(<path d="M{0:.1f} 10V{1}"/><text x="{0:.1f}" y="{2}" text-anchor="middle">{3}</text>)",
                       kLeft + at, kBottom, kBottom + 16, label);
  }
  for (const auto& [at, label] : up.ticks()) {
    svg += fmt::format(R"(<path d="M{0} {1:.1f}h{2}"/><text x="{3}" y="{1:.1f}" dy="4" text-anchor="end">{4}</text>)",
                       kLeft, kBottom - at, across.length, kLeft - 6, label);
  }
  const std::uint64_t densest = *std::max_element(summary.density.begin(), summary.density.end());
  for (std::size_t i = 0; i < summary.density.size(); ++i) {
    if (summary.density[i] == 0) continue;
    const std::size_t row = i / Summary::kPlotBars;
    svg += fmt::format(
        R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" opacity="{:.2f}"><title>{}</title></rect>)",
        kLeft + across.step() * static_cast<double>(i % Summary::kPlotBars),
        kBottom - up.step() * static_cast<double>(row + 1), across.step(), up.step(),
        0.08 + 0.92 * std::sqrt(static_cast<double>(summary.density[i]) / static_cast<double>(densest)),
        counted(summary.density[i], "seed"));
  }
  return fmt::format(R"svg(<h2>Density</h2>
<figure><b>{1} against {0}</b><svg viewBox="0 0 1156 370" shape-rendering="crispEdges">{2}
<text x="605" y="365" text-anchor="middle">{0}</text><text transform="translate(12 170) rotate(-90)" text-anchor="middle">{1}</text></svg>
<small>The strongest cell holds {3}. --plot X,Y picks other metrics.</small></figure>
)svg",
                     xml_text(across.column.name), xml_text(up.column.name), svg, counted(densest, "seed"));
}

std::string totals(const Summary& summary) {
  std::string cards;
  const auto add = [&](std::uint64_t count, const std::string& label, const char* mood) {
    cards += fmt::format(R"(<figure><b class="{}">{}</b><small>{}</small></figure>)", count > 0 ? mood : "", count,
                         xml_text(label));
  };
  add(summary.count, "seeds", "");
  add(summary.count - summary.failures.count(), "valid", "good");
  add(summary.retried_seeds(), "valid after a retry", "");
  add(summary.failures.count(), "failed", "bad");
  if (!summary.where.empty()) add(summary.match_count, "where " + summary.where, "");
  return fmt::format("<div class=\"totals\">{}</div>\n", cards);
}

std::string failure_cards(const Failures& failures) {
  std::string cards;
  for (const FailureGroup& group : failures.groups()) {
    cards += fmt::format("<figure><b>{}: {}</b><div>seed {}: {}</div>", counted(group.count, "seed"),
                         xml_text(group.title()), group.labels[0], xml_text(group.first.failure.message));
    if (group.count > 1) cards += fmt::format("<small>also: {}</small>", group.others());
    cards += fmt::format("<pre>{}</pre></figure>\n", xml_text(group.replay));
  }
  return cards.empty() ? cards : fmt::format("<h2>Failures</h2>\n<div class=\"wide\">{}</div>\n", cards);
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
        fmt::format("<figure>{}<b>seed {}</b><small>{}</small></figure>\n", picture, seed, xml_text(exhibit.caption));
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
<h1>Sweep of {1}</h1><p>{3}</p>
)",
                                 stamp, xml_text(summary.name), kReportStyle, summary.headline());
  html += totals(summary) + failure_cards(summary.failures);
  if (summary.comparison)
    html += fmt::format("<h2>Changes</h2>\n<pre>{}</pre>\n", xml_text(summary.comparison->text()));
  return html + histograms(summary) + density_plot(summary) + gallery_sections(gallery) + "</body></html>\n";
}

}  // namespace landweave::batch
