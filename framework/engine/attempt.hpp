#pragma once

#include <atomic>
#include <limits>
#include <mutex>

#include "framework/engine/cache.hpp"
#include "framework/engine/schedule.hpp"
#include "framework/engine/threads.hpp"
#include "framework/engine/workspace.hpp"

namespace landweave {

/// What all the attempts at one request share.
struct Run {
  const Graph& graph;
  const Request& request;
  WorkspacePool& workspaces;
  /// Keeps an infinite world's plans from one chunk to the next.
  const Cache& recent_plans;
  Seed seed;
  Rect region;
  Threads threads;
  /// By pass: the time inside it, or 0 if it never ran.
  std::vector<std::atomic<std::int64_t>> nanoseconds;

  void stop_if_cancelled() const;
};

/// The value that a metric has before anything is reported.
constexpr std::int64_t identity_of(lw_combine combine) {
  return combine == LW_SUM   ? 0
         : combine == LW_MIN ? std::numeric_limits<std::int64_t>::max()
                             : std::numeric_limits<std::int64_t>::min();
}

/// One pass through a schedule, with one seed for each pass.
class Attempt {
 public:
  /// `rerolls` says how often each pass has been reseeded. A pass that is not `active` leaves its layers as they were.
  Attempt(Run& run, const Schedule& schedule, const std::vector<int>& rerolls, const std::vector<char>& active);

  /// None if every pass succeeded and every guarantee held.
  std::optional<Verdict> execute();
  World world();
  const std::vector<std::int64_t>& metrics() const { return metrics_; }

 private:
  friend class ChainRunner;

  void run_stage(const Stage& stage);
  void run_tiles(const Stage& stage);
  void run_global(const Chain& chain, bool small);
  /// Runs `work`, which computes a task over `area`, unless the request's cache has its result.
  template <class Work>
  void cached(int index, const Rect& area, const Work& work);
  void make_room(const Task& task, const Rect& area);
  void advance(double stages);

  /// One output of a square's plan, made on first use. It is not `done` if it failed. Outputs are cached apart, since
  /// a small one may be wanted from much further away than a large one.
  std::shared_ptr<const TaskResult> plan(int task, Point square, std::size_t output);
  template <class Visit>
  void each_square(int task, const Rect& rect, Visit&& visit);
  /// Appends the features of a stored or planned slot that overlap `rect`. False if a plan failed.
  bool find(int slot, const Rect& rect, FeatureList& found, std::vector<std::shared_ptr<const FeatureStore>>& owners);
  Layer grid_layer(const Kept& kept);
  void gather_features();

  void record(Verdict verdict);
  void count(const Pass& pass, std::span<const std::int64_t> metrics);

  Run& run_;
  const Graph& graph_;
  const Schedule& schedule_;
  const std::vector<char>& active_;
  Rect area_;
  std::vector<std::uint64_t> seeds_;  ///< By pass.
  std::vector<std::uint64_t> keys_;   ///< By task: a hash of all that decides its result.
  std::vector<Stored> stored_;        ///< By slot.
  std::vector<std::shared_ptr<FeatureStore>> kept_features_;
  std::optional<Cache> own_plans_;
  const Cache* plans_ = nullptr;

  std::mutex mutex_;
  std::vector<std::int64_t> metrics_;
  std::optional<Verdict> failed_pass_, failed_guarantee_, latest_;
  double stages_done_ = 0;
};

}  // namespace landweave
