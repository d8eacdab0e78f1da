/* The C API of liblandweave: load a pipeline, generate worlds, read their layers.
 *
 * Any thread may call any function, on any handle, until that handle is freed. Nothing here prints, aborts, throws or
 * installs a signal handler. A function that fails returns its status, sets `lw_last_error`, and leaves NULL where it
 * would have put a handle. Each handle is independent of the one it came from, and each `_free` accepts NULL.
 *
 * Text is UTF-8 and ends in NUL. A list of texts ends in NULL, and may itself be NULL. What you pass in is copied.
 * Pointers that come out of a handle live as long as that handle. A struct that starts with `size` may grow: zero it
 * and set `size` to its `sizeof`, or pass NULL for the defaults. */
#ifndef LANDWEAVE_LANDWEAVE_H
#define LANDWEAVE_LANDWEAVE_H

#include "landweave/abi.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Changes whenever a program built against an older header would break. */
#define LW_API_VERSION 1

/* The values are the command line's exit statuses. */
typedef enum lw_status {
  LW_OK = 0,
  LW_ERROR_NO_VALID_WORLD = 1, /* a guarantee or a solver failed */
  LW_ERROR_BAD_INPUT = 2,
  LW_ERROR_FAULT = 3, /* a plugin or the system failed */
  LW_ERROR_CANCELLED = 130
} lw_status;

enum { LW_TEXT_SIZE = 32 /* holds a share code or a hash */, LW_ANY_LAYER = -1 };

typedef struct lw_pipeline lw_pipeline;
typedef struct lw_world lw_world;
typedef struct lw_job lw_job;
typedef struct lw_stream lw_stream;

LW_EXPORT uint32_t lw_api_version(void);
LW_EXPORT const char* lw_version(void);
/* The message of this thread's latest failure, ready to show to a user. It lives until the next one. */
LW_EXPORT const char* lw_last_error(void);

/* ---- Seeds ---- */

/* Reads a whole number, a share code or any other words. */
LW_EXPORT lw_status lw_seed_parse(const char* text, uint64_t* seed);
LW_EXPORT lw_status lw_seed_code(uint64_t seed, char code[LW_TEXT_SIZE]);
/* An unrelated seed for a part of the game, such as floor "3". */
LW_EXPORT lw_status lw_seed_child(uint64_t seed, const char* name, uint64_t* child);

/* ---- Pipelines ---- */

typedef struct lw_settings {
  uint32_t size;
  const char* const* set;     /* KNOB=VALUE or ID.PARAMETER=VALUE, with the value in YAML */
  const lw_point* map_size;   /* in place of the file's */
  const char* const* plugins; /* further libraries, or folders of them; only when loading */
} lw_settings;

typedef struct lw_knob {
  const char *name, *doc, *value;
  double min, max; /* infinite where there is no bound */
  const char* const* choices;
} lw_knob;

typedef struct lw_pipeline_info {
  const char* name;
  lw_rect area; /* what a request without a region gets */
  uint32_t infinite, knob_count;
  const lw_knob* knobs;
} lw_pipeline_info;

/* The error lists every mistake in the file. */
LW_EXPORT lw_status lw_pipeline_load(const char* file_or_preset, const lw_settings* settings, lw_pipeline** pipeline);
/* `path`, which may be NULL, names the text in errors, and other files are found relative to it. */
LW_EXPORT lw_status lw_pipeline_load_text(const char* yaml, const char* path, const lw_settings* settings,
                                          lw_pipeline** pipeline);
/* A pipeline never changes: this makes another, with further settings, and reads no file again. */
LW_EXPORT lw_status lw_pipeline_with(const lw_pipeline* pipeline, const lw_settings* settings, lw_pipeline** changed);
LW_EXPORT lw_status lw_pipeline_describe(const lw_pipeline* pipeline, lw_pipeline_info* info);
LW_EXPORT void lw_pipeline_free(lw_pipeline* pipeline);

/* ---- Generating ---- */

typedef struct lw_request {
  uint32_t size;
  int32_t threads;         /* 0: one for each core */
  const uint64_t* seed;    /* NULL: the file's or, if it has none, a fresh one */
  const lw_rect* region;   /* NULL: the whole of a finite map, or the window of an infinite one */
  const char* const* keep; /* layers to return in place of the file's `keep:` */
} lw_request;

LW_EXPORT lw_status lw_generate(const lw_pipeline* pipeline, const lw_request* request, lw_world** world);
/* `x` and `y` count chunks of `side` cells. A chunk is cut at the edge of a finite map. */
LW_EXPORT lw_status lw_generate_chunk(const lw_pipeline* pipeline, uint64_t seed, int64_t x, int64_t y, int64_t side,
                                      lw_world** world);

/* Generates on a background thread. A bad request shows in `lw_job_result`. */
LW_EXPORT lw_status lw_job_start(const lw_pipeline* pipeline, const lw_request* request, lw_job** job);
/* Waits for up to this long, which may be 0. `progress` never falls, and is 1 exactly when the job has ended. */
LW_EXPORT lw_status lw_job_progress(const lw_job* job, uint32_t milliseconds, double* progress);
LW_EXPORT lw_status lw_job_cancel(lw_job* job);
/* Waits for the end, and returns what `lw_generate` would have. */
LW_EXPORT lw_status lw_job_result(const lw_job* job, lw_world** world);
/* Cancels the job, and waits for its thread. */
LW_EXPORT void lw_job_free(lw_job* job);

/* ---- Worlds ---- */

typedef struct lw_world_info {
  uint64_t seed;
  lw_rect area;
  uint32_t attempts, layer_count, tile_count, metric_count; /* a stream's chunks and loot have no metrics */
} lw_world_info;

typedef struct lw_layer {
  const char* name;
  /* The world's own memory. A grid is `area.width * area.height` cells in reading order, with no gaps; features are an
   * array of `const lw_feature*`. */
  const void* data;
  size_t count;
  lw_rect area;
  uint32_t type; /* an lw_layer_type */
} lw_layer;

typedef struct lw_tile_kind {
  const char *name, *glyph;
  uint32_t color /* 0xRRGGBB */, walkable;
} lw_tile_kind;

typedef struct lw_measure {
  const char* name; /* ID.METRIC */
  int64_t value;
} lw_measure;

typedef struct lw_export_options {
  uint32_t size;
  int32_t scale;     /* pixels for each cell of a picture; 0 enlarges small maps */
  const char* layer; /* the one layer to write */
} lw_export_options;

typedef struct lw_bytes {
  const uint8_t* data;
  size_t count;
} lw_bytes;

LW_EXPORT lw_status lw_world_describe(const lw_world* world, lw_world_info* info);
/* Fails unless the layer has this lw_layer_type, or `type` is LW_ANY_LAYER. */
LW_EXPORT lw_status lw_world_layer(const lw_world* world, const char* name, int32_t type, lw_layer* layer);
LW_EXPORT lw_status lw_world_layer_at(const lw_world* world, uint32_t index, lw_layer* layer);
/* The cells of a tiles layer are these indices. */
LW_EXPORT lw_status lw_world_tile_at(const lw_world* world, uint32_t index, lw_tile_kind* tile);
LW_EXPORT lw_status lw_world_find_tile(const lw_world* world, const char* name, uint8_t* index);
LW_EXPORT lw_status lw_world_metric_at(const lw_world* world, uint32_t index, lw_measure* metric);
/* Sixteen hex digits: the `hash` of `landweave run --json`. */
LW_EXPORT lw_status lw_world_hash(const lw_world* world, char hash[LW_TEXT_SIZE]);
/* The extension picks the format. A failure leaves an earlier file as it was. */
LW_EXPORT lw_status lw_world_save(const lw_world* world, const char* path, const lw_export_options* options);
/* Writes a format that is a single file, such as "png" or "json", to memory. */
LW_EXPORT lw_status lw_world_export(const lw_world* world, const char* format, const lw_export_options* options,
                                    lw_bytes* bytes);
/* Frees the data, and empties the struct. */
LW_EXPORT void lw_bytes_free(lw_bytes* bytes);
LW_EXPORT void lw_world_free(lw_world* world);

/* ---- Chunk streams: see chunk_stream.hpp for the rules ---- */

typedef struct lw_stream_options {
  uint32_t size;
  int32_t threads;      /* 0: one for each core but the game's own */
  const uint64_t* seed; /* NULL: the file's or, if it has none, a fresh one */
  int64_t chunk;        /* the side of a chunk, in cells */
  int32_t load_radius;
  int32_t unload_radius;  /* -1: one more than the load radius */
  uint64_t memory_budget; /* in bytes */
  const char* const* keep;
} lw_stream_options;

/* Zeros are not the defaults here: start from this. */
#define LW_STREAM_DEFAULTS \
  { sizeof(lw_stream_options), 0, NULL, 64, 3, -1, 256 << 20, NULL }

enum lw_chunk_event_kind { LW_CHUNK_NONE, LW_CHUNK_LOADED, LW_CHUNK_UNLOADED, LW_CHUNK_FAILED };

typedef struct lw_chunk_event {
  uint32_t kind;
  uint32_t status; /* of a failed chunk, whose message is then `lw_last_error` */
  lw_point index;  /* in chunks */
  lw_world* world; /* of a loaded chunk; yours to free */
} lw_chunk_event;

typedef struct lw_stream_info {
  uint64_t seed, chunks, bytes, missing, generated;
  uint32_t budget_reached;
} lw_stream_info;

LW_EXPORT lw_status lw_stream_open(const lw_pipeline* pipeline, const lw_stream_options* options, lw_stream** stream);
/* The player's position, in cells. */
LW_EXPORT lw_status lw_stream_move_to(lw_stream* stream, int64_t x, int64_t y);
/* Never blocks. The kind is LW_CHUNK_NONE if no event can be had at once. */
LW_EXPORT lw_status lw_stream_poll(lw_stream* stream, lw_chunk_event* event);
/* Blocks. The kind is LW_CHUNK_NONE once there is nothing left to do at this position. */
LW_EXPORT lw_status lw_stream_wait(lw_stream* stream, lw_chunk_event* event);
/* Gives a handle of your own for the chunk at this index, or NULL if the stream does not hold it. */
LW_EXPORT lw_status lw_stream_find(const lw_stream* stream, int64_t x, int64_t y, lw_world** world);
/* Drops the work under way, and starts no more until the next move. */
LW_EXPORT lw_status lw_stream_cancel(lw_stream* stream);
LW_EXPORT lw_status lw_stream_describe(const lw_stream* stream, lw_stream_info* info);
LW_EXPORT void lw_stream_free(lw_stream* stream);

/* ---- During play ---- */

typedef struct lw_tile_cost {
  const char* tile;
  double cost; /* of stepping onto it; a cost opens a tile that is not walkable, and infinity closes one that is */
} lw_tile_cost;

typedef struct lw_path_rules {
  uint32_t size;
  uint32_t diagonal;
  const char* layer; /* NULL: "terrain" */
  const lw_tile_cost* costs;
  size_t cost_count;
  const lw_point* closed; /* cells that are shut whatever their tile, such as locked doors */
  size_t closed_count;
} lw_path_rules;

typedef struct lw_path {
  const lw_point* cells; /* both ends included */
  size_t count;          /* 0 if there is no way */
  double cost;
} lw_path;

LW_EXPORT lw_status lw_find_path(const lw_world* world, const lw_point* from, const lw_point* to,
                                 const lw_path_rules* rules, lw_path* path);
/* Frees the cells, and empties the struct. */
LW_EXPORT void lw_path_free(lw_path* path);

/* Rolls on a pipeline such as `examples/loot`, with the knobs in `set`. The features of `drops` are the items. `state`
 * is NULL at first, and then the last `next_state`, which lives as long as `drops`. Keep the seed the same. */
LW_EXPORT lw_status lw_roll_loot(const lw_pipeline* pipeline, uint64_t seed, const char* state, const char* const* set,
                                 lw_world** drops, const char** next_state);

#ifdef __cplusplus
}
#endif
#endif
