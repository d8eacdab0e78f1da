#include "framework/capi/boundary.hpp"
#include "landweave/chunk_stream.hpp"

struct lw_stream {
  static constexpr std::uint64_t kTag = 0x6c77'7374'7265'616d;
  static constexpr const char* kName = "stream";

  std::uint64_t tag = kTag;
  landweave::ChunkStream stream;
};

namespace landweave::capi {
namespace {

static_assert(static_cast<int>(ChunkEvent::Kind::loaded) == LW_CHUNK_LOADED &&
              static_cast<int>(ChunkEvent::Kind::unloaded) == LW_CHUNK_UNLOADED &&
              static_cast<int>(ChunkEvent::Kind::failed) == LW_CHUNK_FAILED);

StreamOptions stream_options_from(const lw_stream_options* pointer) {
  const auto from = options_or<lw_stream_options>(pointer, "lw_stream_options", LW_STREAM_DEFAULTS);
  StreamOptions options{.chunk = from.chunk,
                        .load_radius = from.load_radius,
                        .memory_budget = from.memory_budget,
                        .threads = from.threads,
                        .keep = texts(from.keep)};
  if (from.seed != nullptr) options.seed = *from.seed;
  if (from.unload_radius != -1) options.unload_radius = from.unload_radius;
  return options;
}

lw_status next_event(lw_stream* stream, lw_chunk_event* event, std::optional<ChunkEvent> (ChunkStream::*take)()) {
  return guarded([&] {
    lw_chunk_event& result = cleared(event, "event");
    std::optional<ChunkEvent> next = (opened(stream).stream.*take)();
    if (!next) return;
    if (next->world) result.world = new lw_world(std::move(*next->world));
    if (next->error) result.status = remember(next->error->status(), next->error->what());
    result.kind = static_cast<uint32_t>(next->kind);
    result.index = next->index;
  });
}

}  // namespace

extern "C" {

lw_status lw_stream_open(const lw_pipeline* pipeline, const lw_stream_options* options, lw_stream** stream) {
  return guarded([&] {
    lw_stream*& result = cleared(stream, "stream");
    result = new lw_stream{.stream = ChunkStream(opened(pipeline).pipeline, stream_options_from(options))};
  });
}

lw_status lw_stream_move_to(lw_stream* stream, int64_t x, int64_t y) {
  return guarded([&] { opened(stream).stream.move_to({x, y}); });
}

lw_status lw_stream_poll(lw_stream* stream, lw_chunk_event* event) {
  return next_event(stream, event, &ChunkStream::poll);
}

lw_status lw_stream_wait(lw_stream* stream, lw_chunk_event* event) {
  return next_event(stream, event, &ChunkStream::wait);
}

lw_status lw_stream_find(const lw_stream* stream, int64_t x, int64_t y, lw_world** world) {
  return guarded([&] {
    lw_world*& result = cleared(world, "world");
    if (std::optional<World> chunk = opened(stream).stream.find({x, y})) result = new lw_world(std::move(*chunk));
  });
}

lw_status lw_stream_cancel(lw_stream* stream) {
  return guarded([&] { opened(stream).stream.cancel(); });
}

lw_status lw_stream_describe(const lw_stream* stream, lw_stream_info* info) {
  return guarded([&] {
    const StreamStats stats = opened(stream).stream.stats();
    *given(info, "info") = {stream->stream.seed().value(), stats.chunks, stats.bytes, stats.missing, stats.generated,
                            stats.budget_reached ? 1U : 0U};
  });
}

void lw_stream_free(lw_stream* stream) { release(stream); }

}  // extern "C"
}  // namespace landweave::capi
