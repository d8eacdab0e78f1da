#include "landweave/chunk_stream.hpp"

#include <map>
#include <thread>

#include "landweave/job.hpp"
#include "landweave/random.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

using EventKind = ChunkEvent::Kind;

Pipeline rolling_hills(const std::string& size = "infinite", const std::string& more = "") {
  return load("size: " + size + R"(
tiles: {water: {color: "#000080", glyph: "~"}, grass: {color: "#008000", glyph: ","}}
passes:
  - {use: noise, out: height}
  - {use: classify, with: {rules: [{when: height < 0, tile: water}, {tile: grass}]}}
)" + more);
}

/// Seconds of work in little memory, for whatever is cancelled.
Pipeline slow_hills() {
  std::string yaml = "size: infinite\npasses:\n  - {id: first, use: noise, out: height}\n";
  for (int i = 0; i < 200; ++i) {
    yaml += "  - {id: n" + std::to_string(i) + ", use: noise, out: height, where: height > -9, with: {octaves: 8, " +
            "frequency: 0.3, type: cellular}}\n";
  }
  return load(yaml);
}

/// Follows a stream's events as a game would, and checks that they make sense.
struct StreamedGame {
  void take(const ChunkEvent& event) {
    if (event.kind == EventKind::loaded) {
      EXPECT_TRUE(chunks.emplace(event.index, *event.world).second) << "a chunk was loaded twice";
      loads.push_back(event.index);
    } else if (event.kind == EventKind::unloaded) {
      EXPECT_EQ(chunks.erase(event.index), 1) << "a chunk was unloaded that was never loaded";
    } else {
      errors.push_back(*event.error);
    }
  }
  void walk_to(Point cell) {
    stream.move_to(cell);
    while (const std::optional<ChunkEvent> event = stream.wait()) take(*event);
  }

  ChunkStream stream;
  std::map<Point, World> chunks{};
  std::vector<Point> loads{};
  std::vector<Error> errors{};
};

std::size_t bytes_of_one_chunk() {
  StreamedGame game{ChunkStream(rolling_hills(), {.chunk = 16, .load_radius = 0})};
  game.walk_to({0, 0});
  return game.stream.stats().bytes;
}

template <class Work>
std::string stream_refusal(const Work& work, Status status = Status::bad_input) {
  try {
    work();
  } catch (const Error& error) {
    EXPECT_EQ(error.status(), status);
    return error.what();
  }
  return "nothing was thrown";
}

TEST(ChunkStream, LoadsTheSquareAroundThePlayerNearestFirst) {
  const Pipeline pipeline = rolling_hills();
  StreamedGame game{ChunkStream(pipeline, {.seed = 7, .chunk = 16, .load_radius = 2, .threads = 1})};
  EXPECT_FALSE(game.stream.wait());
  game.walk_to({-1, -17});

  ASSERT_EQ(game.loads.size(), 25);
  EXPECT_EQ(game.loads[0], (Point{-1, -2}));
  const auto distance = [](Point index) { return (index.x + 1) * (index.x + 1) + (index.y + 2) * (index.y + 2); };
  EXPECT_TRUE(std::ranges::is_sorted(game.loads, {}, distance));
  for (const auto& [index, world] : game.chunks) {
    EXPECT_EQ(world.hash(), pipeline.generate({.seed = 7, .region = Rect::square(index, 16)}).world.hash());
    EXPECT_EQ(game.stream.find(index)->hash(), world.hash());
  }
  EXPECT_FALSE(game.stream.find({2, 0}));
  EXPECT_EQ(game.stream.stats().missing, 0);
}

TEST(ChunkStream, DrawsOneSeedForAllChunksWhenNoneIsGiven) {
  StreamedGame game{ChunkStream(rolling_hills(), {.chunk = 8, .load_radius = 1})};
  game.walk_to({0, 0});
  ASSERT_EQ(game.chunks.size(), 9);
  for (const auto& [index, world] : game.chunks) EXPECT_EQ(world.seed(), game.stream.seed());
}

TEST(ChunkStream, PacingAboutACornerLoadsNothingTwice) {
  StreamedGame game{ChunkStream(rolling_hills(), {.chunk = 16, .load_radius = 2})};
  for (int lap = 0; lap < 5; ++lap) Rect(-1, -1, 2, 2).each([&](Point cell) { game.walk_to(cell); });
  EXPECT_EQ(game.loads.size(), 36);
  EXPECT_EQ(game.stream.stats().generated, 36);
}

TEST(ChunkStream, UnloadsWhatLiesPastTheUnloadRadius) {
  StreamedGame game{ChunkStream(rolling_hills(), {.chunk = 16, .load_radius = 1, .unload_radius = 3})};
  for (Coord x = 0; x <= 10; ++x) game.walk_to({16 * x, 0});
  EXPECT_EQ(game.chunks.size(), 15);
  EXPECT_EQ(game.chunks.begin()->first, (Point{7, -1}));
}

TEST(ChunkStream, ATightBudgetKeepsTheNearestChunksAndSaysSo) {
  const std::size_t budget = 9 * bytes_of_one_chunk();
  StreamedGame game{ChunkStream(rolling_hills(), {.chunk = 16, .memory_budget = budget, .threads = 1})};
  game.walk_to({0, 0});
  Rect(-1, -1, 3, 3).each([&](Point index) { EXPECT_TRUE(game.chunks.contains(index)); });
  EXPECT_TRUE(game.stream.stats().budget_reached);
  EXPECT_EQ(game.stream.stats().missing, 40);

  for (int lap = 0; lap < 5; ++lap) Rect(-1, -1, 2, 2).each([&](Point cell) { game.walk_to(cell); });
  EXPECT_LE(game.loads.size(), 16) << "the budget made the stream thrash";
}

TEST(ChunkStream, AnyWalkStaysInsideTheBudgetAndEndsWithThePlayersChunk) {
  const std::size_t one = bytes_of_one_chunk();
  const Pipeline pipeline = rolling_hills();
  for (int seed = 0; seed < seed_count(40); ++seed) {
    const std::size_t budget = one * (1 + 2 * static_cast<std::size_t>(seed));
    StreamedGame game{
        ChunkStream(pipeline, {.chunk = 16, .load_radius = 2, .memory_budget = budget, .threads = 1 + seed % 3})};
    Point at{};
    for (std::uint64_t step = 0; step < 40; ++step) {
      const std::uint64_t dice = mix(static_cast<std::uint64_t>(seed), step);
      at = at + Point{static_cast<Coord>(dice % 61) - 30, static_cast<Coord>(dice / 61 % 61) - 30};
      game.stream.move_to(at);
      if (const auto event = step % 2 == 0 ? game.stream.poll() : game.stream.wait()) game.take(*event);
      ASSERT_LE(game.stream.stats().bytes, budget);
    }
    game.walk_to(at);
    const StreamStats stats = game.stream.stats();
    EXPECT_TRUE(game.chunks.contains({floor_div(at.x, 16), floor_div(at.y, 16)}));
    EXPECT_EQ(game.chunks.size(), stats.chunks);
    EXPECT_EQ(stats.missing > 0, budget < 25 * one) << "seed " << seed;
    EXPECT_EQ(stats.budget_reached, stats.missing > 0);
  }
}

TEST(ChunkStream, AChunkLargerThanTheBudgetIsAnError) {
  StreamedGame game{ChunkStream(rolling_hills(), {.load_radius = 0, .memory_budget = 1000})};
  game.walk_to({0, 0});
  ASSERT_EQ(game.errors.size(), 1);
  EXPECT_THAT(game.errors[0].what(), HasSubstr("the whole memory budget is 1000; raise the budget"));
}

TEST(ChunkStream, AFailedChunkIsReportedOnceWhileItIsInRange) {
  StreamedGame game{ChunkStream(rolling_hills(), {.chunk = 8, .load_radius = 0, .keep = {"hieght"}})};
  for (const Coord x : {0, 8, 0, 8}) game.walk_to({x, 0});
  ASSERT_EQ(game.errors.size(), 2);
  EXPECT_THAT(game.errors[1].what(), AllOf(StartsWith("chunk (1, 0): "), HasSubstr("hieght")));
}

TEST(ChunkStream, PollReturnsWhileAChunkIsUnderWayAndCancelDropsIt) {
  ChunkStream stream(slow_hills(), {.chunk = 2048, .load_radius = 1});
  stream.move_to({0, 0});
  std::this_thread::sleep_for(std::chrono::milliseconds(5));
  EXPECT_FALSE(stream.poll());
  stream.cancel();
  EXPECT_FALSE(stream.wait());
  EXPECT_EQ(stream.stats().generated, 0);
  EXPECT_EQ(stream.stats().missing, 9);
}

TEST(ChunkStream, TheNextMoveResumesACancelledStream) {
  StreamedGame game{ChunkStream(rolling_hills(), {.chunk = 16})};
  game.stream.move_to({0, 0});
  game.stream.cancel();
  game.walk_to({0, 0});
  EXPECT_EQ(game.chunks.size(), 49);
}

TEST(ChunkStream, ChunksEndAtTheEdgeOfAFiniteMapAndAtTheLimit) {
  StreamedGame finite{ChunkStream(rolling_hills("[20, 10]"), {.chunk = 16})};
  finite.walk_to({0, 0});
  ASSERT_EQ(finite.chunks.size(), 2);
  EXPECT_EQ(finite.chunks.at({1, 0}).area(), Rect(16, 0, 4, 10));

  constexpr Coord kLimit = Coord{1} << 40;
  StreamedGame far{ChunkStream(rolling_hills(), {.chunk = 10, .load_radius = 1})};
  far.walk_to({kLimit, -kLimit});
  far.walk_to({-kLimit, kLimit});
  EXPECT_EQ(far.chunks.size(), 4);
  EXPECT_TRUE(far.errors.empty());
}

TEST(ChunkStream, BadInputSaysWhatWouldWork) {
  const Pipeline pipeline = rolling_hills();
  const auto refusal = [&](const StreamOptions& options) {
    return stream_refusal([&] { const ChunkStream stream(pipeline, options); });
  };
  EXPECT_EQ(refusal({.chunk = 0}), "the chunk size is 0, and must be from 1 to 32768 cells");
  EXPECT_THAT(refusal({.load_radius = -1}), HasSubstr("the load radius is -1"));
  EXPECT_THAT(refusal({.load_radius = 3, .unload_radius = 3}), HasSubstr("must be from 4 to"));
  EXPECT_THAT(refusal({.memory_budget = 0}), HasSubstr("the memory budget is 0"));
  EXPECT_THAT(refusal({.threads = -1}), HasSubstr("threads is -1"));
  EXPECT_THAT(stream_refusal([&] { ChunkStream(pipeline).move_to({0, INT64_MIN}); }), HasSubstr("\u00b12^40"));
  EXPECT_THAT(stream_refusal([&] { chunk_area(pipeline, {INT64_MAX, 0}, 64); }), HasSubstr("\u00b12^40"));
  EXPECT_THAT(stream_refusal([&] { const ChunkStream stream(host().load("dungeon")); }),
              HasSubstr("\"bsp\" works on the whole of a finite map"));
}

TEST(Job, GivesTheWorldThatGenerateGives) {
  const Pipeline pipeline = host().load("dungeon");
  const Job job(pipeline, {.seed = 3});
  EXPECT_EQ(job.result().world.hash(), pipeline.generate({.seed = 3}).world.hash());
  EXPECT_TRUE(job.done(std::chrono::milliseconds::max()));
  EXPECT_EQ(job.progress(), 1);
}

TEST(Job, EndsWhenItOrItsRequestIsCancelled) {
  const Pipeline pipeline = slow_hills();
  std::stop_source source;
  Job own(pipeline, {.region = Rect(0, 0, 4096, 4096), .threads = 1});
  const Job relayed(pipeline, {.region = Rect(0, 0, 4096, 4096), .threads = 1, .stop = source.get_token()});
  EXPECT_LT(own.progress(), 1);
  own.cancel();
  source.request_stop();
  EXPECT_THAT(stream_refusal([&] { own.result(); }, Status::cancelled), HasSubstr("cancelled"));
  EXPECT_THAT(stream_refusal([&] { relayed.result(); }, Status::cancelled), HasSubstr("cancelled"));
}

}  // namespace
}  // namespace landweave::testing
