#pragma once

#include "framework/mpi/module.hpp"

namespace landweave::platform {

/// How many ranks an MPI launcher has started; 1 if none started this process.
int launched_ranks();
/// Loads the module for good. Throws `Error` if this build has none.
const MpiModule& load_mpi();

}  // namespace landweave::platform
