#pragma once

#include <deque>
#include <map>
#include <set>
#include <stop_token>

#include "landweave/chunk_stream.hpp"

namespace landweave {

/// Decides which chunks a stream makes, keeps and reports. It has no threads or locks of its own.
class ChunkLedger {
 public:
  struct Order {
    Point index;
    std::stop_token stop;
  };

  /// `lattice` holds the indices of all the chunks that exist.
  ChunkLedger(const Rect& lattice, int load_radius, int unload_radius, std::size_t budget);

  /// Whether this may have made new work.
  bool centre_on(Point index);
  void cancel();

  /// Whether `take_order` has one to give.
  bool has_order();
  Order take_order();
  /// Takes a loaded or failed chunk, and the bytes that it holds.
  void finish(const Order& order, ChunkEvent result, std::size_t bytes);

  std::optional<ChunkEvent> take_event();
  bool has_event() const { return !unloaded_.empty() || !unreported_.empty(); }
  bool settled() { return under_way_.empty() && !has_order(); }

  std::optional<World> find(Point index) const;
  StreamStats stats() const;

 private:
  struct Finished {
    ChunkEvent event;
    std::size_t bytes = 0;
  };
  /// The square of the distance from the centre, and the index.
  using Rank = std::pair<Coord, Point>;

  static constexpr Coord kNeverFull = INT64_MAX;

  Rank rank(Point index) const;
  bool make_room(Point index, std::size_t bytes);
  void forget(Point index);

  Rect lattice_;
  int load_radius_, unload_radius_;
  std::size_t budget_;
  /// The load square about (0, 0), nearest first. Those before `next_offset_` are taken care of.
  std::vector<Point> offsets_;
  std::size_t next_offset_ = 0;

  std::optional<Point> centre_;
  bool cancelled_ = false;
  /// The squared distance of the nearest chunk that did not fit. None so far away is ordered until the centre moves.
  Coord full_at_ = kNeverFull;
  std::map<Point, std::stop_source> under_way_;
  std::map<Point, Finished> finished_;
  std::set<Rank> held_, unreported_;
  std::deque<Point> unloaded_;
  std::size_t bytes_ = 0;
  std::uint64_t generated_ = 0;
};

}  // namespace landweave
