#include "plugins/islands/layouts.hpp"

#include <landweave/math.hpp>

namespace landweave {
namespace {

class Sketch {
 public:
  explicit Sketch(Random& random) : random_(random), heading_(random.unit()) {}

  void dominant() {
    const Spot centre = polar(random_.uniform(0, 0.15), heading_);
    island(centre, random_.uniform(0.36, 0.44), 3);
    satellites(random_.range(3, 6), 0.08, 0.17);
  }

  void continent() {
    island({0, 0}, random_.uniform(0.56, 0.64), 5);
    for (int gulfs = random_.range(1, 3); gulfs > 0; --gulfs) {
      const double side = heading_ + gulfs * random_.uniform(0.26, 0.38);
      const Spot mouth = polar(random_.uniform(0.55, 0.7), side);
      ellipses_.push_back({mouth.x, mouth.y, random_.uniform(0.25, 0.45), random_.uniform(0.08, 0.16),
                           side + random_.uniform(-0.08, 0.08), true});
    }
    satellites(random_.range(1, 3), 0.06, 0.11);
  }

  void twins() {
    for (const double side : {0.0, 0.5}) {
      const Spot centre = polar(random_.uniform(0.44, 0.52), heading_ + side);
      ellipses_.push_back({centre.x, centre.y, random_.uniform(0.4, 0.55), random_.uniform(0.24, 0.32),
                           heading_ + random_.uniform(0.17, 0.33)});
      lobes(2);
    }
    ellipses_.push_back({0, 0, 0.8, 0.1, heading_ + 0.25, true});
    satellites(random_.range(1, 3), 0.06, 0.11);
  }

  /// An arc from one corner towards the opposite one, with the islands shrinking along it.
  void chain() {
    const int count = random_.range(5, 7);
    const double corner = 0.125 + 0.25 * random_.range(0, 3);
    const double direction = corner + random_.uniform(-0.04, 0.04);
    const double depth = random_.uniform(0.3, 0.55);
    const double bow = random_.chance(0.5) ? depth : -depth;
    for (int i = 0; i < count; ++i) {
      const double share = static_cast<double>(i) / (count - 1);
      const double t = share * (2.5 - 0.5 * share) - 1;
      const Spot along = polar(0.88 * t, direction);
      const Spot aside = polar(bow * (0.7 - t * t) + random_.uniform(-0.06, 0.06), direction + 0.25);
      const double size = (0.21 - 0.11 * share) * random_.uniform(0.85, 1.15);
      ellipses_.push_back(
          {along.x + aside.x, along.y + aside.y, size * 1.4, size * 0.75, direction + random_.uniform(0.1, 0.4)});
    }
    satellites(random_.range(0, 2), 0.05, 0.08);
  }

  void atoll() {
    const int count = random_.range(5, 8);
    const double radius = random_.uniform(0.56, 0.66);
    for (int i = 0; i < count; ++i) {
      const double side = heading_ + (i + random_.uniform(-0.12, 0.12)) / count;
      const Spot centre = polar(radius * random_.uniform(0.93, 1.07), side);
      ellipses_.push_back({centre.x, centre.y, radius * math::kPi / count * random_.uniform(0.7, 1.15),
                           random_.uniform(0.08, 0.14), side + 0.25});
    }
    ellipses_.push_back({0, 0, radius * 0.8, radius * 0.75, heading_, true});
    if (random_.chance(0.4)) island(polar(0.06, heading_), random_.uniform(0.09, 0.16), 0);
  }

  void scattered() {
    satellites(2, 0.18, 0.26);
    satellites(random_.range(6, 9), 0.08, 0.16);
  }

  std::vector<Ellipse> finish() { return std::move(ellipses_); }

 private:
  struct Spot {
    double x, y;
  };
  static Spot polar(double distance, double turns) {
    return {distance * math::cos_turns(turns), distance * math::sin_turns(turns)};
  }

  void island(Spot centre, double size, int lobe_count) {
    const double stretch = random_.uniform(1.05, 1.4);
    ellipses_.push_back({centre.x, centre.y, size * stretch, size / stretch, random_.unit()});
    lobes(lobe_count);
  }

  /// Peninsulas that grow out of the latest ellipse.
  void lobes(int count) {
    const Ellipse body = ellipses_.back();
    for (int i = 0; i < count; ++i) {
      const double side = body.turns + (i + random_.uniform(0.1, 0.9)) / count;
      const Spot offset = polar(body.across * random_.uniform(0.8, 1.15), side);
      ellipses_.push_back({body.x + offset.x, body.y + offset.y, body.across * random_.uniform(0.55, 0.9),
                           body.across * random_.uniform(0.25, 0.45), side + random_.uniform(-0.12, 0.12)});
    }
  }

  /// Each goes to the emptiest of a few spots.
  void satellites(int count, double smallest, double largest) {
    for (int i = 0; i < count; ++i) {
      const double size = random_.uniform(smallest, largest);
      Spot best{};
      double best_room = -1e9;
      for (int tries = 0; tries < 8; ++tries) {
        const Spot spot{random_.uniform(size - 0.86, 0.86 - size), random_.uniform(size - 0.86, 0.86 - size)};
        double room = 0.3;
        for (const Ellipse& other : ellipses_) {
          const double distance =
              std::sqrt((other.x - spot.x) * (other.x - spot.x) + (other.y - spot.y) * (other.y - spot.y));
          if (!other.sunken) room = std::min(room, distance - other.along - size);
        }
        if (room > best_room) best = spot, best_room = room;
      }
      island(best, size, size > 0.15 ? 2 : 0);
    }
  }

  Random& random_;
  double heading_;
  std::vector<Ellipse> ellipses_;
};

}  // namespace

std::vector<Ellipse> lay_out(Layout layout, Random& random) {
  constexpr std::array kRecipes{&Sketch::dominant, &Sketch::continent, &Sketch::twins,
                                &Sketch::chain,    &Sketch::atoll,     &Sketch::scattered};
  Sketch sketch(random);
  (sketch.*kRecipes.at(static_cast<std::size_t>(layout) - 1))();
  return sketch.finish();
}

}  // namespace landweave
