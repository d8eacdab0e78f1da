#include <cmath>
#include <cstdlib>
#include <iostream>
#include <set>
#include <sstream>

#include "landweave/export.hpp"
#include "tests/fuzz/inventor.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

void expect_valid(const World& world) {
  for (const Layer& layer : world.layers()) {
    if (layer.type() != LayerType::features) continue;
    for (const Feature& feature : layer.features()) EXPECT_TRUE(world.area().contains(feature.anchor)) << layer.name();
  }
  // The reader refuses a tile outside the palette, a number that is not finite and a feature out of bounds.
  std::ostringstream json;
  write(world, "json", json);
  EXPECT_EQ(parse_world(json.str()).hash(), world.hash());
}

class RandomPipelines : public ::testing::Test {
 protected:
  /// Tries the trials numbered from 0, or those that `LANDWEAVE_TRIALS="FIRST COUNT"` names. Returns the share of them
  /// that gave a world.
  double try_many(Trial (Inventor::*invent)(), int usual_count) {
    int count = seed_count(usual_count);
    if (const char* range = std::getenv("LANDWEAVE_TRIALS")) std::istringstream(range) >> number_ >> count;
    std::cout << "after a crash or a hang, the trial is in " << folder_.path() / "trial.yaml" << std::endl;
    int worlds = 0;
    for (const int end = number_ + count; number_ < end; ++number_) {
      Inventor inventor(number_, [&](const Trial& trial) { return loaded(trial).has_value(); });
      const Trial trial = (inventor.*invent)();
      const std::optional<Pipeline> pipeline = loaded(trial);
      SCOPED_TRACE(described(trial));
      EXPECT_NO_THROW(worlds += gives_world(pipeline.value(), trial) ? 1 : 0);
    }
    return static_cast<double>(worlds) / count;
  }

 private:
  std::string described(const Trial& trial) const { return "# trial " + std::to_string(number_) + "\n" + trial.text(); }

  std::optional<Pipeline> loaded(const Trial& trial) const {
    folder_.write("trial.yaml", described(trial));
    try {
      return host().load_text(trial.yaml, trial.settings);
    } catch (const PipelineError&) {
      return std::nullopt;
    } catch (const std::exception& error) {
      ADD_FAILURE() << "an error without a place: " << error.what() << "\n" << described(trial);
      return std::nullopt;
    }
  }

  static bool gives_world(const Pipeline& pipeline, const Trial& trial) {
    Request request{.seed = trial.seed, .region = trial.region, .threads = 1};
    std::optional<World> world;
    try {
      world = pipeline.generate(request).world;
    } catch (const GenerationError& error) {
      EXPECT_EQ(error.status(), Status::no_valid_world) << error.what();
      EXPECT_NE(error.failure().message, "");
      return false;
    } catch (const Error& error) {
      EXPECT_EQ(error.status(), Status::bad_input) << error.what();
      EXPECT_THAT(error.what(), HasSubstr("limit"));
      return false;
    }
    expect_valid(*world);
    request.tile = static_cast<int>(std::max(world->area().width, world->area().height) / 2 + 1);
    EXPECT_EQ(pipeline.generate(request).world.hash(), world->hash()) << "in tiles of " << request.tile;
    return true;
  }

  Folder folder_;
  int number_ = 0;
};

TEST_F(RandomPipelines, AnyStepsEndInAValidWorldOrAClearError) { EXPECT_GT(try_many(&Inventor::pipeline, 300), 0.25); }

TEST_F(RandomPipelines, PresetsWithExtremeValuesEndInAValidWorldOrAClearError) {
  EXPECT_GT(try_many(&Inventor::varied_preset, 120), 0.25);
}

TEST(OddSizes, EachPresetGivesAWorldOrItsMinimumSize) {
  for (const std::string& name : presets()) {
    for (const Point size : {Point{1, 1}, {2, 50}, {50, 2}, {3, 3}, {42, 16}}) {
      SCOPED_TRACE(name + " at " + std::to_string(size.x) + "x" + std::to_string(size.y));
      try {
        expect_valid(host().load(name, {.size = size}).generate({.seed = 1}).world);
      } catch (const Error& error) {
        EXPECT_THAT(error.what(), HasSubstr("the minimum size is"));
      }
    }
  }
}

}  // namespace
}  // namespace landweave::testing
