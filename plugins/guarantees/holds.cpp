#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Holds {
  MetricCondition that;
  std::string otherwise;

  static void declare(Declaration<Holds>& pass) {
    pass.named("holds", "A condition on the metrics of earlier passes and guarantees is true.")
        .guarantee()
        .global()
        .param(&Holds::that, "that", "The condition, as in `path.length > 2 * bsp.rooms`.")
        .param(&Holds::otherwise, "otherwise", "the condition is false", "What to say when it fails.");
  }

  void prepare(Setup& setup) const {
    if (otherwise.empty()) setup.refuse(otherwise, "otherwise is the message for a failure, so it cannot be empty");
  }

  void fill(Region& region) const {
    if (!region.holds(that)) region.fail(otherwise);
  }
};

LANDWEAVE_PASS(Holds);

}  // namespace
}  // namespace landweave
