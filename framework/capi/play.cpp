#include "framework/capi/boundary.hpp"
#include "landweave/loot.hpp"
#include "landweave/paths.hpp"

namespace landweave::capi {
namespace {

template <class Item>
std::span<const Item> array_of(const Item* items, std::size_t count, const char* name) {
  return {count > 0 ? given(items, name) : items, count};
}

PathRules path_rules_from(const lw_path_rules* pointer) {
  const lw_path_rules from = options_or(pointer, "lw_path_rules");
  const std::span closed = array_of(from.closed, from.closed_count, "closed");
  PathRules rules{.diagonal = from.diagonal != 0, .closed = {closed.begin(), closed.end()}};
  if (from.layer != nullptr) rules.layer = from.layer;
  for (const lw_tile_cost& cost : array_of(from.costs, from.cost_count, "costs"))
    rules.costs.emplace_back(given(cost.tile, "tile"), cost.cost);
  return rules;
}

}  // namespace

extern "C" {

lw_status lw_find_path(const lw_world* world, const lw_point* from, const lw_point* to, const lw_path_rules* rules,
                       lw_path* path) {
  return guarded([&] {
    lw_path& result = cleared(path, "path");
    const std::optional<Path> found =
        find_path(opened(world).world, *given(from, "from"), *given(to, "to"), path_rules_from(rules));
    if (!found) return;
    auto* cells = new lw_point[found->cells.size()];
    std::copy(found->cells.begin(), found->cells.end(), cells);
    result = {cells, found->cells.size(), found->cost};
  });
}

void lw_path_free(lw_path* path) {
  if (path != nullptr) delete[] std::exchange(*path, {}).cells;
}

lw_status lw_roll_loot(const lw_pipeline* pipeline, uint64_t seed, const char* state, const char* const* set,
                       lw_world** drops, const char** next_state) {
  return guarded([&] {
    lw_world*& result = cleared(drops, "drops");
    const char*& next = cleared(next_state, "next_state");
    Drops rolled = roll_loot(opened(pipeline).pipeline, seed, state != nullptr ? state : "", texts(set));
    result = new lw_world(std::move(rolled.world));
    result->loot_state = std::move(rolled.state);
    next = result->loot_state.c_str();
  });
}

}  // extern "C"
}  // namespace landweave::capi
