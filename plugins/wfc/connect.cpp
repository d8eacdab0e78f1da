#include "connect.hpp"

#include "regions.hpp"

namespace landweave::wfc {
namespace {

constexpr std::int64_t kFirstTries = 28;
/// A region is erased in one piece if it spans at most this many squared radii of a patch.
constexpr Coord kErasedArea = 16;
constexpr std::size_t kMostGaps = 64;
/// For each slot of a patch. A hard patch is better dropped for another.
constexpr std::int64_t kPatchSteps = 40;

class Connector {
 public:
  Connector(Site& site, const Problem& problem, std::vector<State>& states, Random random)
      : site_(site),
        brief_(site.brief()),
        layout_(brief_.layout),
        problem_(problem),
        states_(states.data(), problem.rect.width, problem.rect),
        random_(random),
        regions_(layout_.map) {
    for (const char32_t symbol : brief_.model.drawings) passable_.push_back(brief_.passable->symbols[symbol] ? 1 : 0);
    paint(states_, regions_.passable());
  }

  Connection run() {
    for (std::int64_t tries = kFirstTries;; tries = std::min(2 * tries, brief_.effort.budget)) {
      const std::vector<Regions::Runs> strays = regions_.survey();
      if (strays.empty()) return result_;
      for (const Regions::Runs& stray : strays) {
        mend(stray, tries);
        if (regions_.count() <= 1) break;
        if (stalled_ > brief_.effort.budget || site_.effort().cancelled()) {
          result_.stray = regions_.survey().front().front().origin();
          return result_;
        }
      }
    }
  }

 private:
  /// Two passable cells of different regions, or one cell twice if its region has no other within reach.
  struct Gap {
    Point from, to;
  };
  enum class Tactic { add_path, force_path, erase, reroll };

  void paint(Grid<const State> states, Grid<Tile> out) const {
    layout_.paint<Tile>(states, passable_, brief_.model.side, out);
    if (site_.open()) return;
    out.rect().each([&](Point cell) {
      if (site_.outside(cell)) out[cell] = brief_.passable->holds(site_.key(cell)) ? 1 : 0;
    });
  }

  /// Tries patches beside a region until the map has one region fewer.
  void mend(const Regions::Runs& stray, std::int64_t tries) {
    const std::vector<Gap> gaps = gaps_around(stray);
    Rect bounds;
    for (const Rect& run : stray) bounds = bounds.joined(run);
    const std::int64_t count = regions_.count();
    for (std::int64_t done = 0; done < tries && !gaps.empty() && stalled_ <= brief_.effort.budget; ++done) {
      const Gap gap = random_.pick(gaps);
      if (regions_.at(gap.from) == 0 || (gap.from != gap.to && regions_.at(gap.from) == regions_.at(gap.to))) return;
      const auto tactic = static_cast<Tactic>(done % 4);
      const Coord radius = 2 * luby(done / 4 + 1) + (brief_.model.overlapping() ? brief_.model.side / 2 : 0);
      const Rect span = Rect::of(gap.from).joined(Rect::of(gap.to));
      const Rect whole = layout_.slots_of(bounds);
      const bool erases_whole = tactic == Tactic::erase && whole.area() <= kErasedArea * radius * radius;
      const Rect patch = (erases_whole ? whole : layout_.slots_of(span)).grown(radius).clipped(layout_.slots);
      // When joining fails, changes that gain nothing may still lead somewhere.
      try_patch(patch, gap, tactic, done < kFirstTries ? 1 : 0);
      if (regions_.count() < count) {
        stalled_ = 0;
        return;
      }
    }
  }

  /// The nearest cells of other regions, found by spreading over the cells that may change.
  std::vector<Gap> gaps_around(const Regions::Runs& stray) {
    std::vector<Gap> front;
    const Regions::Label own = regions_.at(stray.front().origin());
    ++stalled_;
    if (own == 0 || own == regions_.largest()) return {};
    seen_.resize(static_cast<std::size_t>(layout_.map.area()));
    const auto seen = [&](Point cell) { return seen_[static_cast<std::size_t>(cell.y * layout_.map.width + cell.x)]; };
    for (const Rect& run : stray) {
      run.each([&](Point cell) {
        if (regions_.at(cell) == own) front.push_back({cell, cell});
      });
    }
    random_.shuffle(front);

    std::vector<Gap> gaps;
    std::size_t end = ~std::size_t{0};
    for (std::size_t i = 0; i < front.size() && i < end && gaps.size() < kMostGaps; ++i) {
      for (const Point step : kSteps) {
        const Gap next{front[i].from, front[i].to + step};
        if (!layout_.map.contains(next.to) || seen(next.to)) continue;
        if (const Regions::Label label = regions_.at(next.to); label == 0 && !site_.kept(next.to)) {
          seen(next.to) = true;
          front.push_back(next);
        } else if (label != 0 && label != own) {
          if (gaps.empty()) end = 2 * front.size();
          gaps.push_back(next);
        }
      }
    }
    for (const Gap& visited : front) seen(visited.to) = false;
    stalled_ += std::ssize(front);
    if (gaps.empty()) gaps.push_back({front[0].from, front[0].from});
    return gaps;
  }

  /// The patch with a rim of slots that hold it in place, where it has neighbours.
  Rect with_rim(const Rect& patch) const {
    const Rect all = layout_.slots;
    Rect rim = layout_.periodic ? patch.grown(1) : patch.grown(1).clipped(all);
    if (rim.width >= all.width) rim = {0, rim.y, all.width, rim.height};
    return rim.height >= all.height ? Rect{rim.x, 0, rim.width, all.height} : rim;
  }

  void demand(Problem& problem, const Rect& cells, const Gap& gap, Tactic tactic) {
    const Selection& passable = *brief_.passable;
    if (tactic == Tactic::erase) {
      const Regions::Label own = regions_.at(gap.from);
      site_.limit(problem, cells, brief_.impassable, [&](Point cell) { return regions_.at(cell) == own; });
    }
    if (tactic == Tactic::add_path) {
      site_.limit(problem, cells, passable, [&](Point cell) { return regions_.at(cell) != 0 && !site_.kept(cell); });
    }
    if (tactic == Tactic::add_path || tactic == Tactic::force_path) {
      const Rect bend = Rect::of(random_.chance(0.5) ? Point{gap.from.x, gap.to.y} : Point{gap.to.x, gap.from.y});
      for (const Point end : {gap.from, gap.to}) {
        site_.limit(problem, bend.joined(Rect::of(end)), passable, [&](Point cell) { return !site_.kept(cell); });
      }
    }
  }

  void try_patch(const Rect& patch, const Gap& gap, Tactic tactic, int least_gain) {
    const Rect cells = layout_.cells_of(patch);
    Problem problem = problem_.part(with_rim(patch));
    problem.rect.each([&](Point slot) {
      if (!patch.contains(slot)) problem.domains[problem.index(slot)] = Domains::only(states_[problem_.wrapped(slot)]);
    });
    demand(problem, cells, gap, tactic);

    Effort effort = site_.effort();
    effort.budget = std::min(effort.budget, kPatchSteps * patch.area());
    const Outcome outcome = solve(problem, site_.domains(), Random(random_.next()), effort);
    stalled_ += outcome.steps + cells.area();
    if (!outcome.solved()) return;

    const Grid<const State> states =
        Grid<const State>(outcome.states.data(), problem.rect.width, problem.rect).part(patch);
    const OwnedGrid<Tile> passable(cells);
    paint(states, passable);
    if (regions_.replace(passable, std::max(cells.width, cells.height), least_gain)) {
      states_.copy_from(states);
      ++result_.patches;
    }
  }

  Site& site_;
  const Brief& brief_;
  const Layout& layout_;
  const Problem& problem_;
  Grid<State> states_;
  Random random_;
  Regions regions_;
  /// The model's drawings, as 1 for passable and 0 for not.
  std::vector<Tile> passable_;
  std::vector<bool> seen_;
  /// The steps since a region was last joined or removed.
  std::int64_t stalled_ = 0;
  Connection result_;
};

}  // namespace

Connection connect(Site& site, const Problem& problem, std::vector<State>& states, Random random) {
  return Connector(site, problem, states, random).run();
}

}  // namespace landweave::wfc
