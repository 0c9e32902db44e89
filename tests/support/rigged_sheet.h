#pragma once

#include <memory>
#include <random>
#include <vector>

#include "coppice/geometry/normals.h"
#include "coppice/geometry/primitives.h"
#include "coppice/scene/path.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/transform.h"

namespace coppice::test {

/// Binds every vertex to joint 0.
inline MeshData boundToOneJoint(MeshData mesh) {
  mesh.influences = std::vector<Influence>(mesh.positions.size(), {0, 1});
  return mesh;
}

/// A sheet that faces +Z, with a random tree of joints, random weights and random morph targets.
class RiggedSheet {
 public:
  struct Counts {
    std::size_t joints = 0;
    std::size_t influences = 0;
    std::size_t targets = 0;
  };

  explicit RiggedSheet(const Counts& counts) {
    std::vector<Mat4> inverseBinds;
    for (std::size_t joint = 0; joint < counts.joints; ++joint) {
      Group& parent = joint < 2 ? *root : *joints[random_() % joint];
      joints.push_back(parent.add<Transform>(randomTrs(0.5)));
      inverseBinds.push_back(glm::inverse(worldTransform(*joints.back())));
    }
    holder = root->add<Transform>(randomTrs(0.5));
    shape = holder->add<Shape>(randomMesh(counts));
    if (joints.empty()) return;
    shape->setSkin(make<Skin>(std::vector<std::shared_ptr<Group>>(joints.begin(), joints.end()),
                              inverseBinds));
  }

  /// Moves every joint a little, and changes every weight.
  void shake() {
    for (const auto& joint : joints) {
      const Trs step = randomTrs(0.08);
      joint->setTrs({joint->translation() + step.translation, joint->rotation() * step.rotation,
                     joint->scale() * step.scale});
    }
    std::vector<float> weights = shape->morphWeights();
    for (float& weight : weights) weight = random_() % 4 == 0 ? 0 : Vec3f(randomVector(1)).x;
    shape->setMorphWeights(weights);
  }

  /// The pose in the world, straight from glTF's formulas. Each node must have one path.
  MeshData expectedMesh() const {
    MeshData mesh = shape->mesh()->data();
    const std::vector<float> weights = shape->morphWeights();
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
      Vec3 position(mesh.positions[vertex]);
      Vec3 normal(mesh.normals[vertex]);
      Vec3 tangent(mesh.tangents[vertex]);
      for (std::size_t target = 0; target < weights.size(); ++target) {
        position += Vec3(mesh.targets[target].positions[vertex] * weights[target]);
        normal += Vec3(mesh.targets[target].normals[vertex] * weights[target]);
        tangent += Vec3(mesh.targets[target].tangents[vertex] * weights[target]);
      }
      const Mat4 matrix = worldFromVertex(vertex);
      mesh.positions.edit()[vertex] = transformPoint(matrix, position);
      mesh.normals.edit()[vertex] = transformNormal(matrix, normal);
      mesh.tangents.edit()[vertex] =
          Vec4f(glm::normalize(transformVector(matrix, tangent)), mesh.tangents[vertex].w);
    }
    mesh.influences = {};
    mesh.targets = {};
    return mesh;
  }

  std::shared_ptr<Group> root = make<Group>();
  std::vector<std::shared_ptr<Transform>> joints;
  std::shared_ptr<Transform> holder;  ///< The shape's parent.
  std::shared_ptr<Shape> shape;

 private:
  Vec3 randomVector(double reach) {
    std::uniform_real_distribution<double> number(-reach, reach);
    return Vec3{number(random_), number(random_), number(random_)};
  }

  Trs randomTrs(double reach) {
    return {randomVector(reach), Quat(randomVector(reach)), 1.0 + randomVector(reach / 4)};
  }

  MeshData randomMesh(const Counts& counts) {
    MeshData mesh =
        withTangents(planeMesh({.size = Vec2(1.4), .facing = Axis::Z, .columns = 9, .rows = 9}));
    for (std::size_t index = 0; index < mesh.positions.size() * counts.influences; ++index) {
      mesh.influences.edit().push_back({static_cast<std::uint32_t>(random_() % counts.joints),
                                        static_cast<float>(random_() % 5 + index % 2)});
    }
    const auto offsets = [&](double reach) {
      std::vector<Vec3f> values(mesh.positions.size());
      for (Vec3f& value : values) value = randomVector(reach);
      return values;
    };
    for (std::size_t target = 0; target < counts.targets; ++target) {
      mesh.targets.push_back({"", offsets(0.01), offsets(0.1), offsets(0.1)});
    }
    return mesh;
  }

  Mat4 worldFromVertex(std::size_t vertex) const {
    if (!shape->skin()) return worldTransform(*shape);
    const MeshData& mesh = shape->mesh()->data();
    const std::size_t each = influencesPerVertex(mesh);
    Mat4 sum(0);
    for (const auto [joint, weight] : std::span(mesh.influences).subspan(vertex * each, each)) {
      sum += worldTransform(*joints[joint]) * shape->skin()->inverseBindMatrices()[joint] *
             double{weight};
    }
    return sum / sum[3][3];
  }

  std::mt19937 random_{7};
};

}  // namespace coppice::test
