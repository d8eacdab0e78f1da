/* A plugin whose one pass paints the tile TILE; with CRASH or HANG defined, it does that in its place. */
#include <landweave/abi.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void fill(const void* state, const lw_call* call) {
  (void)state;
#if defined(CRASH)
  abort();
#elif defined(HANG)
  for (;;) pause();
#else
  const lw_grid* out = &call->ports[0].out;
  for (int64_t y = 0; y < out->rect.height; ++y) memset((char*)out->data + y * out->stride, TILE, out->rect.width);
#endif
}

static const lw_port port = {"terrain", "The layer to paint.", "terrain", LW_TILES, LW_WRITES, 0};
static const lw_pass pass = {.size = sizeof(lw_pass),
                             .name = "paint",
                             .summary = "Paints one tile.",
                             .ports = &port,
                             .port_count = 1,
                             .fill = fill};
static const lw_pass* const passes[] = {&pass};
static const lw_plugin plugin = {LW_ABI_VERSION, sizeof(lw_plugin), "paint", passes, 1};

LW_EXPORT const lw_plugin* landweave_plugin(void) { return &plugin; }
