#include "io/gltf/read/nodes.h"

#include <span>
#include <unordered_map>

#include <fmt/core.h>

#include "coppice/core/limits.h"
#include "coppice/core/parallel.h"
#include "coppice/scene/clone.h"
#include "coppice/scene/transform.h"

#include "io/gltf/read/attachments.h"
#include "io/imported/hierarchy.h"
#include "scene/graph/object_state.h"

namespace coppice::detail::gltf {
namespace {

// Matrices are written from floats, often with six digits.
constexpr double matrixTolerance = 1e-5;

std::shared_ptr<Group> readMatrixTransform(const Json& json) {
  std::array<double, 16> numbers{};
  json.numbers(numbers);
  Mat4 matrix(1);
  for (int column = 0; column < 4; ++column) {
    if (std::abs(numbers[4 * column + 3] - matrix[column][3]) > matrixTolerance) {
      json.fail("is not affine: its last row is not 0, 0, 0, 1 (glTF lists it by columns)");
    }
    for (int row = 0; row < 3; ++row) matrix[column][row] = numbers[4 * column + row];
  }
  return imported::transformFrom(matrix);
}

std::shared_ptr<Group> readNodeTransform(const Json& node) {
  const Json translation = node["translation"];
  const Json rotation = node["rotation"];
  const Json scale = node["scale"];
  if (const Json matrix = node["matrix"]) {
    auto transform = readMatrixTransform(matrix);
    if (!translation && !rotation && !scale) return transform;
    // glTF forbids both, but some writers add an identity matrix to every node.
    const auto* plain = dynamic_cast<const Transform*>(transform.get());
    if (plain == nullptr || plain->matrix() != Mat4(1)) {
      node.warn("has both a matrix and a translation, rotation or scale: the matrix is used");
      return transform;
    }
  }
  const Vec4 xyzw = rotation.vector(Vec4(0, 0, 0, 1));
  return make<Transform>(Trs{translation.vector(Vec3(0)), Quat(xyzw.w, xyzw.x, xyzw.y, xyzw.z),
                             scale.vector(Vec3(1))});
}

std::shared_ptr<Group> readBareNode(const Json& json) {
  std::shared_ptr<Group> node = readNodeTransform(json);
  copyNameAndExtras(json, *node);
  return node;
}

/// Null for a node that has, or may have, something to report: that must be done in order.
std::shared_ptr<Group> readBareNodeQuietly(const Json& json) {
  try {
    const bool mayWarn =
        json["matrix"] && (json["translation"] || json["rotation"] || json["scale"]);
    return mayWarn ? nullptr : readBareNode(json);
  } catch (const Error&) {
    return nullptr;
  }
}

void readMorphWeights(const Json& json, Shape& shape) {
  if (json.elementCount() == 0) return;
  std::vector<float> weights;
  for (const Json weight : json.elements()) weights.push_back(weight.single(0));
  if (const std::size_t targets = shape.morphWeights().size(); weights.size() != targets) {
    json.warn(fmt::format("has {} weights for {} morph targets", weights.size(), targets));
    weights.resize(targets);
  }
  shape.setMorphWeights(weights);
}

/// Builds children before their parents, so that no new edge has ancestors to check or tell.
class HierarchyBuilder {
 public:
  HierarchyBuilder(const Document& document, Accessors& accessors, Meshes& meshes)
      : document_(document), accessors_(accessors), meshes_(meshes) {}

  Hierarchy build(const NodeOrder& order) && {
    parallelFor(order.childrenFirst.size(), 2048, [&](std::size_t begin, std::size_t end) {
      for (const std::size_t index : std::span(order.childrenFirst).subspan(begin, end - begin)) {
        nodes_[index] = readBareNodeQuietly(document_.nodes[index]);
      }
    });
    const double share = 0.5 / static_cast<double>(order.childrenFirst.size() + 1);
    double progress = 0.2;  // Parsing came before, and the images come after.
    for (const std::size_t index : order.childrenFirst) {
      document_.source.setProgress(progress += share);
      document_.nodes[index].blame([&] { buildNode(index); });
    }
    auto root = make<Group>();
    if (order.scene) copyNameAndExtras(*order.scene, *root);
    std::uint64_t placements = 0;
    for (const std::size_t index : order.roots) {
      placements = checked(placements + placements_[index], order.scene.value_or(document_.root));
      root->addChild(nodes_[index]);
    }
    return {std::move(root), std::move(nodes_), std::move(posedShapes_)};
  }

 private:
  using Attachments = std::unordered_map<std::size_t, std::shared_ptr<Node>>;

  void buildNode(std::size_t index) {
    const Json json = document_.nodes[index];
    std::shared_ptr<Group>& node = nodes_[index];
    if (!node) node = readBareNode(json);
    const Json extensions = json["extensions"];
    std::uint64_t placements = checked(1 + attachMesh(index, extensions, *node), json);
    placements += attach(json["camera"], document_.cameras, cameras_, readCamera, *node);
    placements += attach(extensions["KHR_lights_punctual"]["light"], document_.lights, lights_,
                         readLight, *node);
    for (const Json reference : json["children"].elements()) {
      const std::size_t child = document_.nodes.indexAt(reference);
      placements = checked(placements + placements_[child], json);
      node->addChild(nodes_[child]);
    }
    placements_[index] = placements;
  }

  /// This and `attach` return the number of placements that they add.
  std::uint64_t attachMesh(std::size_t index, const Json& extensions, Group& node) {
    const Json json = document_.nodes[index];
    const Json reference = json["mesh"];
    if (!reference) return 0;
    Meshes::Drawables& drawables = drawables_ = meshes_.at(reference);
    // Many nodes with many primitives each make far more edges than the file has bytes.
    edges_ = checked(edges_ + drawables.size(), json);
    for (std::shared_ptr<Drawable>& drawable : drawables) copyIfPosed(index, drawable);
    const Json instancing = extensions["EXT_mesh_gpu_instancing"];
    if (!instancing) {
      for (const auto& drawable : drawables) node.addChild(drawable);
      return drawables.size();
    }
    const auto instances = readInstances(document_, accessors_, instancing["attributes"]);
    for (const auto& drawable : drawables) instances->addChild(drawable);
    node.addChild(instances);
    return 1 + instances->transforms().size() * drawables.size();
  }

  /// A pose belongs to a shape, so nodes cannot share one that has any. They still share its mesh.
  void copyIfPosed(std::size_t index, std::shared_ptr<Drawable>& drawable) {
    const Json json = document_.nodes[index];
    const auto* shared = dynamic_cast<const Shape*>(drawable.get());
    if (shared == nullptr) {
      if (json["skin"]) json["skin"].warn("lines and points are not skinned");
      return;
    }
    const bool morphs = !shared->mesh()->data().targets.empty();
    if (!json["skin"] && !shared->mesh()->data().influences.empty()) {
      document_.source.noteUnread("the use of joints and weights by a node without a skin");
    }
    if (!morphs && !json["skin"]) return;
    document_.reserve(json, 1, 1024 + sizeof(float) * shared->mesh()->data().targets.size());
    if (const VariantTable* variants = variantTableOf(*shared)) {
      for (const auto& entry : variants->entries) {
        document_.reserve(json, 1, sizeof entry + entry.name.size());
      }
    }
    const std::shared_ptr<Shape> own = posedShapes_[index].emplace_back(clone(*shared));
    if (morphs) {
      readMorphWeights(
          json["weights"] ? json["weights"] : document_.meshes.at(json["mesh"])["weights"], *own);
    }
    drawable = own;
  }

  static std::uint64_t attach(const Json& reference, const Collection& collection,
                              Attachments& known, std::shared_ptr<Node> (*read)(const Json&),
                              Group& node) {
    if (!reference) return 0;
    const auto [entry, isNew] = known.try_emplace(collection.indexAt(reference));
    if (isNew) entry->second = read(collection.at(reference));
    if (!entry->second) return 0;
    node.addChild(entry->second);
    return 1;
  }

  std::uint64_t checked(std::uint64_t placements, const Json& cause) const {
    if (placements <= placementLimit_) return placements;
    cause.fail(
        fmt::format("passes the limit of {} placements (Limits::placements)", placementLimit_));
  }

  const Document& document_;
  Accessors& accessors_;
  Meshes& meshes_;
  std::uint64_t placementLimit_ = limits().placements;
  std::vector<std::shared_ptr<Group>> nodes_{document_.nodes.size()};
  /// At and below each node.
  std::vector<std::uint64_t> placements_ = std::vector<std::uint64_t>(document_.nodes.size());
  std::uint64_t edges_ = 0;
  decltype(Hierarchy::posedShapes) posedShapes_;
  Meshes::Drawables drawables_;  // Of one node. It is kept for its memory.
  Attachments cameras_;
  Attachments lights_;
};

}  // namespace

Hierarchy readHierarchy(const Document& document, Accessors& accessors, Meshes& meshes,
                        const NodeOrder& order) {
  return HierarchyBuilder(document, accessors, meshes).build(order);
}

}  // namespace coppice::detail::gltf
