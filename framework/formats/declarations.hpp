#pragma once

#include <cmath>
#include <string>

#include "framework/host/catalogue.hpp"

namespace landweave {

/// Whether a bound is the pass's own, and not only that of its C++ type.
inline bool is_bound(double bound) { return std::abs(bound) < 0x1p31 - 1; }
inline bool is_required(const lw_param& param) { return param.fallback == nullptr && (param.flags & LW_OPTIONAL) == 0; }

/// A parameter's default, which is declared as YAML.
std::string default_json(const lw_param& param);

}  // namespace landweave
