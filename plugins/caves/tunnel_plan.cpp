#include "tunnel_plan.hpp"

#include <landweave/kernels/groups.hpp>
#include <stdexcept>

namespace landweave {
namespace {

/// All regions grow into the rock at once, a cell a round. Where two meet that are not joined yet, the ways back from
/// the meeting are the shortest tunnel between them. Meetings come in order of length, so this is Kruskal's algorithm
/// without a sort, and it stops as soon as one region is left.
class Growth {
 public:
  Growth(kernels::Workspace& workspace, const kernels::Labelling& regions, Random random)
      : regions_(regions),
        groups_(std::size_t{regions.count()} + 1, &workspace),
        random_(random),
        plan_{std::pmr::vector<Point>(&workspace), 0, {}} {
    const Rect rect = regions.cells().rect();
    // Painting writes whole vectors, which must end before the next row's first cell.
    const Coord stride = rect.width + 8;
    const Coord size = stride * (rect.height + 2);
    if (size > std::numeric_limits<std::uint32_t>::max()) throw std::length_error("the map is too long and thin");
    owners_ = {workspace.take<std::uint32_t>(static_cast<std::size_t>(size)).data(), stride, rect.grown(1)};
    queue_ = workspace.take<std::uint32_t>(static_cast<std::size_t>(rect.area()) + 1).data();
    steps_ = {static_cast<std::uint32_t>(-stride), 1, static_cast<std::uint32_t>(stride), ~0U};
    regions.paint(workspace, owners_.part(rect));
  }

  void fence(const Rect& area, const std::optional<Grid<const std::uint8_t>>& allowed) const {
    owners_.part(area.grown(1)).pad(area, kBlocked);
    if (!allowed) return;
    area.each([&](Point cell) {
      if ((*allowed)[cell] == 0 && owners_[cell] == 0) owners_[cell] = kBlocked;
    });
  }

  TunnelPlan run() {
    std::uint32_t* const owners = owners_.data();
    const std::array<std::uint32_t, 4> steps = steps_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> longer;
    std::uint32_t* head = queue_;
    std::uint32_t* tail = queue_shores();
    for (std::uint32_t round = 0; head != tail && !done(); ++round) {
      for (const std::uint32_t* end = tail; head != end; ++head) {
        // The rows of a huge map lie too far apart for the processor to see these coming.
        const std::uint32_t soon = head[std::min<std::ptrdiff_t>(24, end - head - 1)];
        for (const std::uint32_t step : {steps[0], 0U, steps[2]}) __builtin_prefetch(owners + (soon + step));
        const std::uint32_t cell = *head;
        const std::uint32_t label = owners[cell] & kLabel;
        const std::uint32_t claim = label | phase(round + 1);
        for (const std::uint32_t step : steps) {
          const std::uint32_t next = cell + step;
          const std::uint32_t found = owners[next];
          const auto fresh = static_cast<std::uint32_t>(found == 0);
          const std::uint32_t owner = found | (claim & -fresh);
          owners[next] = owner;
          *tail = next;
          tail += fresh;
          if ((owner & kLabel) == label || owner == kBlocked || groups_.find(owner & kLabel) == groups_.find(label))
            continue;
          if ((owner & ~kLabel) == phase(round)) {
            join(cell, round, next, round);
          } else {
            longer.emplace_back(cell, next);
          }
        }
      }
      for (const auto& [cell, next] : longer) join(cell, round, next, round + 1);
      longer.clear();
    }
    if (!done()) {
      regions_.each_run([&](const Rect& run, std::uint32_t label) {
        if (!plan_.stranded && groups_.find(label) != groups_.find(1)) plan_.stranded = run.origin();
      });
    }
    return std::move(plan_);
  }

 private:
  // An owner is a label and the round of its arrival modulo 3, which is enough to tell the way back. 0 is free rock.
  static constexpr std::uint32_t kLabel = (1U << 30) - 1;
  static constexpr std::uint32_t kBlocked = ~0U;
  static std::uint32_t phase(std::uint32_t round) { return round % 3 << 30; }

  bool done() const { return plan_.tunnels + 1 >= regions_.count(); }

  /// Queues the regions' cells that have rock beside them, and returns the queue's end.
  std::uint32_t* queue_shores() const {
    const kernels::Bitmap& open = regions_.cells();
    const Rect rect = open.rect();
    const auto stride = static_cast<std::ptrdiff_t>(open.stride());
    std::uint32_t* tail = queue_;
    for (Coord y = rect.y; y < rect.bottom(); ++y) {
      const kernels::Bitmap::Word* word = open.row(y);
      for (Coord x = rect.x; x < rect.right(); x += 64, ++word) {
        const auto first = static_cast<std::uint32_t>(&owners_(x, y) - owners_.data());
        const auto inland = (*word << 1 | word[-1] >> 63) & (*word >> 1 | word[1] << 63) & word[-stride] & word[stride];
        for (auto shore = *word & ~inland; shore != 0; shore &= shore - 1) *tail++ = first + std::countr_zero(shore);
      }
    }
    return tail;
  }

  void join(std::uint32_t a, std::uint32_t round_a, std::uint32_t b, std::uint32_t round_b) {
    if (!groups_.join(owners_.data()[a] & kLabel, owners_.data()[b] & kLabel)) return;
    ++plan_.tunnels;
    trace_back(a, round_a);
    trace_back(b, round_b);
  }

  /// A random choice among equally short ways keeps long tunnels from looking ruled.
  void trace_back(std::uint32_t cell, std::uint32_t round) {
    const std::uint32_t* owners = owners_.data();
    const std::uint32_t label = owners[cell] & kLabel;
    for (;; --round) {
      plan_.cells.push_back(owners_.rect().origin() + Point{cell % owners_.stride(), cell / owners_.stride()});
      if (round == 0) return;
      std::array<std::uint32_t, 4> ways{};
      std::size_t count = 0;
      for (const std::uint32_t step : steps_) {
        if (owners[cell + step] == (label | phase(round - 1))) ways[count++] = cell + step;
      }
      cell = ways[random_.below(count)];
    }
  }

  const kernels::Labelling& regions_;
  kernels::Groups groups_;
  Grid<std::uint32_t> owners_;
  std::uint32_t* queue_;
  std::array<std::uint32_t, 4> steps_;  ///< Sums wrap around, which subtracts.
  Random random_;
  TunnelPlan plan_;
};

}  // namespace

TunnelPlan plan_tunnels(kernels::Workspace& workspace, const kernels::Labelling& regions, const Rect& area,
                        const std::optional<Grid<const std::uint8_t>>& allowed, Random random) {
  Growth growth(workspace, regions, random);
  growth.fence(area, allowed);
  return growth.run();
}

}  // namespace landweave
