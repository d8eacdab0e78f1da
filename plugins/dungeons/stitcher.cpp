#include "stitcher.hpp"

#include <landweave/kernels/walking.hpp>

namespace landweave {
namespace {

/// Grows a tree of rooms from the start. At a dead end it takes back the latest rooms, twice as many each time until
/// it gets further than before, so a mistake near the root is undone without a search of everything below it.
class Stitcher {
 public:
  Stitcher(kernels::Workspace& workspace, const TemplateSet& set, const StitchPlan& plan, const Rect& map,
           Random random)
      : set_(set),
        plan_(plan),
        map_(map),
        random_(random),
        taken_(workspace, map),
        uses_(set.templates.size()),
        untried_(plan.between.size()) {
    for (std::size_t cast = 0; cast < plan.between.size(); ++cast) {
      order_.insert(order_.end(), static_cast<std::size_t>(plan.between[cast].count), cast);
    }
    effort_ = 600 + 30 * std::ssize(order_);
  }

  Stitching run() {
    std::size_t record = 0;
    std::size_t best_since_start = 0;
    std::size_t retreat = 1;
    while (effort_ > 0) {
      if (rooms_.empty()) {
        place_start();
        ++starts_;
        best_since_start = 0;
      }
      random_.shuffle(std::span(order_).subspan(rooms_.size() - 1));
      while (rooms_.size() <= order_.size() && extend(order_[rooms_.size() - 1])) {
      }
      if (rooms_.size() > order_.size() && place_boss()) return {std::move(rooms_), order_.size() + 2};
      retreat = rooms_.size() > best_since_start ? 1 : 2 * retreat;
      best_since_start = std::max(best_since_start, rooms_.size());
      record = std::max(record, rooms_.size());
      take_back(std::min(retreat, rooms_.size()));
    }
    return {{}, record};
  }

 private:
  struct Exit {
    std::uint32_t room;
    const Variant::Doorway* doorway;
  };

  Rect cells_of(const Exit& exit) const { return moved(exit.doorway->cells, rooms_[exit.room].origin); }
  bool unused(const Exit& exit) const { return !taken_.contains(cells_of(exit).origin()); }
  template <class Visit>
  void each_exit(std::size_t room, const Visit& visit) const {
    for (const Variant::Doorway& doorway : rooms_[room].variant->doorways) {
      if (const Exit exit{static_cast<std::uint32_t>(room), &doorway}; unused(exit)) visit(exit);
    }
  }
  void offer_exits(std::size_t room) {
    for (std::vector<Exit>& exits : untried_) each_exit(room, [&](const Exit& exit) { exits.push_back(exit); });
  }

  void mark(const Placement& room, bool present) {
    taken_.assign(room.rect().grown(-1), present);
    taken_.assign(room.corridor, present);
    uses_[set_.index_of(*room.variant)] += present ? 1 : -1;
  }

  /// Draws a template by its weight, however many ways it fits, and then one of those ways.
  void place_one_of_the_fits() {
    firsts_.clear();
    for (std::size_t i = 0; i < fits_.size(); ++i) {
      if (i == 0 || fits_[i].variant->source != fits_[i - 1].variant->source) firsts_.push_back(i);
    }
    const std::size_t drawn =
        random_.weighted(firsts_, [&](std::size_t i) { return fits_[i].variant->source->weight; });
    const std::size_t end = drawn + 1 < firsts_.size() ? firsts_[drawn + 1] : fits_.size();
    mark(rooms_.emplace_back(fits_[random_.range(firsts_[drawn], end - 1)]), true);
    offer_exits(rooms_.size() - 1);
  }

  /// The plan has a start that fits the map.
  void place_start() {
    fits_.clear();
    for (const Variant* variant : plan_.start.variants) {
      const Point slack{map_.width - variant->rect().width, map_.height - variant->rect().height};
      if (slack.x < 0 || slack.y < 0) continue;
      // From near the middle a level can grow every way. Each fresh start strays further, up to the whole map.
      const Coord reach = std::max(slack.x, slack.y) * (1 + starts_) / 8 + starts_;
      const auto near_middle = [&](Coord most) {
        return random_.range(std::max<Coord>(0, most / 2 - reach), std::min(most, most / 2 + reach));
      };
      fits_.push_back({variant, &plan_.start, {near_middle(slack.x), near_middle(slack.y)}, 0, nullptr, nullptr, {}});
    }
    place_one_of_the_fits();
  }

  /// Tries the corridor's lengths from `shortest` up, starting at a random one.
  bool attach(const Exit& exit, const Cast& cast, int shortest) {
    --effort_;
    const int lengths = plan_.corridor.max - shortest + 1;
    const int first = random_.range(0, lengths - 1);
    const Rect near = cells_of(exit);
    const Point out = outwards(exit.doorway->side);
    for (int tried = 0; tried < lengths; ++tried) {
      const Coord beyond = shortest + (first + tried) % lengths - 1;
      const Rect far = moved(near, {out.x * beyond, out.y * beyond});
      const Rect corridor = near.joined(far);
      const Rect flanked = moved(corridor, {out.y, out.x}).joined(moved(corridor, {-out.y, -out.x}));
      if (!map_.covers(flanked) || taken_.any_in(flanked)) continue;
      fits_.clear();
      for (const Variant* variant : cast.variants) {
        if (variant->source->limit && uses_[set_.index_of(*variant)] >= *variant->source->limit) continue;
        for (const Variant::Doorway& entrance : variant->doorways) {
          if (entrance.side != opposite(exit.doorway->side) || entrance.width() != near.area()) continue;
          const Placement room{variant,   &cast,   far.origin() - entrance.cells.origin(), exit.room, exit.doorway,
                               &entrance, corridor};
          if (map_.covers(room.rect()) && !taken_.any_in(room.rect())) fits_.push_back(room);
        }
      }
      if (!fits_.empty()) return place_one_of_the_fits(), true;
    }
    return false;
  }

  /// Space only shrinks between retreats, so an exit that fails a cast need not be tried for it again.
  bool extend(std::size_t cast) {
    for (std::vector<Exit>& exits = untried_[cast]; !exits.empty();) {
      auto recent = exits.end() - 1;
      while (recent != exits.begin() && recent[-1].room == exits.back().room) --recent;
      Exit& drawn = random_.chance(plan_.chain) ? random_.pick(std::span(recent, exits.end())) : random_.pick(exits);
      const Exit exit = std::exchange(drawn, exits.back());
      exits.pop_back();
      if (unused(exit) && attach(exit, plan_.between[cast], plan_.corridor.min)) return true;
    }
    return false;
  }

  /// Walks the level as it stands, and takes the farthest exit that puts the boss beyond every other room.
  bool place_boss() {
    effort_ -= std::ssize(rooms_) / 2;
    Rect bounds;
    std::vector<Rect> targets;
    std::vector<Exit> exits;
    for (std::size_t room = 0; room < rooms_.size(); ++room) {
      each_exit(room, [&](const Exit& exit) {
        exits.push_back(exit);
        targets.push_back(moved(cells_of(exit), outwards(opposite(exit.doorway->side))));
      });
      bounds = bounds.joined(rooms_[room].rect());
    }
    kernels::Workspace workspace;
    const kernels::Bitmap open(workspace, bounds);
    for (const Placement& room : rooms_) {
      targets.push_back(room.rect().grown(-1));
      open.assign(room.corridor, true);
      targets.back().each([&](Point cell) {
        if (set_.walkable.contains(room.variant->tiles[cell - room.origin])) open.set(open.index(cell));
      });
    }

    const Placement& first = rooms_.front();
    const auto marker = std::ranges::find_if(first.variant->markers,
                                             [](const auto& m) { return m.kind() == std::string_view("start"); });
    const Point start = marker != first.variant->markers.end() ? first.origin + marker->cell
                                                               : *kernels::central_cell(open, first.rect().grown(-1));
    const std::span<const std::int32_t> steps = kernels::walk_to(workspace, open, std::array{Rect::of(start)}, targets);
    const std::int32_t to_beat = std::ranges::max(steps.subspan(exits.size()));
    std::vector<std::pair<std::int32_t, std::size_t>> ranked;
    for (std::size_t i = 0; i < exits.size(); ++i) {
      if (steps[i] + plan_.corridor.max >= to_beat) ranked.emplace_back(steps[i], i);
    }
    std::sort(ranked.rbegin(), ranked.rend());
    return std::ranges::any_of(ranked, [&](const auto& entry) {
      return attach(exits[entry.second], plan_.boss, std::max(plan_.corridor.min, to_beat - entry.first));
    });
  }

  void take_back(std::size_t count) {
    effort_ -= 1 + std::ssize(rooms_) / 16;
    for (; count > 0; --count) {
      mark(rooms_.back(), false);
      rooms_.pop_back();
    }
    for (std::vector<Exit>& exits : untried_) exits.clear();
    for (std::size_t room = 0; room < rooms_.size(); ++room) offer_exits(room);
  }

  const TemplateSet& set_;
  const StitchPlan& plan_;
  Rect map_;
  Random random_;
  kernels::Bitmap taken_;  ///< The insides of rooms, and corridors. Walls are not in it, so rooms may share them.
  std::vector<int> uses_;
  std::vector<std::vector<Exit>> untried_;  ///< For each cast between the start and the boss.
  std::vector<std::size_t> order_;          ///< The cast of each room after the start.
  std::vector<Placement> rooms_, fits_;
  std::vector<std::size_t> firsts_;
  std::int64_t effort_;
  std::int64_t starts_ = 0;
};

}  // namespace

Stitching stitch_rooms(kernels::Workspace& workspace, const TemplateSet& set, const StitchPlan& plan, const Rect& map,
                       Random random) {
  return Stitcher(workspace, set, plan, map, random).run();
}

}  // namespace landweave
