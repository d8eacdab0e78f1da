#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Formula {
  Writes<float> height;
  Expression value;

  static void declare(Declaration<Formula>& pass) {
    pass.named("formula", "Fills a field from an expression: a falloff, a blend of other fields, terraces.")
        .port(&Formula::height, "height", "The result. The expression may read the layer that it replaces.")
        .param(&Formula::value, "value",
               "Each cell's value. A division by zero, or a result that is no number, gives 0.");
  }

  void fill(Region& region) const { region.evaluate(value, region.out(height)); }
};

LANDWEAVE_PASS(Formula);

}  // namespace
}  // namespace landweave
