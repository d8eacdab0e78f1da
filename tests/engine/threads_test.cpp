#include <oneapi/tbb/task_group.h>

#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

TEST(Threads, ACancelledTaskOfTheCallerStillGetsAWholeWorld) {
  const Pipeline pipeline = load("size: 128x128\npasses: [noise]");
  tbb::task_group group;
  std::string hash;
  group.run_and_wait([&] {
    group.cancel();
    hash = pipeline.generate({.seed = 1, .tile = 16}).world.hash();
  });
  EXPECT_EQ(hash, pipeline.generate({.seed = 1, .threads = 1}).world.hash());
}

}  // namespace
}  // namespace landweave::testing
