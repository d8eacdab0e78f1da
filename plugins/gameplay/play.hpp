#pragma once

#include <string>
#include <unordered_set>

#include "zones.hpp"

namespace landweave::gameplay {

/// A level as a puzzle. Each gate of its zones is a locked door, and locks are numbered.
struct Puzzle {
  struct Key {
    Zones::Node node;
    std::size_t lock;
  };

  Zones::Node start = 0;
  std::vector<Zones::Node> goals;
  std::vector<std::size_t> door_locks;
  std::vector<Key> keys;
  std::vector<bool> consumes;  ///< For each lock, whether opening a door uses up the key.
};

/// Plays a puzzle in every order that could make a difference.
class Player {
 public:
  enum Status : char { unseen, facing, entered };

  struct Position {
    std::string status;              ///< For each node.
    std::vector<int> keys;           ///< In hand, for each lock.
    std::vector<std::size_t> spent;  ///< The doors on which keys were used up, in order.
  };
  enum class Verdict { always_finishes, can_be_stranded, too_many_orders };

  Player(kernels::Workspace& workspace, const Zones& zones, const Puzzle& puzzle)
      : workspace_(workspace), zones_(zones), puzzle_(puzzle) {}

  /// As far as a player would get if no key were ever used up.
  Position best_case() const;
  Verdict try_every_order();
  /// After `can_be_stranded`, a position with no move left and a goal not reached.
  const Position& stranded() const { return stranded_; }

 private:
  Position setting_out() const;
  void enter(Position& position, Zones::Node node) const;
  void open(Position& position, std::size_t door, bool spending) const;
  bool can_open(const Position& position, std::size_t door) const;
  bool finished(const Position& position) const;
  void weigh_doors();
  void make_safe_moves(Position& position);
  Verdict search(Position position);

  /// What opening a door does to the supply of keys for its lock.
  enum class Toll { none, refunded, key };

  kernels::Workspace& workspace_;
  const Zones& zones_;
  const Puzzle& puzzle_;
  std::vector<Toll> tolls_;
  std::unordered_set<std::string> tried_;
  std::size_t work_ = 0;
  Position stranded_;
};

}  // namespace landweave::gameplay
