#include "landweave/kernels/walking.hpp"

#include <bit>
#include <utility>

#include "framework/kernels/short_walks.hpp"

namespace landweave::kernels {
namespace {

/// A breadth-first search that moves 8x8 cells at a time: byte r of a word is row r of a block. A block is one cache
/// access for a stretch of the front, so a cell costs the same on a huge map as on a small one.
class Wavefront {
 public:
  using Cells = std::uint64_t;

  Wavefront(Workspace& workspace, const Bitmap& open, std::span<const Rect> sources)
      : rect_(open.rect()),
        stride_(static_cast<std::uint32_t>((rect_.width + 7) / 8 + 1)),
        blocks_(workspace.take<Block>(stride_ * static_cast<std::size_t>((rect_.height + 7) / 8 + 2), {})),
        queue_(workspace.take<std::uint32_t>(2 * (blocks_.size() + 1))),
        fronts_(workspace.take<Cells>(blocks_.size())) {
    for (Coord y = 0; y < rect_.height; ++y) {
      const Bitmap::Word* row = open.row(rect_.y + y);
      Block* block = &blocks_[static_cast<std::size_t>(y / 8 + 1) * stride_];
      const auto shift = static_cast<unsigned>(y % 8 * 8);
      for (std::uint32_t x = 0; x + 1 < stride_; ++x) block[x].open |= ((row[x / 8] >> (x % 8 * 8)) & 0xff) << shift;
    }
    std::uint32_t* end = queue_.data();
    for (const Rect& source : sources) {
      each_block(source, [&](std::uint32_t block, Cells cells) { offer(blocks_.data(), block, cells, 0, end); });
    }
    waiting_ = static_cast<std::size_t>(end - queue_.data());
  }

  std::size_t block_count() const { return blocks_.size(); }
  /// A word for the caller, in the cache line that the search is using anyway.
  Cells& watched(std::uint32_t block) const { return blocks_[block].watched; }

  /// Calls `visit(block, cells)` for the parts of an area.
  template <class Visit>
  void each_block(const Rect& area, const Visit& visit) const {
    const Rect inside = area.clipped(rect_);
    if (inside.empty()) return;
    const Coord left = inside.x - rect_.x;
    const Coord top = inside.y - rect_.y;
    const Coord right = left + inside.width;
    const Coord bottom = top + inside.height;
    for (Coord y = top & ~7; y < bottom; y += 8) {
      const Cells rows =
          (kLeftColumn << 8 * std::max<Coord>(top - y, 0)) & (kLeftColumn >> 8 * std::max<Coord>(y + 8 - bottom, 0));
      for (Coord x = left & ~7; x < right; x += 8) {
        const Cells columns = (0xffU << std::max<Coord>(left - x, 0)) & (0xffU >> std::max<Coord>(x + 8 - right, 0));
        visit(static_cast<std::uint32_t>((y / 8 + 1) * stride_ + x / 8), rows * columns);
      }
    }
  }

  /// The lowest of some cells in a block.
  Point first_cell(std::uint32_t block, Cells cells) const {
    const int bit = std::countr_zero(cells);
    return {rect_.x + Coord{block % stride_} * 8 + bit % 8, rect_.y + Coord{block / stride_ - 1} * 8 + bit / 8};
  }

  /// Calls `reach(block, cells, steps)` for all that can be reached, nearest first, for as long as it returns true.
  /// Returns the farthest cell if it got there.
  template <class Reach>
  Farthest spread(const Reach& reach) {
    Block* const blocks = blocks_.data();
    Cells* const fronts = fronts_.data();
    const std::uint32_t stride = stride_;
    std::uint32_t* now = queue_.data();
    std::uint32_t* next = now + queue_.size() / 2;
    std::uint32_t* now_end = now + waiting_;
    for (std::int32_t steps = 0; now != now_end; ++steps) {
      const int odd = steps & 1;
      std::uint32_t* end = next;
      for (const std::uint32_t* at = now; at != now_end; ++at) {
        const std::uint32_t block = *at;
        const Cells front = std::exchange(blocks[block].front[odd], 0);
        fronts[at - now] = front;
        if (!reach(block, front, steps)) return {};
        const Cells left = front & kLeftColumn;
        const Cells right = front & kRightColumn;
        offer(blocks, block, (front ^ left) >> 1 | (front ^ right) << 1 | front >> 8 | front << 8, odd ^ 1, end);
        offer(blocks, block - 1, left << 7, odd ^ 1, end);
        offer(blocks, block + 1, right >> 7, odd ^ 1, end);
        offer(blocks, block - stride, front << 56, odd ^ 1, end);
        offer(blocks, block + stride, front >> 56, odd ^ 1, end);
      }
      if (end == next) return first_of({now, now_end}, steps);
      std::swap(now, next);
      now_end = end;
    }
    return {};
  }

 private:
  struct Block {
    Cells open = 0;                ///< Not yet reached.
    std::array<Cells, 2> front{};  ///< Reached at an even or an odd distance, and waiting in the queue.
    Cells watched = 0;
  };
  static constexpr Cells kLeftColumn = 0x0101010101010101U;
  static constexpr Cells kRightColumn = kLeftColumn << 7;

  // No branch here could be predicted, so the queue is always written and only sometimes grows.
  static void offer(Block* blocks, std::uint32_t block, Cells cells, int odd, std::uint32_t*& end) {
    const Cells fresh = cells & blocks[block].open;
    const Cells waiting = blocks[block].front[odd];
    blocks[block].open ^= fresh;
    blocks[block].front[odd] = waiting | fresh;
    *end = block;
    end += static_cast<int>(waiting == 0) & static_cast<int>(fresh != 0);
  }

  Farthest first_of(std::span<const std::uint32_t> last_front, std::int32_t steps) const {
    Point first{rect_.right(), rect_.bottom()};
    for (std::size_t i = 0; i < last_front.size(); ++i) first = std::min(first, first_cell(last_front[i], fronts_[i]));
    return {first, steps};
  }

  Rect rect_;
  std::uint32_t stride_;  ///< One closed block ends each row, and a closed row lies above and below.
  std::span<Block> blocks_;
  std::span<std::uint32_t> queue_;
  std::span<Cells> fronts_;  ///< The cells of each block in the queue, for the latest distance.
  std::size_t waiting_ = 0;
};

template <class Cell>
Farthest write_distances(Workspace& workspace, const Bitmap& open, std::span<const Rect> sources, Grid<Cell> out) {
  if (const std::optional<ShortWalks> walks = ShortWalks::from(workspace, open, sources, open.rect())) {
    out.rect().each([&](Point cell) { out[cell] = static_cast<Cell>(walks->at(cell)); });
    return walks->farthest();
  }
  workspace.in_bands(out.rect(), [&](const Rect& band, std::size_t) { out.part(band).fill(kUnreached); });
  Wavefront wavefront(workspace, open, sources);
  return wavefront.spread([&](std::uint32_t block, Wavefront::Cells cells, std::int32_t steps) {
    Cell* corner = &out[wavefront.first_cell(block, 1)];
    for (; cells != 0; cells &= cells - 1) {
      const int bit = std::countr_zero(cells);
      corner[bit / 8 * out.stride() + bit % 8] = static_cast<Cell>(steps);
    }
    return true;
  });
}

}  // namespace

Farthest walk_everywhere(Workspace& workspace, const Bitmap& open, std::span<const Rect> sources,
                         Grid<std::int32_t> out) {
  return write_distances(workspace, open, sources, out);
}

Farthest walk_everywhere(Workspace& workspace, const Bitmap& open, std::span<const Rect> sources, Grid<float> out) {
  return write_distances(workspace, open, sources, out);
}

Farthest walk_farthest(Workspace& workspace, const Bitmap& open, std::span<const Rect> sources) {
  if (const std::optional<ShortWalks> walks = ShortWalks::from(workspace, open, sources, open.rect()))
    return walks->farthest();
  return Wavefront(workspace, open, sources).spread([](std::uint32_t, Wavefront::Cells, std::int32_t) { return true; });
}

std::span<std::int32_t> walk_to(Workspace& workspace, const Bitmap& open, std::span<const Rect> sources,
                                std::span<const Rect> targets) {
  const std::span<std::int32_t> distances = workspace.take<std::int32_t>(targets.size(), kUnreached);
  const Rect wanted = targets.size() == 1 ? targets[0] : open.rect();
  if (const std::optional<ShortWalks> walks = ShortWalks::from(workspace, open, sources, wanted)) {
    walks->to(targets, distances);
    return distances;
  }

  // Each block has a list of the targets' parts that lie in it. Part 0 ends every list.
  struct Part {
    Wavefront::Cells cells;
    std::uint32_t target, next;
  };
  Wavefront wavefront(workspace, open, sources);
  const std::span<std::uint32_t> lists = workspace.take<std::uint32_t>(wavefront.block_count(), 0);
  std::size_t most_parts = 1;
  for (const Rect& target : targets) {
    const Rect inside = target.clipped(open.rect());
    most_parts += static_cast<std::size_t>((inside.width + 14) / 8 * ((inside.height + 14) / 8));
  }
  const std::span<Part> parts = workspace.take<Part>(most_parts);
  std::uint32_t used = 0;
  for (std::uint32_t target = 0; target < targets.size(); ++target) {
    wavefront.each_block(targets[target], [&](std::uint32_t block, Wavefront::Cells cells) {
      parts[++used] = {cells, target, lists[block]};
      lists[block] = used;
      wavefront.watched(block) |= cells;
    });
  }

  // The blocks in which one step meets targets are looked up together, so that their cache misses overlap.
  struct Arrival {
    Wavefront::Cells cells;
    std::uint32_t block, first;
  };
  const std::span<Arrival> arrivals = workspace.take<Arrival>(wavefront.block_count() + 1);
  std::size_t arrived = 0;
  std::int32_t arrived_after = 0;
  std::size_t missing = targets.size();
  const auto settle = [&] {
    for (Arrival& arrival : arrivals.first(arrived)) __builtin_prefetch(&parts[arrival.first = lists[arrival.block]]);
    for (const Arrival& arrival : arrivals.first(arrived)) __builtin_prefetch(&distances[parts[arrival.first].target]);
    for (const auto& [cells, block, first] : arrivals.first(std::exchange(arrived, 0))) {
      Wavefront::Cells awaited = 0;
      for (std::uint32_t at = first; at != 0; at = parts[at].next) {
        std::int32_t& distance = distances[parts[at].target];
        if (distance != kUnreached) continue;
        if ((parts[at].cells & cells) != 0) {
          distance = arrived_after;
          --missing;
        } else {
          awaited |= parts[at].cells;
        }
      }
      wavefront.watched(block) = awaited;
    }
  };
  wavefront.spread([&](std::uint32_t block, Wavefront::Cells cells, std::int32_t steps) {
    if (steps != arrived_after) {
      settle();
      arrived_after = steps;
    }
    arrivals[arrived] = {cells, block, 0};
    arrived += (cells & wavefront.watched(block)) != 0 ? 1 : 0;
    return missing != 0;
  });
  settle();
  return distances;
}

std::optional<Point> central_cell(const Bitmap& open, const Rect& area) {
  const Point centre = area.centre();
  if (open.contains(centre)) return centre;
  std::optional<Point> nearest;
  double least = 0;
  area.clipped(open.rect()).each([&](Point cell) {
    const auto x = static_cast<double>(cell.x - centre.x);
    const auto y = static_cast<double>(cell.y - centre.y);
    if (open.contains(cell) && (!nearest || x * x + y * y < least)) {
      nearest = cell;
      least = x * x + y * y;
    }
  });
  return nearest;
}

}  // namespace landweave::kernels
