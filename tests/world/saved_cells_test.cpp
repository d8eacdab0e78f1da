#include <cmath>

#include "landweave/export.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

World four_cells(const std::string& type, const std::string& cells) {
  return parse_world(R"({"landweave": 1, "pipeline": "p", "seed": "1", "origin": [0, 0], "size": [4, 1], "tiles": [],
"layers": {"a": {"type": ")" +
                     type + "\", \"data\": [\n" + cells + "]}}}");
}

TEST(SavedCells, AreReadInEveryFormThatJsonAllows) {
  const World field = four_cells("field", "-0, 2.5E-1,\t-1e+2,7");
  EXPECT_THAT(field.layer("a").field().row(0), ElementsAre(0, 0.25F, -100, 7));
  EXPECT_TRUE(std::signbit(field.layer("a").field()(0, 0)));
  const World ids = four_cells("ids", "4294967295,16777217.0,3 , 4");
  EXPECT_THAT(ids.layer("a").ids().row(0), ElementsAre(4294967295U, 16777217U, 3U, 4U));
}

TEST(SavedCells, AreRefusedInFormsThatItDoesNotWithTheirPlace) {
  for (const std::string cells : {"1,2,03,4", "1,2,3.,4", "1,2,.3,4", "1,2,3e,4", "1,2,+3,4", "1,2,,3,4", "1,2,3,4,"}) {
    EXPECT_THAT([&] { four_cells("field", cells); }, ::testing::ThrowsMessage<Error>(StartsWith("world.json:3:")))
        << cells;
  }
  EXPECT_THAT([] { four_cells("ids", "1,2,3,x"); }, ::testing::ThrowsMessage<Error>(StartsWith("world.json:3:7:")));
}

}  // namespace
}  // namespace landweave::testing
