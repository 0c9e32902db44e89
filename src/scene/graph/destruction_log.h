#pragma once

#include <cstdint>
#include <vector>

#include "coppice/scene/object.h"

/// The addresses of the objects that were destroyed lately, so that a cache of their copies need
/// not look at all that it holds. There is one log for the process. It takes no lock, so any thread
/// may write or read it, and so may a forked child.
namespace coppice::detail {

/// Notes the object if it is one that renderers copy: a resource or a drawable.
void logDestruction(const Object& object) noexcept;

/// One reader's place in the log. It starts at the end.
class DestructionReader {
 public:
  DestructionReader();

  /// Replaces `dead` with those noted since the last call. Returns false if it cannot list them
  /// all, as after very many.
  bool read(std::vector<const Object*>& dead);

  /// Erases from a map by address each entry whose `owner`, a weak pointer, has expired. It costs
  /// what has died since the last call, and not what the map holds.
  void eraseOrphans(auto& entries) {
    const auto isOrphan = [](const auto& pair) { return pair.second.owner.expired(); };
    if (!read(dead_) || dead_.size() > entries.size()) {
      erase_if(entries, isOrphan);
      return;
    }
    for (const Object* object : dead_) {
      const auto found = entries.find(object);
      if (found != entries.end() && isOrphan(*found)) entries.erase(found);
    }
  }

 private:
  std::uint64_t position_;
  std::vector<const Object*> dead_;  // Kept for its memory.
};

}  // namespace coppice::detail
