#include <landweave/kernels/automaton.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Automaton : kernels::AutomatonRule {
  Filters<Tile> terrain;
  std::vector<int> birth_counts, survive_counts;

  static void declare(Declaration<Automaton>& pass) {
    pass.named("automaton", "Runs a cellular automaton over the eight neighbours. The defaults grow caves.")
        .port(&Automaton::terrain, "terrain", "Tiles other than the two stay as they are, and do not count as alive.")
        .param(&Automaton::alive, "alive", "wall", "The tile that is counted.")
        .param(&Automaton::dead, "dead", "floor", "The tile that a cell dies into.")
        .param(&Automaton::birth_counts, "birth", "[5, 6, 7, 8]", "A dead cell with so many live neighbours is born.")
        .range(0, 8)
        .param(&Automaton::survive_counts, "survive", "[4, 5, 6, 7, 8]", "A live cell with so many lives on.")
        .range(0, 8)
        .param(&Automaton::iterations, "iterations", "5", "The number of steps; at most 128 in an infinite world.")
        .range(0, 10000);
  }

  void prepare(Setup& setup) {
    for (const int count : birth_counts) birth |= 1U << count;
    for (const int count : survive_counts) survive |= 1U << count;
    if (alive == dead)
      setup.refuse(dead, "alive and dead are both " + setup.name_of(dead) + "; name two different tiles");

    // Past this, neighbouring rectangles would repeat more work than they own.
    constexpr int kWidestHalo = 128;
    if (iterations <= kWidestHalo) {
      setup.halo(terrain, iterations);
    } else if (!setup.infinite()) {
      setup.reach(LW_GLOBAL);
    } else {
      setup.refuse(iterations, "each chunk would read " + std::to_string(iterations) + " cells past its sides; use " +
                                   "at most " + std::to_string(kWidestHalo) + " iterations, or a finite size");
    }
  }

  void fill(Region& region) const {
    kernels::Workspace workspace(region);
    kernels::run_automaton(workspace, *this, region.map(), region.edge(), region.in(terrain), region.out(terrain));
  }
};

LANDWEAVE_PASS(Automaton);

}  // namespace
}  // namespace landweave
