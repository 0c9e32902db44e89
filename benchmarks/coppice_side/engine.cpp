#include "coppice_side/engine.h"

#include "coppice/core/parallel.h"
#include "coppice/scene/pick.h"

namespace bench {
namespace {

std::shared_ptr<coppice::Mesh> makeMesh(const Triangles& triangles) {
  coppice::MeshData data{.triangles = triangles.corners, .solid = true};
  for (const auto& [x, y, z] : triangles.positions) data.positions.edit().emplace_back(x, y, z);
  return coppice::make<coppice::Mesh>(std::move(data));
}

}  // namespace

CoppiceEngine::CoppiceEngine() {
  coppice::setThreadCount(2);
  scene_.setUpAxis(coppice::Axis::Z);
  for (int turn = 0; turn < turnCount; ++turn) {
    rotations_[turn] = glm::angleAxis(angleOf(turn), toVector(turnAxis));
  }
  std::array<std::shared_ptr<coppice::Mesh>, meshCount> meshes;
  for (int mesh = 0; mesh < meshCount; ++mesh) meshes[mesh] = makeMesh(leafMesh(mesh));
  for (int index = 0; index < materialCount; ++index) {
    const auto [red, green, blue] = leafColor(index);
    const auto material = coppice::make<coppice::UnlitMaterial>(coppice::Color(red, green, blue));
    for (int mesh = 0; mesh < meshCount; ++mesh) {
      leaves_[(index * meshCount) + mesh] = coppice::make<coppice::Shape>(meshes[mesh], material);
    }
  }
}

std::shared_ptr<coppice::Shape> CoppiceEngine::copyOfLeaf(std::uint32_t key) const {
  return coppice::make<coppice::Shape>(makeMesh(leafMesh(static_cast<int>(key % meshCount))),
                                       leaves_[key]->material());
}

void CoppiceEngine::addMesh(const Triangles& triangles) {
  root().add<coppice::Shape>(makeMesh(triangles));
}

void CoppiceEngine::setRotations(std::span<const Node> nodes, std::span<const Turn> turns) {
  batch_.resize(turns.size());
  for (std::size_t i = 0; i < turns.size(); ++i) batch_[i] = rotations_[turns[i]];
  coppice::setPoses(nodes, {}, batch_);
}

void CoppiceEngine::runFrame(const Camera& camera) {
  stats_ = culler_.cull(scene_, toView(camera), {pictureWidth, pictureHeight});
}

std::optional<double> CoppiceEngine::pick(const PickRay& ray) const {
  const auto hit = coppice::pick(scene_, {toVector(ray.origin), toVector(ray.direction)},
                                 {.maxDistance = PickRay::length});
  return hit ? std::optional(hit->distance) : std::nullopt;
}

coppice::View CoppiceEngine::toView(const Camera& camera) {
  return {.worldFromCamera =
              coppice::lookAlong(toVector(camera.eye), toVector(camera.direction), {0, 0, 1}),
          .lens = {.fieldOfView = coppice::radians(Camera::verticalDegrees),
                   .fovSide = coppice::FovSide::Vertical,
                   .nearClip = Camera::nearClip,
                   .farClip = camera.farClip}};
}

}  // namespace bench
