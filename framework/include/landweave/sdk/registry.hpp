#pragma once

#include <vector>

#include "landweave/abi.h"

namespace landweave {

/// The passes of one plugin. `Tag` keeps the lists of several apart when they are linked into one program.
template <class Tag>
class Registry {
 public:
  using Exporter = const lw_pass* (*)();

  static bool add(Exporter exporter) { return exporters().emplace_back(exporter) != nullptr; }

  static const lw_plugin* plugin(const char* name) {
    static const std::vector<const lw_pass*> passes = [] {
      std::vector<const lw_pass*> all;
      all.reserve(exporters().size());
      for (const Exporter exporter : exporters()) all.push_back(exporter());
      return all;
    }();
    static const lw_plugin declared{LW_ABI_VERSION, sizeof(lw_plugin), name, passes.data(),
                                    static_cast<uint32_t>(passes.size())};
    return &declared;
  }

 private:
  static std::vector<Exporter>& exporters() {
    static std::vector<Exporter> all;
    return all;
  }
};

/// The plugins that the CMake function `landweave_link_plugins` linked into this program, for `HostOptions::linked`.
std::vector<const lw_plugin*> linked_plugins();

}  // namespace landweave
