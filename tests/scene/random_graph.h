#pragma once

#include <memory>
#include <random>
#include <vector>

#include "coppice/scene/instances.h"
#include "coppice/scene/lod.h"
#include "coppice/scene/material.h"
#include "coppice/scene/mesh.h"
#include "coppice/scene/scene.h"
#include "coppice/scene/switch_group.h"
#include "coppice/scene/transform.h"
#include "coppice/scene/view.h"

namespace coppice::test {

/// A scene, some nodes in and out of it, and seeded edits of every kind.
class RandomGraph {
 public:
  /// The scene is kept near `size` placements, around `center`.
  RandomGraph(unsigned seed, std::uint64_t size, const Vec3& center);
  RandomGraph(const RandomGraph&) = delete;
  RandomGraph& operator=(const RandomGraph&) = delete;
  ~RandomGraph();

  Scene& scene() { return scene_; }

  void grow();
  void edit();

  double uniform(double low, double high);
  std::size_t below(std::size_t count);
  Vec3 point(double reach);
  View view();

 private:
  bool chance(double probability) { return uniform(0, 1) < probability; }
  template <class T>
  const T& oneOf(const std::vector<T>& things) {
    return things[below(things.size())];
  }

  Quat rotation();
  Vec3 scale();
  Mat4 affine();
  InstanceTransform instance();
  MeshData meshData();
  std::shared_ptr<Group> newGroup();
  std::shared_ptr<Node> newLeaf();
  void change(Node& node);
  void changeTransform(Transform& transform);
  void changeInstances(Instances& instances);
  void changeLod(Lod& lod);
  void changeLeaf(Node& node);
  void changeStructure();
  void changeState();

  std::mt19937 random_;
  Vec3 center_;
  Scene scene_;
  std::vector<std::shared_ptr<Group>> groups_;
  std::vector<std::shared_ptr<Node>> nodes_;
  std::vector<std::shared_ptr<Mesh>> meshes_;
  std::vector<std::shared_ptr<Material>> materials_;
  std::vector<std::shared_ptr<Switch>> switches_;
};

}  // namespace coppice::test
