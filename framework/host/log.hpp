#pragma once

#include <cstdint>
#include <string_view>

namespace landweave {

/// `level` is an `lw_log_level`.
void log(std::uint32_t level, std::string_view text);

}  // namespace landweave
