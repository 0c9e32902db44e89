#include "scene/loop/scene_runtime.h"

#include <algorithm>

#include "coppice/scene/background_work.h"

#include "scene/nodes/placements.h"
#include "scene/paging/pager.h"

namespace coppice {
namespace detail {

SceneState::SceneState(Scene& scene)
    : listener(std::make_unique<SceneRuntime>(*this)), table(scene, *root, *listener) {}

void SceneRuntime::pathsChanged(const Node& node, std::int64_t paths) {
  schedule.pathsChanged(node, paths);
}

void SceneRuntime::activityChanged(const Node& node) { schedule.invalidateActivity(node); }

void SceneRuntime::pageJoined(const Node& page) {
  Pager::of(*page.scene()).join(*PageRecord::ifPaged(page));
}

void SceneRuntime::pageLeft(const Node& page) { state_.pager->leave(*PageRecord::ifPaged(page)); }

void SceneRuntime::viewed(const ViewerId& watcher, const View& view) {
  if (state_.pager) state_.pager->noteView(watcher, view);
}

void SceneRuntime::finishPages(const ViewerId& watcher, const View& view) {
  Pager* pager = state_.pager.get();
  while (pager != nullptr && pager->finishFor(watcher, view))
    finishBehaviours(state_.table.scene());
}

}  // namespace detail

std::vector<Warning> Scene::warnings() const {
  std::vector<Warning> warnings;
  for (const Node* node : state_->table.members().lightsAndSettings()) {
    if (detail::whereIgnored(*node).onSomePath) {
      warnings.push_back(
          {.cause = detail::describe(*node) +
                    " is below Instances or a ViewportOverlay, and is ignored there"});
    }
  }
  std::ranges::sort(warnings, {}, &Warning::cause);
  for (const BackgroundWork* work : detail::runtimeOf(*this).schedule.backgroundWork()) {
    for (Warning& failure : work->warnings()) warnings.push_back(std::move(failure));
  }
  if (const auto& pager = state_->pager) pager->appendWarnings(warnings);
  return warnings;
}

ContentCache& Scene::content() {
  return static_cast<detail::SceneRuntime&>(*state_->listener).content;
}

}  // namespace coppice
