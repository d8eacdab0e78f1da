#include "framework/host/presets.hpp"

#include <fmt/format.h>

#include "framework/platform/files.hpp"
#include "framework/world/suggest.hpp"
#include "landweave/host.hpp"

namespace landweave {
namespace fs = std::filesystem;

fs::path preset_folder() { return platform::library_folder().parent_path() / "share" / "landweave" / "pipelines"; }

std::vector<std::string> presets() {
  Names names;
  for (const std::string prefix : {"", "examples/"}) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(preset_folder() / prefix, ignored)) {
      if (entry.path().extension() == ".yaml") names.push_back(prefix + entry.path().stem().string());
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

fs::path preset_file(std::string_view name) {
  const Names names = presets();
  const std::string wanted = lower_case(name);
  if (std::binary_search(names.begin(), names.end(), wanted)) return preset_folder() / (wanted + ".yaml");
  throw Error(Status::bad_input, fmt::format("there is no file or preset \"{}\"{}", name, suggest(name, names)));
}

}  // namespace landweave
