#pragma once

#include <string>

#include "landweave/abi.h"

namespace landweave {

/// The id of the pass in its specimen.
inline constexpr const char* kSpecimenId = "tested";

/// A pipeline that uses a pass on random layers, made up from its declaration alone.
std::string specimen_for(const lw_pass& pass);

}  // namespace landweave
