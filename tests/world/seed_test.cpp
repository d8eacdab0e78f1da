#include <numeric>
#include <set>

#include "landweave/random.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

TEST(Seeds, NumbersWordsAndCodesAllRead) {
  EXPECT_EQ(Seed::parse("0").value(), 0U);
  EXPECT_EQ(Seed::parse(" 010 ").value(), 10U);
  EXPECT_EQ(Seed::parse("18446744073709551615"), Seed::parse("-1"));
  EXPECT_NE(Seed::parse("misty isles"), Seed::parse("misty isle"));
  EXPECT_EQ(Seed(1).code(), "LW-AAAA-AABR");
  EXPECT_EQ(Seed::parse("lw\u2013aaaa aabr").value(), 1U);
  EXPECT_THROW(Seed::parse(""), Error);
}

TEST(Seeds, EveryOneCharacterTypoOrSwapInACodeIsRefused) {
  Random random(5);
  for (int round = 0; round < 12; ++round) {
    const Seed seed = random.next() >> (round % 2 == 0 ? 0 : 40);
    const std::string code = seed.code();
    ASSERT_EQ(Seed::parse(code), seed);
    for (std::size_t i = 3; i < code.size(); ++i) {
      if (code[i] == '-') continue;
      std::string typo = code;
      for (const char c : std::string("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")) {
        typo[i] = c;
        if (typo != code) {
          EXPECT_THROW(Seed::parse(typo), Error) << typo;
        }
      }
      EXPECT_THROW(Seed::parse(std::string(code).erase(i, 1)), Error);
      typo = code;
      std::swap(typo[i], typo[std::min(i + 1, code.size() - 1)]);
      if (typo != code && typo[i] != '-') {
        EXPECT_THROW(Seed::parse(typo), Error) << typo;
      }
    }
  }
}

TEST(Seeds, ChildrenOfNeighbouringSeedsNeverCollide) {
  std::set<std::uint64_t> seen;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    for (std::uint64_t floor = 0; floor < 100; ++floor) seen.insert(Seed(seed).child(floor).value());
    seen.insert(Seed(seed).child("loot").value());
  }
  EXPECT_EQ(seen.size(), 10100U);
  EXPECT_EQ(Seed(9).child("3"), Seed(9).child(3));
}

TEST(RandomStreams, DrawsKeepToTheirRangesAndWeights) {
  Random random(1);
  std::array<int, 4> weighted{};
  std::set<int> ranged;
  std::set<std::vector<int>> orders;
  for (int i = 0; i < 4000; ++i) {
    ++weighted[random.weighted(std::array{0.0, 1.0, 3.0, 0.0})];
    ranged.insert(random.range(-1, 1));
    std::vector<int> items{1, 2, 3};
    random.shuffle(items);
    orders.insert(items);
  }
  EXPECT_EQ(weighted[0] + weighted[3], 0);
  EXPECT_NEAR(weighted[1], 1000, 100);
  EXPECT_THAT(ranged, ElementsAre(-1, 0, 1));
  EXPECT_EQ(orders.size(), 6U);
  EXPECT_EQ(random.child("a").next(), Random(1).child("a").next());
  EXPECT_NE(random.at({1, 1}).next(), random.at({-1, -1}).next());
}

}  // namespace
}  // namespace landweave::testing
