#pragma once

#include <memory>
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

 private:
  void load(const std::filesystem::path& library);
  void add(const lw_plugin* plugin, const std::filesystem::path& library);

  std::vector<std::shared_ptr<void>> libraries_;
  std::vector<PassInfo> passes_;
};

/// A pass's ports or parameters.
inline std::span<const lw_port> ports_of(const lw_pass& pass) { return {pass.ports, pass.port_count}; }
inline std::span<const lw_param> params_of(const lw_pass& pass) { return {pass.params, pass.param_count}; }
inline std::span<const lw_param> children_of(const lw_param& param) { return {param.children, param.child_count}; }
Names choices_of(const lw_param& param);

}  // namespace landweave
