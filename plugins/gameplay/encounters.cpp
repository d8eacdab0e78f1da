#include "encounters.hpp"

#include "messages.hpp"

namespace landweave::gameplay {
namespace {

/// A group that must be placed is drawn this often before it counts as impossible.
constexpr int kGroupTries = 32;
constexpr int kSeatTries = 128;
/// Without rooms, minions stand within this many cells of their boss.
constexpr Coord kLairRadius = 6;
constexpr const char* kCrowded = "; lower \"spacing\", \"door_clearance\" or \"safe\", or allow it more cells";

Coord squared_gap(Point a, Point b) { return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y); }

}  // namespace

Encounters::Encounters(const Region& region, const EncounterRules& rules, Ground& ground)
    : region_(region), rules_(rules), ground_(ground) {
  pool_.reserve(rules.pool.size());
  for (const Breed& breed : rules.pool) pool_.push_back({&breed, ground.matching(breed.tiles, breed.when), 0});
  enemies.reserve(64);
  cells_.reserve(256);
  keep_clear();
}

void Encounters::keep_clear() const {
  for (const Feature* feature : ground_.features()) {
    const std::string_view kind = feature->kind;
    if (kind == "door") ground_.occupy(kernels::footprint(*feature).grown(rules_.door_clearance));
    if (kind == "enemy") ground_.occupy_around(kernels::footprint(*feature), rules_.spacing * rules_.spacing - 1);
    for (const auto& [name, radius] : rules_.safe) {
      if (name == kind) ground_.occupy_around(kernels::footprint(*feature), radius * radius);
    }
  }
  for (const auto& [name, radius] : rules_.safe) {
    if (name == "start" && ground_.starts_at_origin()) ground_.occupy_around(Rect::of(rules_.origin), radius * radius);
  }
}

bool Encounters::too_close(Point a, Point b) const { return squared_gap(a, b) < rules_.spacing * rules_.spacing; }

void Encounters::settle() {
  for (; settled_ < enemies.size(); ++settled_) {
    ground_.occupy_around(Rect::of(enemies[settled_].cell), rules_.spacing * rules_.spacing - 1);
  }
}

void Encounters::open_pool(double progress) {
  const double difficulty = along(rules_.difficulty, progress);
  for (std::size_t i = 0; i < pool_.size(); ++i) {
    pool_[i].weight = rules_.pool[i].min_difficulty <= difficulty ? rules_.pool[i].weight : 0;
  }
}

// Each draw is among those that the rest of the budget can pay for, so one dear pick does not end the spending.
void Encounters::draw_group(std::span<const Choice> choices, std::int64_t budget, std::size_t most, Random& random) {
  const std::size_t first = enemies.size();
  const auto affordable = [&](const Choice& choice) { return choice.weight > 0 && choice.creature->cost <= budget; };
  while (enemies.size() - first < most && !cells_.empty() && std::any_of(choices.begin(), choices.end(), affordable)) {
    const Ground::Index index = take_any(cells_, random);
    const auto weight = [&](const Choice& choice) {
      return affordable(choice) && choice.habitat.test(index) ? choice.weight : 0;
    };
    if (std::none_of(choices.begin(), choices.end(), weight)) continue;
    const Point cell = ground_.vacant().cell(index);
    const auto crowds = [&](const Enemy& other) { return too_close(cell, other.cell); };
    if (std::any_of(enemies.begin() + static_cast<std::ptrdiff_t>(first), enemies.end(), crowds)) continue;
    enemies.push_back({cell, choices[random.weighted(choices, weight)].creature});
    budget -= enemies.back().creature->cost;
  }
}

bool Encounters::draw_required_group(std::span<const Choice> choices, const Range<int>& count, Random& random) {
  std::erase_if(cells_, [&](Ground::Index index) {
    return std::none_of(choices.begin(), choices.end(),
                        [&](const Choice& choice) { return choice.weight > 0 && choice.habitat.test(index); });
  });
  const std::size_t first = enemies.size();
  const Ground::Cells all = cells_;
  for (int tries = 0; tries < kGroupTries && !region_.cancelled(); ++tries) {
    draw_group(choices, INT64_MAX, random.range(count.min, count.max), random);
    if (enemies.size() - first >= static_cast<std::size_t>(count.min)) return true;
    enemies.resize(first);
    cells_ = all;
  }
  return false;
}

void Encounters::give_levels(std::size_t first, double progress, const Feature* room, Random& random) {
  const int depth = whole_along(rules_.depth, progress);
  for (Enemy& enemy : std::span(enemies).subspan(first)) {
    enemy.level = std::max(1, depth + random.range(-rules_.scaling.level_spread, rules_.scaling.level_spread));
    enemy.room = room;
  }
}

void Encounters::encounter(double progress, double share, const Feature* room, Random random) {
  if (!random.chance(rules_.chance)) return;
  const Scaling& scaling = rules_.scaling;
  const int depth = whole_along(rules_.depth, progress);
  const double budget = along(rules_.budget, progress) * (1 + scaling.budget_per_depth * (depth - 1)) * share;
  const double most = std::min(scaling.count + scaling.count_per_depth * (depth - 1), 1000.0);
  const std::size_t first = enemies.size();
  open_pool(progress);
  draw_group(pool_, std::llround(budget), static_cast<std::size_t>(most), random);
  give_levels(first, progress, room, random);
  if (enemies.size() == first || !random.chance(scaling.elite_per_depth * depth)) return;
  const auto cheaper = [](const Enemy& a, const Enemy& b) { return a.creature->cost < b.creature->cost; };
  std::max_element(enemies.begin() + static_cast<std::ptrdiff_t>(first), enemies.end(), cheaper)->elite = true;
}

void Encounters::fill_room(const Feature& room) {
  const std::string_view role = room["role"].text();
  double share = 1;
  for (const auto& [name, factor] : rules_.roles) share = name == role ? factor : share;
  cells_.clear();
  ground_.gather(room.rect(), cells_);
  encounter(ground_.progress(room.rect()), share, &room, region_.random().child("room").at(room.anchor));
}

void Encounters::fill_area(Point index) {
  const Rect square = Rect::square(index, rules_.area);
  cells_.clear();
  ground_.gather(square, cells_);
  // An area that is mostly rock or sea gets less, or every sliver of ground would be crowded.
  const Coord ample = square.area() / (rules_.parity == Stage::Parity::any ? 3 : 6);
  const double share = std::min(1.0, static_cast<double>(cells_.size()) / static_cast<double>(ample));
  encounter(ground_.progress(square), share, nullptr, region_.random().child("area").at(index));
}

bool Encounters::gather_rooms(const std::string& role) {
  bool found = false;
  for (const Feature* room : ground_.rooms()) {
    if ((*room)["role"].text() != role) continue;
    ground_.gather(room->rect(), cells_);
    found = true;
  }
  return found;
}

const Feature* Encounters::room_at(Point cell) const {
  for (const Feature* room : ground_.rooms()) {
    if (room->rect().contains(cell)) return room;
  }
  return nullptr;
}

std::string Encounters::place_required(const RequiredSpawn& spawn) {
  const std::string label = "the required spawn " + in_quotes(spawn.type) + " has nowhere to stand: ";
  cells_.clear();
  if (!spawn.room) {
    ground_.gather(region_.map(), cells_);
  } else if (!gather_rooms(*spawn.room) && spawn.count > 0) {
    return label + "the level has no " + in_quotes(*spawn.room) + " room" + ground_.roles();
  }
  const std::size_t first = enemies.size();
  Random random = region_.random().child("required").child(spawn.type);
  const Choice only{&spawn, ground_.matching(spawn.tiles, spawn.when), 1};
  if (!draw_required_group({&only, 1}, {spawn.count, spawn.count}, random)) {
    return label + std::to_string(spawn.count) + " will not fit on " + count_text(std::ssize(cells_), "free cell") +
           kCrowded;
  }
  for (Enemy& enemy : std::span(enemies).subspan(first)) {
    enemy.room = room_at(enemy.cell);
    enemy.level = whole_along(rules_.depth, ground_.progress(Rect::of(enemy.cell)));
  }
  return {};
}

std::string Encounters::place_boss() {
  const Boss& boss = *rules_.boss;
  const std::string label = "the boss " + in_quotes(boss.type) + " has nowhere to stand: ";
  cells_.clear();
  if (ground_.rooms().empty()) {
    ground_.gather(region_.map(), cells_);
  } else if (!gather_rooms(boss.room)) {
    return label + "the level has no " + in_quotes(boss.room) + " room" + ground_.roles();
  }
  const kernels::Bitmap habitat = ground_.matching(boss.tiles, boss.when);
  std::erase_if(cells_, [&](Ground::Index index) { return !habitat.test(index); });
  if (cells_.empty()) return label + "no free cell suits it" + kCrowded;

  // It takes the middle of its room or, without rooms, the far end of the level.
  const Feature* room = room_at(habitat.cell(cells_.front()));
  std::vector<std::pair<double, Ground::Index>> seats;
  seats.reserve(cells_.size());
  for (const Ground::Index index : cells_) {
    const Point cell = habitat.cell(index);
    if (room == nullptr) {
      seats.emplace_back(-ground_.distance(Rect::of(cell)), index);
    } else if (room->rect().contains(cell)) {
      seats.emplace_back(static_cast<double>(squared_gap(cell, room->rect().centre())), index);
    }
  }
  // The best seat may leave no space for the minions, as at the end of a tunnel.
  std::make_heap(seats.begin(), seats.end(), std::greater());
  Random random = region_.random().child("boss");
  for (int tries = 0; tries < kSeatTries && !seats.empty(); ++tries, seats.pop_back()) {
    std::pop_heap(seats.begin(), seats.end(), std::greater());
    const Enemy seated{
        habitat.cell(seats.back().second), &boss, room, rules_.depth.max + rules_.scaling.level_spread, false, true};
    enemies.push_back(seated);
    if (place_minions(seated, random)) return {};
    enemies.pop_back();
  }
  return "the minions of " + in_quotes(boss.type) + " have nowhere to stand: " + std::to_string(boss.minions.min) +
         " of the pool will not fit near it" + kCrowded;
}

bool Encounters::place_minions(const Enemy& boss, Random& random) {
  const Boss& rule = *rules_.boss;
  const Rect lair = boss.room != nullptr ? boss.room->rect() : Rect::of(boss.cell).grown(kLairRadius);
  cells_.clear();
  ground_.gather(lair, cells_);
  std::erase_if(cells_, [&](Ground::Index index) {
    const Point cell = ground_.vacant().cell(index);
    if (too_close(cell, boss.cell)) return true;
    // A cell that is near as the crow flies may be on the other side of a wall.
    return boss.room == nullptr &&
           std::abs(ground_.distance(Rect::of(boss.cell)) - ground_.distance(Rect::of(cell))) > 2 * kLairRadius;
  });
  open_pool(1);
  for (std::size_t i = 0; i < pool_.size() && rule.minion_types; ++i) {
    const bool listed = std::count(rule.minion_types->begin(), rule.minion_types->end(), rules_.pool[i].type) > 0;
    pool_[i].weight = listed ? rules_.pool[i].weight : 0;
  }
  const std::size_t first = enemies.size();
  if (!draw_required_group(pool_, rule.minions, random)) return false;
  give_levels(first, 1, boss.room, random);
  for (Enemy& enemy : std::span(enemies).subspan(first)) enemy.minion = true;
  return true;
}

}  // namespace landweave::gameplay
