#pragma once

/// The SDK for writing passes. Each pass's source file ends with `LANDWEAVE_PASS(Type)`, and the CMake function
/// `landweave_add_plugin` makes a plugin of those files.

#include <algorithm>
#include <cstring>
#include <vector>

#include "landweave/math.hpp"
#include "landweave/sdk/declaration.hpp"

#ifndef LANDWEAVE_PLUGIN
#error "build this file with landweave_add_plugin, or define LANDWEAVE_PLUGIN as the plugin's name"
#endif

// The plugin's name keeps its list apart from those of other plugins in a static build.
namespace landweave::registry::LANDWEAVE_PLUGIN {

using Exporter = const lw_pass* (*)();

inline std::vector<Exporter>& exporters() {
  static std::vector<Exporter> all;
  return all;
}

inline const lw_plugin* plugin(const char* name) {
  static const std::vector<const lw_pass*> passes = [] {
    std::vector<const lw_pass*> all;
    all.reserve(exporters().size());
    for (const Exporter exporter : exporters()) all.push_back(exporter());
    return all;
  }();
  static const lw_plugin declared{LW_ABI_VERSION, sizeof(lw_plugin), name, passes.data(),
                                  static_cast<std::uint32_t>(passes.size())};
  return &declared;
}

}  // namespace landweave::registry::LANDWEAVE_PLUGIN

#define LANDWEAVE_PASS(Type)                                                                                         \
  [[maybe_unused]] const bool registered_##Type = ::landweave::registry::LANDWEAVE_PLUGIN::exporters().emplace_back( \
                                                      &::landweave::Declaration<Type>::exported) != nullptr
