#pragma once

#include <chrono>
#include <memory>

#include "landweave/pipeline.hpp"

namespace landweave {

/// One world that is being generated in the background. Any thread may call it.
class Job {
 public:
  /// Starts at once. The request's `stop` and `observer` still work; the observer and the cache must outlive the job.
  explicit Job(const Pipeline& pipeline, const Request& request = {});
  Job(Job&&) noexcept;
  Job& operator=(Job&&) noexcept;
  /// Cancels the job, and waits for its thread.
  ~Job();

  /// From 0 to 1. It never falls, so it stands still while a further attempt catches up, and is 1 only at the end.
  double progress() const;
  /// Whether the job has ended, in any way, within this time. By default it does not wait.
  bool done(std::chrono::milliseconds patience = {}) const;
  /// Returns at once. Unless the world was already made, `result` then throws with `Status::cancelled`.
  void cancel();
  /// Waits for the world. Throws what `Pipeline::generate` throws.
  const Result& result() const;

 private:
  class Run;
  std::unique_ptr<Run> run_;
};

}  // namespace landweave
