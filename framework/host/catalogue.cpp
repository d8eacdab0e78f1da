#include "framework/host/catalogue.hpp"

#include <fmt/format.h>

#include <boost/dll/shared_library.hpp>
#include <iterator>
#include <set>
#include <sstream>

#include "framework/host/log.hpp"
#include "framework/platform/files.hpp"
#include "framework/platform/float_mode.hpp"
#include "framework/world/limits.hpp"
#include "landweave/companion.hpp"
#include "landweave/random.hpp"

namespace landweave {
namespace fs = std::filesystem;
namespace {

constexpr const char* kEntry = "landweave_plugin";

Error plugin_error(const fs::path& library, const std::string& problem) {
  return {Status::fault, fmt::format("{}: {}", library.string(), problem)};
}

/// The libraries at a path, in a fixed order.
std::vector<fs::path> libraries_at(const fs::path& path) {
  std::error_code error;
  if (fs::is_regular_file(path, error)) return {path};
  std::vector<fs::path> found;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
    if (is_plugin_name(entry.path())) found.push_back(entry.path());
  }
  if (error)
    throw Error(Status::bad_input, fmt::format("cannot read plugins from \"{}\": {}", path.string(), error.message()));
  std::sort(found.begin(), found.end());
  return found;
}

bool well_formed(std::span<const lw_param> params, std::size_t depth) {
  return depth < limits::kDepth && std::all_of(params.begin(), params.end(), [&](const lw_param& param) {
           const bool holds_one = param.type == LW_LIST || param.type == LW_TABLE;
           return param.name != nullptr && param.doc != nullptr && param.type != LW_NONE && param.type <= LW_MAP &&
                  param.type != LW_REFERENCE && param.type != LW_BYTES && (!holds_one || param.child_count == 1) &&
                  (param.type != LW_CHOICE || !choices_of(param).empty()) && well_formed(children_of(param), depth + 1);
         });
}

/// What is wrong with a declaration, if anything.
const char* flaw_in(const lw_pass& pass) {
  if (pass.summary == nullptr || pass.reach > LW_GLOBAL) return "has no summary, or an unknown reach";
  if (pass.fill == nullptr && pass.plan == nullptr) return "has neither fill nor plan";
  if (!well_formed(params_of(pass), 0)) return "declares a malformed parameter, or an enum without choices";
  for (const lw_port& port : ports_of(pass)) {
    if (port.name == nullptr || port.doc == nullptr || port.layer == nullptr || port.type > LW_FEATURES ||
        port.access > LW_PLANS) {
      return "declares a malformed port";
    }
    if (port.access == (port.type == LW_FEATURES ? LW_FILTERS : LW_PLANS))
      return "declares an access that its port's type cannot have";
    if (port.access == LW_PLANS && pass.plan == nullptr) return "declares a plan's port, and has no plan";
    if (pass.guarantee != 0 && port.access != LW_READS) return "is a guarantee, so its ports may only read";
  }
  return nullptr;
}

}  // namespace

Names choices_of(const lw_param& param) {
  std::istringstream words(param.choices != nullptr ? param.choices : "");
  return {std::istream_iterator<std::string>(words), {}};
}

bool is_plugin_name(const fs::path& path) { return path.extension() == boost::dll::shared_library::suffix(); }

std::vector<fs::path> plugin_places(const std::vector<fs::path>& named, bool installed) {
  std::vector<fs::path> places = platform::folders_in_variable("LANDWEAVE_PLUGIN_PATH");
  places.insert(places.begin(), named.begin(), named.end());
  const fs::path own = platform::library_folder() / "landweave" / "plugins";
  if (installed) {
    if (!fs::is_directory(own))
      throw plugin_error(own, "the folder of built-in plugins is missing; install Landweave again");
    places.insert(places.begin(), own);
  }
  return places;
}

Catalogue::Catalogue(const HostOptions& options) {
  for (const lw_plugin* plugin : options.linked) add(plugin, "(linked into the program)");

  std::set<fs::path> seen;
  for (const fs::path& place : plugin_places(options.plugins, options.installed)) {
    for (const fs::path& library : libraries_at(place)) {
      if (seen.insert(fs::weakly_canonical(library)).second) load(fs::absolute(library));
    }
  }
}

void Catalogue::load(const fs::path& library) {
  const platform::StandardFloatMode mode;
  const auto loaded = std::make_shared<boost::dll::shared_library>();
  try {
    platform::require_whole_library(library);
    loaded->load(library, boost::dll::load_mode::rtld_now | boost::dll::load_mode::rtld_local);
  } catch (const std::exception& error) {
    throw plugin_error(library, fmt::format("cannot be loaded as a plugin: {}", error.what()));
  }
  if (!loaded->has(kEntry))
    throw plugin_error(library, fmt::format("is not a Landweave plugin: it does not export {}", kEntry));
  libraries_.push_back(loaded);
  if (!platform::StandardFloatMode::intact()) changed_float_mode_.insert(library);
  add(loaded->get<const lw_plugin*()>(kEntry)(), library);
  log(LW_LOG_DEBUG, "loaded " + library.string());
}

void Catalogue::add(const lw_plugin* plugin, const fs::path& library) {
  if (plugin == nullptr) throw plugin_error(library, "declares no plugin");
  if (plugin->abi_version != LW_ABI_VERSION) {
    throw plugin_error(library,
                       fmt::format("was built for plugin ABI version {}, and this Landweave has version {}; rebuild it",
                                   plugin->abi_version, LW_ABI_VERSION));
  }
  if (plugin->size < sizeof(lw_plugin) || plugin->name == nullptr)
    throw plugin_error(library, "declares a malformed plugin");
  std::error_code ignored;
  const auto built = static_cast<std::uint64_t>(fs::last_write_time(library, ignored).time_since_epoch().count());
  for (const lw_pass* pass : std::span(plugin->passes, plugin->pass_count)) {
    if (pass == nullptr || pass->size < sizeof(lw_pass) || pass->name == nullptr)
      throw plugin_error(library, "declares a pass without a name or a size");
    if (const char* flaw = flaw_in(*pass))
      throw plugin_error(library, fmt::format("the pass \"{}\" {}", pass->name, flaw));
    if (const PassInfo* rival = find(pass->name)) {
      throw plugin_error(library, fmt::format("offers the pass \"{}\", and so does {}; rename one or remove it",
                                              pass->name, rival->library.string()));
    }
    const auto after = [&](const PassInfo& other) { return std::string_view(other.declaration->name) > pass->name; };
    passes_.insert(std::find_if(passes_.begin(), passes_.end(), after),
                   {pass, plugin->name, library, mix(built, fs::file_size(library, ignored))});
  }
}

const PassInfo* Catalogue::find(std::string_view name) const {
  const auto found = std::find_if(passes_.begin(), passes_.end(),
                                  [&](const PassInfo& pass) { return name == pass.declaration->name; });
  return found == passes_.end() ? nullptr : &*found;
}

std::string Catalogue::unknown(std::string_view name) const {
  Names names;
  for (const PassInfo& pass : passes_) names.emplace_back(pass.declaration->name);
  const std::string hint = nearest(name, names).empty()
                               ? "; `landweave passes` lists them all, and --plugins DIR loads your own"
                               : suggest(name, names);
  return fmt::format("there is no pass \"{}\"{}", name, hint);
}

}  // namespace landweave
