#include "model.hpp"

#include <algorithm>

namespace landweave::wfc {
namespace {

/// Numbers the faces of one direction without gaps.
std::vector<std::uint32_t> distinct_faces(const Faces& faces, int direction) {
  std::vector<std::uint32_t> distinct;
  distinct.reserve(faces.of.size());
  for (const auto& of : faces.of) distinct.push_back(of[direction]);
  std::sort(distinct.begin(), distinct.end());
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  return distinct;
}

Model::Side side_of(const Faces& faces, int direction, std::size_t words) {
  std::uint32_t last = 0;
  for (const auto& of : faces.of) last = std::max({last, of[direction], of[opposite(direction)]});
  std::vector<std::vector<State>> showing(last + 1);
  for (State state = 0; state < faces.of.size(); ++state) {
    showing[faces.of[state][opposite(direction)]].push_back(state);
  }

  const std::vector<std::uint32_t> distinct = distinct_faces(faces, direction);
  std::vector<int> number(last + 1, -1);
  for (std::size_t i = 0; i < distinct.size(); ++i) number[distinct[i]] = static_cast<int>(i);

  std::vector<Word> allowed(distinct.size() * words);
  for (auto [own, other] : direction == kUp || direction == kDown ? faces.vertical : faces.horizontal) {
    if (direction == kUp || direction == kLeft) std::swap(own, other);
    if (own > last || other > last || number[own] < 0) continue;
    for (const State state : showing[other]) insert(std::span(allowed).subspan(number[own] * words, words), state);
  }

  Model::Side side;
  for (const auto& of : faces.of) side.face_of.push_back(static_cast<std::uint16_t>(number[of[direction]]));
  side.first_part.push_back(0);
  for (std::size_t face = 0; face < distinct.size(); ++face) {
    for (std::uint32_t word = 0; word < words; ++word) {
      if (const Word members = allowed[face * words + word]; members != 0) side.parts.push_back({members, word});
    }
    side.first_part.push_back(static_cast<std::uint32_t>(side.parts.size()));
  }
  return side;
}

}  // namespace

bool Model::allows(State state, int direction, State neighbour) const {
  const Side& own = sides[direction];
  const std::size_t face = own.face_of[state];
  return std::any_of(own.parts.begin() + own.first_part[face], own.parts.begin() + own.first_part[face + 1],
                     [&](const Side::Part& part) {
                       return part.word == neighbour / 64 && (part.members >> (neighbour % 64) & 1) != 0;
                     });
}

void Model::join(const Faces& faces) {
  for (int direction = 0; direction < 4; ++direction) sides[direction] = side_of(faces, direction, words());
}

}  // namespace landweave::wfc
