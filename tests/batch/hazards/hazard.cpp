#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

/// Draws a number from 0 to 19, and misbehaves if that is below `below`.
struct Hazard {
  Writes<Tile> terrain;
  Metric roll;
  std::string deed;
  int below = 0;

  static void declare(Declaration<Hazard>& pass) {
    pass.named("hazard", "Misbehaves on some seeds.")
        .port(&Hazard::terrain, "terrain", "The layer to fill.")
        .metric(&Hazard::roll, "roll", "The number drawn.")
        .param(&Hazard::deed, "deed", "none", "crash, exit, hang, hog, nap, throw, or sabotage.")
        .param(&Hazard::below, "below", "1", "How many of the 20 numbers are unlucky.");
  }

  /// Each file that a test leaves in the working folder acts once.
  static void sabotage() {
    if (std::remove("kill-worker") == 0) raise(SIGKILL);
    for (const auto& [file, signal] : {std::pair{"kill-supervisor", SIGKILL}, {"interrupt", SIGINT}}) {
      if (std::remove(file) != 0) continue;
      kill(getppid(), signal);
      while (true) pause();
    }
  }

  void fill(Region& region) const {
    const auto number = static_cast<int>(region.random().at(region.rect().origin()).key() % 20);
    region.report(roll, number);
    const Grid<Tile> out = region.out(terrain);
    region.rect().each([&](Point cell) { out[cell] = cell.x % 20 < number ? 1 : 0; });
    // A bake meets this chunk part of the way through, whatever its seed.
    if (deed == "sabotage" && region.rect().origin() == Point{8, 8}) sabotage();
    if (number >= below) return;
    if (deed == "crash") raise(SIGSEGV);
    if (deed == "exit") _exit(0);
    if (deed == "nap") usleep(300'000);
    if (deed == "throw") throw std::runtime_error("<bad luck>");
    if (deed == "sabotage" && region.random().at(region.rect().origin()).key() / 20 % 8 == 0) sabotage();
    std::vector<std::string> hoard;
    while (deed == "hog" && hoard.size() < 64) hoard.emplace_back(16 << 20, 'x'), usleep(2000);
    while (deed == "hang" || deed == "hog") pause();
  }
};

LANDWEAVE_PASS(Hazard);

}  // namespace
}  // namespace landweave
