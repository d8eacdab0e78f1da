#pragma once

#include <cmath>
#include <landweave/kernels/walking.hpp>
#include <landweave/sdk/declaration.hpp>
#include <optional>
#include <vector>

namespace landweave::gameplay {

inline Features features_in(const Region& region, Reads<Feature> port) {
  return port.used ? region.in(port) : Features();
}

/// A value that runs from `min` at progress 0 to `max` at progress 1.
template <class Number>
double along(const Range<Number>& range, double progress) {
  return range.min + (range.max - range.min) * progress;
}
inline int whole_along(const Range<int>& range, double progress) {
  return static_cast<int>(std::floor(along(range, progress) + 0.5));
}

/// Removes a random item and returns it.
template <class Items>
auto take_any(Items& items, Random& random) {
  std::swap(random.pick(items), items.back());
  const auto item = items.back();
  items.pop_back();
  return item;
}

/// The ports and parameters of a pass that puts things on a level. None of them is the output of another such pass, so
/// that editing one never moves what another placed.
struct Stage {
  enum class Parity { any, even, odd };

  Reads<Tile> terrain;
  Reads<Feature> rooms, spawns, landmarks;
  Reads<float> distance;
  Point origin{};
  std::optional<double> ramp;
  Parity parity = Parity::any;
  TileSet walkable;

  template <class Pass>
  static void declare_ports(Declaration<Pass>& pass) {
    pass.port(&Stage::rooms, "rooms", "Rooms with their roles, and doors.")
        .optional()
        .port(&Stage::spawns, "spawns", "The start, and other features that nothing may stand on.")
        .optional()
        .port(&Stage::landmarks, "landmarks", "More such features.")
        .layer("")
        .port(&Stage::distance, "distance",
              "Each cell's distance from the start; without it, the pass measures its own.")
        .optional();
  }
  template <class Pass>
  static void declare_params(Declaration<Pass>& pass) {
    pass.param(&Stage::ramp, "ramp",
               "The distance at which progress reaches 1; by default the greatest, or 1000 in an infinite world.")
        .range(1, 0x1p40)
        .param(&Stage::origin, "origin", "[0, 0]",
               "Stands in for the start in an infinite world, or if there is none; distance is then a straight line.")
        .param(&Stage::parity, "parity", "any",
               "Uses only cells whose x + y is even, or odd, so that two passes never pick the same cell.")
        .choices("any even odd");
  }
};

/// Where things can still stand, and how far into the level each cell lies.
class Ground {
 public:
  using Index = kernels::Bitmap::Index;
  using Cells = std::vector<Index>;

  Ground(const Region& region, kernels::Workspace& workspace, const Stage& stage, const Rect& area);

  /// Walkable cells of the right parity with nothing on them.
  const kernels::Bitmap& vacant() const { return vacant_; }
  /// Whether `Stage::origin` stands in for the start.
  bool starts_at_origin() const { return starts_at_origin_; }
  const std::vector<const Feature*>& rooms() const { return rooms_; }
  /// All the features of the stage.
  const std::vector<const Feature*>& features() const { return features_; }

  /// To the nearest cell of a rectangle; negative if there is no way there.
  double distance(const Rect& rect) const;
  /// From 0 at the start to 1 at the end of the ramp.
  double progress(const Rect& rect) const { return std::clamp(distance(rect) / ramp_, 0.0, 1.0); }

  /// The walkable cells that have one of these tiles, and where the condition holds.
  kernels::Bitmap matching(const std::optional<TileSet>& tiles, const std::optional<Condition>& when);
  /// Appends the vacant cells of a rectangle that can be reached, in reading order.
  void gather(const Rect& rect, Cells& cells) const;
  void occupy(const Rect& rect) const;
  /// Occupies the cells whose squared distance from a rectangle is at most this.
  void occupy_around(const Rect& rect, Coord squared) const;

  /// For a message about a missing role: ` (its rooms are: start, boss)`.
  std::string roles() const;

 private:
  void measure(const Feature* start);

  const Region& region_;
  kernels::Workspace& workspace_;
  const Stage& stage_;
  kernels::Bitmap walkable_, vacant_;
  std::vector<const Feature*> features_, rooms_;
  std::optional<Grid<const float>> distances_;
  std::optional<Grid<std::uint8_t>> mask_;
  bool starts_at_origin_ = false;
  double ramp_ = 1;
};

}  // namespace landweave::gameplay
