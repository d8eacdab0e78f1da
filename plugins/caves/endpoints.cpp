#include <landweave/kernels/labelling.hpp>
#include <landweave/kernels/walking.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Endpoints {
  Reads<Tile> terrain;
  Modifies<Feature> spawns;
  TileSet walkable;

  static void declare(Declaration<Endpoints>& pass) {
    pass.named("endpoints",
               "Puts a start at the rim of a map without rooms, and an exit the longest walk away from it.")
        .global()
        .port(&Endpoints::terrain, "terrain", "The map to walk on. Of several regions, the largest is used.")
        .port(&Endpoints::spawns, "spawns", "Gets a `start` and an `exit`. One that is there already stays.")
        .optional();
  }

  void prepare(Setup& setup) { walkable = setup.walkable(); }

  /// The cell of the largest region that lies farthest in a random direction.
  static std::optional<Point> outpost(kernels::Workspace& workspace, const kernels::Bitmap& open, Random random) {
    const kernels::Labelling regions(workspace, open);
    const kernels::Labelling::Label largest = regions.largest(workspace);
    const double turns = random.unit();
    const Point heading{static_cast<Coord>(1024 * math::cos_turns(turns)),
                        static_cast<Coord>(1024 * math::sin_turns(turns))};
    std::optional<Point> best;
    Coord record = std::numeric_limits<Coord>::min();
    regions.each_run([&](const Rect& run, kernels::Labelling::Label label) {
      const Point cell{heading.x > 0 ? run.right() - 1 : run.x, run.y};
      if (const Coord reach = cell.x * heading.x + cell.y * heading.y; reach > record && label == largest) {
        record = reach;
        best = cell;
      }
    });
    return best;
  }

  void fill(Region& region) const {
    const Features given = region.in(spawns);
    for (const Feature& spawn : given) region.keep(spawns, spawn);
    const Feature* start = given.find("start");
    const Feature* exit = given.find("exit");
    if (start != nullptr && exit != nullptr) return;

    kernels::Workspace workspace(region);
    const kernels::Bitmap open(workspace, region.in(terrain), walkable);
    const Feature* known = start != nullptr ? start : exit;
    const std::optional<Point> from = known != nullptr ? known->anchor : outpost(workspace, open, region.random());
    if (!from) return region.fail("no cell is walkable, so there is no place for a start");
    const kernels::Farthest far = kernels::walk_farthest(workspace, open, std::array{Rect::of(*from)});
    if (far.steps < 1) {
      return region.fail("no walk leads away from " + to_text(*from) + ", and a start and an exit need two cells",
                         *from);
    }
    if (start == nullptr) region.add(spawns, Feature::point("start", exit == nullptr ? *from : far.cell));
    if (exit == nullptr) region.add(spawns, Feature::point("exit", far.cell));
  }
};

LANDWEAVE_PASS(Endpoints);

}  // namespace
}  // namespace landweave
