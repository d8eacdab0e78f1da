#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "landweave/feature.hpp"

namespace landweave {

class FeatureStore;
class Layer;

/// The most cells in a map that a pass takes as a parameter.
inline constexpr std::size_t kMostMapCells = std::size_t{1} << 24;
/// The largest saved world, Tiled file or tileset image.
inline constexpr std::size_t kMostDataBytes = std::size_t{1} << 30;

/// Gives the bytes of a file, or throws `Error`.
using ReadFile = std::function<std::shared_ptr<const std::string>(const std::filesystem::path&)>;

struct Pixels {
  std::uint32_t width = 0, height = 0;
  std::vector<std::uint32_t> colors;  ///< 0xAARRGGBB, row-major.
};

/// Throws `Error` for a damaged file, or one past `most` pixels.
Pixels decode_png(std::string_view bytes, std::size_t most = kMostMapCells);
/// None if the bytes do not start as a PNG does.
std::optional<Point> png_size(std::string_view bytes);

/// Copies a layer's features, with their coordinates counted from `origin`.
void add_moved(const Layer& layer, Point origin, FeatureStore& store);

/// The id that sixteen lower-case hex digits stand for.
std::optional<FeatureId> feature_id_from(std::string_view text);

}  // namespace landweave
