#include "landweave/paths.hpp"

#include <fmt/format.h>

#include <cmath>
#include <memory>
#include <numbers>

#include "landweave/error.hpp"
#include "landweave/kernels/rising_queue.hpp"

namespace landweave {
namespace {

/// Costs are whole numbers of this unit, so that equal paths tie exactly.
constexpr double kCostUnit = 10000;
constexpr std::array<Point, 8> kPathSteps{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};

/// Both are 0 for a tile that is shut.
struct StepCost {
  std::uint32_t straight = 0, diagonal = 0;

  static StepCost of(double cost) {
    return {static_cast<std::uint32_t>(std::llround(cost * kCostUnit)),
            static_cast<std::uint32_t>(std::llround(cost * kCostUnit * std::numbers::sqrt2))};
  }
};

/// What a search knows of each cell. A page exists only once the search reaches it, so a short path on a large map is
/// cheap.
class Trail {
 public:
  /// The cost so far, then three bits for the step that led here. A lower mark is better.
  using Mark = std::uint64_t;
  static constexpr Mark kUnseen = 0, kShut = 1;
  static Mark mark(std::uint64_t cost, std::size_t step) { return (cost + 1) * 8 + step; }
  static std::uint64_t cost_of(Mark mark) { return mark / 8 - 1; }

  explicit Trail(const Rect& area)
      : origin_(area.origin()), across_(area.width / kSide + 1), pages_(across_ * (area.height / kSide + 1)) {}

  Mark& operator[](Point cell) {
    const auto x = static_cast<std::size_t>(cell.x - origin_.x);
    const auto y = static_cast<std::size_t>(cell.y - origin_.y);
    std::unique_ptr<Page>& page = pages_[y / kSide * across_ + x / kSide];
    if (!page) page = std::make_unique<Page>();
    return (*page)[y % kSide * kSide + x % kSide];
  }

 private:
  static constexpr std::size_t kSide = 32;
  using Page = std::array<Mark, kSide * kSide>;

  Point origin_;
  std::size_t across_;
  std::vector<std::unique_ptr<Page>> pages_;
};

class PathSearch {
 public:
  PathSearch(const World& world, const PathRules& rules)
      : tiles_(world.layer(rules.layer).tiles()), diagonal_(rules.diagonal), trail_(world.area()) {
    for (std::size_t tile = 0; tile < world.legend().tiles.size(); ++tile) {
      if (world.legend().tiles[tile].walkable) costs_.at(tile) = StepCost::of(1);
    }
    for (const auto& [name, cost] : rules.costs) {
      if (!(cost >= 0.01) || (cost > 10000 && !std::isinf(cost))) {
        throw Error(Status::bad_input,
                    fmt::format("the cost of \"{}\" is {}; use 0.01 to 10000, or infinity to shut it", name, cost));
      }
      costs_[world.tile(name)] = std::isinf(cost) ? StepCost{} : StepCost::of(cost);
    }
    for (const StepCost& cost : costs_) {
      if (cost.straight == 0) continue;
      cheapest_ = {std::min(cheapest_.straight, cost.straight), std::min(cheapest_.diagonal, cost.diagonal)};
    }
    for (const Point cell : rules.closed) {
      if (world.area().contains(cell)) trail_[cell] = Trail::kShut;
    }
  }

  std::optional<Path> run(Point from, Point to) {
    if (!open(from) || !open(to)) return std::nullopt;
    const Point origin = tiles_.rect().origin();
    // By the least that a whole path through the cell can cost. Among equals the latest goes first, so open ground is
    // crossed without being flooded.
    kernels::RisingQueue<std::array<std::int32_t, 2>> leads;
    const auto lead_to = [&](Point cell, std::uint64_t cost) {
      leads.push(cost + least_cost(cell, to),
                 {static_cast<std::int32_t>(cell.x - origin.x), static_cast<std::int32_t>(cell.y - origin.y)});
    };
    trail_[from] = Trail::mark(0, 0);
    lead_to(from, 0);
    while (const auto lead = leads.pop()) {
      const Point cell = origin + Point{lead->item[0], lead->item[1]};
      const std::uint64_t cost = lead->key - least_cost(cell, to);
      if (cost > Trail::cost_of(trail_[cell])) continue;
      if (cell == to) return traced(from, to);
      unsigned open_sides = 0;
      const auto take = [&](std::size_t step) {
        const Point next = cell + kPathSteps[step];
        if (!passable(next)) return;
        Trail::Mark& mark = trail_[next];
        if (mark == Trail::kShut) return;
        open_sides |= 1U << step;
        const StepCost& price = costs_[tiles_[next]];
        const std::uint64_t reached = cost + (step < 4 ? price.straight : price.diagonal);
        if (mark != Trail::kUnseen && Trail::cost_of(mark) <= reached) return;
        mark = Trail::mark(reached, step);
        lead_to(next, reached);
      };
      // The last step is followed first, so it is along the axis on which the goal is farther.
      const std::size_t first = std::abs(to.x - cell.x) > std::abs(to.y - cell.y) ? 0 : 1;
      for (const std::size_t turn : {0, 2, 1, 3}) take(turn ^ first);
      for (std::size_t side = 0; diagonal_ && side < 4; ++side) {
        const unsigned beside = 1U << side | 1U << (side + 1) % 4;
        if ((open_sides & beside) == beside) take(4 + side);
      }
    }
    return std::nullopt;
  }

 private:
  bool passable(Point cell) const { return tiles_.rect().contains(cell) && costs_[tiles_[cell]].straight != 0; }
  bool open(Point cell) { return passable(cell) && trail_[cell] != Trail::kShut; }

  std::uint64_t least_cost(Point from, Point to) const {
    const auto across = static_cast<std::uint64_t>(std::abs(to.x - from.x));
    const auto down = static_cast<std::uint64_t>(std::abs(to.y - from.y));
    const std::uint64_t slanted = diagonal_ ? std::min(across, down) : 0;
    return (across + down - 2 * slanted) * cheapest_.straight + slanted * cheapest_.diagonal;
  }

  Path traced(Point from, Point to) {
    Path path{{to}, static_cast<double>(Trail::cost_of(trail_[to])) / kCostUnit};
    while (path.cells.back() != from) {
      path.cells.push_back(path.cells.back() - kPathSteps[trail_[path.cells.back()] % 8]);
    }
    std::reverse(path.cells.begin(), path.cells.end());
    return path;
  }

  Grid<const Tile> tiles_;
  bool diagonal_;
  std::array<StepCost, 256> costs_{};
  StepCost cheapest_{UINT32_MAX, UINT32_MAX};
  Trail trail_;
};

}  // namespace

std::optional<Path> find_path(const World& world, Point from, Point to, const PathRules& rules) {
  const Rect& area = world.area();
  for (const Point end : {from, to}) {
    if (area.contains(end)) continue;
    throw Error(Status::bad_input, fmt::format("a path cannot end at ({}, {}): the world covers ({}, {}) to ({}, {})",
                                               end.x, end.y, area.x, area.y, area.right() - 1, area.bottom() - 1));
  }
  return PathSearch(world, rules).run(from, to);
}

}  // namespace landweave
