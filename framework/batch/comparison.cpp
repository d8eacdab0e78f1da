#include "framework/batch/comparison.hpp"

#include <charconv>
#include <cmath>

#include "framework/batch/failures.hpp"
#include "framework/expression/parser.hpp"
#include "framework/formats/format.hpp"

namespace landweave::batch {
namespace {

constexpr std::size_t kChangesListed = 1000, kChangesPrinted = 20;

std::vector<std::string> split_csv(std::string_view line) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (const char c : line) {
    if (c == '"') {
      quoted = !quoted;
    } else if (c == ',' && !quoted) {
      cells.emplace_back();
    } else if (c != '\r') {
      cells.back() += c;
    }
  }
  return cells;
}

}  // namespace

double Comparison::Drift::percent() const {
  return after == before ? 0 : before == 0 ? std::copysign(100, after) : 100 * (after - before) / std::abs(before);
}

void Comparison::Seeds::add(std::uint64_t seed) {
  if (++count <= kChangesListed) first.push_back(std::to_string(seed));
}

Comparison::Comparison(const std::filesystem::path& earlier, const std::vector<Column>& columns,
                       std::optional<double> tolerance)
    : path_(earlier), file_(earlier), tolerance_(tolerance), line_(1) {
  if (!file_) throw platform::file_error("read", earlier, errno);
  std::string header;
  std::getline(file_, header);
  const Names names = split_csv(header.starts_with("\ufeff") ? header.substr(3) : header);
  if (names.size() < 4 || names[0] != "seed" || names[1] != "status" || names[3] != "hash")
    throw malformed("a sweep's CSV begins with seed,status,attempts,hash");
  width_ = names.size();
  for (std::size_t ours = 0; ours < columns.size(); ++ours) {
    const auto theirs = std::find(names.begin() + 4, names.end(), columns[ours].name);
    if (theirs != names.end())
      drifts_.push_back({columns[ours], ours, static_cast<std::size_t>(theirs - names.begin())});
  }
  advance();
}

Error Comparison::malformed(const char* problem) const {
  return {Status::bad_input, fmt::format("{}:{}:1: {}", path_.string(), line_, problem)};
}

bool Comparison::advance() {
  std::string line;
  for (; line.empty() || line == "\r"; ++line_) {
    if (!std::getline(file_, line)) return seed_.reset(), false;
  }
  cells_ = split_csv(line);
  if (cells_.size() != width_) throw malformed("this row has not as many cells as the first");
  std::uint64_t seed = 0;
  const char* end = cells_[0].data() + cells_[0].size();
  if (const auto read = std::from_chars(cells_[0].data(), end, seed); read.ec != std::errc() || read.ptr != end)
    throw malformed("a row begins with a seed, as a whole number");
  if (seed_ && seed <= *seed_) throw malformed("the rows must be in the order of their seeds");
  seed_ = seed;
  return true;
}

void Comparison::add(const Row& row) {
  while (seed_ && *seed_ < row.seed) advance();
  if (seed_ != row.seed) return void(++unmatched_);
  ++compared_;
  const bool was_valid = cells_[1] == "ok";
  if (was_valid != row.valid()) (was_valid ? broken_ : mended_).add(row.seed);
  if (cells_[1] != name_of(row.verdict.fate) || (was_valid && cells_[3] != to_hex(row.hash))) changed_.add(row.seed);
  for (Drift& drift : drifts_) {
    if (row.values[drift.ours] == kAbsent || cells_[drift.theirs].empty()) continue;
    const std::optional<double> before = expression::parse_number(cells_[drift.theirs]);
    if (!before) throw malformed("a metric must be a number, or empty");
    const double after = drift.column.real(row.values[drift.ours]);
    ++drift.count;
    drift.changed += *before != after ? 1 : 0;
    drift.before += *before;
    drift.after += after;
  }
}

void Comparison::finish() const {
  if (compared_ == 0)
    throw Error(Status::bad_input,
                fmt::format("\"{}\" has none of these seeds, so there is nothing to compare", path_.string()));
}

bool Comparison::passed() const {
  if (!tolerance_) return changed_.count == 0;
  return std::all_of(drifts_.begin(), drifts_.end(),
                     [&](const Drift& drift) { return std::abs(drift.percent()) <= *tolerance_; });
}

std::string Comparison::text() const {
  std::string text =
      fmt::format("compared with {}: {} of {} changed", path_.string(), changed_.count, counted(compared_, "seed"));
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
      R"({{"passed": {}, "compared": {}, "changed": {}, "now_failing": {}, "now_valid": {}, "seeds": {}, "metrics": {{{}}}}})",
      passed(), compared_, changed_.count, broken_.count, mended_.count, json_strings(changed_.first),
      fmt::join(metrics, ", "));
}

}  // namespace landweave::batch
