#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include <osg/Geode>
#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osgUtil/IntersectionVisitor>
#include <osgUtil/SceneView>

#include "scene/recipe.h"

namespace bench {

/// OpenSceneGraph as the workloads see it, set up for speed: shared geodes, geometries and state
/// sets, matrices from a table, and neither small-feature culling nor near and far computation.
class OsgEngine {
 public:
  using Group = osg::Group;
  using Node = osg::ref_ptr<osg::MatrixTransform>;

  OsgEngine();

  Group& root() { return *root_; }
  osg::Geode* leaf(std::uint32_t key) const { return leaves_[key]; }
  /// With a geometry of its own.
  osg::ref_ptr<osg::Geometry> copyOfLeaf(std::uint32_t key) const;
  void addMesh(const Triangles& triangles);

  Node makeTransform(const Point& position, Turn turn) const {
    return new osg::MatrixTransform(toMatrix(toVector(position), turn));
  }

  void setRotation(osg::MatrixTransform& node, Turn turn) const {
    node.setMatrix(toMatrix(node.getMatrix().getTrans(), turn));
  }

  void setPose(osg::MatrixTransform& node, const Point& position, Turn turn) const {
    node.setMatrix(toMatrix(toVector(position), turn));
  }

  void setRotations(std::span<const Node> nodes, std::span<const Turn> turns) const {
    for (std::size_t i = 0; i < nodes.size(); ++i) setRotation(*nodes[i], turns[i]);
  }

  void runFrame(const Camera& camera);
  FrameCounts lastFrame() const;

  /// Gives each geometry a k-d tree.
  void prepareToPick();
  std::optional<double> pick(const PickRay& ray);

 protected:
  osg::ref_ptr<osgUtil::SceneView> view_ = new osgUtil::SceneView;

 private:
  static osg::Vec3d toVector(const Point& point) { return {point.x, point.y, point.z}; }

  osg::Matrix toMatrix(const osg::Vec3d& position, Turn turn) const {
    osg::Matrix matrix = rotations_[turn];
    matrix.setTrans(position);
    return matrix;
  }

  osg::ref_ptr<osg::Group> root_ = new osg::Group;
  osg::ref_ptr<osg::FrameStamp> stamp_ = new osg::FrameStamp;
  std::array<osg::ref_ptr<osg::Geode>, leafCount> leaves_;
  std::vector<osg::ref_ptr<osg::Geometry>> geometries_;
  std::array<osg::Matrix, turnCount> rotations_;
  osgUtil::IntersectionVisitor picker_;
};

}  // namespace bench
