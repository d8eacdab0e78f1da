#include "problem.hpp"

namespace landweave::wfc {

Problem::Problem(const Rect& slots, Domain domain, bool periodic)
    : rect(slots), domains(static_cast<std::size_t>(slots.width * slots.height), domain), links(domains.size(), 15) {
  if (periodic) return;
  for (Coord x = rect.x; x < rect.right(); ++x) cut({x, rect.y}, kUp);
  for (Coord y = rect.y; y < rect.bottom(); ++y) cut({rect.x, y}, kLeft);
}

void Problem::cut(Point slot, int direction) {
  links[index(slot)] &= ~(1U << direction);
  links[index(wrapped(slot + kSteps[direction]))] &= ~(1U << opposite(direction));
}

Problem Problem::part(const Rect& slots) const {
  if (slots == rect) return *this;
  Problem copy(slots, Domains::kEmpty, true);
  slots.each([&](Point slot) {
    const std::size_t from = index(wrapped(slot));
    copy.domains[copy.index(slot)] = domains[from];
    copy.links[copy.index(slot)] = links[from];
  });
  for (Coord x = slots.x; x < slots.right() && slots.height < rect.height; ++x) copy.cut({x, slots.y}, kUp);
  for (Coord y = slots.y; y < slots.bottom() && slots.width < rect.width; ++y) copy.cut({slots.x, y}, kLeft);
  return copy;
}

}  // namespace landweave::wfc
