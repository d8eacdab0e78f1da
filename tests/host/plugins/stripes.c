/* A pass in plain C, against the ABI header alone. */
#include <landweave/abi.h>

#ifndef ABI_VERSION
#define ABI_VERSION LW_ABI_VERSION
#endif

/* The parameters live until `release`, so they can serve as the state. */
static void* prepare(lw_setup* setup) { return (void*)setup->params->as.items; }

static void fill(const void* state, const lw_call* call) {
  const lw_value* params = state;
  const lw_grid* out = &call->ports[0].out;
  for (int64_t row = 0; row < out->rect.height; ++row) {
    for (int64_t column = 0; column < out->rect.width; ++column) {
      if ((out->rect.x + column) % 2 == 0)
        ((uint8_t*)out->data)[row * out->stride + column] = (uint8_t)params[0].as.integer;
    }
  }
}

static const lw_port ports[] = {{"terrain", "The layer to paint.", "terrain", LW_TILES, LW_MODIFIES, 1}};
static const lw_param params[] = {{.name = "tile", .doc = "The stripes' tile.", .fallback = "sand", .type = LW_TILE}};
static const lw_pass stripes = {.size = sizeof(lw_pass),
                                .name = "stripes",
                                .summary = "Paints every other column.",
                                .revision = 1,
                                .ports = ports,
                                .port_count = 1,
                                .params = params,
                                .param_count = 1,
                                .prepare = prepare,
                                .fill = fill};
static const lw_pass* const passes[] = {&stripes};
static const lw_plugin plugin = {ABI_VERSION, sizeof(lw_plugin), "stripes", passes, 1};

LW_EXPORT const lw_plugin* landweave_plugin(void) { return &plugin; }
