#include "landweave/chunk_stream.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <mutex>
#include <thread>

#include "framework/engine/chunk_ledger.hpp"
#include "framework/world/footprint.hpp"
#include "framework/world/limits.hpp"

namespace landweave {
namespace {

constexpr Coord kLongestChunkSide = Coord{1} << 15;
static_assert(kLongestChunkSide * kLongestChunkSide == limits::kCells);
constexpr int kWidestLoadRadius = 128;
constexpr int kWidestUnloadRadius = 256;
constexpr int kMostStreamThreads = 256;
constexpr Rect kAllCoordinates = Rect::of({}).grown(limits::kCoordinate);

void require_between(const char* what, Coord value, Coord least, Coord most, const char* reason = "") {
  if (value >= least && value <= most) return;
  throw Error(Status::bad_input,
              fmt::format("{} is {}, and must be from {} to {}{}", what, value, least, most, reason));
}

Rect extent_of(const Pipeline& pipeline) { return pipeline.infinite() ? kAllCoordinates : pipeline.area(); }

Rect chunk_lattice(const Pipeline& pipeline, Coord side) {
  require_between("the chunk size", side, 1, kLongestChunkSide, " cells");
  return extent_of(pipeline).squares(side);
}

void require_streamable(const Pipeline& pipeline) {
  if (pipeline.infinite()) return;
  for (const PassGraph::Pass& pass : pipeline.graph().passes) {
    if (pass.reach == Reach::local && !pass.guarantee) continue;
    throw Error(Status::bad_input,
                fmt::format("\"{}\" cannot be streamed, since \"{}\" works on the whole of a finite map; generate it "
                            "in one piece, or see whether `landweave check` allows size: infinite",
                            pipeline.legend().pipeline, pass.id));
  }
}

ChunkLedger checked_ledger(const Pipeline& pipeline, const StreamOptions& options) {
  require_streamable(pipeline);
  require_between("the load radius", options.load_radius, 0, kWidestLoadRadius, " chunks");
  const int unload_radius = options.unload_radius.value_or(options.load_radius + 1);
  require_between("the unload radius", unload_radius, options.load_radius + 1, kWidestUnloadRadius,
                  ": it exceeds the load radius, so that a step back and forth unloads nothing");
  require_between("the number of threads", options.threads, 0, kMostStreamThreads);
  if (options.memory_budget == 0) throw Error(Status::bad_input, "the memory budget is 0; give it in bytes");
  return {chunk_lattice(pipeline, options.chunk), options.load_radius, unload_radius, options.memory_budget};
}

}  // namespace

Rect chunk_area(const Pipeline& pipeline, Point index, Coord side) {
  const Rect lattice = chunk_lattice(pipeline, side);
  if (lattice.contains(index)) return Rect::square(index, side).clipped(extent_of(pipeline));
  throw Error(Status::bad_input,
              fmt::format("chunk ({}, {}) is {}; chunks of {} cells run from ({}, {}) to ({}, {})", index.x, index.y,
                          pipeline.infinite() ? "past the limit for coordinates, which is \u00b12^40" : "off the map",
                          side, lattice.x, lattice.y, lattice.right() - 1, lattice.bottom() - 1));
}

class ChunkStream::Workers {
 public:
  Workers(const Pipeline& source, const StreamOptions& options)
      : pipeline(source),
        side(options.chunk),
        seed(options.seed    ? *options.seed
             : source.seed() ? *source.seed()
                             : Seed::fresh()),
        ledger(checked_ledger(source, options)),
        keep_(options.keep) {
    const int spare_cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()) - 1);
    for (int i = 0; i < (options.threads > 0 ? options.threads : spare_cores); ++i)
      threads_.emplace_back([this](const std::stop_token& closing) { work(closing); });
  }

  ~Workers() {
    const std::lock_guard lock(mutex);
    ledger.cancel();
  }

  const Pipeline pipeline;
  const Coord side;
  const Seed seed;

  std::mutex mutex;
  ChunkLedger ledger;
  std::condition_variable_any ordered;
  std::condition_variable changed;

 private:
  void work(const std::stop_token& closing) {
    std::unique_lock lock(mutex);
    while (ordered.wait(lock, closing, [&] { return ledger.has_order(); })) {
      try {
        const ChunkLedger::Order order = ledger.take_order();
        lock.unlock();
        ChunkEvent result = make(order);
        const std::size_t bytes = result.world ? footprint(*result.world) : 0;
        lock.lock();
        ledger.finish(order, std::move(result), bytes);
      } catch (const std::bad_alloc&) {
        // There is no memory even to report it with. The chunks count as missing, and the next move orders them again.
        if (!lock.owns_lock()) lock.lock();
        ledger.cancel();
      }
      changed.notify_all();
    }
  }

  ChunkEvent make(const ChunkLedger::Order& order) const {
    const auto failed = [&](Status status, const char* why) {
      const Error error(status, fmt::format("chunk ({}, {}): {}", order.index.x, order.index.y, why));
      return ChunkEvent{ChunkEvent::Kind::failed, order.index, {}, error};
    };
    try {
      const Rect region = chunk_area(pipeline, order.index, side);
      Result result =
          pipeline.generate({.seed = seed, .region = region, .keep = keep_, .threads = 1, .stop = order.stop});
      return {ChunkEvent::Kind::loaded, order.index, std::move(result.world)};
    } catch (const Error& error) {
      return failed(error.status(), error.what());
    } catch (const std::bad_alloc&) {
      return failed(Status::fault, "out of memory");
    } catch (const std::exception& error) {
      return failed(Status::fault, error.what());
    }
  }

  const std::vector<std::string> keep_;
  /// Last, so that the threads end before anything that they use.
  std::vector<std::jthread> threads_;
};

ChunkStream::ChunkStream(const Pipeline& pipeline, const StreamOptions& options)
    : workers_(std::make_unique<Workers>(pipeline, options)) {}
ChunkStream::ChunkStream(ChunkStream&&) noexcept = default;
ChunkStream& ChunkStream::operator=(ChunkStream&&) noexcept = default;
ChunkStream::~ChunkStream() = default;

void ChunkStream::move_to(Point cell) {
  if (!kAllCoordinates.contains(cell)) {
    throw Error(Status::bad_input, fmt::format("the position ({}, {}) is past the limit for coordinates, which is "
                                               "\u00b12^40",
                                               cell.x, cell.y));
  }
  {
    const std::lock_guard lock(workers_->mutex);
    if (!workers_->ledger.centre_on({floor_div(cell.x, workers_->side), floor_div(cell.y, workers_->side)})) return;
  }
  workers_->ordered.notify_all();
  workers_->changed.notify_all();
}

std::optional<ChunkEvent> ChunkStream::poll() {
  const std::unique_lock lock(workers_->mutex, std::try_to_lock);
  return lock.owns_lock() ? workers_->ledger.take_event() : std::nullopt;
}

std::optional<ChunkEvent> ChunkStream::wait() {
  std::unique_lock lock(workers_->mutex);
  workers_->changed.wait(lock, [&] { return workers_->ledger.has_event() || workers_->ledger.settled(); });
  return workers_->ledger.take_event();
}

void ChunkStream::cancel() {
  const std::lock_guard lock(workers_->mutex);
  workers_->ledger.cancel();
  workers_->changed.notify_all();
}

std::optional<World> ChunkStream::find(Point index) const {
  const std::lock_guard lock(workers_->mutex);
  return workers_->ledger.find(index);
}

Seed ChunkStream::seed() const { return workers_->seed; }

StreamStats ChunkStream::stats() const {
  const std::lock_guard lock(workers_->mutex);
  return workers_->ledger.stats();
}

}  // namespace landweave
