#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <list>

#include "render/base/object_cache.h"

namespace coppice::detail::render {

/// The device's copies of images that are masks: one for each `ShadingMaterial::maskLevel`. Few are
/// kept, since a cutoff may be animated.
template <class Copy>
class MaskCache {
 public:
  /// A new copy is as `Copy` makes itself. It stays in place at least until `freeOrphans`.
  Copy& get(const Object& image, int level) {
    std::list<Entry>& entries =
        images_.get(image, [](std::list<Entry>& old, auto) { old.clear(); });
    const auto found = std::ranges::find(entries, level, &Entry::level);
    if (found != entries.end()) {
      entries.splice(entries.begin(), entries, found);
    } else {
      constexpr std::size_t kept = 4;
      while (entries.size() >= kept && entries.back().usedIn != job_) entries.pop_back();
      entries.emplace_front().level = level;
    }
    entries.front().usedIn = job_;
    return entries.front().copy;
  }

  /// Before each job.
  void freeOrphans() {
    images_.freeOrphans();
    ++job_;
  }

  std::size_t size() const { return images_.size(); }

 private:
  struct Entry {
    int level = 0;
    std::uint64_t usedIn = 0;
    Copy copy;
  };

  ObjectCache<std::list<Entry>> images_;  // The latest first.
  std::uint64_t job_ = 0;
};

}  // namespace coppice::detail::render
