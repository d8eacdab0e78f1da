#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <landweave/grid.hpp>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace landweave::wfc {

/// What the solver picks for a slot: a tile, a turned piece or a pattern.
using State = std::uint32_t;
/// Sixty-four members of a set of states.
using Word = std::uint64_t;

inline constexpr std::size_t kMaxStates = 4096;

/// Directions are indices into `kSteps`.
inline constexpr int kUp = 0, kRight = 1, kDown = 2, kLeft = 3;
inline constexpr std::array<const char*, 4> kDirectionNames{"up", "right", "down", "left"};
constexpr int opposite(int direction) { return direction ^ 2; }

inline void insert(std::span<Word> set, std::size_t member) { set[member / 64] |= Word{1} << (member % 64); }

template <class Visit>
void each_member(std::span<const Word> set, Visit&& visit) {
  for (std::size_t word = 0; word < set.size(); ++word) {
    for (Word left = set[word]; left != 0; left &= left - 1) {
      visit(static_cast<State>(word * 64 + static_cast<std::size_t>(std::countr_zero(left))));
    }
  }
}

/// What one cell of the result shows.
struct Symbol {
  Tile tile = LW_NO_TILE;
  std::uint32_t id = 0;
  /// Of its rule or piece; empty in an example.
  std::string name;
  lw_place place = 0;
};

/// Which states may be neighbours. States that show the same face in a direction allow the same neighbours there.
struct Faces {
  using Match = std::pair<std::uint32_t, std::uint32_t>;

  /// For each state, by direction. Faces are numbered from 0 without large gaps.
  std::vector<std::array<std::uint32_t, 4>> of;
  /// An upper state's lower face with a lower state's upper face, and a left state's right face with a left face.
  std::vector<Match> vertical, horizontal;
};

/// The one form that rules, pieces and examples all take before they are solved.
struct Model {
  /// The neighbours that each face allows in one direction, as the non-zero words of a set.
  struct Side {
    struct Part {
      Word members;
      std::uint32_t word;
    };
    std::vector<std::uint16_t> face_of;
    std::vector<std::uint32_t> first_part;
    std::vector<Part> parts;
  };

  /// A state draws `side` x `side` cells, and slots are `stride` cells apart, so patterns overlap and pieces do not.
  int side = 1, stride = 1;
  std::vector<Symbol> symbols;
  /// Indices into `symbols`, state after state, row by row.
  std::u32string drawings;
  std::vector<double> weights;
  std::array<Side, 4> sides;

  std::size_t states() const { return weights.size(); }
  std::size_t words() const { return (states() + 63) / 64; }
  bool overlapping() const { return stride < side; }
  std::uint32_t symbol_of(State state, Point offset = {}) const {
    return drawings[static_cast<std::size_t>((Coord{state} * side + offset.y) * side + offset.x)];
  }
  bool allows(State state, int direction, State neighbour) const;

  /// Fills in `sides`, once all the states are there.
  void join(const Faces& faces);
};

}  // namespace landweave::wfc
