#include <cstdlib>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Formula {
  Writes<float> height;
  Expression value;
  Point offset;

  static void declare(Declaration<Formula>& pass) {
    pass.named("formula", "Fills a field from an expression: a falloff, a blend of other fields, terraces.")
        .port(&Formula::height, "height", "The result. The expression may read the layer that it replaces.")
        .param(&Formula::value, "value",
               "Each cell's value. A division by zero, or a result that is no number, gives 0.")
        .param(&Formula::offset, "offset", "[0, 0]",
               "Works it out so many cells away: with `[0, 1]`, each cell gets the value of the one below.")
        .range(-256, 256);
  }

  void prepare(Setup& setup) const {
    setup.expression_halo(static_cast<int>(std::max(std::abs(offset.x), std::abs(offset.y))));
  }

  void fill(Region& region) const {
    const Grid<float> out = region.out(height);
    const Rect& rect = out.rect();
    region.evaluate(value, {out.data(), out.stride(), {rect.x + offset.x, rect.y + offset.y, rect.width, rect.height}});
  }
};

LANDWEAVE_PASS(Formula);

}  // namespace
}  // namespace landweave
