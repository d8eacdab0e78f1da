#include "domains.hpp"

#include <algorithm>
#include <landweave/math.hpp>

namespace landweave::wfc {
namespace {

using Scratch = std::array<Word, kMaxStates / 64>;

constexpr int kMostTelling = 16;
constexpr int kFirstMeetingBits = 10;
constexpr int kMostMeetingBits = 16;
constexpr std::size_t kStoredBytes = std::size_t{16} << 20;
constexpr std::size_t kBytesBesideSet = 64;

std::uint32_t hash_of(const Word* set, std::size_t words) {
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < words; ++i) {
    const __uint128_t product = static_cast<__uint128_t>(set[i] ^ (kGoldenStep * (i + 1))) * 0xd1342543de82ef95U;
    hash = std::rotl(hash, 7) + (static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64));
  }
  return static_cast<std::uint32_t>(hash * kGoldenStep >> 32);
}

bool has_few(const Word* set, std::size_t words) {
  int count = 0;
  for (std::size_t i = 0; i < words && count <= kMostTelling; ++i) count += set[i] == 0 ? 0 : std::popcount(set[i]);
  return count <= kMostTelling;
}

}  // namespace

Domains::Domains(const Model& model)
    : model_(model),
      words_(model.words()),
      last_single_(static_cast<Domain>(model.states())),
      limit_(kStoredBytes / (words_ * sizeof(Word) + kBytesBesideSet)),
      index_(std::bit_ceil(4 * model.states() + 256)),
      meetings_(std::size_t{1} << kFirstMeetingBits),
      meeting_shift_(64 - kFirstMeetingBits) {
  const double heaviest = *std::max_element(model.weights.begin(), model.weights.end());
  Scratch set{};
  pin(intern(set.data()));
  for (State state = 0; state < model.states(); ++state) {
    weights_.push_back(1 + static_cast<std::uint64_t>(model.weights[state] / heaviest * 0x1p48));
    insert(set, state);
    pin(intern(set.data()));
    set[state / 64] = 0;
  }
}

Domain Domains::intern(const Word* set) {
  const std::uint32_t hash = hash_of(set, words_);
  std::size_t at = hash & (index_.size() - 1);
  for (; index_[at].domain != kUnknown; at = (at + 1) & (index_.size() - 1)) {
    if (index_[at].hash == hash && std::equal(set, set + words_, members(index_[at].domain).begin())) {
      return index_[at].domain;
    }
  }

  auto domain = static_cast<Domain>(notes_.size());
  if (vacant_.empty()) {
    sets_.insert(sets_.end(), set, set + words_);
    supports_.push_back({kUnknown, kUnknown, kUnknown, kUnknown});
    telling_.emplace_back();
    notes_.emplace_back();
  } else {
    domain = vacant_.back();
    vacant_.pop_back();
    std::copy_n(set, words_, &sets_[domain * words_]);
  }
  telling_[domain] = has_few(set, words_) ? 1 : 0;
  index_[at] = {hash, domain};
  if (++stored_ * 2 > index_.size()) reindex(index_.size() * 2, {});
  return domain;
}

void Domains::reindex(std::size_t size, const std::vector<bool>& kept) {
  for (const Entry& entry : std::exchange(index_, std::vector<Entry>(size))) {
    if (entry.domain == kUnknown || (!kept.empty() && !kept[entry.domain])) continue;
    std::size_t at = entry.hash & (size - 1);
    while (index_[at].domain != kUnknown) at = (at + 1) & (size - 1);
    index_[at] = entry;
  }
}

void Domains::collect(std::span<const Domain> live) {
  std::vector<bool> kept(notes_.size());
  for (const Domain domain : live) kept[domain] = true;
  vacant_.clear();
  for (auto domain = static_cast<Domain>(notes_.size()); domain-- > 0;) {
    if (notes_[domain].pinned) kept[domain] = true;
    supports_[domain].fill(kUnknown);
    if (kept[domain]) continue;
    notes_[domain] = {};
    vacant_.push_back(domain);
  }
  stored_ = notes_.size() - vacant_.size();
  // Collecting reads all of `live`, so on a large map it must be rare.
  limit_ = std::max({limit_, 2 * stored_, live.size() / 16});
  reindex(index_.size(), kept);
  std::fill(meetings_.begin(), meetings_.end(), Meeting{});
}

Domain Domains::without(Domain domain, State state) {
  Scratch set;
  std::copy_n(members(domain).data(), words_, set.data());
  set[state / 64] &= ~(Word{1} << (state % 64));
  return intern(set.data());
}

Domain Domains::find_meeting(Domain a, Domain b) {
  const Word* in_a = members(a).data();
  const Word* in_b = members(b).data();
  Scratch set;
  Word lost_by_a = 0;
  Word lost_by_b = 0;
  for (std::size_t i = 0; i < words_; ++i) {
    set[i] = in_a[i] & in_b[i];
    lost_by_a |= set[i] ^ in_a[i];
    lost_by_b |= set[i] ^ in_b[i];
  }
  const Domain both = lost_by_a == 0 ? a : lost_by_b == 0 ? b : intern(set.data());

  if (++misses_ > meetings_.size() && meeting_shift_ > 64 - kMostMeetingBits) {
    meeting_shift_ -= 2;
    for (const Meeting& old : std::exchange(meetings_, std::vector<Meeting>(meetings_.size() * 4))) {
      meetings_[meeting_index(old.a, old.b)] = old;
    }
  }
  meetings_[meeting_index(a, b)] = {a, b, both};
  return both;
}

Domain Domains::find_support(Domain domain, int direction) {
  const Model::Side& side = model_.sides[direction];
  Scratch faces;
  Scratch set;
  std::fill_n(faces.data(), words_, 0);
  std::fill_n(set.data(), words_, 0);
  each_member(members(domain), [&](State state) { insert(faces, side.face_of[state]); });
  each_member({faces.data(), words_}, [&](std::uint32_t face) {
    for (std::uint32_t i = side.first_part[face]; i < side.first_part[face + 1]; ++i) {
      set[side.parts[i].word] |= side.parts[i].members;
    }
  });
  const Domain found = intern(set.data());
  supports_[domain][direction] = found;
  return found;
}

std::uint64_t Domains::weight_of(Domain domain) {
  std::uint64_t& total = notes_[domain].weight;
  if (total == 0) each_member(members(domain), [&](State state) { total += weights_[state]; });
  return total;
}

State Domains::pick(Domain domain, Random& random) {
  std::uint64_t left = random.below(weight_of(domain));
  const Word* set = members(domain).data();
  for (State first = 0;; first += 64, ++set) {
    for (Word bits = *set; bits != 0; bits &= bits - 1) {
      const State state = first + static_cast<State>(std::countr_zero(bits));
      if (left < weights_[state]) return state;
      left -= weights_[state];
    }
  }
}

float Domains::find_entropy(Domain domain) {
  while (weight_logs_.size() < weights_.size()) {
    const auto weight = static_cast<double>(weights_[weight_logs_.size()]);
    weight_logs_.push_back(weight * math::log(weight));
  }
  double sum = 0;
  std::uint64_t weight = 0;
  each_member(members(domain), [&](State state) {
    sum += weight_logs_[state];
    weight += weights_[state];
  });
  notes_[domain].weight = weight;
  const auto total = static_cast<double>(weight);
  return notes_[domain].entropy = static_cast<float>(std::max(0.0, math::log(total) - sum / total));
}

}  // namespace landweave::wfc
