#include <landweave/kernels/speckle.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Fill {
  Writes<Tile> terrain;
  Table<Tile, double> weights;
  std::vector<kernels::Share> shares;

  static void declare(Declaration<Fill>& pass) {
    pass.named("fill", "Gives every cell a random tile, or the same one.")
        .port(&Fill::terrain, "terrain", "The layer to fill.")
        .param(&Fill::weights, "weights", "Each tile's share, on any scale. One entry gives a solid fill.")
        .range(0, 0x1p40)
        .length(1);
  }

  void prepare(Setup& setup) {
    double total = 0;
    for (const auto& [tile, weight] : weights) total += weight;
    if (total == 0) return setup.refuse(weights, "all weights are 0; give at least one tile a weight above 0");
    double below = 0;
    for (const auto& [tile, weight] : weights) {
      const double from = std::min(below / total * 0x1p32, 0x1p32 - 1);
      if (weight > 0) shares.push_back({static_cast<std::uint32_t>(from), tile});
      below += weight;
    }
  }

  void fill(Region& region) const { kernels::speckle(shares, region.random().key(), region.out(terrain)); }
};

LANDWEAVE_PASS(Fill);

}  // namespace
}  // namespace landweave
