#pragma once

#include "scene/access.h"

namespace coppice::detail {

/// Fires `updated` on the object and along each path above it, or queues that if a slot is running
/// or a batch is open. Call it only for an object that is `Heard`, or that a heard node holds.
void announce(Object& changed, Actions actions, Node* child = nullptr);

inline void announceIfHeard(Node& changed, Actions actions, Node* child = nullptr) {
  if (Access::has(changed, Flag::Heard)) announce(changed, actions, child);
}

/// As `Object::notify`, for a change that leaves a renderer's copy of a part as good as it was.
void notifyWithoutRevising(Object& object, Actions actions);

/// Flags an object, and every node below it, as `Heard`.
void markHeard(const Object& top);

}  // namespace coppice::detail
