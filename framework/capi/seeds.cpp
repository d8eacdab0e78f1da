#include "framework/capi/boundary.hpp"

namespace landweave::capi {
extern "C" {

lw_status lw_seed_parse(const char* text, uint64_t* seed) {
  return guarded([&] { *given(seed, "seed") = Seed::parse(given(text, "text")).value(); });
}

lw_status lw_seed_code(uint64_t seed, char code[LW_TEXT_SIZE]) {
  return guarded([&] { copy_text(Seed(seed).code(), code, "code"); });
}

lw_status lw_seed_child(uint64_t seed, const char* name, uint64_t* child) {
  return guarded([&] { *given(child, "child") = Seed(seed).child(given(name, "name")).value(); });
}

}  // extern "C"
}  // namespace landweave::capi
