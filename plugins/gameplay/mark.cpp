#include <landweave/kernels/properties.hpp>
#include <landweave/plugin.hpp>

#include "messages.hpp"

namespace landweave::gameplay {
namespace {

struct Mark {
  struct Spec {
    std::string kind;
    Point at;
    Table<std::string, std::string> properties;

    static void declare(Fields<Spec>& spec) {
      spec.param(&Spec::kind, "kind", "Such as `start`, `door` or `campfire`.")
          .param(&Spec::at, "at", "Its cell.")
          .param(&Spec::properties, "properties", "{}", "Text, numbers, `true` or `false`, as in `{lock: red}`.");
    }
  };

  Adds spawns;
  std::vector<Spec> features;

  std::vector<const Spec*> by_cell;

  static void declare(Declaration<Mark>& pass) {
    pass.named("mark", "Puts point features on the cells that you name.")
        .port(&Mark::spawns, "spawns", "Gets the features.")
        .param(&Mark::features, "features", "What to put where.")
        .length(1);
  }

  void prepare(Setup& setup) {
    for (const Spec& spec : features) {
      by_cell.push_back(&spec);
      if (spec.kind.empty()) setup.refuse(spec.kind, "a feature's kind cannot be empty");
      if (setup.infinite() || setup.map().contains(spec.at)) continue;
      setup.refuse(spec.at, to_text(spec.at) + " is outside the map, which is " + kernels::size_text(setup.map()));
    }
    // Features on one cell get different ids only if they are added one after another.
    std::stable_sort(by_cell.begin(), by_cell.end(), [](const Spec* a, const Spec* b) { return a->at < b->at; });
  }

  void fill(Region& region) const {
    std::vector<Value> properties;
    for (const Spec* spec : by_cell) {
      if (!region.rect().contains(spec->at)) continue;
      properties.clear();
      for (const auto& [name, text] : spec->properties)
        properties.emplace_back(name.c_str(), kernels::typed_property(text));
      region.add(spawns, Feature::point(spec->kind.c_str(), spec->at), properties);
    }
  }
};

LANDWEAVE_PASS(Mark);

}  // namespace
}  // namespace landweave::gameplay
