#pragma once

#include <cstddef>
#include <memory_resource>
#include <span>

#include "landweave/sdk/region.hpp"

namespace landweave::kernels {

/// The memory and the threads that a kernel may use. Nothing is freed before the workspace ends, so what a kernel
/// returns may point into it. It also backs `std::pmr` containers. A `parallel` task must not allocate from it.
class Workspace final : public std::pmr::memory_resource {
 public:
  /// The host's scratch memory and threads, within a pass.
  explicit Workspace(const Region& region) : region_(&region) {}
  /// The heap and the calling thread.
  Workspace() = default;
  /// The same, once `buffer` is used up.
  explicit Workspace(std::span<std::byte> buffer) : heap_(buffer.data(), buffer.size()) {}

  /// Uninitialised.
  template <class Item>
    requires std::is_trivially_destructible_v<Item>
  std::span<Item> take(std::size_t count) {
    return {static_cast<Item*>(do_allocate(count * sizeof(Item), LW_ROW_SLACK)), count};
  }
  template <class Item>
  std::span<Item> take(std::size_t count, Item value) {
    const std::span<Item> items = take<Item>(count);
    std::fill(items.begin(), items.end(), value);
    return items;
  }

  template <class Task>
  void parallel(std::size_t count, const Task& task) const {
    if (region_ != nullptr && count > 1) return region_->parallel(count, task);
    for (std::size_t index = 0; index < count; ++index) task(index);
  }

  /// How many bands `in_bands` cuts a rectangle into. It never depends on the number of threads.
  static std::size_t band_count(const Rect& rect) {
    return static_cast<std::size_t>((rect.height + band_height(rect) - 1) / band_height(rect));
  }
  static Rect band(const Rect& rect, std::size_t index) {
    return rect.clipped(
        {rect.x, rect.y + static_cast<Coord>(index) * band_height(rect), rect.width, band_height(rect)});
  }
  /// Runs `task(band, index)` for bands of whole rows, in parallel.
  template <class Task>
  void in_bands(const Rect& rect, const Task& task) const {
    parallel(band_count(rect), [&](std::size_t index) { task(band(rect, index), index); });
  }

 private:
  static Coord band_height(const Rect& rect) { return std::max<Coord>(16, (1 << 19) / std::max<Coord>(1, rect.width)); }

  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    bytes = std::max<std::size_t>(bytes, 1);
    return region_ != nullptr ? region_->scratch<std::byte>(bytes).data() : heap_.allocate(bytes, alignment);
  }
  void do_deallocate(void* /*memory*/, std::size_t /*bytes*/, std::size_t /*alignment*/) override {}
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  const Region* region_ = nullptr;
  std::pmr::monotonic_buffer_resource heap_;
};

}  // namespace landweave::kernels
