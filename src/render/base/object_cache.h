#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <utility>

#include "scene/graph/destruction_log.h"
#include "scene/nodes/revisions.h"

namespace coppice::detail::render {

/// The device's copies of a scene's resources and drawables.
template <class Copy>
class ObjectCache {
 public:
  /// The copy of `object`. If it is new or out of date, `update(copy, revision)` is called first,
  /// with the revision that the copy was last made from, if any.
  template <class Update>
  Copy& get(const Object& object, const Update& update) {
    const auto [place, added] = entries_.try_emplace(&object);
    Entry& entry = place->second;
    if (added) entry.owner = object.weak_from_this();
    const std::uint32_t revision = revisionOf(object);
    if (entry.revision != revision) {
      update(entry.copy, std::exchange(entry.revision, std::nullopt));
      entry.revision = revision;
    }
    return entry.copy;
  }

  /// Call this before each frame's first `get`, since a new object may have a dead one's address.
  void freeOrphans() { deaths_.eraseOrphans(entries_); }

  std::size_t size() const { return entries_.size(); }

 private:
  struct Entry {
    std::weak_ptr<const Object> owner;
    std::optional<std::uint32_t> revision;
    Copy copy;
  };

  std::unordered_map<const Object*, Entry> entries_;
  DestructionReader deaths_;
};

}  // namespace coppice::detail::render
