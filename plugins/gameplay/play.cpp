#include "play.hpp"

namespace landweave::gameplay {
namespace {

/// Nodes and keys looked at before the search gives up: under a second.
constexpr std::size_t kMostPlayWork = 200'000'000;

}  // namespace

Player::Position Player::setting_out() const {
  Position position{std::string(zones_.end(), unseen), std::vector<int>(puzzle_.consumes.size()), {}};
  enter(position, puzzle_.start);
  return position;
}

void Player::enter(Position& position, Zones::Node node) const {
  position.status[node] = entered;
  for (const Puzzle::Key& key : puzzle_.keys) position.keys[key.lock] += key.node == node ? 1 : 0;
  // Zones touch only gates, so this goes at most one call deeper.
  for (const Zones::Node next : zones_.beside(node)) {
    if (position.status[next] != unseen) continue;
    position.status[next] = facing;
    if (!zones_.is_gate(next)) enter(position, next);
  }
}

void Player::open(Position& position, std::size_t door, bool spending) const {
  if (spending) {
    --position.keys[puzzle_.door_locks[door]];
    position.spent.push_back(door);
  }
  enter(position, zones_.gate(door));
}

bool Player::can_open(const Position& position, std::size_t door) const {
  return position.status[zones_.gate(door)] == facing && position.keys[puzzle_.door_locks[door]] > 0;
}

bool Player::finished(const Position& position) const {
  return std::all_of(puzzle_.goals.begin(), puzzle_.goals.end(),
                     [&](Zones::Node goal) { return position.status[goal] == entered; });
}

Player::Position Player::best_case() const {
  Position position = setting_out();
  for (bool moved = true; moved;) {
    moved = false;
    for (std::size_t door = 0; door < puzzle_.door_locks.size(); ++door) {
      if (!can_open(position, door)) continue;
      open(position, door, false);
      moved = true;
    }
  }
  return position;
}

void Player::weigh_doors() {
  // With a single goal, play ends there: the doors beyond it take no toll.
  const Zones::Node last = puzzle_.goals.size() == 1 ? puzzle_.goals[0] : 0;
  std::vector<Zones::Node> met{puzzle_.start};
  std::vector<bool> is_met(zones_.end());
  is_met[puzzle_.start] = true;
  for (std::size_t i = 0; i < met.size(); ++i) {
    for (const Zones::Node next : zones_.beside(met[i])) {
      if (met[i] == last || is_met[next]) continue;
      is_met[next] = true;
      met.push_back(next);
    }
  }
  tolls_.assign(puzzle_.door_locks.size(), Toll::none);
  for (const Zones::Node node : met) {
    if (zones_.is_gate(node)) tolls_[zones_.gate_index(node)] = Toll::key;
  }

  // A door gives its key back if it is the only way into a zone that holds another, and it needs no refund if it wins.
  const Chokepoints chokepoints(workspace_, zones_, puzzle_.start);
  for (const Puzzle::Key& key : puzzle_.keys) {
    if (key.node == 0 || zones_.is_gate(key.node)) continue;
    for (const Zones::Node gate : zones_.beside(key.node)) {
      const std::size_t door = zones_.gate_index(gate);
      if (chokepoints.guard[key.node] != gate || puzzle_.door_locks[door] != key.lock) continue;
      if (tolls_[door] == Toll::key) tolls_[door] = Toll::refunded;
    }
  }
  if (last == 0 || zones_.is_gate(last)) return;
  for (const Zones::Node gate : zones_.beside(last)) {
    if (is_met[gate]) tolls_[zones_.gate_index(gate)] = Toll::refunded;
  }
}

// If the keys for a lock can never run short, every play opens each of its doors that it meets, and the order among
// them does not matter.
void Player::make_safe_moves(Position& position) {
  std::vector<int> doors_left(puzzle_.consumes.size());
  std::vector<int> losses_left(puzzle_.consumes.size());
  const auto count = [&](std::size_t door, int change) {
    doors_left[puzzle_.door_locks[door]] += tolls_[door] != Toll::none ? change : 0;
    losses_left[puzzle_.door_locks[door]] += tolls_[door] == Toll::key ? change : 0;
  };
  for (std::size_t door = 0; door < tolls_.size(); ++door) {
    if (position.status[zones_.gate(door)] != entered) count(door, 1);
  }
  for (bool moved = true; moved;) {
    moved = false;
    work_ += tolls_.size();
    for (std::size_t door = 0; door < tolls_.size(); ++door) {
      const std::size_t lock = puzzle_.door_locks[door];
      const int keys = position.keys[lock];
      const bool plenty = !puzzle_.consumes[lock] || keys > losses_left[lock] || keys >= doors_left[lock];
      if (!plenty || !can_open(position, door)) continue;
      open(position, door, puzzle_.consumes[lock]);
      count(door, -1);
      moved = true;
    }
  }
}

// Opening a door never shuts another, so a player is stranded only in a position with no move left.
Player::Verdict Player::search(Position position) {
  make_safe_moves(position);
  work_ += zones_.end() + puzzle_.keys.size();
  if (finished(position) || !tried_.insert(position.status.substr(zones_.gate(0))).second) {
    return Verdict::always_finishes;
  }
  // A position that is held on to counts for more, which bounds memory and the depth of these calls.
  work_ += 8 * (zones_.end() + puzzle_.consumes.size() + position.spent.size());
  if (work_ > kMostPlayWork) return Verdict::too_many_orders;

  bool moved = false;
  for (std::size_t door = 0; door < tolls_.size(); ++door) {
    if (!can_open(position, door)) continue;
    Position next = position;
    open(next, door, true);
    if (const Verdict verdict = search(std::move(next)); verdict != Verdict::always_finishes) return verdict;
    moved = true;
  }
  if (moved) return Verdict::always_finishes;
  stranded_ = std::move(position);
  return Verdict::can_be_stranded;
}

Player::Verdict Player::try_every_order() {
  weigh_doors();
  return search(setting_out());
}

}  // namespace landweave::gameplay
