#pragma once

/// The SDK for writing passes. Each pass's source file ends with `LANDWEAVE_PASS(Type)`, and the CMake function
/// `landweave_add_plugin` makes a plugin of those files.

#include <algorithm>
#include <cstring>
#include <vector>

#include "landweave/math.hpp"
#include "landweave/sdk/declaration.hpp"
#include "landweave/sdk/registry.hpp"

#ifndef LANDWEAVE_PLUGIN
#error "build this file with the CMake function landweave_add_plugin"
#endif

struct LANDWEAVE_PLUGIN;

#define LANDWEAVE_PASS(Type)                      \
  [[maybe_unused]] const bool registered_##Type = \
      ::landweave::Registry<::LANDWEAVE_PLUGIN>::add(&::landweave::Declaration<Type>::exported)
