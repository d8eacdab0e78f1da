#include <landweave/kernels/checks.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct RoomCount {
  Reads<Feature> rooms;
  Metric count;
  int min;
  std::optional<int> max;

  static void declare(Declaration<RoomCount>& pass) {
    pass.named("room_count", "The level has enough rooms.")
        .guarantee()
        .global()
        .port(&RoomCount::rooms, "rooms", "The features whose kind is `room` count.")
        .metric(&RoomCount::count, "rooms", "The number of rooms.")
        .param(&RoomCount::min, "min", "3", "The fewest allowed.")
        .range(0, 1 << 30)
        .param(&RoomCount::max, "max", "The most allowed.")
        .range(0, 1 << 30);
  }

  void prepare(Setup& setup) const {
    if (max && *max < min) setup.refuse(max, "max is below min, which is " + std::to_string(min));
  }

  void fill(Region& region) const {
    const Features features = region.in(rooms);
    const auto found = std::count_if(features.begin(), features.end(), [](const Feature& f) { return f.is("room"); });
    region.report(count, found);
    if (found < min) {
      region.fail(kernels::count_text(found, "room") + ", under the minimum of " + std::to_string(min) +
                  "; use a larger map or smaller rooms");
    } else if (max && found > *max) {
      region.fail(kernels::count_text(found, "room") + ", over the maximum of " + std::to_string(*max));
    }
  }
};

LANDWEAVE_PASS(RoomCount);

}  // namespace
}  // namespace landweave
