#pragma once

#include <cstdint>

#include "scene/access.h"

/// What the placement table tells the schedule. A node with no behaviour at or below it pays one
/// test of its flags.
namespace coppice::detail {

void reschedule(const Node& node, std::int64_t paths);
void rejudge(const Node& top);

/// For each node whose number of paths from the root has just changed by `paths`.
inline void reportNewPaths(const Node& node, std::int64_t paths) {
  if (Access::hasAny(node, Flag::HasBehaviours, Flag::Ordered, Flag::Judged)) {
    reschedule(node, paths);
  }
}

/// For a node that may have been hidden, shown, disabled or enabled.
inline void reportNewState(const Node& node) {
  if (Access::has(node, Flag::Judged)) rejudge(node);
}

}  // namespace coppice::detail
