#include "framework/batch/failures.hpp"

#include <algorithm>

#include "framework/formats/format.hpp"

namespace landweave::batch {
namespace {

constexpr std::size_t kFailuresListed = 10;

}  // namespace

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string json_strings(const std::vector<std::string>& texts) {
  std::string list;
  for (const std::string& text : texts) list += (list.empty() ? "" : ", ") + json_string(text);
  return "[" + list + "]";
}

std::string FailureGroup::title() const {
  const Failure& failure = first.failure;
  const char* deed = std::array{"", "failed", "went wrong", "crashed", "ran out of time", "ran out of memory"}.at(
      static_cast<std::size_t>(first.fate));
  if (failure.pass.empty()) return fmt::format("the worker {} outside any pass", deed);
  const std::string blame = failure.blamed == failure.pass ? ""
                            : failure.held_after.empty() ? fmt::format(": it never held, up to \"{}\"", failure.blamed)
                                                         : fmt::format(", broken by \"{}\"", failure.blamed);
  return fmt::format("{} \"{}\" {}{} ({})", failure.guarantee ? "guarantee" : "pass", failure.pass, deed, blame,
                     failure.blamed_at);
}

std::string FailureGroup::others() const {
  return fmt::format("{}{}", fmt::join(labels.begin() + 1, labels.end(), " "), count > labels.size() ? " ..." : "");
}

Failures::Failures(const Pipeline& pipeline, const BatchOptions& options, std::string noun)
    : graph_(pipeline.graph()), options_(options), noun_(std::move(noun)) {}

void Failures::add(std::uint64_t item, const Verdict& verdict, const Place& place) {
  ++count_;
  auto group = std::find_if(groups_.begin(), groups_.end(), [&](const FailureGroup& other) {
    const Failure& known = other.first.failure;
    return other.first.fate == verdict.fate && known.pass == verdict.failure.pass &&
           known.blamed == verdict.failure.blamed;
  });
  if (group == groups_.end()) {
    group = groups_.insert(group, {verdict, 0, {}, {}, {}});
    for (const PassGraph::Pass& pass : graph_.passes) {
      if (pass.id == verdict.failure.blamed)
        group->first.failure.blamed_at = fmt::format("{}:{}", pass.file, pass.line);
    }
    if (options_.replay) group->replay = options_.replay(place.seed, verdict.failure, place.region);
  }
  if (++group->count > kFailuresListed) return;
  group->items.push_back(item);
  group->labels.push_back(place.label);
}

std::vector<FailureGroup> Failures::groups() const {
  std::vector<FailureGroup> sorted = groups_;
  std::stable_sort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) { return a.count > b.count; });
  return sorted;
}

std::string Failures::text() const {
  std::string text;
  for (const FailureGroup& group : groups()) {
    text += fmt::format("\n{}: {}\n  {} {}: {}\n", counted(group.count, noun_), group.title(), noun_, group.labels[0],
                        group.first.failure.message);
    if (group.count > 1) text += fmt::format("  also: {}\n", group.others());
    if (!group.replay.empty()) text += fmt::format("  replay: {}\n", group.replay);
  }
  return text;
}

std::string Failures::json() const {
  std::vector<std::string> entries;
  for (const FailureGroup& group : groups()) {
    const Failure& failure = group.first.failure;
    entries.push_back(fmt::format(
        R"({{"status": "{}", "{}": {}, "blamed": {}, "count": {}, "{}s": {}, "message": {}, "replay": {}}})",
        name_of(group.first.fate), failure.guarantee ? "guarantee" : "pass", json_string(failure.pass),
        json_string(failure.blamed), group.count, noun_, json_strings(group.labels), json_string(failure.message),
        json_string(group.replay)));
  }
  return fmt::format("[{}]", fmt::join(entries, ", "));
}

}  // namespace landweave::batch
