#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "coppice/scene/joint.h"

#include "scene/animation/name_index.h"

namespace coppice::detail {

/// The groups on the way from a robot's root to its links and gimbals, through which their poses
/// are read and set.
class LinkFrames {
 public:
  static constexpr std::size_t noFrame = std::numeric_limits<std::size_t>::max();

  struct Frame {
    std::shared_ptr<Node> node{};
    std::size_t parent = noFrame;
  };

  LinkFrames() = default;
  /// From all the groups of a robot, in depth-first order.
  explicit LinkFrames(std::span<const Frame> groups);

  Mat4 pose(std::size_t link) const;
  std::vector<Mat4> poses() const;
  void setPoses(std::span<const Mat4> poses) const;
  void turnGimbals(const NameIndex& linkNames) const;

 private:
  struct Link {
    std::size_t frame = 0;
    std::size_t mover =
        noFrame;  // The transform that moves this link, and no other but through it.
  };

  void findMovers();
  /// From each frame's space to the root's parent's.
  std::vector<Mat4> placeFrames() const;
  /// From a frame's space to that of a frame above it, or with `noFrame` to the root's parent's.
  Mat4 between(std::size_t frame, std::size_t above) const;

  std::vector<Frame> frames_;
  std::vector<Link> links_;
  std::vector<std::size_t> gimbals_;
};

}  // namespace coppice::detail
