#include <thread>

#include "landweave/chunk_stream.hpp"
#include "landweave/landweave.h"
#include "landweave/loot.hpp"
#include "landweave/paths.hpp"
#include "tests/harness/harness.hpp"

extern "C" int count_chunks_from_c(const char* yaml);

namespace landweave::testing {
namespace {

constexpr const char* kEndless = "landweave: 1\nsize: infinite\npasses: [{use: noise, out: height}]\n";

using PipelineHandle = std::unique_ptr<lw_pipeline, decltype(&lw_pipeline_free)>;
using WorldHandle = std::unique_ptr<lw_world, decltype(&lw_world_free)>;

PipelineHandle preset(const char* name) {
  lw_pipeline* pipeline = nullptr;
  EXPECT_EQ(lw_pipeline_load(name, nullptr, &pipeline), LW_OK) << lw_last_error();
  return {pipeline, lw_pipeline_free};
}

PipelineHandle endless() {
  lw_pipeline* pipeline = nullptr;
  EXPECT_EQ(lw_pipeline_load_text(kEndless, nullptr, nullptr, &pipeline), LW_OK) << lw_last_error();
  return {pipeline, lw_pipeline_free};
}

WorldHandle world_of(const PipelineHandle& pipeline, std::uint64_t seed) {
  const lw_request request{sizeof request, 0, &seed, nullptr, nullptr};
  lw_world* world = nullptr;
  EXPECT_EQ(lw_generate(pipeline.get(), &request, &world), LW_OK) << lw_last_error();
  return {world, lw_world_free};
}

/// Also frees the world.
std::string hash_of(lw_world* world) {
  char hash[LW_TEXT_SIZE] = "";
  EXPECT_EQ(lw_world_hash(world, hash), LW_OK) << lw_last_error();
  lw_world_free(world);
  return hash;
}

std::string refusal(lw_status status) { return status == LW_ERROR_BAD_INPUT ? lw_last_error() : "another status"; }

TEST(CApi, GivesTheWorldsOfTheCppApi) {
  const char* const set[] = {"loops=1", nullptr};
  const lw_point size{50, 40};
  const lw_settings settings{sizeof settings, set, &size, nullptr};
  lw_pipeline* changed = nullptr;
  ASSERT_EQ(lw_pipeline_with(preset("dungeon").get(), &settings, &changed), LW_OK);
  const Pipeline twin = host().load("dungeon", {.size = size, .set = {"loops=1"}});
  EXPECT_EQ(hash_of(world_of({changed, lw_pipeline_free}, 5).release()), twin.generate({.seed = 5}).world.hash());

  lw_world* chunk = nullptr;
  ASSERT_EQ(lw_generate_chunk(endless().get(), 5, -1, 2, 32, &chunk), LW_OK);
  EXPECT_EQ(hash_of(chunk),
            host().load_text(kEndless).generate({.seed = 5, .region = Rect(-32, 64, 32, 32)}).world.hash());
}

TEST(CApi, AWorldOutlivesItsPipelineAndLendsItsLayers) {
  const WorldHandle world = world_of(preset("dungeon"), 1);
  const World twin = host().load("dungeon").generate({.seed = 1}).world;
  lw_layer terrain{};
  lw_layer spawns{};
  ASSERT_EQ(lw_world_layer(world.get(), "terrain", LW_TILES, &terrain), LW_OK);
  ASSERT_EQ(terrain.count, 80 * 60);
  EXPECT_EQ(std::memcmp(terrain.data, twin.layer("terrain").bytes().data(), terrain.count), 0);
  ASSERT_EQ(lw_world_layer(world.get(), "spawns", LW_FEATURES, &spawns), LW_OK);
  EXPECT_EQ(static_cast<const lw_feature* const*>(spawns.data)[0]->id, twin.layer("spawns").features()[0].id);
}

TEST(CApi, WorksFromPlainC) { EXPECT_EQ(count_chunks_from_c(kEndless), 9) << lw_last_error(); }

TEST(CApi, TheStreamsDefaultsAreThoseOfTheCppApi) {
  const lw_stream_options defaults = LW_STREAM_DEFAULTS;
  EXPECT_EQ(defaults.chunk, StreamOptions().chunk);
  EXPECT_EQ(defaults.load_radius, StreamOptions().load_radius);
  EXPECT_EQ(defaults.memory_budget, StreamOptions().memory_budget);
}

TEST(CApi, ANullArgumentIsNamed) {
  const PipelineHandle pipeline = preset("dungeon");
  const WorldHandle world = world_of(pipeline, 1);
  lw_pipeline* loaded = pipeline.get();
  lw_world* made = world.get();
  lw_layer layer{};
  lw_chunk_event event{};
  lw_path path{};
  const lw_point cell{1, 1};
  const lw_path_rules rules{sizeof rules, 0, nullptr, nullptr, 1, nullptr, 0};
  EXPECT_EQ(refusal(lw_pipeline_load(nullptr, nullptr, &loaded)), "the argument \"file_or_preset\" is null");
  EXPECT_EQ(loaded, nullptr);
  EXPECT_THAT(refusal(lw_generate(nullptr, nullptr, &made)), HasSubstr("\"pipeline\" is null"));
  EXPECT_EQ(made, nullptr);
  EXPECT_THAT(refusal(lw_generate(pipeline.get(), nullptr, nullptr)), HasSubstr("\"world\" is null"));
  EXPECT_THAT(refusal(lw_world_layer(world.get(), nullptr, LW_TILES, &layer)), HasSubstr("\"name\" is null"));
  EXPECT_THAT(refusal(lw_world_hash(world.get(), nullptr)), HasSubstr("\"hash\" is null"));
  EXPECT_THAT(refusal(lw_world_save(world.get(), nullptr, nullptr)), HasSubstr("\"path\" is null"));
  EXPECT_THAT(refusal(lw_stream_poll(nullptr, &event)), HasSubstr("\"stream\" is null"));
  EXPECT_THAT(refusal(lw_job_cancel(nullptr)), HasSubstr("\"job\" is null"));
  EXPECT_THAT(refusal(lw_seed_parse("7", nullptr)), HasSubstr("\"seed\" is null"));
  EXPECT_THAT(refusal(lw_find_path(world.get(), &cell, &cell, &rules, &path)), HasSubstr("\"costs\" is null"));
}

TEST(CApi, AWrongTypeIndexOrSizeIsAnError) {
  const PipelineHandle pipeline = preset("dungeon");
  const WorldHandle world = world_of(pipeline, 1);
  lw_layer layer{};
  lw_world* made = nullptr;
  const lw_request unsized{};
  EXPECT_EQ(refusal(lw_world_layer(world.get(), "terrain", LW_FIELD, &layer)),
            "the layer \"terrain\" is of type tiles, not field");
  EXPECT_THAT(refusal(lw_world_layer(world.get(), "terrain", 9, &layer)), HasSubstr("9 is not a type of layer"));
  EXPECT_THAT(refusal(lw_world_layer_at(world.get(), 99, &layer)), HasSubstr("there is no layer 99"));
  EXPECT_EQ(refusal(lw_generate(reinterpret_cast<lw_pipeline*>(world.get()), nullptr, &made)),
            "the handle is not a pipeline");
  EXPECT_THAT(refusal(lw_generate(pipeline.get(), &unsized, &made)), HasSubstr("sizeof(lw_request)"));
  EXPECT_THAT(refusal(lw_generate_chunk(pipeline.get(), 1, 0, 0, 0, &made)), HasSubstr("the chunk size is 0"));
}

TEST(CApi, AFailurePrintsNothingAndKeepsItsStatus) {
  const char* const set[] = {"room_count.min=900", nullptr};
  const lw_settings settings{sizeof settings, set, nullptr, nullptr};
  lw_pipeline* pipeline = nullptr;
  lw_world* world = nullptr;
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(lw_pipeline_load("dungeon", &settings, &pipeline), LW_OK);
  EXPECT_EQ(lw_generate(pipeline, nullptr, &world), LW_ERROR_NO_VALID_WORLD);
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
  EXPECT_THAT(lw_last_error(), HasSubstr("room_count"));
  lw_pipeline_free(pipeline);
}

TEST(CApi, ThreadsShareAPipelineAndKeepTheirOwnErrors) {
  const PipelineHandle pipeline = preset("dungeon");
  const std::string expected = hash_of(world_of(pipeline, 9).release());
  const auto work = [&](const std::string& missing) {
    for (int round = 0; round < 50; ++round) {
      WorldHandle world = world_of(pipeline, 9);
      lw_layer layer{};
      EXPECT_THAT(refusal(lw_world_layer(world.get(), missing.c_str(), LW_ANY_LAYER, &layer)), HasSubstr(missing));
      EXPECT_EQ(hash_of(world.release()), expected);
    }
  };
  const std::jthread first(work, "first");
  const std::jthread second(work, "second");
}

TEST(CApi, AJobEndsWithProgressOneAndItsWorld) {
  const std::uint64_t seed = 4;
  const lw_request request{sizeof request, 0, &seed, nullptr, nullptr};
  lw_job* job = nullptr;
  lw_world* world = nullptr;
  double progress = 0;
  ASSERT_EQ(lw_job_start(preset("dungeon").get(), &request, &job), LW_OK);
  EXPECT_EQ(lw_job_progress(job, UINT32_MAX, &progress), LW_OK);
  EXPECT_EQ(progress, 1);
  EXPECT_EQ(lw_job_result(job, &world), LW_OK);
  lw_job_free(job);
  EXPECT_EQ(hash_of(world), host().load("dungeon").generate({.seed = seed}).world.hash());
}

TEST(CApi, FindsThePathOfTheCppApi) {
  const World twin = host().load("dungeon").generate({.seed = 2}).world;
  const Point from = twin.layer("spawns").features().find("start")->anchor;
  const Point to = twin.layer("spawns").features().find("exit")->anchor;
  const WorldHandle world = world_of(preset("dungeon"), 2);
  const lw_tile_cost dig{"wall", 2};
  lw_path_rules rules{sizeof rules, 1, nullptr, &dig, 1, nullptr, 0};
  lw_path path{};
  ASSERT_EQ(lw_find_path(world.get(), &from, &to, &rules, &path), LW_OK);
  EXPECT_EQ(std::vector(path.cells, path.cells + path.count),
            find_path(twin, from, to, {.diagonal = true, .costs = {{"wall", 2}}})->cells);
  lw_path_free(&path);

  rules.closed = &to;
  rules.closed_count = 1;
  ASSERT_EQ(lw_find_path(world.get(), &from, &to, &rules, &path), LW_OK);
  EXPECT_EQ(path.count, 0);
}

TEST(CApi, LootRolledPieceByPieceEqualsOneLongRoll) {
  const PipelineHandle pipeline = preset("examples/loot");
  const Drops whole = roll_loot(host().load("examples/loot"), 8, "", {"count=12"});
  const char* const one[] = {"count=1", nullptr};
  std::string state;
  lw_world* drops = nullptr;
  const char* next = nullptr;
  for (const Feature& item : whole.world.layer("items").features()) {
    ASSERT_EQ(lw_roll_loot(pipeline.get(), 8, state.c_str(), one, &drops, &next), LW_OK) << lw_last_error();
    lw_layer items{};
    ASSERT_EQ(lw_world_layer(drops, "items", LW_FEATURES, &items), LW_OK);
    EXPECT_EQ((*static_cast<const Feature* const*>(items.data)[0])["name"].text(), item["name"].text());
    state = next;
    lw_world_free(drops);
  }
  EXPECT_THAT(state, AllOf(StartsWith("r12"), whole.state));
  EXPECT_THAT(refusal(lw_roll_loot(pipeline.get(), 8, "{file: x}", one, &drops, &next)), HasSubstr("not a loot state"));
}

}  // namespace
}  // namespace landweave::testing
