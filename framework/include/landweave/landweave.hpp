#pragma once

/// The C++ embedding API: a `Host` loads a `Pipeline`, which generates a `World`.

#include "landweave/error.hpp"
#include "landweave/host.hpp"
#include "landweave/pipeline.hpp"
#include "landweave/seed.hpp"
#include "landweave/world.hpp"
