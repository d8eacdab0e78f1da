#include <landweave/kernels/masks.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Classify {
  struct Rule {
    std::optional<Condition> when;
    Tile tile;

    static void declare(Fields<Rule>& rule) {
      rule.param(&Rule::when, "when", "Where the rule applies; everywhere, if left out.")
          .param(&Rule::tile, "tile", "The tile to put there.");
    }
  };

  Modifies<Tile> terrain;
  std::vector<Rule> rules;

  static void declare(Declaration<Classify>& pass) {
    pass.named("classify", "Gives each cell the tile of the first rule that matches it.")
        .port(&Classify::terrain, "terrain", "Cells that match no rule stay as they were.")
        .optional()
        .param(&Classify::rules, "rules", "Tried from the top.")
        .length(1);
  }

  void prepare(Setup& setup) const {
    for (std::size_t i = 0; i + 1 < rules.size(); ++i) {
      if (!rules[i].when) {
        setup.refuse(rules[i], "this rule has no \"when\", so the rules below it never apply; move it to the end");
      }
    }
  }

  void fill(Region& region) const {
    const Grid<Tile> out = region.out(terrain);
    const Grid<std::uint8_t> matches = region.scratch<std::uint8_t>(region.rect());
    // Painting from the last rule up leaves the first match on top.
    for (auto rule = rules.rbegin(); rule != rules.rend(); ++rule) {
      if (rule->when) {
        region.test(*rule->when, matches);
        kernels::paint(matches, rule->tile, out);
      } else {
        out.fill(rule->tile);
      }
    }
  }
};

LANDWEAVE_PASS(Classify);

}  // namespace
}  // namespace landweave
