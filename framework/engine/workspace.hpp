#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "framework/platform/memory.hpp"
#include "framework/world/feature_store.hpp"
#include "landweave/world.hpp"

namespace landweave {

/// Calls `visit` with a value of the type that has the size of a layer's cell.
template <class Visit>
void with_cell_type(LayerType type, Visit&& visit) {
  type == LayerType::tiles ? visit(Tile{}) : visit(std::uint32_t{});
}
inline Coord cell_size(LayerType type) { return type == LayerType::tiles ? 1 : 4; }

/// The memory with which one thread runs a chain. It is kept between tiles and runs, because the first touch of fresh
/// memory costs more than most passes.
class Workspace {
 public:
  /// By slot.
  std::vector<lw_grid> grids;
  std::vector<std::shared_ptr<FeatureStore>> features;
  /// For one call, by port.
  std::vector<lw_binding> bindings;
  std::vector<FeatureList> found;
  std::vector<std::int64_t> metrics;

  explicit Workspace(std::size_t slots) : grids(slots), features(slots) {}

  /// Gives a slot a grid of its own, in which any part is a valid output.
  const lw_grid& allocate(int slot, LayerType type, const Rect& rect);
  /// Moves a grid to another slot; false if `from` is only a view of other memory, or lacks part of `wanted`.
  bool hand_over(int from, int to, const Rect& wanted);
  void release(int slot);
  void release_all();

  void* scratch(std::size_t size);
  void clear_scratch();
  std::size_t bytes() const;

 private:
  struct Block {
    platform::Memory memory;
    std::size_t size = 0;
    int slot = -1;
  };

  std::vector<Block> blocks_;
  std::vector<Block> scratch_;
  std::size_t scratch_block_ = 0, scratch_used_ = 0;
};

class WorkspacePool {
 public:
  struct GiveBack {
    WorkspacePool* pool;
    void operator()(Workspace* workspace) const;
  };
  using Lease = std::unique_ptr<Workspace, GiveBack>;

  explicit WorkspacePool(std::size_t slots) : slots_(slots) {}
  Lease borrow();

 private:
  std::size_t slots_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Workspace>> idle_;
};

}  // namespace landweave
