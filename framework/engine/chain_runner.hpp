#pragma once

#include "framework/engine/call.hpp"

namespace landweave {

/// Runs a chain over one rectangle on one thread: a tile, a plan's square, or the whole map for a global pass.
class ChainRunner {
 public:
  /// Only the cells of `owned` count in metrics.
  ChainRunner(Attempt& attempt, const Rect& tile, const Rect& owned, Threads* threads = nullptr);
  ChainRunner(const ChainRunner&) = delete;
  ~ChainRunner();

  /// False if a pass failed; the attempt has its verdict.
  bool run(const Chain& chain);
  /// Runs a chain that ends in a plan, and keeps what the plan gave.
  bool plan(const Chain& chain, TaskResult& result);

 private:
  /// What a slot's grid covers: the tile and a margin, but no further outside the map than anyone reads.
  Rect extent(int slot, Coord margin) const;
  void load(const Chain::Load& load);
  void pad(int slot);

  bool run_step(const Step& step);
  bool bind_inputs(const Task& task, const Rect& rect);
  void bind_output(const Step& step, std::size_t index, const Rect& rect);
  /// The memory of the stored layer itself, if the step may write straight into it.
  bool writes_to_store(const Step& step, int slot) const;
  void leave_unchanged(const Task& task);
  void invoke(Call& call, const Rect& rect);
  void apply_where(Call& call, const Rect& rect);
  void store(const Task& task, int slot);

  Attempt& attempt_;
  const Graph& graph_;
  WorkspacePool::Lease workspace_;
  Rect tile_, owned_;
  Threads* threads_;
  const Chain* chain_ = nullptr;
  bool planning_ = false;
  /// Keeps the features that the current step reads from being evicted.
  std::vector<std::shared_ptr<const FeatureStore>> reading_;
};

}  // namespace landweave
