#include "framework/engine/workspace.hpp"

#include <algorithm>

#include "framework/world/limits.hpp"
#include "landweave/error.hpp"

namespace landweave {
namespace {

constexpr int kFree = -1;
constexpr std::size_t kScratchBlock = std::size_t{256} << 10;
/// A workspace that has grown past this, under a global pass on a large map, is not kept.
constexpr std::size_t kMostKept = std::size_t{160} << 20;

}  // namespace

const lw_grid& Workspace::allocate(int slot, LayerType type, const Rect& rect) {
  if (limits::too_many_cells(rect.width, rect.height))
    throw Error(Status::bad_input, "a tile with its halo is past the limit of 2^30 cells");
  // The extra vector is for a part that starts off the row's boundary.
  const Coord row_bytes = round_up(rect.width * cell_size(type), LW_ROW_SLACK) + LW_ROW_SLACK;
  const auto size = static_cast<std::size_t>(row_bytes * rect.height + LW_ROW_SLACK);
  Block* best = nullptr;
  Block* spare = nullptr;
  for (Block& block : blocks_) {
    if (block.slot != kFree) continue;
    if (block.size < size) spare = &block;
    if (block.size >= size && (best == nullptr || block.size < best->size)) best = &block;
  }
  if (best == nullptr) {
    best = spare != nullptr ? spare : &blocks_.emplace_back();
    *best = {platform::allocate(size), size};
  }
  best->slot = slot;
  return grids[slot] = {best->memory.get(), row_bytes / cell_size(type), rect};
}

bool Workspace::hand_over(int from, int to, const Rect& wanted) {
  const auto block = std::find_if(blocks_.begin(), blocks_.end(), [&](const Block& held) { return held.slot == from; });
  if (block == blocks_.end() || !Rect(grids[from].rect).covers(wanted)) return false;
  block->slot = to;
  grids[to] = grids[from];
  return true;
}

void Workspace::release(int slot) {
  features[slot].reset();
  for (Block& block : blocks_) {
    if (block.slot == slot) block.slot = kFree;
  }
}

void Workspace::release_all() {
  for (Block& block : blocks_) block.slot = kFree;
  clear_scratch();
}

void* Workspace::scratch(std::size_t size) {
  if (size > std::size_t{1} << 46) throw std::bad_alloc();
  size = static_cast<std::size_t>(round_up(static_cast<Coord>(size), LW_ROW_SLACK));
  if (scratch_block_ < scratch_.size() && scratch_used_ > 0 && scratch_used_ + size > scratch_[scratch_block_].size) {
    ++scratch_block_;
    scratch_used_ = 0;
  }
  if (scratch_block_ == scratch_.size()) scratch_.emplace_back();
  Block& block = scratch_[scratch_block_];
  if (block.size < std::max<std::size_t>(size, 1)) {
    // A little more than was asked, so that the next seed's slightly larger need fits.
    const std::size_t room = std::max(size + size / 8, kScratchBlock);
    block = {};
    block = {platform::allocate(room), room};
  }
  scratch_used_ += size;
  return block.memory.get() + scratch_used_ - size;
}

void Workspace::clear_scratch() { scratch_block_ = scratch_used_ = 0; }

std::size_t Workspace::bytes() const {
  std::size_t total = 0;
  for (const Block& block : blocks_) total += block.size;
  for (const Block& block : scratch_) total += block.size;
  return total;
}

WorkspacePool::Lease WorkspacePool::borrow() {
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) return {new Workspace(slots_), {this}};
  Lease lease(idle_.back().release(), {this});
  idle_.pop_back();
  return lease;
}

void WorkspacePool::GiveBack::operator()(Workspace* workspace) const {
  std::unique_ptr<Workspace> owned(workspace);
  if (owned->bytes() > kMostKept) return;
  owned->release_all();
  const std::lock_guard lock(pool->mutex_);
  pool->idle_.push_back(std::move(owned));
}

}  // namespace landweave
