#include "framework/batch/comparison.hpp"

#include <cmath>

#include "framework/batch/failures.hpp"
#include "framework/formats/format.hpp"
#include "framework/world/suggest.hpp"

namespace landweave::batch {
namespace {

constexpr std::size_t kChangesListed = 1000, kChangesPrinted = 20;

}  // namespace

double Comparison::Drift::percent() const {
  return after == before ? 0 : before == 0 ? std::copysign(100, after) : 100 * (after - before) / std::abs(before);
}

void Comparison::Seeds::add(std::uint64_t seed) {
  if (++count <= kChangesListed) first.push_back(std::to_string(seed));
}

Comparison::Comparison(const std::filesystem::path& earlier, const std::vector<Column>& columns,
                       std::optional<double> tolerance)
    : earlier_(earlier), tolerance_(tolerance) {
  removed_ = earlier_.names();
  for (const char* name : {"seed", "status", "attempts", "hash"}) {
    if (const auto theirs = earlier_.column(name)) removed_[*theirs].clear();
  }
  for (std::size_t ours = 0; ours < columns.size(); ++ours) {
    if (const auto theirs = earlier_.column(columns[ours].name)) {
      drifts_.push_back({columns[ours], ours, *theirs});
      removed_[*theirs].clear();
    } else {
      added_.push_back(columns[ours].name);
    }
  }
  std::erase(removed_, "");
  if (tolerance && drifts_.empty())
    throw Error(Status::bad_input,
                fmt::format("\"{}\" has none of these metrics, so --tolerance would check nothing", earlier.string()));
}

void Comparison::add(const Row& row) {
  while (earlier_.seed() && *earlier_.seed() < row.seed) earlier_.advance();
  if (earlier_.seed() != row.seed) return void(++unmatched_);
  ++compared_;
  const bool was_valid = earlier_.fate() == Fate::ok;
  if (was_valid != row.valid()) (was_valid ? broken_ : mended_).add(row.seed);
  if (earlier_.fate() != row.verdict.fate || (was_valid && earlier_.hash() != row.hash)) changed_.add(row.seed);
  for (Drift& drift : drifts_) {
    const std::optional<double> before = earlier_.number(drift.theirs);
    if (row.values[drift.ours] == kAbsent || !before) continue;
    const double after = drift.column.real(row.values[drift.ours]);
    ++drift.count;
    drift.changed += *before != after ? 1 : 0;
    drift.before += *before;
    drift.after += after;
  }
}

void Comparison::finish() const {
  if (compared_ == 0)
    throw Error(Status::bad_input, fmt::format("\"{}\" has none of these seeds, so there is nothing to compare",
                                               earlier_.path().string()));
}

bool Comparison::passed() const {
  if (!tolerance_) return changed_.count == 0;
  return std::all_of(drifts_.begin(), drifts_.end(),
                     [&](const Drift& drift) { return std::abs(drift.percent()) <= *tolerance_; });
}

std::string Comparison::text() const {
  std::string text = fmt::format("compared with {}: {} of {} changed", earlier_.path().string(), changed_.count,
                                 counted(compared_, "seed"));
  text += unmatched_ > 0 ? fmt::format("; it lacks {} more\n", unmatched_) : "\n";
  for (const auto& [label, seeds] :
       {std::pair{"changed", &changed_}, {"now failing", &broken_}, {"now valid", &mended_}}) {
    if (seeds->count == 0) continue;
    const std::size_t shown = std::min(seeds->first.size(), kChangesPrinted);
    text += fmt::format("  {} ({}): {}{}\n", label, seeds->count, fmt::join(std::span(seeds->first).first(shown), " "),
                        seeds->count > shown ? " ..." : "");
  }
  for (const Drift& drift : drifts_) {
    if (drift.changed == 0) continue;
    const auto count = static_cast<double>(drift.count);
    text += fmt::format("  {}: mean {:.5g} -> {:.5g} ({:+.2f}%), different for {}{}\n", drift.column.name,
                        drift.before / count, drift.after / count, drift.percent(), counted(drift.changed, "seed"),
                        tolerance_ && std::abs(drift.percent()) > *tolerance_ ? "; past the tolerance" : "");
  }
  if (!added_.empty()) text += fmt::format("  only in this sweep: {}\n", fmt::join(added_, " "));
  if (!removed_.empty()) text += fmt::format("  only in the earlier one: {}\n", fmt::join(removed_, " "));
  return text;
}

std::string Comparison::json() const {
  Names metrics;
  for (const Drift& drift : drifts_) {
    if (drift.count == 0) continue;
    const auto count = static_cast<double>(drift.count);
    metrics.push_back(fmt::format(R"({}: {{"before": {}, "after": {}, "percent": {}, "changed": {}}})",
                                  json_string(drift.column.name), drift.before / count, drift.after / count,
                                  drift.percent(), drift.changed));
  }
  return fmt::format(
      R"({{"passed": {}, "compared": {}, "changed": {}, "now_failing": {}, "now_valid": {}, "seeds": {}, "metrics": {{{}}}, )"
      R"("added_metrics": {}, "removed_metrics": {}}})",
      passed(), compared_, changed_.count, broken_.count, mended_.count, json_strings(changed_.first),
      fmt::join(metrics, ", "), json_strings(added_), json_strings(removed_));
}

}  // namespace landweave::batch
