#include "slot.hpp"

namespace landweave {
namespace {

/// Routes the ways for one position of a template, one after another, each by the shortest path still free.
class Router {
 public:
  Router(const Variant& variant, Point origin, const Rect& room, std::span<const Point> entrances)
      : fitted_{&variant, origin, {}}, room_(room), owners_(room.grown(1), kNobody) {
    for (const Point entrance : entrances) {
      owners_[threshold(entrance)] = owners_[threshold(entrance)] == kNobody ? std::ssize(fitted_.ways) : kContested;
      fitted_.ways.push_back({entrance, {}, {}});
    }
    for (const Variant::Doorway& doorway : variant.doorways) {
      const Point door = origin + doorway.cells.centre();
      free_doors_.emplace_back(door, door + outwards(doorway.side));
    }
  }

  std::optional<Fitted> route() {
    for (std::size_t way = 0; way < fitted_.ways.size(); ++way) {
      if (!route(fitted_.ways[way], static_cast<Coord>(way))) return std::nullopt;
    }
    return std::move(fitted_);
  }

 private:
  static constexpr Coord kNobody = -1;
  static constexpr Coord kContested = -2;

  /// The room's cell just inside an entrance.
  Point threshold(Point entrance) const {
    return {std::clamp(entrance.x, room_.x, room_.right() - 1), std::clamp(entrance.y, room_.y, room_.bottom() - 1)};
  }

  bool free_for(Coord way, Point cell) const {
    if (!room_.contains(cell) || fitted_.variant->rect().contains(cell - fitted_.origin)) return false;
    return std::ranges::all_of(std::array{Point{}, kSteps[0], kSteps[1], kSteps[2], kSteps[3]}, [&](Point step) {
      return owners_[cell + step] == kNobody || owners_[cell + step] == way;
    });
  }

  bool route(Fitted::Way& way, Coord number) {
    const OwnedGrid<std::int8_t> came_by(room_.grown(1), -1);
    std::vector<Point> queue{way.entrance};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Point cell = queue[next];
      const auto door = std::ranges::find_if(free_doors_, [&](const auto& entry) { return entry.second == cell; });
      if (door != free_doors_.end()) {
        way.door = door->first;
        free_doors_.erase(door);
        for (Point at = cell; at != way.entrance; at = at - kSteps[came_by[at]]) {
          owners_[at] = number;
          way.cells.push_back(at);
        }
        return true;
      }
      for (std::int8_t heading = 0; heading < 4; ++heading) {
        const Point to = cell + kSteps[heading];
        if (!free_for(number, to) || came_by[to] >= 0) continue;
        came_by[to] = heading;
        queue.push_back(to);
      }
    }
    return false;
  }

  Fitted fitted_;
  Rect room_;
  OwnedGrid<Coord> owners_;
  std::vector<std::pair<Point, Point>> free_doors_;  ///< Each door's cell, and the one in front of it.
};

}  // namespace

std::optional<Fitted> fit_into_slot(const Variant& variant, const Rect& room, std::span<const Point> entrances,
                                    Random& random) {
  const Point slack{room.width - variant.rect().width, room.height - variant.rect().height};
  if (slack.x < 0 || slack.y < 0 || variant.doorways.size() < entrances.size()) return std::nullopt;
  constexpr int kPlaces = 6;
  for (int tried = 0; tried < kPlaces; ++tried) {
    const Point offset = tried == 0 ? Point{slack.x / 2, slack.y / 2}
                                    : Point{random.range<Coord>(0, slack.x), random.range<Coord>(0, slack.y)};
    if (std::optional<Fitted> fitted = Router(variant, room.origin() + offset, room, entrances).route()) return fitted;
  }
  return std::nullopt;
}

}  // namespace landweave
