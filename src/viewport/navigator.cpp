#include "viewport/navigator.h"

#include <cmath>

#include "coppice/scene/bounds.h"

#include "core/math/finite.h"

namespace coppice::detail {
namespace {

Vec3 forwardOf(const View& view) { return -Vec3(view.worldFromCamera[2]); }

}  // namespace

Navigator::Navigator(SceneHandle& scene, FrameLoop& loop) : scene_(&scene), loop_(&loop) {
  applyView(viewFraming(make<Group>(), loop.size()));
}

void Navigator::setMode(Navigation mode) {
  const bool wasFlying = std::exchange(mode_, mode) == Navigation::Fly;
  if (wasFlying && camera_.empty()) aimAt(framedBounds(scene_->get().root()));
}

void Navigator::setCamera(const Path& camera) {
  if (camera.empty()) {
    if (!camera_.empty()) useBuiltIn(savedView_);
    framingIsNew_ = framing_.has_value();
    return;
  }
  const View before = loop_->view();
  loop_->setCamera(camera);
  if (std::exchange(camera_, camera).empty()) savedView_ = before;
}

void Navigator::setView(const View& view) {
  validate(view);
  requireFinite(view.worldFromCamera, "a camera's pose");
  useBuiltIn(view);
  framing_.reset();
  aimAt(framedBounds(scene_->get().root()));
}

void Navigator::frame(const Path& subject) {
  if (!subject.empty() && subject.stale()) throw UsageError("a stale path cannot be framed");
  setCamera({});
  const View& view = loop_->view();
  const FramingOptions present{.lens = view.lens, .direction = forwardOf(view)};
  framing_ = Framing{subject, framing_ ? framing_->options : present};
  framingIsNew_ = true;
  tryFraming();
}

void Navigator::reset() {
  framing_ = Framing();
  frame({});
}

void Navigator::steer() {
  if (!camera_.empty() && camera_.stale()) setCamera({});
  orbit_.up = fly_.up = scene_->get().upAxis();
  if (camera_.empty() && mode_ != Navigation::Off) {
    View view = loop_->view();
    const double step = loop_->pendingStep();
    const bool moved = mode_ == Navigation::Orbit ? orbit_.steer(view, input_, loop_->size(), step)
                                                  : fly_.steer(view, input_, loop_->size(), step);
    if (moved) applyView(view);
  }
  input_.endFrame();
}

// A behaviour may have set the loop's view or its camera.
void Navigator::adoptFromLoop() {
  const bool switched = loop_->camera() != camera_;
  if (switched && camera_.empty()) savedView_ = appliedView_;
  camera_ = loop_->camera();
  if (!camera_.empty() || (!switched && loop_->view() == appliedView_)) return;
  appliedView_ = loop_->view();
  if (switched || framing_) aimAt(framedBounds(scene_->get().root()));
  framing_.reset();
}

bool Navigator::afterFrame() {
  adoptFromLoop();
  if (!camera_.empty() && camera_.stale()) setCamera({});
  if (camera_.empty()) tryFraming();
  if (sized_) framingIsNew_ = false;
  return std::exchange(framed_, false);
}

void Navigator::applyView(const View& view) {
  loop_->setView(view);
  appliedView_ = view;
}

void Navigator::useBuiltIn(const View& view) {
  applyView(view);
  camera_ = {};
}

void Navigator::tryFraming() {
  if (!framing_ || !sized_) return;
  const bool whole = framing_->subject.empty() || framing_->subject.stale();
  const Path subject = whole ? Path(scene_->get().root()) : framing_->subject;
  const Box box = framedBounds(subject.node()).transformed(worldTransform(subject));
  if (whole && box.empty()) return;
  applyView(viewFraming(subject, loop_->size(), framing_->options));
  framing_.reset();
  framed_ = true;
  aimAt(box);
}

void Navigator::aimAt(const Box& box) {
  const View& view = loop_->view();
  const Vec3 eye(view.worldFromCamera[3]);
  const double diagonal = box.empty() ? 0 : glm::length(box.size());
  const double reach = std::isnormal(diagonal) ? diagonal : 10;
  const double depth = box.empty() ? 0 : glm::dot(box.center() - eye, forwardOf(view));
  orbit_.target = eye + forwardOf(view) * std::max(depth, reach / 10);
  fly_.speed = reach / 3;
}

}  // namespace coppice::detail
