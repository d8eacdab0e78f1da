#include <cmath>
#include <map>

#include "landweave/random.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

std::string scattering(const std::string& with, const std::string& size = "infinite\nwindow: [200, 200]") {
  return "size: " + size + R"(
tiles: {grass: {glyph: ","}, sand: {glyph: ":"}}
passes:
  - {use: noise, with: {frequency: 0.05}}
  - {use: classify, with: {rules: [{when: x < 100, tile: grass}, {tile: sand}]}}
  - {use: scatter, with: {)" +
         with + "}}\n";
}

std::vector<Point> anchors(const World& world, const std::string& layer = "props") {
  std::vector<Point> cells;
  for (const Feature& feature : world.layer(layer).features()) cells.push_back(feature.anchor);
  return cells;
}

double count_scattered(const std::string& with) {
  return static_cast<double>(anchors(generate(scattering(with))).size());
}

double least_distance(const std::vector<Point>& some, const std::vector<Point>& others) {
  Coord least = std::numeric_limits<Coord>::max();
  for (const Point& a : some) {
    for (const Point& b : others) {
      if (&a != &b) least = std::min(least, (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
    }
  }
  return std::sqrt(least);
}

TEST(Scatter, KeepsItsSpacingAndNoMore) {
  for (const double spacing : {1.2, 1.5, 2.0, 2.49, 3.0, 4.5, 7.0, 20.0}) {
    for (const std::string mode : {"", ", when: height > 0, seek: true"}) {
      const Pipeline pipeline = load(scattering("kind: tree, spacing: " + std::to_string(spacing) + mode));
      const auto side = static_cast<Coord>(spacing * 30);
      const auto cells =
          anchors(pipeline.generate({.seed = 1, .region = Rect(-20, -20, side, side), .tile = 31}).world);
      const double least = least_distance(cells, cells);
      EXPECT_GE(least, spacing) << mode;
      EXPECT_LT(least, spacing + 1) << mode;
    }
  }
}

TEST(Scatter, OffersAboutOneSiteInTwiceTheSquareOfItsSpacing) {
  for (const int spacing : {2, 3, 5, 10}) {
    const double count = count_scattered("kind: tree, spacing: " + std::to_string(spacing));
    EXPECT_NEAR(count * spacing * spacing / (200 * 200), 0.58, 0.12) << spacing;
  }
  EXPECT_EQ(count_scattered("kind: tree, spacing: 1"), 200 * 200);
}

TEST(Scatter, DensityIsTheShareOfSitesUsed) {
  const double sites = count_scattered("kind: tree, spacing: 2");
  EXPECT_EQ(count_scattered("kind: tree, spacing: 2, density: 0"), 0);
  EXPECT_EQ(count_scattered("kind: tree, spacing: 2, density: 1"), sites);
  EXPECT_NEAR(count_scattered("kind: tree, spacing: 2, density: 0.3") / sites, 0.3, 0.02);
  EXPECT_NEAR(count_scattered("kind: tree, spacing: 2, density: x / 200") / sites, 0.5, 0.02);
}

TEST(Scatter, StandsOnlyWhereItsConditionHoldsAndCountsWhatItPlaced) {
  for (const std::string mode : {"false", "true"}) {
    const Result result =
        load(scattering("kind: tree, when: height > 0.2, seek: " + mode, "[90, 70]")).generate({.seed = 1});
    const std::vector<Point> cells = anchors(result.world);
    EXPECT_GT(cells.size(), 20);
    EXPECT_EQ(result.report.metric("scatter.placed"), std::ssize(cells));
    for (const Point cell : cells) EXPECT_GT(result.world.layer("height").field()[cell], 0.2);
  }
}

TEST(Scatter, SeekingFillsAThinLine) {
  EXPECT_LT(count_scattered("kind: tree, when: y == 50"), 20);
  EXPECT_GT(count_scattered("kind: tree, when: y == 50, seek: true"), 28);
}

TEST(Scatter, KindsTakeTheirSharesFromTheTop) {
  const World world = generate(scattering(R"(spacing: 2, kinds: [
      {kind: never, share: 0}, {kind: tree, tiles: grass, share: 0.6}, {kind: cactus, when: x >= 100, share: 0.1},
      {kind: rock, share: 0.5}])"));
  const double half = count_scattered("kind: tree, spacing: 2") / 2;
  std::map<std::string, double> shares;
  for (const Feature& feature : world.layer("props").features()) {
    shares[feature.kind + std::string(feature.anchor.x < 100 ? " on grass" : " on sand")] += 1 / half;
  }
  EXPECT_EQ(shares.size(), 4);
  EXPECT_NEAR(shares["tree on grass"], 0.6, 0.03);
  EXPECT_NEAR(shares["rock on grass"], 0.4, 0.03);
  EXPECT_NEAR(shares["cactus on sand"], 0.1, 0.03);
  EXPECT_NEAR(shares["rock on sand"], 0.5, 0.03);
}

TEST(Scatter, StaysAwayFromTheFeaturesThatItAvoids) {
  const Pipeline pipeline =
      load(scattering("kind: camp, spacing: 15") +
           "  - {id: wood, use: scatter, in: {avoid: props}, out: trees, with: {kind: tree, spacing: 5}}");
  const World world = pipeline.generate({.seed = 1}).world;
  EXPECT_EQ(least_distance(anchors(world), anchors(world, "trees")), 5);
  expect_seamless(pipeline, 1, {-30, -30, 70, 70}, 16);
}

TEST(Scatter, HasNoSeamsAtAnySpacingOrPlace) {
  Random random(1);
  for (int trial = 0; trial < seed_count(30); ++trial) {
    const std::string with =
        "kind: tree, density: 0.8 + height, when: height < 0.3, spacing: " + std::to_string(random.uniform(1, 9)) +
        (trial % 2 == 0 ? ", seek: true" : "");
    SCOPED_TRACE(with);
    const Coord far = trial % 3 == 0 ? 50 : (Coord{1} << 40) - 1000;
    const Rect region(random.range(-far, far), random.range(-far, far), 70, 50);
    const Pipeline pipeline = load(scattering(with));
    expect_seamless(pipeline, trial, region, random.range(9, 40));
    if (trial < 4) expect_repeatable(pipeline, {.seed = trial, .region = region});
  }
}

TEST(Scatter, WorksOnMapsSmallerThanItsSpacing) {
  for (const char* size : {"[1, 1]", "[2, 50]", "[42, 16]"}) {
    EXPECT_EQ(anchors(generate(scattering("kind: a, spacing: 32, when: x == 0 and y == 0, seek: true", size))).size(),
              1);
    EXPECT_LE(anchors(generate(scattering("kind: a, spacing: 1024", size))).size(), 1);
  }
}

TEST(Scatter, SaysWhatIsMissing) {
  EXPECT_THAT(error_of(scattering("spacing: 3")), HasSubstr(R"(give either "kind")"));
  EXPECT_THAT(error_of(scattering("kind: a, kinds: [{kind: b, share: 1}]")), HasSubstr(R"(give either "kind")"));
  EXPECT_THAT(error_of(scattering("kind: a, seek: true")), HasSubstr(R"("seek" needs a "when")"));
  EXPECT_THAT(error_of(scattering("kind: a, seek: true, when: x > 0, spacing: 33")), HasSubstr("at most 32"));
  EXPECT_THAT(error_of("size: [8, 8]\ntiles: {grass: {glyph: g}}\npasses:\n"
                       "  - {use: scatter, with: {kinds: [{kind: a, share: 1, tiles: grass}]}}"),
              HasSubstr(R"(needs a layer "terrain")"));
}

}  // namespace
}  // namespace landweave::testing
