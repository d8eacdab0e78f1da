#pragma once

#include <cstdint>
#include <iterator>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "landweave/geometry.hpp"

namespace landweave {

/// A bijection in which every input bit affects every output bit (the constants are SplitMix64's).
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31);
}

inline constexpr std::uint64_t kGoldenStep = 0x9e3779b97f4a7c15U;

/// Folds a value into a key. The order of the two matters, and neighbouring values give unrelated results.
constexpr std::uint64_t mix(std::uint64_t key, std::uint64_t value) {
  return scramble(scramble(key + kGoldenStep) + value * 0xd1342543de82ef95U);
}

constexpr std::uint64_t mix(std::uint64_t key, Point cell) {
  return mix(mix(key, static_cast<std::uint64_t>(cell.x)), static_cast<std::uint64_t>(cell.y));
}

constexpr std::uint64_t mix(std::uint64_t key, std::string_view text) {
  key = mix(~key, text.size());
  for (std::size_t start = 0; start < text.size(); start += 8) {
    std::uint64_t word = 0;
    for (const char c : text.substr(start, 8)) word = word << 8 | static_cast<unsigned char>(c);
    key = mix(key, word);
  }
  return key;
}

/// A stream of random numbers that is the same on every platform. Derived streams depend on the key alone, and not on
/// how much has been drawn, so one use of randomness never disturbs another.
class Random {
 public:
  constexpr explicit Random(std::uint64_t key) : key_(key), state_(key) {}

  constexpr std::uint64_t key() const { return key_; }
  constexpr Random child(std::string_view name) const { return Random(mix(key_, name)); }
  constexpr Random child(std::uint64_t number) const { return Random(mix(key_, number)); }
  constexpr Random at(Point cell) const { return Random(mix(key_, cell)); }

  constexpr std::uint64_t next() { return scramble(state_ += kGoldenStep); }
  /// In [0, count). The bias is under count / 2^64.
  constexpr std::uint64_t below(std::uint64_t count) {
    return static_cast<std::uint64_t>(static_cast<__uint128_t>(next()) * count >> 64);
  }
  /// In [low, high], both ends included.
  template <class Integer>
  constexpr Integer range(Integer low, Integer high) {
    if (high < low) throw std::invalid_argument("a random range ends before it starts");
    const auto first = static_cast<std::uint64_t>(low);
    const std::uint64_t count = static_cast<std::uint64_t>(high) - first + 1;
    return static_cast<Integer>(first + (count == 0 ? next() : below(count)));
  }
  /// In [0, 1).
  constexpr double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  constexpr double uniform(double low, double high) { return low + (high - low) * unit(); }
  constexpr bool chance(double probability) { return unit() < probability; }

  template <class Items>
  constexpr decltype(auto) pick(Items&& items) {
    if (std::empty(items)) throw std::invalid_argument("there is nothing to pick from");
    return items[below(std::size(items))];
  }

  /// The index of an item, drawn in proportion to `weight_of(item)`. A weight of zero is never drawn.
  template <class Items, class WeightOf>
  constexpr std::size_t weighted(const Items& items, WeightOf&& weight_of) {
    double total = 0;
    for (const auto& item : items) total += weight_of(item);
    if (!(total > 0)) throw std::invalid_argument("no weight is above zero");
    double left = unit() * total;
    std::size_t index = 0;
    std::size_t drawn = 0;
    for (const auto& item : items) {
      if (const double weight = weight_of(item); weight > 0) {
        drawn = index;
        if ((left -= weight) < 0) break;
      }
      ++index;
    }
    return drawn;
  }
  template <class Weights>
  constexpr std::size_t weighted(const Weights& weights) {
    return weighted(weights, [](double weight) { return weight; });
  }

  template <class Items>
  constexpr void shuffle(Items&& items) {
    using std::swap;
    for (std::size_t count = std::size(items); count > 1; --count) swap(items[count - 1], items[below(count)]);
  }

 private:
  std::uint64_t key_;
  std::uint64_t state_;
};

}  // namespace landweave
