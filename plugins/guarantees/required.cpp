#include <landweave/kernels/landmarks.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Required : kernels::Landmarks {
  struct Content {
    std::string kind;
    Table<std::string, std::string> having;
    int min;
    std::optional<int> max;

    static void declare(Fields<Content>& content) {
      content.param(&Content::kind, "kind", "A kind of feature, or a room's role.")
          .shorthand()
          .param(&Content::having, "having", "{}", "Properties that it must have, as in `{rarity: epic}`.")
          .param(&Content::min, "min", "1", "The fewest allowed.")
          .range(0, 1 << 30)
          .param(&Content::max, "max", "The most allowed.")
          .range(0, 1 << 30);
    }

    /// A list matches if one of its items does.
    static bool matches(const Value& value, const std::string& wanted) {
      if (value.type == LW_INTEGER) return std::to_string(value.integer()) == wanted;
      if (value.type == LW_BOOL) return wanted == (value.integer() != 0 ? "true" : "false");
      if (value.type == LW_TEXT) return value.text() == wanted;
      return std::ranges::any_of(value.items(), [&](const Value& item) { return matches(item, wanted); });
    }
    bool describes(const Feature& feature) const {
      return std::ranges::all_of(having,
                                 [&](const auto& entry) { return matches(feature[entry.first], entry.second); });
    }
    std::string name() const {
      std::string text = kernels::in_quotes(kind);
      for (const auto& [key, value] : having) text.append(" with ").append(key).append(" ").append(value);
      return text;
    }
  };

  std::vector<Content> content;

  static void declare(Declaration<Required>& pass) {
    pass.named("required", "The level holds the listed content.").guarantee().global();
    declare_ports(pass).param(&Required::content, "content", "[start, exit]", "What must be there.").length(1);
  }

  void prepare(Setup& setup) const {
    for (const Content& wanted : content) {
      if (wanted.max && *wanted.max < wanted.min) {
        setup.refuse(wanted.max, "max is below min, which is " + std::to_string(wanted.min));
      }
    }
  }

  void fill(Region& region) const {
    for (const Content& wanted : content) {
      int found = 0;
      each_named(region, wanted.kind, [&](const Feature& feature) { found += wanted.describes(feature) ? 1 : 0; });
      if (found >= wanted.min && found <= wanted.max.value_or(found)) continue;
      return region.fail("the level has " + std::to_string(found) + " of " + wanted.name() +
                         (found < wanted.min ? ", and needs at least " + std::to_string(wanted.min)
                                             : ", and may have at most " + std::to_string(*wanted.max)) +
                         (found == 0 ? R"(; if they are in another layer, name it under "in")" : ""));
    }
  }
};

LANDWEAVE_PASS(Required);

}  // namespace
}  // namespace landweave
