#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace landweave {

/// A run's share of the threads. It starts none until there is more than one thing to do.
class Threads {
 public:
  /// 0 means one for each core.
  explicit Threads(int count);
  ~Threads();

  /// Calls `work(0)` to `work(count - 1)`, and passes on the first exception.
  void each(std::size_t count, const std::function<void(std::size_t)>& work);

 private:
  struct Arena;
  int count_;
  std::unique_ptr<Arena> arena_;
};

}  // namespace landweave
