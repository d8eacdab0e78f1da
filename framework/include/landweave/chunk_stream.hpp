#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "landweave/pipeline.hpp"

namespace landweave {

/// The cells of the chunk at `index`, cut at the edge of a finite map or at the limit for coordinates. Throws `Error`
/// for a side below 1 or too large to hold, and for a chunk that lies wholly outside.
Rect chunk_area(const Pipeline& pipeline, Point index, Coord side);

struct StreamOptions {
  /// By default the file's seed or, if it has none, a fresh one.
  std::optional<Seed> seed{};
  /// The side of a chunk, in cells.
  Coord chunk = 64;
  /// Chunks up to this many columns and rows from the player's are loaded: 3 gives a square of 7 by 7.
  int load_radius = 3;
  /// Chunks past this are unloaded. It must exceed `load_radius`, and by default does so by 1.
  std::optional<int> unload_radius{};
  /// The most bytes that finished chunks may hold, whether or not they have been polled.
  std::size_t memory_budget = std::size_t{256} << 20;
  /// 0: one for each core but the game's own, and at least one.
  int threads = 0;
  /// Layers to return in place of the file's `keep:`.
  std::vector<std::string> keep{};
};

struct ChunkEvent {
  enum class Kind {
    loaded = 1,
    unloaded,  ///< Follows each `loaded` at most once, and comes before that chunk is loaded again.
    failed     ///< The chunk is not tried again until the player has left it past the unload radius.
  };

  Kind kind = Kind::loaded;
  Point index{};                 ///< In chunks.
  std::optional<World> world{};  ///< Of a loaded chunk.
  std::optional<Error> error{};  ///< Of a failed chunk.
};

struct StreamStats {
  std::size_t chunks = 0;       ///< Held now.
  std::size_t bytes = 0;        ///< Held by them; never more than the budget.
  std::size_t missing = 0;      ///< Within the load radius, and neither held nor failed.
  std::uint64_t generated = 0;  ///< Since the start.
  bool budget_reached = false;  ///< The missing chunks do not fit, and will not come until the player moves.
};

/// Keeps the chunks around a player generated, on background threads, nearest first. Any thread may call it.
class ChunkStream {
 public:
  /// Nothing is generated before the first `move_to`. Throws `Error` for bad options, and for a finite pipeline whose
  /// chunks would each need the whole map.
  explicit ChunkStream(const Pipeline& pipeline, const StreamOptions& options = {});
  ChunkStream(ChunkStream&&) noexcept;
  ChunkStream& operator=(ChunkStream&&) noexcept;
  /// Cancels the chunks under way, and waits for their threads.
  ~ChunkStream();

  /// Gives the player's position in cells; cheap enough for every frame. Cancels work that is no longer in range.
  /// Throws `Error` for a position past the limit for coordinates.
  void move_to(Point cell);
  /// The next event, if one can be had at once: unloads first, then the nearest chunk. It waits for nothing, not even
  /// for a lock, so an event may be left for the next call.
  std::optional<ChunkEvent> poll();
  /// The next event, however long its chunk takes; none once there is nothing left to do at this position.
  std::optional<ChunkEvent> wait();
  /// Drops the work under way and starts no more until the next `move_to`. Finished chunks stay.
  void cancel();

  /// The chunk at this index, if it is held.
  std::optional<World> find(Point index) const;
  Seed seed() const;
  StreamStats stats() const;

 private:
  class Workers;
  std::unique_ptr<Workers> workers_;
};

}  // namespace landweave
