#include "landweave/loot.hpp"

#include <fmt/format.h>

namespace landweave {

Drops roll_loot(const Pipeline& pipeline, Seed seed, const std::string& state, std::vector<std::string> set) {
  // The state comes from a saved game, and is about to be read as YAML.
  if (state.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
    throw Error(Status::bad_input,
                fmt::format("\"{}\" is not a loot state; give that of the last drops, or none to begin", state));
  }
  set.push_back(fmt::format("state=\"{}\"", state.empty() ? "new" : state));
  Drops drops{pipeline.with({.set = std::move(set)}).generate({.seed = seed}).world, state};
  for (const Layer& layer : drops.world.layers()) {
    if (layer.type() != LayerType::features) continue;
    for (const Feature& item : layer.features()) {
      if (const Value after = item["state"]; after.present()) drops.state = after.text();
    }
  }
  return drops;
}

}  // namespace landweave
