#include <fmt/format.h>
#include <hwy/targets.h>

#include "framework/world/suggest.hpp"
#include "landweave/host.hpp"

namespace landweave {

void limit_simd(std::string_view level) {
  const Names names{"scalar", "sse4", "avx2", "avx512"};
  constexpr std::int64_t kPlain = HWY_SCALAR | HWY_EMU128;
  const std::array<std::int64_t, 4> disabled{~kPlain, HWY_SSE4 - 1, HWY_AVX2 - 1, 0};
  const auto found = std::find(names.begin(), names.end(), lower_case(trimmed(level)));
  if (found == names.end()) {
    throw Error(Status::bad_input,
                fmt::format("\"{}\" is not a level for LANDWEAVE_SIMD{}", level, suggest(level, names)));
  }
  // Highway's better targets have the lower bits. Its choice is shared with every plugin.
  hwy::DisableTargets(disabled.at(static_cast<std::size_t>(found - names.begin())));
  hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

}  // namespace landweave
