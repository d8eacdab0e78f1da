#include "framework/engine/cache.hpp"

#include <utility>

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
  const auto [found, fresh] = by_key_.try_emplace(key);
  if (fresh) found->second = small_.recent.insert(small_.recent.begin(), {key, std::make_shared<TaskResult>()});
  std::list<Entry>& recent = queue_for(found->second->bytes).recent;
  recent.splice(recent.begin(), recent, found->second);
  return found->second->result;
}

void Cache::Entries::weigh(std::uint64_t key, std::size_t bytes) {
  constexpr std::size_t kBookkeeping = 512;
  const std::lock_guard lock(mutex_);
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) return;
  Entry& entry = *found->second;
  Queue& from = queue_for(entry.bytes);
  from.bytes -= std::exchange(entry.bytes, bytes + kBookkeeping);
  Queue& to = queue_for(entry.bytes);
  to.bytes += entry.bytes;
  to.recent.splice(to.recent.begin(), from.recent, found->second);
  while (small_.bytes + large_.bytes > most_bytes_) {
    Queue& fuller = small_.bytes > large_.bytes ? small_ : large_;
    fuller.bytes -= fuller.recent.back().bytes;
    by_key_.erase(fuller.recent.back().key);
    fuller.recent.pop_back();
  }
}

std::size_t Cache::Entries::bytes() {
  const std::lock_guard lock(mutex_);
  return small_.bytes + large_.bytes;
}

}  // namespace landweave
