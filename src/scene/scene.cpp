#include "coppice/scene/scene.h"

#include <algorithm>

#include "coppice/scene/background_work.h"

#include "scene/graph.h"
#include "scene/loop/stage.h"
#include "scene/paging/pager.h"
#include "scene/scene_handle.h"
#include "scene/scene_state.h"

namespace coppice {

Scene::State::State(Scene& scene) : stage(std::make_unique<detail::Stage>()), table(scene, *root) {}

Scene::State::~State() = default;

Scene::Scene() : state_(std::make_unique<State>(*this)) {}

Scene::Scene(Scene&& other) noexcept { *this = std::move(other); }

Scene& Scene::operator=(Scene&& other) noexcept {
  if (this == &other) return *this;
  // The windows of both now show this one.
  const auto former = state_ ? std::move(state_->handles) : decltype(State::handles)();
  state_ = std::move(other.state_);
  for (const auto& weak : former) {
    const auto handle = weak.lock();
    if (!handle) continue;
    ++handle->generation_;
    handle->scene_ = nullptr;
    if (state_) state_->handles.push_back(handle);
  }
  if (!state_) return *this;
  state_->table.setScene(*this);
  for (const auto& weak : state_->handles) {
    if (const auto handle = weak.lock()) handle->scene_ = this;
  }
  return *this;
}

Scene::~Scene() {
  if (!state_) return;
  for (const auto& weak : state_->handles) {
    if (const auto handle = weak.lock()) {
      ++handle->generation_;
      handle->scene_ = nullptr;
    }
  }
}

Group& Scene::root() { return *state_->root; }

const Group& Scene::root() const { return *state_->root; }

Axis Scene::upAxis() const { return state_->up; }

void Scene::setUpAxis(Axis axis) {
  if (axis == Axis::X) throw UsageError("the up axis must be Y or Z");
  state_->up = axis;
  state_->table.touch();
}

std::uint64_t Scene::revision() const { return state_->table.revision(); }

std::vector<Warning> Scene::warnings() const {
  std::vector<Warning> warnings;
  for (const Node* node : state_->table.members().lightsCamerasAndFog()) {
    if (detail::whereIgnored(*node).onSomePath) {
      warnings.push_back(
          {.cause = detail::describe(*node) +
                    " is below Instances or a ViewportOverlay, and is ignored there"});
    }
  }
  std::ranges::sort(warnings, {}, &Warning::cause);
  for (const BackgroundWork* work : state_->stage->schedule.backgroundWork()) {
    for (Warning& failure : work->warnings()) warnings.push_back(std::move(failure));
  }
  if (const auto& pager = state_->stage->pager) pager->appendWarnings(warnings);
  return warnings;
}

ContentCache& Scene::content() { return state_->stage->content; }

void Scene::post(std::function<void()> edit) { state_->stage->posts.add(std::move(edit)); }

Connection Scene::onPost(std::function<void()> wake) {
  return state_->stage->posts.listen(std::move(wake));
}

void Scene::runPosted() { state_->stage->posts.run(); }

}  // namespace coppice
