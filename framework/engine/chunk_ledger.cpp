#include "framework/engine/chunk_ledger.hpp"

#include <fmt/format.h>

#include <cmath>

namespace landweave {
namespace {

/// How much farther than a newcomer a chunk must be to give way to it. Above the diagonal of a chunk, no pacing about
/// a border or a corner can swap two chunks back and forth.
constexpr double kEvictionMargin = 1.5;

Coord squared_length(Point offset) { return offset.x * offset.x + offset.y * offset.y; }

}  // namespace

ChunkLedger::ChunkLedger(const Rect& lattice, int load_radius, int unload_radius, std::size_t budget)
    : lattice_(lattice), load_radius_(load_radius), unload_radius_(unload_radius), budget_(budget) {
  Rect::of({}).grown(load_radius).each([&](Point offset) { offsets_.push_back(offset); });
  std::stable_sort(offsets_.begin(), offsets_.end(),
                   [](Point a, Point b) { return squared_length(a) < squared_length(b); });
}

ChunkLedger::Rank ChunkLedger::rank(Point index) const { return {squared_length(index - *centre_), index}; }

bool ChunkLedger::centre_on(Point index) {
  if (centre_ == index && !cancelled_) return false;
  const Rect range = Rect::of(index).grown(unload_radius_);
  for (auto order = under_way_.begin(); order != under_way_.end();) {
    if (range.contains(order->first)) {
      ++order;
    } else {
      order->second.request_stop();
      order = under_way_.erase(order);
    }
  }
  for (auto chunk = finished_.begin(); chunk != finished_.end();) {
    if (const Point at = chunk++->first; !range.contains(at)) forget(at);
  }

  centre_ = index;
  for (std::set<Rank>* ranks : {&held_, &unreported_}) {
    std::set<Rank> old = std::exchange(*ranks, {});
    while (!old.empty()) {
      auto node = old.extract(old.begin());
      node.value() = rank(node.value().second);
      ranks->insert(std::move(node));
    }
  }
  next_offset_ = 0;
  full_at_ = kNeverFull;
  cancelled_ = false;
  return true;
}

void ChunkLedger::cancel() {
  for (auto& [index, source] : under_way_) source.request_stop();
  under_way_.clear();
  cancelled_ = true;
}

bool ChunkLedger::has_order() {
  if (!centre_ || cancelled_) return false;
  for (; next_offset_ < offsets_.size() && squared_length(offsets_[next_offset_]) < full_at_; ++next_offset_) {
    const Point index = *centre_ + offsets_[next_offset_];
    if (lattice_.contains(index) && !finished_.contains(index) && !under_way_.contains(index)) return true;
  }
  return false;
}

ChunkLedger::Order ChunkLedger::take_order() {
  const Point index = *centre_ + offsets_[next_offset_];
  Order order{index, under_way_[index].get_token()};
  ++next_offset_;
  return order;
}

void ChunkLedger::finish(const Order& order, ChunkEvent result, std::size_t bytes) {
  if (order.stop.stop_requested()) return;
  under_way_.erase(order.index);
  if (result.world) ++generated_;
  if (bytes > budget_) {
    const Error error(Status::bad_input,
                      fmt::format("chunk ({}, {}) holds {} bytes, and the whole memory budget is {}; raise the budget, "
                                  "use smaller chunks or keep fewer layers",
                                  order.index.x, order.index.y, bytes, budget_));
    result = {ChunkEvent::Kind::failed, order.index, {}, error};
    bytes = 0;
  } else if (!make_room(order.index, bytes)) {
    if (Rect::of(*centre_).grown(load_radius_).contains(order.index))
      full_at_ = std::min(full_at_, rank(order.index).first);
    return;
  }
  if (result.world) held_.insert(rank(order.index));
  unreported_.insert(rank(order.index));
  finished_.emplace(order.index, Finished{std::move(result), bytes});
  bytes_ += bytes;
}

bool ChunkLedger::make_room(Point index, std::size_t bytes) {
  const Rect wanted = Rect::of(*centre_).grown(load_radius_);
  const auto distance = [](const Rank& of) { return std::sqrt(static_cast<double>(of.first)); };
  const double far = index == *centre_ ? 0 : distance(rank(index)) + kEvictionMargin;
  std::vector<Point> victims;
  std::size_t room = budget_ - bytes_;
  const auto evict_where = [&](const auto& gives_way) {
    for (auto chunk = held_.rbegin(); chunk != held_.rend() && room < bytes; ++chunk) {
      if (!gives_way(*chunk)) continue;
      victims.push_back(chunk->second);
      room += finished_.at(chunk->second).bytes;
    }
  };
  // The ring between the two radii is only a reserve, and goes first.
  if (wanted.contains(index)) {
    evict_where([&](const Rank& chunk) { return !wanted.contains(chunk.second); });
    evict_where([&](const Rank& chunk) { return wanted.contains(chunk.second) && distance(chunk) > far; });
  }
  if (room < bytes) return false;
  for (const Point victim : victims) {
    forget(victim);
    // With other threads ahead of this one, the victim's turn may have passed.
    if (wanted.contains(victim)) next_offset_ = 0;
  }
  return true;
}

void ChunkLedger::forget(Point index) {
  const auto chunk = finished_.find(index);
  const bool reported = unreported_.erase(rank(index)) == 0;
  if (held_.erase(rank(index)) != 0 && reported) unloaded_.push_back(index);
  bytes_ -= chunk->second.bytes;
  finished_.erase(chunk);
}

std::optional<ChunkEvent> ChunkLedger::take_event() {
  if (!unloaded_.empty()) {
    const Point index = unloaded_.front();
    unloaded_.pop_front();
    return ChunkEvent{ChunkEvent::Kind::unloaded, index};
  }
  if (unreported_.empty()) return std::nullopt;
  ChunkEvent event = finished_.at(unreported_.begin()->second).event;
  unreported_.erase(unreported_.begin());
  return event;
}

std::optional<World> ChunkLedger::find(Point index) const {
  const auto chunk = finished_.find(index);
  return chunk == finished_.end() ? std::nullopt : chunk->second.event.world;
}

StreamStats ChunkLedger::stats() const {
  std::size_t missing = 0;
  if (centre_) {
    Rect::of(*centre_).grown(load_radius_).clipped(lattice_).each([&](Point index) {
      missing += finished_.contains(index) ? 0 : 1;
    });
  }
  return {held_.size(), bytes_, missing, generated_, full_at_ != kNeverFull && missing > 0};
}

}  // namespace landweave
