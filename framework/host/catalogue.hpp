#pragma once

#include <cmath>
#include <memory>
#include <set>
#include <vector>

#include "framework/world/suggest.hpp"
#include "landweave/host.hpp"

namespace landweave {

/// The passes of all the plugins, which stay loaded while it lives.
class Catalogue {
 public:
  /// Throws `Error`, naming the file, for a library that cannot serve.
  explicit Catalogue(const HostOptions& options);

  const std::vector<PassInfo>& passes() const { return passes_; }
  const PassInfo* find(std::string_view name) const;
  /// The message about a name that `find` does not know.
  std::string unknown(std::string_view name) const;

  /// Whether merely loading this library did so. The host has put the mode back.
  bool changed_float_mode(const std::filesystem::path& library) const { return changed_float_mode_.contains(library); }

 private:
  void load(const std::filesystem::path& library);
  void add(const lw_plugin* plugin, const std::filesystem::path& library);

  std::vector<std::shared_ptr<void>> libraries_;
  std::vector<PassInfo> passes_;
  std::set<std::filesystem::path> changed_float_mode_;
};

/// A pass's ports or parameters.
inline std::span<const lw_port> ports_of(const lw_pass& pass) { return {pass.ports, pass.port_count}; }
inline std::span<const lw_param> params_of(const lw_pass& pass) { return {pass.params, pass.param_count}; }
inline std::span<const lw_param> children_of(const lw_param& param) { return {param.children, param.child_count}; }
Names choices_of(const lw_param& param);
/// Whether a bound is the pass's own, and not only that of its C++ type.
inline bool is_bound(double bound) { return std::abs(bound) < 0x1p31 - 1; }
inline bool is_required(const lw_param& param) { return param.fallback == nullptr && (param.flags & LW_OPTIONAL) == 0; }

}  // namespace landweave
