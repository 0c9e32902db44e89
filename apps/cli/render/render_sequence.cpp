#include "render/render_sequence.h"

#include "coppice/geometry/primitives.h"
#include "coppice/scene/bounds.h"
#include "coppice/scene/transform.h"

namespace coppice::cli {
namespace {

Box boundsInSpace(const Mat4& spaceFromWorld, const Scene& scene) {
  const auto space = make<Group>();
  space->add<AffineTransform>(spaceFromWorld)->addChild(scene.root().child(0));
  return framedBounds(*space, Fit::Vertices);
}

void addBoxTo(Group& group, const Mat4& groupFromSpace, const Box& box) {
  if (box.empty()) return;
  const Mat4 spaceFromCube = toMatrix({.translation = box.center(), .scale = box.size()});
  group.add<AffineTransform>(groupFromSpace * spaceFromCube)->add<Shape>(boxMesh());
}

}  // namespace

Sequence::Sequence(const Scene& scene, const CameraChoice& camera, Plan plan)
    : scene_(scene), camera_(camera), plan_(std::move(plan)) {
  if (plan_.animator) {
    startTime_ = plan_.animator->time();
    plan_.animator->setLooping(true);
  }
  if (plan_.turns) {
    const Box bounds = boundsOverTime();
    pivot_ = camera.target().value_or(bounds.empty() ? Vec3(0) : bounds.center());
  }
  if (!camera.isInScene()) firstView_ = viewOfAllFrames();
}

View Sequence::show(int frame) const {
  pose(frame);
  View view = camera_.isInScene() ? camera_.view(scene_, plan_.size, plan_.file) : firstView_;
  view.worldFromCamera = turnAt(frame) * view.worldFromCamera;
  return view;
}

std::optional<double> Sequence::naturalRate() const {
  if (!plan_.animator || clipDuration() <= 0) return std::nullopt;
  return plan_.frames / clipDuration();
}

double Sequence::clipDuration() const {
  return plan_.animator->clips()[plan_.animator->currentClip().value_or(0)].duration();
}

void Sequence::pose(int frame) const {
  if (plan_.animator) plan_.animator->seek(startTime_ + clipDuration() * frame / plan_.frames);
}

// What happens to the camera, in the world.
Mat4 Sequence::turnAt(int frame) const {
  if (!plan_.turns) return Mat4(1);
  const Quat turn = glm::angleAxis(2 * pi * frame / plan_.frames, unitVector(scene_.upAxis()));
  return toMatrix({.translation = pivot_ - turn * pivot_, .rotation = turn});
}

Box Sequence::boundsOverTime() const {
  Box bounds;
  for (int frame = 0; frame < (plan_.animator ? plan_.frames : 1); ++frame) {
    pose(frame);
    bounds.extend(framedBounds(scene_.root(), Fit::Vertices));
  }
  return bounds;
}

// Frames a stand-in: each frame's box as the first camera would see it. The boxes are in the
// camera's axes, where they waste the least of the picture.
View Sequence::viewOfAllFrames() const {
  const Mat4 worldFromAxes(Mat3(camera_.view(scene_, plan_.size, plan_.file).worldFromCamera));
  Scene standIn;
  standIn.setUpAxis(scene_.upAxis());
  for (int frame = 0; frame < plan_.frames; ++frame) {
    pose(frame);
    addBoxTo(standIn.root(), worldFromAxes,
             boundsInSpace(glm::inverse(turnAt(frame) * worldFromAxes), scene_));
  }
  return camera_.view(standIn, plan_.size, plan_.file);
}

}  // namespace coppice::cli
