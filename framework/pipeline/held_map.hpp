#pragma once

#include "framework/pipeline/reader.hpp"
#include "framework/world/feature_store.hpp"

namespace landweave {

/// Owns what an `lw_map` points at.
struct HeldMap {
  Point size{};
  std::vector<std::uint32_t> symbols{};
  std::vector<Tile> tiles{};
  std::vector<lw_feature> objects{};
  std::shared_ptr<FeatureStore> store = std::make_shared<FeatureStore>();
  std::vector<Place> rows{};
  lw_map map{};
};

/// Turns an `Error` from a file's reader into a mistake at the place that named the file.
template <class Read>
auto reporting_at(const Reader& reader, Place place, const Read& read) -> decltype(read()) {
  try {
    return read();
  } catch (const PipelineError&) {
    throw;
  } catch (const Error& error) {
    reader.error(place, error.what());
    return {};
  }
}

}  // namespace landweave
