#include <fmt/format.h>

#include <chrono>

#include "framework/engine/blame.hpp"
#include "framework/engine/loaded.hpp"
#include "framework/host/log.hpp"
#include "framework/platform/float_mode.hpp"
#include "framework/world/limits.hpp"
#include "landweave/random.hpp"

namespace landweave {
namespace {

constexpr int kMostThreads = 1024;

Rect checked_region(const Graph& graph, const Request& request) {
  const Rect region = request.region.value_or(graph.window);
  const auto refuse = [&](const std::string& why) {
    return Error(Status::bad_input,
                 fmt::format("the region {},{},{},{} {}", region.x, region.y, region.width, region.height, why));
  };
  if (region.empty()) throw refuse("is empty; its width and height must be at least 1");
  const auto allowed = [](Coord start, Coord length) {
    return start >= -limits::kCoordinate && start <= limits::kCoordinate && length <= limits::kCoordinate + 1 - start;
  };
  if (!allowed(region.x, region.width) || !allowed(region.y, region.height))
    throw refuse("is past the limit for coordinates, which is \u00b12^40");
  if (!graph.map.empty() && !graph.map.covers(region))
    throw refuse(fmt::format("is not inside the map, which is {}x{}", graph.map.width, graph.map.height));
  if (request.threads < 0 || request.threads > kMostThreads)
    throw Error(Status::bad_input, fmt::format("the number of threads must be from 1 to {}", kMostThreads));
  if (request.tile < 0) throw Error(Status::bad_input, "the side of a tile must be at least 1");
  if (request.attempt < 0 || request.attempt > limits::kRetries + 1 || (request.attempt > 1 && graph.map.empty())) {
    throw Error(Status::bad_input, graph.map.empty()
                                       ? "an infinite world has only attempt 1"
                                       : fmt::format("the attempt must be from 1 to {}", limits::kRetries + 1));
  }
  return region;
}

int passes_until(const Graph& graph, const std::string& id) {
  if (id.empty()) return static_cast<int>(graph.passes.size());
  const auto found = graph.ids.find(id);
  if (found == graph.ids.end()) throw Error(Status::bad_input, graph.unknown_id(id));
  int end = found->second.second;
  while (end > 0 && graph.passes[end - 1].guarantee()) --end;
  return end;
}

/// Draws the alternatives, which stay the same in every attempt.
std::vector<std::size_t> choose(const Graph& graph, Seed seed) {
  std::vector<std::size_t> chosen;
  chosen.reserve(graph.choices.size());
  for (const Choice& choice : graph.choices)
    chosen.push_back(Random(mix(seed.value(), choice.salt)).weighted(choice.weights));
  return chosen;
}

std::vector<char> active_passes(const Graph& graph, const std::vector<std::size_t>& chosen) {
  std::vector<char> active;
  active.reserve(graph.passes.size());
  for (const Pass& pass : graph.passes) {
    const auto picked = [&](const Option& option) { return chosen[option.choice] == option.index; };
    active.push_back(std::all_of(pass.options.begin(), pass.options.end(), picked) ? 1 : 0);
  }
  return active;
}

/// Reseeds every pass or, under `retry_from`, only that one and those that read its results.
void reroll(const Graph& graph, const std::optional<Verdict>& verdict, std::vector<int>& rerolls) {
  const std::vector<int> from = verdict ? graph.passes[graph.tasks[verdict->task].pass].retry_from : std::vector<int>();
  std::vector<char> affected(graph.passes.size(), from.empty() ? 1 : 0);
  for (const int pass : from) affected[pass] = 1;
  for (const Task& task : graph.tasks) {
    task.each_source(graph.slots,
                     [&](int source, const Input*) { affected[task.pass] |= affected[graph.tasks[source].pass]; });
  }
  for (std::size_t pass = 0; pass < rerolls.size(); ++pass) rerolls[pass] += affected[pass];
}

/// How each pass is seeded at an attempt. Under `retry_from`, that depends on how the earlier ones failed.
std::vector<int> rerolls_at(Run& run, int attempt, const std::vector<char>& active) {
  const Graph& graph = run.graph;
  const bool partial =
      std::any_of(graph.passes.begin(), graph.passes.end(), [](const Pass& pass) { return !pass.retry_from.empty(); });
  std::vector<int> rerolls(graph.passes.size(), partial ? 0 : attempt - 1);
  if (!partial || attempt == 1) return rerolls;
  const Schedule schedule =
      make_schedule(graph, static_cast<int>(graph.passes.size()), {}, run.request.cache != nullptr);
  for (int earlier = 1; earlier < attempt; ++earlier)
    reroll(graph, Attempt(run, schedule, rerolls, active).execute(), rerolls);
  return rerolls;
}

Report make_report(const Run& run, const Attempt& attempt, int pass_count, const std::vector<char>& active,
                   const std::vector<std::size_t>& chosen) {
  const Graph& graph = run.graph;
  Report report;
  report.passes.reserve(static_cast<std::size_t>(pass_count));
  for (int pass = 0; pass < pass_count; ++pass) {
    const std::int64_t time = run.nanoseconds[pass];
    report.passes.push_back({graph.passes[pass].id, static_cast<double>(time) / 1e6, time > 0});
  }
  report.metrics.reserve(graph.metrics.size() + chosen.size());
  for (std::size_t i = 0; i < graph.metrics.size(); ++i) {
    const MetricInfo& metric = graph.metrics[i];
    const bool reported = metric.combine == LW_SUM || attempt.metrics()[i] != identity_of(metric.combine);
    if (metric.pass < pass_count && active[metric.pass] != 0 && reported)
      report.metrics.push_back({metric.name, attempt.metrics()[i]});
  }
  for (std::size_t i = 0; i < chosen.size(); ++i)
    report.metrics.push_back({graph.choices[i].id + ".choice", static_cast<std::int64_t>(chosen[i])});
  return report;
}

}  // namespace

void Pipeline::check_region(const Rect& region) const { checked_region(*loaded_->graph, {.region = region}); }

Result Pipeline::generate(const Request& request) const {
  const platform::StandardFloatMode mode;
  const auto start = std::chrono::steady_clock::now();
  const Graph& graph = *loaded_->graph;
  const Seed seed = request.seed ? *request.seed : graph.seed ? *graph.seed : Seed::fresh();
  Run run{graph,
          request,
          loaded_->workspaces,
          loaded_->recent_plans,
          seed,
          checked_region(graph, request),
          Threads(request.threads),
          std::vector<std::atomic<std::int64_t>>(graph.passes.size())};

  std::optional<Schedule> special;
  if (!request.until.empty() || !request.keep.empty() || request.cache != nullptr) {
    const int count = passes_until(graph, request.until);
    const Names keep = !request.keep.empty()   ? request.keep
                       : request.until.empty() ? graph.keep
                                               : graph.layer_names(count);
    special = make_schedule(graph, count, keep, request.cache != nullptr);
  }
  const Schedule& schedule = special ? *special : loaded_->schedule;

  const std::vector<std::size_t> chosen = choose(graph, seed);
  const std::vector<char> active = active_passes(graph, chosen);
  const int first = std::max(request.attempt, 1);
  const int last = request.attempt > 0 ? first : graph.retries + 1;
  std::vector<int> rerolls = rerolls_at(run, first, active);
  std::optional<std::pair<Verdict, std::vector<int>>> first_failure;
  for (int number = first;; ++number) {
    std::optional<Verdict> verdict;
    {
      Attempt attempt(run, schedule, rerolls, active);
      if (!(verdict = attempt.execute())) {
        Result result{attempt.world(), make_report(run, attempt, schedule.pass_count, active, chosen)};
        result.report.attempts = number;
        result.report.ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        return result;
      }
    }
    log(LW_LOG_INFO, fmt::format("attempt {}: \"{}\" failed: {}", number,
                                 graph.passes[graph.tasks[verdict->task].pass].id, verdict->message));
    if (verdict->kind == LW_IMPOSSIBLE)
      throw explain_failure(run, *verdict, rerolls, active, number, number - first + 1);
    if (!first_failure) first_failure.emplace(*verdict, rerolls);
    if (number == last)
      throw explain_failure(run, first_failure->first, first_failure->second, active, first, number - first + 1);
    reroll(graph, verdict, rerolls);
  }
}

}  // namespace landweave
