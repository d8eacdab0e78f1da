#include "landweave/landweave.h"

/* Streams the chunks around the origin as a C program would, and returns how many it loaded, or -1. */
int count_chunks_from_c(const char* yaml) {
  lw_stream_options options = LW_STREAM_DEFAULTS;
  lw_pipeline* pipeline = NULL;
  lw_stream* stream = NULL;
  lw_chunk_event event;
  int loaded = -1;
  options.load_radius = 1;
  if (lw_pipeline_load_text(yaml, NULL, NULL, &pipeline) == LW_OK &&
      lw_stream_open(pipeline, &options, &stream) == LW_OK && lw_stream_move_to(stream, 0, 0) == LW_OK) {
    for (loaded = 0; lw_stream_wait(stream, &event) == LW_OK && event.kind == LW_CHUNK_LOADED; ++loaded) {
      lw_world_free(event.world);
    }
  }
  lw_stream_free(stream);
  lw_pipeline_free(pipeline);
  return loaded;
}
