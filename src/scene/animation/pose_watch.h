#pragma once

#include <memory>

#include "scene/access.h"

/// How a pose hears of changes to the nodes that it depends on.
namespace coppice::detail {

class Pose;

/// Shared by a pose and its nodes. The pose lets go of them all at once by clearing it, and each
/// node drops it later.
struct PoseWatch {
  Pose* pose;
};

void addWatch(const Node& node, std::shared_ptr<PoseWatch> watch);

/// For a node with the flag `Watched` whose matrix has changed.
void tellPosesOfMove(const Node& node);

void releasePosesOf(const Node& node);

/// To be called before a node gains or loses a parent, or dies.
inline void tellPosesOfRelinking(const Node& node) {
  if (Access::has(node, Flag::Watched)) releasePosesOf(node);
}

}  // namespace coppice::detail
