#include <landweave/kernels/checks.hpp>
#include <landweave/kernels/workspace.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Walker {
  std::vector<double> bias;
  double strength, straight;

  static void declare(Fields<Walker>& walker) {
    walker.param(&Walker::bias, "bias", "[0, 0]", "The way it drifts: `[1, 0]` is right, `[-1, 2]` mostly down.")
        .length(2, 2)
        .param(&Walker::strength, "strength", "0.3", "The chance that a change of heading follows the bias.")
        .range(0, 1)
        .param(&Walker::straight, "straight", "0", "The chance that a step keeps the heading of the last.")
        .range(0, 0.99);
  }

  /// An index into `kSteps`. A diagonal bias takes one axis or the other, so the trail is never broken.
  std::size_t turn(Random& random) const {
    const double across = std::abs(bias[0]);
    const double total = across + std::abs(bias[1]);
    if (total == 0 || !random.chance(strength)) return random.below(4);
    if (random.unit() * total < across) return bias[0] > 0 ? 1 : 3;
    return bias[1] > 0 ? 2 : 0;
  }
};

/// The cells that walkers have trodden. They all set out from one cell, so these are one region.
class Trail {
 public:
  enum class Ground : std::uint8_t { fresh, trodden, closed };

  Trail(const Region& region, kernels::Workspace& workspace, const Rect& inside, Grid<Tile> out, Tile tile)
      : ground_(region.scratch<Ground>(inside.grown(1))), out_(out), tile_(tile), rim_(&workspace) {
    ground_.fill(Ground::fresh);
    ground_.pad(inside, Ground::closed);
    if (region.where()) {
      const Grid<const std::uint8_t> allowed = region.test(*region.where(), inside);
      inside.each([&](Point cell) { ground_[cell] = allowed[cell] != 0 ? Ground::fresh : Ground::closed; });
    }
    for (Coord y = out.rect().y; y < out.rect().bottom(); ++y) floor_ += std::ranges::count(out.row(y), tile);
  }

  /// The cells of the map that have the tile, whoever put it there.
  Coord floor() const { return floor_; }
  bool open(Point cell) const { return ground_[cell] != Ground::closed; }

  /// Whether it was the first visit.
  bool tread(Point cell) {
    if (ground_[cell] != Ground::fresh) return false;
    ground_[cell] = Ground::trodden;
    floor_ += out_[cell] != tile_ ? 1 : 0;
    out_[cell] = tile_;
    rim_.push_back({static_cast<std::int32_t>(cell.x), static_cast<std::int32_t>(cell.y)});
    return true;
  }

  /// A fresh cell beside the trail, and the heading that leads into it; none if the trail fills all it can reach.
  std::optional<std::pair<Point, std::size_t>> branch(Random& random) {
    while (!rim_.empty()) {
      auto& drawn = random.pick(rim_);
      const std::size_t first = random.below(4);
      for (std::size_t heading = first; heading < first + 4; ++heading) {
        const Point next = Point{drawn[0], drawn[1]} + kSteps[heading % 4];
        if (ground_[next] == Ground::fresh) return std::pair{next, heading % 4};
      }
      drawn = rim_.back();
      rim_.pop_back();
    }
    return std::nullopt;
  }

 private:
  Grid<Ground> ground_;
  Grid<Tile> out_;
  Tile tile_;
  std::pmr::vector<std::array<std::int32_t, 2>> rim_;  ///< Trodden cells that may still have a fresh neighbour.
  Coord floor_ = 0;
};

struct Walk {
  Modifies<Tile> terrain;
  Metric floor;
  Tile tile;
  std::optional<double> share;
  std::optional<std::int64_t> steps;
  std::vector<Walker> walkers;
  std::optional<Point> from;
  int margin, patience;
  Rect inside;
  Coord target = 0;

  static void declare(Declaration<Walk>& pass) {
    pass.named("walk", "Carves with drunken walkers, which all set out from one cell.")
        .global()
        .port(&Walk::terrain, "terrain", "Cells that no walker treads stay as they were.")
        .optional()
        .metric(&Walk::floor, "floor", "The cells that have the tile afterwards.")
        .param(&Walk::tile, "tile", "floor", "The tile that they carve with.")
        .param(&Walk::share, "share", "They stop when this share of the map has the tile; 0.4, if there is no `steps`.")
        .range(0, 1)
        .param(&Walk::steps, "steps",
               "In place of `share`: each walker stops after so many steps, or once none has found a new cell in 64 "
               "steps for each cell of the map, and a million more.")
        .range(0, 1e9)
        .param(&Walk::walkers, "walkers", "[{}]", "They take a step each, in turn.")
        .length(1, 4096)
        .param(&Walk::from, "from", "Where they set out; the map's centre, if left out.")
        .param(&Walk::margin, "margin", "1", "The cells along the map's sides that they keep out of.")
        .range(0, 1 << 20)
        .param(&Walk::patience, "patience", "40",
               "With `share`, a walker that finds no new cell in so many steps branches off elsewhere on the trail.")
        .range(1, 1000);
  }

  void prepare(Setup& setup) {
    if (share && steps) return setup.refuse(steps, "give either share or steps, and not both");
    if (setup.infinite()) return;
    const Rect map = setup.map();
    inside = map.grown(-margin);
    if (inside.empty()) {
      return setup.refuse(margin, "a margin of " + std::to_string(margin) + " leaves nothing of a map of " +
                                      kernels::size_text(map) + "; the minimum size is " +
                                      kernels::size_text(2 * margin + 1, 2 * margin + 1));
    }
    if (from && !inside.contains(*from)) {
      setup.refuse(from, to_text(*from) + " is outside the margin; choose a cell from " + to_text(inside.origin()) +
                             " to " + to_text({inside.right() - 1, inside.bottom() - 1}));
    }
    // The host refuses a map that is too large to hold, and its area may not even fit in a number.
    if (steps || map.width > std::numeric_limits<std::int32_t>::max() / map.height) return;
    // The allowance keeps 0.07 of 100 cells at 7, though the product is a little more.
    target = static_cast<Coord>(std::ceil(share.value_or(0.4) * static_cast<double>(map.area()) - 1e-6));
    if (target > inside.area()) {
      const std::string most = std::to_string(1000 + inside.area() * 1000 / map.area()).substr(1);
      setup.refuse(share, "this share is " + std::to_string(target) + " cells, and a map of " +
                              kernels::size_text(map) + " has " + std::to_string(inside.area()) +
                              " inside its margin; use a share of at most 0." + most + ", or a larger map");
    }
  }

  void fill(Region& region) const {
    kernels::Workspace workspace(region);
    Trail trail(region, workspace, inside, region.out(terrain), tile);
    const Point origin = from.value_or(inside.centre());
    if (!trail.open(origin)) {
      return region.fail("\"where\" does not hold at " + to_text(origin) + ", where the walkers set out; set \"from\"",
                         origin);
    }
    if (steps || trail.floor() < target) trail.tread(origin);

    struct State {
      Random random;
      Point cell;
      std::size_t heading;
      int idle;
    };
    std::pmr::vector<State> states(&workspace);
    for (const Walker& walker : walkers) {
      State& state = states.emplace_back(State{region.random().child(states.size()), origin, 0, 0});
      state.heading = walker.turn(state.random);
    }

    const Coord hopeless = (1'000'000 + 64 * region.rect().area()) / std::ssize(states);
    std::int64_t last_find = 0;
    for (std::int64_t round = 0; steps ? round < std::min(*steps, last_find + hopeless) : trail.floor() < target;
         ++round) {
      if (round % 4096 == 4095 && region.cancelled()) return;
      for (std::size_t i = 0; i < states.size() && (steps || trail.floor() < target); ++i) {
        auto& [random, cell, heading, idle] = states[i];
        if (!steps && idle >= patience) {
          const auto branch = trail.branch(random);
          if (!branch) {
            return region.fail("\"where\" lets the walkers reach only " + std::to_string(trail.floor()) + " of the " +
                               std::to_string(target) + " cells asked for; lower the share");
          }
          std::tie(cell, heading) = *branch;
        } else {
          if (!trail.open(cell + kSteps[heading]) || !random.chance(walkers[i].straight))
            heading = walkers[i].turn(random);
          if (trail.open(cell + kSteps[heading])) cell = cell + kSteps[heading];
        }
        idle = trail.tread(cell) ? 0 : idle + 1;
        if (idle == 0) last_find = round;
      }
    }
    region.report(floor, trail.floor());
  }
};

LANDWEAVE_PASS(Walk);

}  // namespace
}  // namespace landweave
