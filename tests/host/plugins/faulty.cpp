#include <atomic>
#include <cfenv>
#include <csignal>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

/// Each of these passes breaks one rule.
template <class Self>
struct Faulty {
  Filters<Tile> terrain;
  int amount;

  static void declare(Declaration<Self>& pass) {
    pass.named(Self::kName, "Faulty on purpose.")
        .port(&Faulty::terrain, "terrain", "")
        .param(&Faulty::amount, "amount", "1", "")
        .range(0, 4);
  }
  void prepare(Setup& setup) const { setup.halo(1); }
  void fill(Region& region) const {
    if (Self::kCopies) region.out(terrain).copy_from(region.in(terrain));
    static_cast<const Self*>(this)->spoil(region, region.in(terrain), region.out(terrain));
  }
  static constexpr bool kCopies = true;
};

#define FAULTY_PASS(Type, name, ...)                                                  \
  struct Type : Faulty<Type> {                                                        \
    static constexpr const char* kName = name;                                        \
    void spoil([[maybe_unused]] Region& region, [[maybe_unused]] Grid<const Tile> in, \
               [[maybe_unused]] Grid<Tile> out) const {                               \
      __VA_ARGS__;                                                                    \
    }                                                                                 \
  };                                                                                  \
  LANDWEAVE_PASS(Type)

FAULTY_PASS(ShortHalo, "short_halo", out.rect().each([&](Point cell) { out[cell] = in[cell + Point{0, 3}]; }));
FAULTY_PASS(Spills, "spills", out(out.rect().x, out.rect().bottom()) = 1);
FAULTY_PASS(Scribbles, "scribbles", *const_cast<Tile*>(in.data()) = 200);
FAULTY_PASS(Counts, "counts", static std::atomic<int> calls; *out.data() = static_cast<Tile>(++calls % 3));
FAULTY_PASS(TileBound, "tile_bound", *out.data() = 2);
FAULTY_PASS(Rounds, "rounds", std::fesetround(FE_UPWARD));
FAULTY_PASS(Throws, "throws_at_zero", if (amount == 0) throw std::runtime_error("nothing to divide by"));
FAULTY_PASS(Tiny, "fails_when_tiny", if (region.map().area() == 1) throw std::out_of_range("no neighbour"));
FAULTY_PASS(Crashes, "crashes", if (region.map().width == 5) std::raise(SIGSEGV));

struct Lazy : Faulty<Lazy> {
  static constexpr const char* kName = "lazy";
  static constexpr bool kCopies = false;
  void spoil(Region&, Grid<const Tile>, Grid<Tile> out) const { *out.data() = 0; }
};
LANDWEAVE_PASS(Lazy);

}  // namespace
}  // namespace landweave
