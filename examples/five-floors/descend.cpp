// The game's side: `descend dungeon.yaml SEED` writes floor-1.png to floor-5.png.
#include <iostream>
#include <landweave/export.hpp>
#include <landweave/landweave.hpp>
#include <landweave/sdk/registry.hpp>
#include <string>

using namespace landweave;

int main(int argc, char** argv) try {
  if (argc != 3) {
    std::cerr << "usage: descend dungeon.yaml SEED\n";
    return 2;
  }
  const Pipeline dungeon = Host({.linked = linked_plugins()}).load(argv[1]);
  const Seed game = Seed::parse(argv[2]);

  // A floor depends only on the game's seed and its number, so a game can make it when the player gets there.
  for (int floor = 1; floor <= 5; ++floor) {
    const std::string number = std::to_string(floor);
    const World world = dungeon.with({.set = {"floor=" + number}}).generate({.seed = game.child(number)}).world;
    save(world, "floor-" + number + ".png");
    std::cout << "floor " << number << ": " << world.layer("enemies").features().size() << " enemies, "
              << world.layer("items").features().size() << " items, hash " << world.hash() << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
