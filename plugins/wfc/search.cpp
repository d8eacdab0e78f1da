#include "search.hpp"

#include <cmath>

namespace landweave::wfc {
namespace {

// At the smallest scale of repair: the backtracks that come first, the patch's radius, and the fringe's in patch radii.
constexpr std::int64_t kBacktracks = 4;
constexpr double kPatchRadius = 3;
constexpr Coord kFringe = 2;
/// Repairs are counted in squares of this side.
constexpr Coord kDistrict = 16;
constexpr std::int64_t kCarePerRepair = 16;
constexpr std::int64_t kMostCare = 4096;
/// Several times what a slot costs without conflicts.
constexpr std::int64_t kPlainSteps = 64;
constexpr std::size_t kLongestTrail = std::size_t{1} << 15;
constexpr std::int64_t kStepsBetweenPolls = 1 << 16;

class Search {
 public:
  Search(const Problem& problem, Domains& domains, Random random, const Effort& effort)
      : problem_(problem),
        area_(0, 0, problem.rect.width, problem.rect.height),
        domains_(domains),
        effort_(effort),
        random_(random),
        wave_(problem, domains),
        agenda_(wave_, domains),
        chosen_(wave_.size()),
        heat_(static_cast<std::size_t>(area_.squares(kDistrict).width * area_.squares(kDistrict).height)) {}

  Outcome run() {
    outcome_.kind = wave_.start() ? settle_all() : Outcome::Kind::impossible;
    outcome_.steps = wave_.steps();
    outcome_.conflict = problem_.rect.origin() + position(wave_.conflict());
    if (outcome_.solved()) {
      outcome_.states = std::move(first_);
      for (std::uint32_t slot = 0; slot < wave_.size(); ++slot) outcome_.states[slot] = Domains::state_of(wave_[slot]);
    }
    return std::move(outcome_);
  }

 private:
  struct Choice {
    std::uint32_t slot;
    State state;
    std::size_t trail;
  };

  Point position(std::uint32_t slot) const { return {slot % area_.width, slot / area_.width}; }

  bool by_entropy() const { return effort_.order != Order::scanline; }

  Outcome::Kind settle_all() {
    begin();
    // A search that creeps forward must end too, in a time that is in proportion to the problem.
    const std::int64_t last_step = wave_.steps() + effort_.budget +
                                   wave_.size() * std::min<std::int64_t>(kPlainSteps + effort_.budget / 1000, 1 << 30);
    std::int64_t best = -1;
    std::int64_t deadline = 0;
    std::int64_t next_poll = kStepsBetweenPolls;
    while (const std::optional<std::uint32_t> slot = agenda_.next(random_)) {
      if (wave_.settled_count() > best) {
        best = wave_.settled_count();
        deadline = std::min(wave_.steps() + effort_.budget, last_step);
      }
      if (wave_.steps() > deadline) return Outcome::Kind::out_of_budget;
      if (wave_.steps() > next_poll) {
        if (effort_.cancelled()) return Outcome::Kind::out_of_budget;
        next_poll = wave_.steps() + kStepsBetweenPolls;
      }
      if (domains_.crowded()) collect();
      if (!choose(*slot) && !recover()) return Outcome::Kind::impossible;
    }
    return Outcome::Kind::solved;
  }

  void begin() {
    first_.resize(wave_.size());
    for (std::uint32_t slot = 0; slot < wave_.size(); ++slot) first_[slot] = wave_[slot];
    if (!by_entropy()) return;
    // The solution grows from the middle, and from slots that differ from it. Open country is reached in due course.
    const auto middle = static_cast<std::uint32_t>(area_.height / 2 * area_.width + area_.width / 2);
    for (std::uint32_t slot = 0; slot < wave_.size(); ++slot) {
      if (slot == middle || first_[slot] != first_[middle]) agenda_.rank(slot);
    }
  }

  bool choose(std::uint32_t slot) {
    if (wave_.settled_count() > furthest_) {
      furthest_ = wave_.settled_count();
      backtracks_ = 0;
      if (wave_.trail().size() > kLongestTrail) commit();
    }
    wave_.hurry(care_ == 0);
    care_ -= care_ > 0 ? 1 : 0;
    const State state = domains_.pick(wave_[slot], random_);
    choices_.push_back({slot, state, wave_.trail().size()});
    chosen_[slot] = 1;
    return narrow(slot, Domains::only(state));
  }

  bool narrow(std::uint32_t slot, Domain domain) {
    const std::size_t before = wave_.trail().size();
    if (!wave_.narrow(slot, domain)) return false;
    rank_changes(before);
    return true;
  }

  void rank_changes(std::size_t since) {
    if (!by_entropy()) return;
    for (const Wave::Change& change : wave_.trail().subspan(since)) agenda_.rank(change.slot);
  }

  void reopen(std::uint32_t slot) {
    agenda_.reopen(slot);
    if (by_entropy()) agenda_.rank(slot);
  }

  void undo(std::size_t length) {
    undone_.assign(wave_.trail().begin() + static_cast<std::ptrdiff_t>(length), wave_.trail().end());
    wave_.undo(length);
    for (const Wave::Change& change : undone_) reopen(change.slot);
  }

  /// Puts the choices so far out of reach of backtracking.
  void commit() {
    choices_.clear();
    wave_.forget_trail();
    exhaustive_ = false;
  }

  /// Gets from a conflict back to a consistent wave. False if it has shown that there is no solution.
  bool recover() {
    while (true) {
      const Choice last = choices_.back();
      choices_.pop_back();
      chosen_[last.slot] = 0;
      undo(last.trail);
      if (++backtracks_ <= allowance_) {
        ++outcome_.backtracks;
        if (narrow(last.slot, domains_.without(wave_[last.slot], last.state))) return true;
        if (!choices_.empty()) continue;
        if (exhaustive_) return false;
        undo(last.trail);
      }
      repair(position(random_.chance(0.5) ? wave_.conflict() : last.slot));
      return true;
    }
  }

  void repair(Point centre) {
    commit();
    wave_.hurry(false);
    care_ = std::min(care_ + kCarePerRepair, kMostCare);
    // Restoring may meet a conflict that haste had missed. That ends at the latest with a patch that covers all.
    for (clear_patch(centre); !wave_.restore(widened_);) clear_patch(position(wave_.conflict()));
    for (const std::uint32_t slot : widened_) reopen(slot);
    widened_.clear();
    rank_changes(0);
    wave_.forget_trail();
    backtracks_ = 0;
    furthest_ = wave_.settled_count();
  }

  /// Takes back the choices in a patch, and in a wider fringe all that merely followed from choices.
  void clear_patch(Point centre) {
    ++outcome_.repairs;
    const Coord district = centre.y / kDistrict * area_.squares(kDistrict).width + centre.x / kDistrict;
    const std::int64_t scale = luby(++heat_[static_cast<std::size_t>(district)]);
    const auto radius = static_cast<Coord>(kPatchRadius * std::sqrt(static_cast<double>(scale)));
    const Rect patch = around(centre, radius);
    around(centre, kFringe * radius).each([&](Point at) {
      const auto slot = static_cast<std::uint32_t>(problem_.index(problem_.wrapped(problem_.rect.origin() + at)));
      if (patch.contains(at) || patch == area_) chosen_[slot] = 0;
      if (chosen_[slot] != 0 || wave_[slot] == first_[slot]) return;
      wave_.widen(slot, first_[slot]);
      widened_.push_back(slot);
    });
    exhaustive_ = patch == area_;
    allowance_ = exhaustive_ ? kBacktracks * scale * scale : kBacktracks * scale;
  }

  /// A square that sticks out only over an edge that wraps, and holds no slot twice.
  Rect around(Point centre, Coord radius) const {
    Rect square = Rect::of(centre).grown(radius);
    const Rect inside = square.clipped(area_);
    const auto wraps = [&](Point slot, int direction) {
      return (problem_.links[static_cast<std::size_t>(slot.y * area_.width + slot.x)] >> direction & 1) != 0;
    };
    if (square.width >= area_.width) {
      square = {0, square.y, area_.width, square.height};
    } else if (!wraps({0, centre.y}, kLeft)) {
      square = {inside.x, square.y, inside.width, square.height};
    }
    if (square.height >= area_.height) return {square.x, 0, square.width, area_.height};
    return wraps({centre.x, 0}, kUp) ? square : Rect{square.x, inside.y, square.width, inside.height};
  }

  void collect() {
    std::vector<Domain> live = first_;
    for (std::uint32_t slot = 0; slot < wave_.size(); ++slot) {
      if (!wave_.settled(slot) && wave_[slot] != first_[slot]) live.push_back(wave_[slot]);
    }
    for (const Wave::Change& change : wave_.trail()) live.push_back(change.was);
    domains_.collect(live);
  }

  const Problem& problem_;
  Rect area_;
  Domains& domains_;
  const Effort& effort_;
  Random random_;
  Wave wave_;
  Agenda agenda_;
  /// The domains before any choice.
  std::vector<Domain> first_;
  std::vector<std::uint8_t> chosen_;
  std::vector<Choice> choices_;
  /// Whether `choices_` holds every choice, so that running out of them is a proof.
  bool exhaustive_ = true;
  /// The most slots that were settled since the last repair, and the backtracks since then.
  std::int64_t furthest_ = 0, backtracks_ = 0, allowance_ = kBacktracks;
  /// How many more choices are followed in full, because of recent repairs.
  std::int64_t care_ = 0;
  /// The repairs in each district.
  std::vector<std::int64_t> heat_;
  std::vector<Wave::Change> undone_;
  std::vector<std::uint32_t> widened_;
  Outcome outcome_;
};

}  // namespace

Outcome solve(const Problem& problem, Domains& domains, Random random, const Effort& effort) {
  if (effort.order != Order::automatic) return Search(problem, domains, random, effort).run();
  // Lowest entropy looks better, as it favours no direction. Scanline never closes a hole, so it gets stuck less.
  Outcome first = solve(problem, domains, random, {Order::entropy, effort.budget / 2, effort.cancelled});
  if (first.kind != Outcome::Kind::out_of_budget || effort.cancelled()) return first;
  Outcome second = solve(problem, domains, random, {Order::scanline, effort.budget / 2, effort.cancelled});
  second.steps += first.steps;
  second.backtracks += first.backtracks;
  second.repairs += first.repairs;
  return second;
}

std::int64_t luby(std::int64_t index) {
  auto left = static_cast<std::uint64_t>(index);
  while (!std::has_single_bit(left + 1)) left -= std::bit_floor(left) - 1;
  return static_cast<std::int64_t>((left + 1) / 2);
}

}  // namespace landweave::wfc
