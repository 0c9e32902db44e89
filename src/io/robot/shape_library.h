#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <utility>

#include "coppice/scene/group.h"
#include "coppice/scene/material.h"

#include "io/robot/assembly.h"
#include "io/robot/primitives.h"

namespace coppice::detail {

/// What a shape is for. A collision shape needs no materials.
enum class ShapeUse { Visual, Collision };

/// Nodes that several links may share, and the scale that one of them needs. The node may be null.
struct ScaledShape {
  std::shared_ptr<Node> node{};
  Vec3 scale{1};
};

/// Loads a model as a robot's mesh: without lights and cameras, and in its own axes.
Model loadRobotMesh(const std::filesystem::path& file, RobotElement element, PartNeeds needs);

/// All the triangles below a node as one mesh, with only those attributes that all of them have.
MeshData joinedMesh(const Node& top);

/// Adds what `read` gives, if anything. It is not drawn at first, so a fault is only a warning.
void addCollisionShape(RobotLink& link, RobotElement element,
                       const std::function<std::shared_ptr<Node>()>& read);

/// Makes the shapes of links. Equal ones, and meshes from one file, are shared.
class ShapeLibrary {
 public:
  /// ROS turns a glTF mesh Z-up, and Gazebo does not.
  enum class GltfAxes { Kept, Turned };
  explicit ShapeLibrary(GltfAxes gltfAxes) : gltfAxes_(gltfAxes) {}

  /// See `scaledPrimitive`.
  ScaledShape primitive(RobotPrimitive kind, const Vec3& size, RobotElement element);
  /// Null, after a warning, if there is no such file. Ask for the visuals first, so that a file
  /// with both uses is read once.
  std::shared_ptr<Node> mesh(const std::string& reference, RobotElement element, ShapeUse use);

  /// Gives the material to those shapes that have no colours of their own.
  std::shared_ptr<Node> withFallbackMaterial(const std::shared_ptr<Node>& bare,
                                             const std::shared_ptr<Material>& material,
                                             RobotElement element);
  /// Gives it to all.
  std::shared_ptr<Node> withMaterial(const std::shared_ptr<Node>& bare,
                                     const std::shared_ptr<Material>& material,
                                     RobotElement element);
  /// Gives all a colour through which the visuals can be seen.
  std::shared_ptr<Node> asCollisionShape(const std::shared_ptr<Node>& bare, RobotElement element);

 private:
  std::shared_ptr<Node> load(const std::filesystem::path& file, RobotElement element, ShapeUse use);
  std::shared_ptr<Node> painted(const std::shared_ptr<Node>& bare,
                                const std::shared_ptr<Material>& material, bool all,
                                RobotElement element);

  GltfAxes gltfAxes_;
  std::map<std::pair<RobotPrimitive, std::array<double, 3>>, std::shared_ptr<Node>> primitives_;
  std::map<std::pair<const RobotFile*, std::string>, std::optional<std::filesystem::path>> found_;
  std::map<std::filesystem::path, std::shared_ptr<Node>> meshes_;
  std::map<std::tuple<std::shared_ptr<Node>, std::shared_ptr<Material>, bool>,
           std::shared_ptr<Node>>
      painted_;
  std::shared_ptr<Material> collisionMaterial_;
};

}  // namespace coppice::detail
