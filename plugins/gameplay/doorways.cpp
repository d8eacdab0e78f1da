#include "doorways.hpp"

#include <landweave/kernels/walking.hpp>

namespace landweave::gameplay {

std::string lock_named_by(const Feature& feature) {
  const Value lock = feature["lock"];
  switch (lock.type) {
    case LW_BOOL: return lock.integer() != 0 ? "true" : "";
    case LW_NUMBER: return std::to_string(lock.number());
    case LW_INTEGER:
    case LW_REFERENCE: return std::to_string(lock.as.integer);
    default: return std::string(lock.text());
  }
}

Doorways::Doorways(const kernels::Bitmap& walkable, std::vector<const Feature*> doors) {
  std::sort(doors.begin(), doors.end(), [](const Feature* a, const Feature* b) {
    return a->anchor != b->anchor ? a->anchor < b->anchor : a->id < b->id;
  });
  std::vector<std::size_t> doorway_of;
  doorway_of.reserve(doors.size());
  cells.reserve(doors.size());
  first_doors.reserve(doors.size());
  for (const Feature* door : doors) {
    std::size_t doorway = cells.size();
    for (const Point back : {Point{-1, 0}, Point{0, -1}}) {
      const Point through{back.y, back.x};
      const auto passable = [&](Point cell) {
        return walkable.contains(cell + through) && walkable.contains(cell - through);
      };
      const Point beside = door->anchor + back;
      if (door->shape != LW_POINT || !passable(door->anchor) || !passable(beside)) continue;
      const auto other =
          std::partition_point(doors.begin(), doors.end(), [&](const Feature* d) { return d->anchor < beside; });
      if ((*other)->anchor != beside || lock_named_by(**other) != lock_named_by(*door)) continue;
      // A doorway stays one cell deep, so that its rectangle holds nothing but doors.
      const Rect joined = cells[doorway_of[other - doors.begin()]].joined(Rect::of(door->anchor));
      if (joined.width == 1 || joined.height == 1) doorway = doorway_of[other - doors.begin()];
    }
    if (doorway == cells.size()) {
      cells.emplace_back();
      first_doors.push_back(door);
    }
    cells[doorway] = cells[doorway].joined(kernels::footprint(*door));
    doorway_of.push_back(doorway);
  }
}

}  // namespace landweave::gameplay
