#include "scene/animation/pose_watch.h"

#include "scene/animation/pose.h"

namespace coppice::detail {
namespace {

using Watches = std::vector<std::shared_ptr<PoseWatch>>;

Watches& watchesOf(const Node& node) { return Access::extras(const_cast<Node&>(node)).poseWatches; }

void dropCleared(Watches& watches) {
  std::erase_if(watches, [](const auto& watch) { return watch->pose == nullptr; });
}

}  // namespace

void addWatch(const Node& node, std::shared_ptr<PoseWatch> watch) {
  Watches& watches = watchesOf(node);
  if (watches.size() == watches.capacity()) dropCleared(watches);
  watches.push_back(std::move(watch));
  Access::set(node, Flag::Watched);
}

void tellPosesOfMove(const Node& node) {
  Watches& watches = watchesOf(node);
  dropCleared(watches);
  for (const auto& watch : watches) watch->pose->invalidate();
  Access::set(node, Flag::Watched, !watches.empty());
}

void releasePosesOf(const Node& node) {
  Access::set(node, Flag::Watched, false);
  for (const auto& watch : std::exchange(watchesOf(node), {})) {
    if (watch->pose != nullptr) watch->pose->unbind();
  }
}

}  // namespace coppice::detail
