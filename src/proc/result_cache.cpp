#include "proc/result_cache.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace coppice::detail {
namespace {
constexpr std::size_t smallestLargeResult = std::size_t{16} << 20;
}

std::shared_ptr<const NodeResult> ResultCache::find(const CacheKey& key) {
  const std::lock_guard lock(mutex_);
  const auto found = index_.find(key);
  if (found == index_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, found->second);
  found->second->lastUse = ++uses_;
  return found->second->result;
}

void ResultCache::store(const CacheKey& key, std::shared_ptr<const NodeResult> result,
                        std::size_t bytes, std::uint64_t maker) {
  Entries dropped;
  const std::lock_guard lock(mutex_);
  if (const auto old = index_.find(key); old != index_.end()) drop(old->second, dropped);
  if (bytes > budget_) return;
  entries_.push_front({key, std::move(result), bytes, maker, ++uses_});
  if (bytes >= smallestLargeResult) large_.push_back(entries_.begin());
  index_.emplace(key, entries_.begin());
  bytes_ += bytes;
  dropOverBudget(dropped);
}

void ResultCache::dropSuperseded(std::uint64_t maker) {
  if (maker == 0) return;
  Entries dropped;
  const std::lock_guard lock(mutex_);
  std::vector<Entries::iterator> own;
  std::ranges::copy_if(large_, std::back_inserter(own),
                       [&](Entries::iterator entry) { return entry->maker == maker; });
  std::ranges::sort(own, {}, [](Entries::iterator entry) { return entry->lastUse; });
  for (std::size_t at = 0; at + 1 < own.size(); ++at) drop(own[at], dropped);
}

void ResultCache::setBudget(std::size_t bytes) {
  Entries dropped;
  const std::lock_guard lock(mutex_);
  budget_ = bytes;
  dropOverBudget(dropped);
}

std::size_t ResultCache::bytes() const {
  const std::lock_guard lock(mutex_);
  return bytes_;
}

void ResultCache::clear() {
  Entries dropped;
  const std::lock_guard lock(mutex_);
  while (!entries_.empty()) drop(entries_.begin(), dropped);
}

void ResultCache::drop(Entries::iterator entry, Entries& dropped) {
  bytes_ -= entry->bytes;
  index_.erase(entry->key);
  if (entry->bytes >= smallestLargeResult) std::erase(large_, entry);
  dropped.splice(dropped.end(), entries_, entry);
}

void ResultCache::dropOverBudget(Entries& dropped) {
  while (bytes_ > budget_) drop(std::prev(entries_.end()), dropped);
}

}  // namespace coppice::detail
