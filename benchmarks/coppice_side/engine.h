#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "coppice/scene/culler.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/transform.h"

#include "scene/recipe.h"

namespace bench {

/// Coppice as the workloads see it: on two threads, through its public API.
class CoppiceEngine {
 public:
  using Group = coppice::Group;
  using Node = std::shared_ptr<coppice::Transform>;

  CoppiceEngine();

  Group& root() { return scene_.root(); }
  const std::shared_ptr<coppice::Shape>& leaf(std::uint32_t key) const { return leaves_[key]; }
  /// With a mesh of its own.
  std::shared_ptr<coppice::Shape> copyOfLeaf(std::uint32_t key) const;
  void addMesh(const Triangles& triangles);

  Node makeTransform(const Point& position, Turn turn) const {
    return coppice::make<coppice::Transform>(coppice::Trs{toVector(position), rotations_[turn]});
  }

  void setRotation(coppice::Transform& node, Turn turn) const {
    node.setRotation(rotations_[turn]);
  }

  void setPose(coppice::Transform& node, const Point& position, Turn turn) const {
    node.setTranslation(toVector(position));
    node.setRotation(rotations_[turn]);
  }

  void setRotations(std::span<const Node> nodes, std::span<const Turn> turns);

  /// Updates, culls and makes the draw list.
  void runFrame(const Camera& camera);
  FrameCounts lastFrame() const { return {stats_.drawn, stats_.drawCalls}; }

  /// The first pick builds what it needs.
  static void prepareToPick() {}
  /// The distance to the nearest hit.
  std::optional<double> pick(const PickRay& ray) const;

 protected:
  static coppice::Vec3 toVector(const Point& point) { return {point.x, point.y, point.z}; }
  static coppice::View toView(const Camera& camera);

  coppice::Scene scene_;
  coppice::FrameStats stats_;

 private:
  coppice::Culler culler_;
  std::array<std::shared_ptr<coppice::Shape>, leafCount> leaves_;
  std::array<coppice::Quat, turnCount> rotations_{};
  std::vector<coppice::Quat> batch_;
};

}  // namespace bench
