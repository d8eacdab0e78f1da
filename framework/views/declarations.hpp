#pragma once

#include <string>

#include "framework/host/catalogue.hpp"

namespace landweave {

/// A parameter's default, which is declared as YAML.
std::string default_json(const lw_param& param);

}  // namespace landweave
