#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <vector>

namespace landweave::testing {

inline double median(std::vector<double> values) {
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

template <class Work>
double microseconds(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

/// Times `ours(round)` and `peer(round)` in turn, so that both meet the same machine, and reports the two medians and
/// their ratio beside the target. The round is there to serve as a seed.
template <class Ours, class Peer>
void side_by_side(benchmark::State& state, double target, const Ours& ours, const Peer& peer) {
  std::vector<double> our_times;
  std::vector<double> peer_times;
  while (state.KeepRunning()) {
    const std::uint64_t round = our_times.size();
    our_times.push_back(microseconds([&] { ours(round); }));
    peer_times.push_back(microseconds([&] { peer(round); }));
  }
  state.counters["ours_us"] = median(our_times);
  state.counters["peer_us"] = median(peer_times);
  state.counters["ratio"] = median(peer_times) / median(our_times);
  state.counters["target"] = target;
}

}  // namespace landweave::testing
