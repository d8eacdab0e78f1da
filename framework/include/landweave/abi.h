/* The plugin boundary. A plugin is a shared library that exports `landweave_plugin`.
 *
 * Text is UTF-8 and ends in NUL. What the host passes in is the host's and lives until the call returns, unless a
 * comment says otherwise. What the plugin passes to the host is copied before the host returns. A struct that starts
 * with `size` may grow at its end within one ABI version. */
#ifndef LANDWEAVE_ABI_H
#define LANDWEAVE_ABI_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LW_ABI_VERSION 1
#define LW_EXPORT __attribute__((visibility("default")))

enum { LW_NO_TILE = 255, LW_ROW_SLACK = 64, LW_UNREAD = -1, LW_EDGE_CLAMP = -1 };

/* World coordinates: (0, 0) is the top left of a finite map, and y grows downwards. */
typedef struct lw_point {
  int64_t x, y;
} lw_point;
typedef struct lw_rect {
  int64_t x, y, width, height;
} lw_rect;

/* `data` is the top left cell of `rect`, and rows are `stride` cells apart. For the sake of SIMD, LW_ROW_SLACK bytes
 * past the end of any row may be read, and an output row may be overwritten up to the next multiple of LW_ROW_SLACK
 * bytes from its first cell. */
typedef struct lw_grid {
  void* data;
  int64_t stride;
  lw_rect rect;
} lw_grid;

typedef struct lw_tile {
  const char* name;
  uint32_t color /* 0xRRGGBB */, glyph /* code point */, walkable;
} lw_tile;

/* A position in a user's file. Adding n moves it n columns to the right. 0 stands for the pass as a whole. */
typedef uint64_t lw_place;

/* ---- Values: parameters and the properties of features ---- */

enum lw_type {
  LW_NONE,       /* an optional parameter that was left out */
  LW_BOOL,       /* integer: 0 or 1 */
  LW_INTEGER,    /* integer */
  LW_NUMBER,     /* number, always finite */
  LW_TEXT,       /* text, `count` bytes */
  LW_LIST,       /* `count` items */
  LW_RECORD,     /* `count` items with keys; a parameter has one for each declared field, in that order */
  LW_REFERENCE,  /* integer: the id of a feature; properties only */
  LW_BYTES,      /* text, `count` bytes of any value, 8-byte aligned; private plans only */
  LW_CHOICE,     /* integer: an index into the declared choices; this and the rest are for parameters only */
  LW_TILE,       /* integer: an index into the palette */
  LW_TABLE,      /* `count` items under keys that the user chose, in the file's order */
  LW_EXPRESSION, /* expression */
  LW_MAP         /* map */
};

typedef struct lw_expression lw_expression;
typedef struct lw_map lw_map;

typedef struct lw_value {
  uint32_t type, count;
  const char* key; /* within a record or a table; otherwise NULL */
  lw_place place;
  union {
    int64_t integer;
    double number;
    const char* text;
    const struct lw_value* items;
    const lw_expression* expression;
    const lw_map* map;
  } as;
} lw_value;

enum lw_shape { LW_POINT, LW_RECTANGLE, LW_POLYLINE, LW_POLYGON };

typedef struct lw_feature {
  uint64_t id;
  const char* kind;
  uint32_t shape, point_count, property_count;
  lw_point anchor;        /* the region that holds this cell owns the feature */
  lw_rect bounds;         /* a rectangle's own cells; for other shapes, all the cells that it affects */
  const lw_point* points; /* cells along a polyline; cell corners around a polygon */
  const lw_value* properties;
} lw_feature;

/* A small grid that the user drew. The arrays are row-major. */
struct lw_map {
  uint32_t width, height;
  const uint8_t* tiles;    /* palette indices; LW_NO_TILE, in a raw map only, where the palette has no match */
  const uint32_t* symbols; /* as drawn: code points, 0xRRGGBB pixels or tileset ids */
  const lw_place* rows;    /* where each row was written */
  const lw_feature* objects;
  uint32_t object_count;
};

/* ---- Declarations: static, and alive while the library is loaded ---- */

enum lw_param_flag {
  LW_OPTIONAL = 1,      /* may be left out, though it has no default */
  LW_SHORTHAND = 2,     /* a field whose value alone may stand for its whole record */
  LW_TILE_KEYS = 4,     /* a table whose keys are the names of tiles */
  LW_CONDITION = 8,     /* an expression that is true or false */
  LW_OVER_METRICS = 16, /* an expression over the metrics of earlier passes, and not over layers */
  LW_RAW_MAP = 32       /* a map that may hold symbols outside the palette */
};

typedef struct lw_param {
  const char *name, *doc;
  const char* fallback; /* the default, as YAML; NULL if there is none */
  uint32_t type, flags;
  double min, max;                 /* of a number, or of the length of a list or a table */
  const char* choices;             /* names, with a space between */
  const struct lw_param* children; /* a record's fields, or the one element of a list or a table */
  uint32_t child_count;
} lw_param;

enum lw_layer_type { LW_TILES /* uint8_t */, LW_FIELD /* float */, LW_IDS /* uint32_t */, LW_FEATURES };

enum lw_access {
  LW_READS,
  LW_WRITES,   /* sets every cell of `out`; or adds features to those that the layer has */
  LW_MODIFIES, /* `out` holds the old cells; or the features that are emitted replace those that are read */
  LW_FILTERS,  /* reads the old cells from `in`, with a halo, and sets every cell of `out` */
  LW_PLANS     /* features that `plan` adds and `fill` reads */
};

typedef struct lw_port {
  const char *name, *doc;
  const char* layer; /* the default; if empty, the port is unused until the user names a layer, and a plan is private */
  uint32_t type, access;
  uint32_t optional; /* if the default layer does not exist, a read is unused and a change starts from a blank layer */
} lw_port;

enum lw_combine { LW_SUM, LW_MIN, LW_MAX };
typedef struct lw_metric {
  const char *name, *doc;
  uint32_t combine;
} lw_metric;

/* ---- Preparing and running ---- */

enum lw_reach { LW_LOCAL, LW_PLANNED, LW_GLOBAL };
enum lw_log_level { LW_LOG_DEBUG, LW_LOG_INFO, LW_LOG_WARNING };
enum lw_failure {
  LW_BROKEN,     /* this world is not valid, and another attempt may be */
  LW_IMPOSSIBLE, /* no attempt can succeed */
  LW_FAULT       /* the plugin itself went wrong */
};

typedef struct lw_host lw_host;

/* How many cells past its rectangle `fill` and `plan` read an input, or LW_UNREAD. */
typedef struct lw_halo {
  int32_t fill, plan;
} lw_halo;
typedef struct lw_port_use {
  uint32_t used;
  lw_halo halo;
} lw_port_use;

typedef struct lw_setup {
  uint32_t size;
  const lw_host* host;
  void* context;
  const lw_value* params; /* a checked record; it and the palette live until `release` */
  const lw_tile* palette;
  uint32_t tile_count;
  lw_rect map;  /* empty in an infinite world */
  int32_t edge; /* the tile past a finite map, or LW_EDGE_CLAMP */

  /* `prepare` may change the rest. */
  lw_port_use* ports;      /* one for each declared port; `used` may be cleared */
  lw_halo expression_halo; /* for the layers that the pass's expressions name */
  uint32_t reach;
  int64_t plan_cell;    /* the side of a plan's cell; 0 makes a finite map one cell */
  int64_t spread;       /* how far features may reach past their plan's cell or, without a plan, their anchor */
  uint32_t plan_rounds; /* each round after the first reads the one before through the plan's port, and replaces it */
  uint32_t fault;       /* set it if `prepare` itself went wrong, and say how through `refuse` */
} lw_setup;

/* One port during one call. `features` are those that overlap the rectangle and its halo, in a fixed order. */
typedef struct lw_binding {
  lw_grid in, out;
  const lw_feature* const* features;
  size_t feature_count;
} lw_binding;

typedef struct lw_call {
  uint32_t size;
  const lw_host* host;
  void* context;
  lw_rect rect;  /* the cells to fill, or the plan's cell; never outside a finite map */
  lw_rect owned; /* the part of `rect` to count in metrics and verdicts; neighbouring calls repeat the rest */
  lw_rect map;
  int32_t edge;
  uint32_t round;
  uint64_t seed;     /* of this pass in this attempt; the same for every rectangle */
  uint64_t identity; /* of this pass, whatever the seed; feature ids derive from it */
  const lw_binding* ports;
  int64_t* metrics;           /* start at the identity of their `combine` */
  const lw_expression* where; /* the user's `where:`, or NULL; the host enforces it after the call */
} lw_call;

/* Call these on the thread that the host called, and not from a `parallel` task. */
struct lw_host {
  uint32_t size;
  void (*log)(uint32_t level, const char* text);
  void (*refuse)(const lw_setup* setup, lw_place place, const char* message);
  uint32_t (*add_metric)(const lw_setup* setup, const lw_metric* metric); /* returns its index */

  /* Evaluate over `out.rect`, which lies within the rectangle and its expression halo. `test` writes bytes: 0 or 255.
   */
  void (*evaluate)(const lw_call* call, const lw_expression* expression, const lw_grid* out);
  void (*test)(const lw_call* call, const lw_expression* expression, const lw_grid* out);
  void (*sample)(const lw_call* call, const lw_expression* expression, const lw_point* cells, size_t count,
                 double* out);

  /* Without a plan, a local pass emits exactly the features whose anchor is in `rect`. */
  void (*emit)(const lw_call* call, uint32_t port, const lw_feature* features, size_t count);
  /* Uninitialised, 64-byte aligned, and freed when the call returns. NULL if memory has run out. */
  void* (*scratch)(const lw_call* call, size_t bytes);
  /* Runs task(user, 0) to task(user, count - 1), in any order and on any threads, and waits for them. */
  void (*parallel)(const lw_call* call, size_t count, void (*task)(void* user, size_t index), void* user);
  /* Ends the attempt once the call returns. The message describes the first of the offending cells. */
  void (*fail)(const lw_call* call, uint32_t failure, const char* message, const lw_point* cells, size_t count);
  /* Non-zero if the result is no longer wanted. Safe on any thread. */
  int (*cancelled)(const lw_call* call);
};

typedef struct lw_pass {
  uint32_t size;
  const char *name, *summary;
  uint32_t revision;  /* raise it whenever the same input gives another result */
  uint32_t guarantee; /* non-zero: it only reads, and is listed under `guarantees:` */
  uint32_t reach;     /* the usual one; `prepare` has the last word */
  const lw_port* ports;
  uint32_t port_count;
  const lw_param* params;
  uint32_t param_count;
  const lw_metric* metrics;
  uint32_t metric_count;

  /* Runs once for each use in a pipeline, and returns the state for the other calls. May be NULL. */
  void* (*prepare)(lw_setup* setup);
  void (*release)(void* state);
  /* Run on many threads at once, so the state must not change. Either may be NULL. */
  void (*plan)(const void* state, const lw_call* call);
  void (*fill)(const void* state, const lw_call* call);
} lw_pass;

typedef struct lw_plugin {
  uint32_t abi_version; /* stays the first field in every version */
  uint32_t size;
  const char* name;
  const lw_pass* const* passes;
  uint32_t pass_count;
} lw_plugin;

typedef const lw_plugin* (*lw_plugin_entry)(void);

#ifdef __cplusplus
}
#endif
#endif
