#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

const Rows kIsthmus{"~~~~~~~~~~~", "~...~~~...~", "~...~~~...~", "~.........~",
                    "~...~~~...~", "~...~~~...~", "~~~~~~~~~~~"};

Failure failure_of(const Pipeline& pipeline, const Request& request) {
  try {
    pipeline.generate(request);
  } catch (const GenerationError& error) {
    EXPECT_EQ(error.status(), Status::no_valid_world);
    return error.failure();
  }
  ADD_FAILURE() << "it succeeded";
  return {};
}

TEST(Blame, NamesThePassAfterWhichAGuaranteeStoppedHolding) {
  std::string yaml = drawn(kIsthmus) + "  - {use: smoothing, with: {iterations: 1}}\n  - use: noise\n";
  for (int i = 0; i < 60; ++i) yaml += "  - {id: later" + std::to_string(i) + ", use: variety}\n";
  yaml += "guarantees: [connected]\nretries: 2";
  EXPECT_THAT(error_of(yaml, Status::no_valid_world),
              AllOf(StartsWith("seed 1: guarantee \"connected\" failed: 2 regions"),
                    HasSubstr("it held after \"drawing\" and was broken by \"smoothing\" (pipeline.yaml:22)"),
                    HasSubstr("all 3 attempts")));
}

TEST(Blame, SaysSoIfAGuaranteeNeverHeldAndGivesTheSameCellForAnyTiling) {
  const Pipeline pipeline = load(drawn(kIsthmus) + "guarantees: [{use: apart, with: {tiles: floor, from: water}}]");
  for (const int tile : {0, 2, 3}) {
    const Failure failure = failure_of(pipeline, {.tile = tile});
    EXPECT_EQ(failure.message, "floor touches water at (1, 1)");
    EXPECT_EQ(failure.cells.size(), 25U);
    EXPECT_EQ(failure.held_after, "");
    EXPECT_EQ(failure.blamed, "drawing");
  }
}

const std::string kUnlikely = R"(size: 3x2
retries: 500
tiles: {a: {}, b: {}}
passes:
  - {id: first, use: noise}
  - {id: coin, use: fill, with: {weights: {a: 1, b: 1}}}
  - {id: last, use: noise, out: later}
guarantees:
  - use: apart
    with: {tiles: a, from: b}
)";

TEST(Retries, GoOnUntilTheGuaranteesHoldAndAnAttemptCanBeReplayed) {
  for (const std::string& yaml : {kUnlikely, kUnlikely + "    retry_from: coin"}) {
    const Pipeline pipeline = load(yaml);
    const Result result = pipeline.generate({.seed = 2});
    ASSERT_GT(result.report.attempts, 1);
    EXPECT_EQ(result.world.seed(), Seed(2));
    EXPECT_EQ(pipeline.generate({.seed = 2, .attempt = result.report.attempts}).world.hash(), result.world.hash());
    EXPECT_EQ(failure_of(pipeline, {.seed = 2, .attempt = result.report.attempts - 1}).pass, "apart");
    expect_seamless(pipeline, 2, {0, 0, 3, 2}, 1);
  }
}

TEST(Retries, RetryFromLeavesEveryUnrelatedPassAsItWas) {
  const Pipeline pipeline = load(kUnlikely + "    retry_from: coin");
  const World unchecked = pipeline.generate({.seed = 2, .until = "last"}).world;
  const World valid = pipeline.generate({.seed = 2}).world;
  EXPECT_EQ(valid.layer("height").hash(), unchecked.layer("height").hash());
  EXPECT_EQ(valid.layer("later").hash(), unchecked.layer("later").hash());
  EXPECT_NE(valid.layer("terrain").hash(), unchecked.layer("terrain").hash());
  EXPECT_NE(load(kUnlikely).generate({.seed = 2}).world.layer("height").hash(), unchecked.layer("height").hash());
}

TEST(Retries, AnInfiniteWorldHasNone) {
  const Pipeline pipeline = load(kUnlikely, {.size = Point{20, 20}, .infinite = true});
  EXPECT_EQ(failure_of(pipeline, {.seed = 2}).attempts, 1);
}

TEST(Reach, APipelineSaysWhichPassKeepsItFinite) {
  EXPECT_TRUE(load(kUnlikely).finite_because().empty());
  EXPECT_THAT(load(kUnlikely + "  - connected").finite_because(),
              ElementsAre(HasSubstr("\"connected\" needs the whole map")));
}

}  // namespace
}  // namespace landweave::testing
