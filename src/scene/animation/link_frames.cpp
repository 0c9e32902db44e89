#include "scene/animation/link_frames.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <glm/gtc/matrix_inverse.hpp>

#include "core/math/finite.h"
#include "core/text/text.h"
#include "scene/nodes/placements.h"

namespace coppice::detail {
namespace {

bool isRobotLink(const Node& node) { return dynamic_cast<const RobotLink*>(&node) != nullptr; }

bool isGimbal(const Node& node) { return dynamic_cast<const Gimbal*>(&node) != nullptr; }

/// The translation and the rotation of a matrix that may have a scale too.
Trs rigidPartOf(const Mat4& matrix, const Node& link) {
  const Mat3 axes(glm::normalize(Vec3(matrix[0])), glm::normalize(Vec3(matrix[1])),
                  glm::normalize(Vec3(matrix[2])));
  if (!isFinite(Vec3(matrix[3])) || !(glm::determinant(axes) > 0.99)) {
    throw UsageError("the pose of link " + quote(link.name()) + " must be finite and rigid");
  }
  return {Vec3(matrix[3]), glm::quat_cast(axes)};
}

void requireUnmoved(const Mat4& pose, const Mat4& wanted, const Node& link) {
  for (int column = 0; column < 4; ++column) {
    if (glm::distance(pose[column], wanted[column]) < 1e-6) continue;
    throw UsageError("link " + quote(link.name()) +
                     " cannot be moved, since it has no joint or transform of its own above it");
  }
}

}  // namespace

LinkFrames::LinkFrames(std::span<const Frame> groups) {
  std::vector<bool> isNeeded(groups.size());
  for (std::size_t at = groups.size(); at-- > 0;) {
    if (isRobotLink(*groups[at].node) || isGimbal(*groups[at].node)) isNeeded[at] = true;
    if (isNeeded[at] && groups[at].parent != noFrame) isNeeded[groups[at].parent] = true;
  }
  std::vector<std::size_t> keptAt(groups.size());
  for (std::size_t at = 0; at < groups.size(); ++at) {
    if (!isNeeded[at]) continue;
    const auto& [node, parent] = groups[at];
    keptAt[at] = frames_.size();
    if (isRobotLink(*node)) links_.push_back({frames_.size()});
    if (isGimbal(*node)) gimbals_.push_back(frames_.size());
    frames_.push_back({node, parent == noFrame ? noFrame : keptAt[parent]});
  }
  findMovers();
}

/// A joint comes first, since its next value undoes the move.
void LinkFrames::findMovers() {
  std::vector<std::size_t> children(frames_.size());
  for (const Frame& frame : frames_) {
    if (frame.parent != noFrame) ++children[frame.parent];
  }
  for (Link& link : links_) {
    for (std::size_t at = frames_[link.frame].parent;
         at != noFrame && children[at] == 1 && !isRobotLink(*frames_[at].node);
         at = frames_[at].parent) {
      const Node* node = frames_[at].node.get();
      const bool isJoint = dynamic_cast<const Joint*>(node) != nullptr;
      if (isJoint || (link.mover == noFrame && dynamic_cast<const Transform*>(node)))
        link.mover = at;
      if (isJoint) break;
    }
  }
}

Mat4 LinkFrames::between(std::size_t frame, std::size_t above) const {
  Mat4 matrix(1);
  for (; frame != above; frame = frames_[frame].parent) {
    matrix = localMatrix(*frames_[frame].node) * matrix;
  }
  return matrix;
}

Mat4 LinkFrames::pose(std::size_t link) const { return between(links_[link].frame, noFrame); }

std::vector<Mat4> LinkFrames::placeFrames() const {
  std::vector<Mat4> placed;
  placed.reserve(frames_.size());
  for (const Frame& frame : frames_) {
    const Mat4 local = localMatrix(*frame.node);
    placed.push_back(frame.parent == noFrame ? local : placed[frame.parent] * local);
  }
  return placed;
}

std::vector<Mat4> LinkFrames::poses() const {
  const std::vector<Mat4> placed = placeFrames();
  std::vector<Mat4> poses;
  poses.reserve(links_.size());
  for (const Link& link : links_) poses.push_back(placed[link.frame]);
  return poses;
}

void LinkFrames::setPoses(std::span<const Mat4> poses) const {
  if (poses.size() != links_.size()) {
    throw UsageError(fmt::format("the robot has {} links, but {} poses were given", links_.size(),
                                 poses.size()));
  }
  std::vector<std::pair<Transform*, Trs>> moves;
  moves.reserve(links_.size());
  std::vector<Mat4> placed(frames_.size());
  std::size_t next = 0;  // The next link in depth-first order is the one that a mover leads to.
  for (std::size_t at = 0; next < links_.size(); ++at) {
    const Mat4 above = frames_[at].parent == noFrame ? Mat4(1) : placed[frames_[at].parent];
    const auto& [frame, mover] = links_[next];
    const Node& link = *frames_[frame].node;
    if (at == mover) {
      auto& transform = static_cast<Transform&>(*frames_[at].node);
      const Mat4 stretch =
          toMatrix({transform.scale() * transform.offset(), Quat(1, 0, 0, 0), transform.scale()});
      // The pose of the link's origin stays exact if the robot is scaled, and the scale stays too.
      const Mat4 below = stretch * between(frame, at);
      const Trs target = rigidPartOf(glm::affineInverse(above) * poses[next], link);
      const Quat rotation = target.rotation * glm::conjugate(rigidPartOf(below, link).rotation);
      const Vec3 translation = target.translation - rotation * Vec3(below[3]);
      moves.emplace_back(&transform, Trs{translation, rotation, transform.scale()});
      placed[at] = above * toMatrix({translation, glm::normalize(rotation)}) * stretch;
    } else {
      placed[at] = above * localMatrix(*frames_[at].node);
    }
    if (at != frame) continue;
    if (mover == noFrame) requireUnmoved(placed[at], poses[next], link);
    ++next;
  }
  for (const auto& [transform, trs] : moves) transform->setTrs(trs);
}

void LinkFrames::turnGimbals(const NameIndex& linkNames) const {
  if (gimbals_.empty() || links_.empty()) return;
  const std::vector<Mat4> placed = placeFrames();
  const Mat4& base = placed[links_.front().frame];
  for (const std::size_t at : gimbals_) {
    auto& gimbal = static_cast<Gimbal&>(*frames_[at].node);
    const std::size_t parent = frames_[at].parent;
    const Mat4 parentFromRoot = parent == noFrame ? Mat4(1) : glm::affineInverse(placed[parent]);
    Mat4 turn = parentFromRoot * base;
    if (!gimbal.target().empty()) {
      const std::size_t target = linkNames.find(gimbal.target());
      if (target == NameIndex::notFound) continue;
      const Vec3 way =
          Vec3(parentFromRoot * placed[links_[target].frame][3]) - gimbal.translation();
      if (!std::isnormal(glm::dot(way, way)) || !isFinite(turn)) continue;
      turn = lookAlong(Vec3(0), way, Vec3(turn[2]));
    }
    if (const auto trs = toTrs(Mat4(Mat3(turn)), 1e-6)) gimbal.setRotation(trs->rotation);
  }
}

}  // namespace coppice::detail
