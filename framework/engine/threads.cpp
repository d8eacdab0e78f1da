#include "framework/engine/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <optional>

#include "framework/platform/float_mode.hpp"

namespace landweave {

struct Threads::Arena {
  explicit Arena(int count) {
    // oneTBB would print a warning, and stop at one thread for each core.
    if (count > tbb::info::default_concurrency()) more.emplace(tbb::global_control::max_allowed_parallelism, count);
    arena.initialize(count);
  }
  std::optional<tbb::global_control> more;
  tbb::task_arena arena;
};

Threads::Threads(int count) : count_(count) {}
Threads::~Threads() = default;

void Threads::each(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (count_ == 1 || count <= 1) {
    for (std::size_t i = 0; i < count; ++i) work(i);
    return;
  }
  const auto in_standard_mode = [&](std::size_t index) {
    const platform::StandardFloatMode mode;
    work(index);
  };
  // Isolation keeps a waiting thread from taking up another tile while it holds the lock of a cached result.
  const auto loop = [&] {
    // By default a loop skips its remaining work, and says nothing, when one around it fails or is cancelled.
    tbb::task_group_context own(tbb::task_group_context::isolated);
    tbb::this_task_arena::isolate([&] {
      tbb::parallel_for(std::size_t{0}, count, std::size_t{1}, in_standard_mode, tbb::simple_partitioner(), own);
    });
  };
  if (count_ == 0) return loop();
  if (!arena_) arena_ = std::make_unique<Arena>(count_);
  arena_->arena.execute(loop);
}

}  // namespace landweave
