#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "landweave/pipeline.hpp"

namespace landweave {

/// A pass that some plugin offers. The declaration lives as long as the host.
struct PassInfo {
  const lw_pass* declaration = nullptr;
  std::string plugin;
  std::filesystem::path library;
  std::uint64_t build = 0;  ///< Changes when the library is rebuilt.
};

struct HostOptions {
  /// Folders of plugins or single libraries, beside the install's own and those in `LANDWEAVE_PLUGIN_PATH`.
  std::vector<std::filesystem::path> plugins{};
  /// Plugins that are linked into the program.
  std::vector<const lw_plugin*> linked{};
  /// Whether to load the install's own plugins.
  bool installed = true;
};

class Catalogue;

/// The loaded plugins, and the way to load pipelines. Pipelines keep their plugins loaded after the host is gone.
class Host {
 public:
  explicit Host(const HostOptions& options = {});

  /// Loads a file or, if there is none of that name, a preset. Throws `PipelineError` with every mistake in it.
  Pipeline load(const std::string& file_or_preset, const Settings& settings = {}) const;
  /// `path` names the text in errors, and other files are found relative to it.
  Pipeline load_text(std::string_view yaml, const Settings& settings = {},
                     const std::filesystem::path& path = "pipeline.yaml") const;

  /// Sorted by name.
  const std::vector<PassInfo>& passes() const;
  /// Throws `Error`, with the nearest name, if there is none.
  const PassInfo& pass(std::string_view name) const;

 private:
  std::shared_ptr<const Catalogue> catalogue_;
};

/// The names of the installed presets, sorted. Examples are named `examples/NAME`.
std::vector<std::string> presets();
/// Throws `Error`, with the nearest name, if there is none.
std::filesystem::path preset_file(std::string_view name);

const char* version();

/// Caps the instruction set for the whole process: `scalar`, `sse4`, `avx2` or `avx512`. It never changes a world.
/// Call it while nothing is generating. A host applies `LANDWEAVE_SIMD` by itself.
void limit_simd(std::string_view level);

/// Sends the logs of the library and its plugins to standard error: 0 warnings, 1 progress, 2 everything. Until this
/// is called, the library prints nothing.
void log_to_stderr(int verbosity);

}  // namespace landweave
