#include "framework/engine/cache.hpp"

namespace landweave {

void Verdict::merge(std::optional<Verdict>& into, Verdict other) {
  constexpr std::size_t kMostCells = 1024;
  if (into && into->task < other.task) return;
  if (into && into->task == other.task) {
    if (other.cells.empty() || (!into->cells.empty() && !(other.cells[0] < into->cells[0]))) std::swap(*into, other);
    other.kind = std::max(other.kind, into->kind);
    other.cells.insert(other.cells.end(), into->cells.begin(), into->cells.end());
    if (!other.cells.empty()) std::sort(other.cells.begin() + 1, other.cells.end());
  }
  other.cells.resize(std::min(other.cells.size(), kMostCells));
  into = std::move(other);
}

Cache::Cache(std::size_t most_bytes) : entries_(std::make_shared<Entries>(most_bytes)) {}

std::size_t Cache::bytes() const { return entries_->bytes(); }

std::shared_ptr<TaskResult> Cache::Entries::at(std::uint64_t key) {
  const std::lock_guard lock(mutex_);
  if (const auto found = by_key_.find(key); found != by_key_.end()) {
    recent_.splice(recent_.begin(), recent_, found->second);
  } else {
    recent_.push_front({key, std::make_shared<TaskResult>()});
    by_key_.emplace(key, recent_.begin());
  }
  return recent_.front().result;
}

void Cache::Entries::weigh(std::uint64_t key, std::size_t bytes) {
  constexpr std::size_t kBookkeeping = 512;
  const std::lock_guard lock(mutex_);
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) return;
  bytes_ += bytes + kBookkeeping - found->second->bytes;
  found->second->bytes = bytes + kBookkeeping;
  while (bytes_ > most_bytes_) {
    bytes_ -= recent_.back().bytes;
    by_key_.erase(recent_.back().key);
    recent_.pop_back();
  }
}

std::size_t Cache::Entries::bytes() {
  const std::lock_guard lock(mutex_);
  return bytes_;
}

}  // namespace landweave
