#include "framework/engine/blame.hpp"

#include <fmt/format.h>

#include <set>

namespace landweave {
namespace {

/// Adds the passes that made a slot what it is, and returns the earliest.
int trace(const Graph& graph, const std::vector<int>& slots, std::set<int>& writers) {
  int earliest = static_cast<int>(graph.passes.size());
  for (std::vector<int> waiting = slots; !waiting.empty();) {
    const int slot = waiting.back();
    waiting.pop_back();
    const Task& task = graph.tasks[graph.slots[slot].task];
    writers.insert(task.pass);
    earliest = std::min(earliest, task.pass);
    const int port = task.outputs[static_cast<std::size_t>(slot - task.outputs[0].slot)].port;
    for (const Input& input : task.inputs) {
      if (input.port == port) waiting.insert(waiting.end(), input.slots.begin(), input.slots.end());
    }
  }
  return earliest;
}

/// The passes that wrote what a guarantee reads, from the first after which all of it existed.
std::vector<int> suspects_of(const Graph& graph, const Task& guarantee, const std::vector<char>& active) {
  std::set<int> writers;
  int first = 0;
  for (const Input& input : guarantee.inputs) {
    if (!input.slots.empty()) first = std::max(first, trace(graph, input.slots, writers));
  }
  for (const int task : guarantee.after) first = std::max(first, *writers.insert(graph.tasks[task].pass).first);
  std::vector<int> suspects;
  std::copy_if(writers.lower_bound(first), writers.end(), std::back_inserter(suspects),
               [&](int pass) { return active[pass] != 0; });
  return suspects;
}

/// The index of a suspect after which the guarantee held, while after the next it did not.
std::optional<std::size_t> last_good(Run& run, int guarantee, const std::vector<int>& suspects,
                                     const std::vector<int>& rerolls, const std::vector<char>& active) {
  const Schedule schedule = make_schedule(run.graph, guarantee + 1, {}, run.request.cache != nullptr);
  const auto held_after = [&](std::size_t suspect) {
    std::vector<char> earlier = active;
    for (int pass = 0; pass < guarantee; ++pass) {
      if (pass > suspects[suspect] || run.graph.passes[pass].guarantee()) earlier[pass] = 0;
    }
    return !Attempt(run, schedule, rerolls, earlier).execute();
  };
  // One at a time through the last few, then in growing strides, so that a long pipeline costs few runs.
  for (std::size_t bad = suspects.size() - 1; bad > 0;) {
    std::size_t good = bad - std::min(bad, 1 + (suspects.size() - bad) / 16);
    if (!held_after(good)) {
      bad = good;
      continue;
    }
    while (bad - good > 1) {
      const std::size_t middle = (good + bad) / 2;
      (held_after(middle) ? good : bad) = middle;
    }
    return good;
  }
  return std::nullopt;
}

}  // namespace

GenerationError explain_failure(Run& run, const Verdict& verdict, const std::vector<int>& rerolls,
                                const std::vector<char>& active, int attempt, int attempts) {
  const Task& task = run.graph.tasks[verdict.task];
  const Pass& failed = run.graph.passes[task.pass];
  Failure failure{failed.id, failed.guarantee(), verdict.message, verdict.cells, {}, {}, {}, attempt, attempts};
  const auto accuse = [&](const Pass& pass) {
    failure.blamed = pass.id;
    failure.blamed_at = fmt::format("{}:{}", pass.file, pass.line);
  };
  accuse(failed);
  std::string message = fmt::format("seed {}: {} \"{}\" failed: {}", run.seed.value(),
                                    failed.guarantee() ? "guarantee" : "pass", failed.id, verdict.message);
  const std::vector<int> suspects = failed.guarantee() ? suspects_of(run.graph, task, active) : std::vector<int>();
  if (suspects.empty()) {
    message += fmt::format("\n  at {}", failure.blamed_at);
  } else if (const auto good = last_good(run, task.pass, suspects, rerolls, active)) {
    failure.held_after = run.graph.passes[suspects[*good]].id;
    accuse(run.graph.passes[suspects[*good + 1]]);
    message += fmt::format("\n  it held after \"{}\" and was broken by \"{}\" ({})", failure.held_after, failure.blamed,
                           failure.blamed_at);
  } else {
    accuse(run.graph.passes[suspects.back()]);
    message += fmt::format("\n  it never held; the last pass that could have mended it was \"{}\" ({})", failure.blamed,
                           failure.blamed_at);
  }
  if (attempts > 1) message += fmt::format("\n  all {} attempts failed; this was attempt {}", attempts, attempt);
  return {Status::no_valid_world, message, std::move(failure)};
}

}  // namespace landweave
