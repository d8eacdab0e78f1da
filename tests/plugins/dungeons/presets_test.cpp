#include <set>

#include "checker.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

struct Preset {
  const char* name;
  std::string (*fault)(const World&);
  int seeds;
};

std::string fault_of_dungeon(const World& world) { return fault_of_roles(world) + fault_of_graph(world); }

class LevelPreset : public ::testing::TestWithParam<Preset> {};

TEST_P(LevelPreset, EverySeedIsValidAndNearlyAllAtTheFirstAttempt) {
  const Pipeline pipeline = host().load(GetParam().name);
  ASSERT_EQ(pipeline.area(), Rect(0, 0, 80, 60));
  const int seeds = seed_count(GetParam().seeds);
  int retried = 0;
  std::set<std::uint64_t> maps;
  for (int seed = 0; seed < seeds; ++seed) {
    const Result result = pipeline.generate({.seed = seed, .threads = 1});
    ASSERT_EQ(GetParam().fault(result.world), "") << "seed " << seed;
    retried += result.report.attempts > 1 ? 1 : 0;
    maps.insert(result.world.layer("terrain").hash());
  }
  EXPECT_LE(retried, seeds / 100);
  EXPECT_EQ(std::ssize(maps), seeds);
}

TEST_P(LevelPreset, EverySizeGivesAValidLevelOrStatesTheMinimum) {
  std::vector<Point> sizes{{1, 300}, {300, 2}, {2, 50}, {42, 16}, {8, 400}, {300, 14}, {20, 500}, {400, 57}, {57, 57}};
  Rect(1, 1, 24, 24).each([&](Point size) { sizes.push_back(size); });
  const int stride = 20 / seed_count(20);
  int valid = 0;
  for (std::size_t i = 0; i < sizes.size(); i += i < 9 ? 1 : stride) {
    SCOPED_TRACE(::testing::Message() << sizes[i].x << "x" << sizes[i].y);
    try {
      const Pipeline pipeline = host().load(GetParam().name, {.size = sizes[i]});
      for (int seed = 0; seed < 3; ++seed) ASSERT_EQ(GetParam().fault(pipeline.generate({.seed = seed}).world), "");
      ++valid;
    } catch (const PipelineError& error) {
      ASSERT_THAT(error.what(), HasSubstr("minimum"));
    }
  }
  EXPECT_GE(valid, 2);
}

TEST_P(LevelPreset, OneSeedGivesOneWorld) {
  expect_repeatable(host().load(GetParam().name), {.seed = 5});
  expect_repeatable(host().load(GetParam().name, {.size = Point{300, 140}}), {.seed = 5});
}

TEST_P(LevelPreset, ALargeMapIsValid) {
  EXPECT_EQ(GetParam().fault(host().load(GetParam().name, {.size = Point{1100, 700}}).generate({.seed = 2}).world), "");
}

INSTANTIATE_TEST_SUITE_P(
    , LevelPreset,
    ::testing::Values(Preset{"cave", fault_of_level, 10000}, Preset{"tunnels", fault_of_level, 10000},
                      Preset{"dungeon", fault_of_dungeon, 10000}, Preset{"handmade", fault_of_dungeon, 10000},
                      Preset{"examples/eroded", fault_of_roles, 500},
                      Preset{"examples/prefabs", fault_of_dungeon, 500}),
    [](const auto& preset) { return std::filesystem::path(preset.param.name).filename().string(); });

void PrintTo(const Preset& preset, std::ostream* out) { *out << preset.name; }

TEST(Handmade, HasExactlyTheRoomsAskedForAndUsesEveryTemplate) {
  std::set<std::string> templates;
  for (const int rooms : {5, 12, 26, 40, 600}) {
    const Point size = rooms > 40 ? Point{420, 300} : Point{80, 60};
    const Pipeline pipeline = host().load("handmade", {.size = size, .set = {"rooms=" + std::to_string(rooms)}});
    for (int seed = 0; seed < 8; ++seed) {
      const World world = pipeline.generate({.seed = seed}).world;
      ASSERT_EQ(fault_of_dungeon(world), "");
      std::multiset<std::string_view> roles;
      for (const Feature& room : features_of(world, "rooms", "room")) {
        roles.insert(room["role"].text());
        templates.emplace(room["template"].text());
      }
      EXPECT_EQ(std::ssize(roles), rooms);
      EXPECT_EQ(roles.count("treasure"), 2U);
      EXPECT_EQ(roles.count("shrine"), 1U);
    }
  }
  EXPECT_EQ(templates.size(), 18U);
}

TEST(Checker, FindsWhatIsWrong) {
  const auto spoiled = [](const std::string& pass) {
    return generate(
        "size: [40, 30]\ntiles: {wall: {color: '#000000', glyph: '#', walkable: false}, floor: {color: '#ffffff', "
        "glyph: .}}\n"
        "passes:\n  - use: bsp\n  - use: roles\n  - " +
        pass + "\n");
  };
  EXPECT_EQ(fault_of_level(spoiled("{use: stamp, with: {map: ., at: [0, 0]}}")), "the border is open");
  EXPECT_NE(fault_of_level(spoiled("{use: fill, where: x == 20, with: {weights: {wall: 1}}}")), "");
  const World opened =
      spoiled("{use: fill, where: x > 0 and x < 39 and y > 0 and y < 29, with: {weights: {floor: 1}}}");
  EXPECT_EQ(fault_of_roles(opened), "a room has the wrong distance");
  EXPECT_NE(fault_of_graph(opened), "");
}

}  // namespace
}  // namespace landweave::testing
