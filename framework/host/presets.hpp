#pragma once

#include <filesystem>

namespace landweave {

/// Holds the presets, and the built-in tilesets under `tilesets`.
std::filesystem::path preset_folder();

}  // namespace landweave
