#include <chrono>

#include "landweave/landweave.hpp"

/// Makes the first `count` chunks of a row of `overworld` through the C++ API, and reads a cell of each.
extern "C" double microseconds_per_chunk(int row, int count) {
  using namespace landweave;
  static const Pipeline pipeline = Host().load("overworld");
  const auto start = std::chrono::steady_clock::now();
  for (Coord x = 0; x < count; ++x) {
    const Rect area = Rect::square({x, row}, 64);
    const World world = pipeline.generate({.seed = 1, .region = area}).world;
    [[maybe_unused]] const volatile Tile first = world.layer("terrain").tiles()[area.origin()];
  }
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / count;
}
