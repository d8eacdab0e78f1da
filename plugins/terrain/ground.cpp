#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Ground {
  struct Stratum {
    Tile tile;
    std::optional<Expression> thickness;

    static void declare(Fields<Stratum>& stratum) {
      stratum.param(&Stratum::tile, "tile", "What it is made of.")
          .shorthand()
          .param(&Stratum::thickness, "thickness", "In cells. The last stratum has none, and goes down for ever.");
    }
  };

  Writes<Tile> terrain;
  Writes<float> depth;
  std::optional<Coord> level;
  Expression relief;
  Tile sky;
  std::vector<Stratum> strata;

  static void declare(Declaration<Ground>& pass) {
    pass.named("ground", "Draws a side view: sky above a height line, and strata below it.")
        .port(&Ground::terrain, "terrain", "The sky and the strata.")
        .port(&Ground::depth, "depth", "Rows below the surface: 0 in the top cell of the ground, -1 just above it.")
        .param(&Ground::level, "level", "The row of level ground: a third of the way down a finite map, or else 0.")
        .param(&Ground::relief, "relief", "12 * height",
               "How many cells the surface rises above `level`. From noise with `dimensions: 1`, it gives each column "
               "one surface; a field that also varies with y gives overhangs.")
        .param(&Ground::sky, "sky", "sky", "The tile above the surface.")
        .param(&Ground::strata, "strata", "[{tile: grass, thickness: 1}, {tile: dirt, thickness: 4}, {tile: stone}]",
               "From the surface down.")
        .length(1);
  }

  void prepare(Setup& setup) {
    for (std::size_t i = 0; i + 1 < strata.size(); ++i) {
      if (!strata[i].thickness)
        setup.refuse(strata[i], R"(this stratum needs a "thickness", since others lie below it)");
    }
    if (strata.back().thickness) {
      setup.refuse(strata.back().thickness,
                   "the last stratum goes down for ever; remove its thickness, or add one below");
    }
    level = level.value_or(setup.map().height / 3);
  }

  /// `std::floor`, in a form that vectorises on any processor.
  static float rounded_down(float value) {
    const float near = std::min(std::max(value, -0x1p23F), 0x1p23F);
    const auto whole = static_cast<std::int32_t>(near);
    const auto below = static_cast<float>(whole - int{static_cast<float>(whole) > near});
    return near == value ? below : value;
  }

  void measure_depth(const Region& region, Grid<float> depths) const {
    const Rect rect = region.rect();
    region.evaluate(relief, depths);
    for (Coord y = rect.y; y < rect.bottom(); ++y) {
      // Past 2^24 a float skips whole numbers, but only so far from the surface that nothing depends on them.
      const auto below_level = static_cast<float>(y - *level);
      for (float& cell : depths.row(y)) cell = below_level + rounded_down(cell + 0.5F);
    }
  }

  void fill(Region& region) const {
    const Rect rect = region.rect();
    const Grid<Tile> out = region.out(terrain);
    const Grid<float> depths = region.out(depth);
    measure_depth(region, depths);

    // Each stratum takes every cell at or below its top, and leaves the deeper ones for the next to take again.
    const Grid<float> tops = region.scratch<float>(rect);
    const Grid<float> thicknesses = region.scratch<float>(rect);
    tops.fill(0);
    out.fill(sky);
    for (const Stratum& stratum : strata) {
      if (stratum.thickness) region.evaluate(*stratum.thickness, thicknesses);
      for (Coord y = rect.y; y < rect.bottom(); ++y) {
        lay(stratum.tile, depths.row(y), tops.row(y), out.row(y));
        if (stratum.thickness) deepen(thicknesses.row(y), tops.row(y));
      }
    }
  }

  static void lay(Tile tile, std::span<const float> depths, std::span<const float> tops, std::span<Tile> out) {
    for (std::size_t i = 0; i < out.size(); ++i) out[i] ^= (out[i] ^ tile) & -int{depths[i] >= tops[i]};
  }
  static void deepen(std::span<const float> thicknesses, std::span<float> tops) {
    for (std::size_t i = 0; i < tops.size(); ++i) tops[i] += std::max(thicknesses[i], 0.0F);
  }
};

LANDWEAVE_PASS(Ground);

}  // namespace
}  // namespace landweave
