#pragma once

#include <string>

#include "ground.hpp"

namespace landweave::gameplay {

struct Creature {
  std::string type;
  int cost = 1;
  std::optional<TileSet> tiles;
  std::optional<Condition> when;
};

/// An entry of the pool.
struct Breed : Creature {
  double weight = 1, min_difficulty = 0;

  static void declare(Fields<Breed>& breed);
};

struct RequiredSpawn : Creature {
  int count = 1;
  std::optional<std::string> room;

  static void declare(Fields<RequiredSpawn>& spawn);
};

struct Boss : Creature {
  std::string room;
  Range<int> minions;
  std::optional<std::vector<std::string>> minion_types;

  static void declare(Fields<Boss>& boss);
};

struct Scaling {
  double count = 0, count_per_depth = 0, budget_per_depth = 0, elite_per_depth = 0;
  int level_spread = 0;

  static void declare(Fields<Scaling>& scaling);
};

/// The parameters of `enemies`.
struct EncounterRules : Stage {
  enum class Per { room, area };

  std::vector<Breed> pool;
  std::optional<Boss> boss;
  std::vector<RequiredSpawn> required;
  Range<double> difficulty, budget;
  Range<int> depth;
  Scaling scaling;
  std::optional<Per> per;
  Table<std::string, double> roles;
  Coord area = 0;
  double chance = 1;
  Coord spacing = 0, door_clearance = 0;
  Table<std::string, Coord> safe;

  void check(Setup& setup) const;
};

struct Enemy {
  Point cell{};
  const Creature* creature = nullptr;
  const Feature* room = nullptr;
  int level = 1;
  bool elite = false, boss = false, minion = false;
};

/// Makes groups of enemies on some ground.
class Encounters {
 public:
  Encounters(const Region& region, const EncounterRules& rules, Ground& ground);

  /// Each of these appends to `enemies`. Their cells stay vacant until `settle`.
  void fill_room(const Feature& room);
  void fill_area(Point index);
  /// These return what could not be placed and why, or nothing.
  std::string place_boss();
  std::string place_required(const RequiredSpawn& spawn);

  /// Keeps later enemies at a distance from those so far.
  void settle();
  bool too_close(Point a, Point b) const;

  std::vector<Enemy> enemies;

 private:
  struct Choice {
    const Creature* creature;
    kernels::Bitmap habitat;
    double weight;
  };

  void keep_clear() const;
  void encounter(double progress, double share, const Feature* room, Random random);
  void draw_group(std::span<const Choice> choices, std::int64_t budget, std::size_t most, Random& random);
  bool draw_required_group(std::span<const Choice> choices, const Range<int>& count, Random& random);
  void open_pool(double progress);
  void give_levels(std::size_t first, double progress, const Feature* room, Random& random);
  bool gather_rooms(const std::string& role);
  const Feature* room_at(Point cell) const;
  bool place_minions(const Enemy& boss, Random& random);

  const Region& region_;
  const EncounterRules& rules_;
  Ground& ground_;
  std::vector<Choice> pool_;
  Ground::Cells cells_;  ///< Those that the group in hand may stand on.
  std::size_t settled_ = 0;
};

}  // namespace landweave::gameplay
