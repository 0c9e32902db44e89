#include "sensors/trees/mesh_tree.h"

#include <algorithm>

#include "core/math/finite.h"

namespace coppice::detail {

void MeshTree::assign(std::span<const Vec3> positions, const Array<Triangle>& triangles,
                      Change change) {
  constexpr int mostRefits =
      256;  // A tree slowly spoils as the pose leaves the one it was made of.
  const bool refits = change == Change::Deformation && scene_ && refits_ < mostRefits &&
                      vertices_.size() == positions.size() + 1 && triangles_ == triangles;
  const bool isFirst = vertices_.empty();
  if (!refits) {
    scene_.reset();
    triangles_ = triangles;
  }
  setVertices(positions);
  refits_ = refits ? refits_ + 1 : 0;
  if (!refits) {
    makeScene(change == Change::Deformation ? RTC_BUILD_QUALITY_REFIT
              : isFirst                     ? RTC_BUILD_QUALITY_MEDIUM
                                            : RTC_BUILD_QUALITY_LOW);
  }
  RTCGeometry geometry = rtcGetGeometry(scene(), 0);
  rtcUpdateGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0);
  rtcCommitGeometry(geometry);
  rtcCommitScene(scene());
  checkEmbree();
}

void MeshTree::setVertices(std::span<const Vec3> positions) {
  std::vector<std::uint8_t> used(positions.size());
  for (const Triangle& triangle : triangles_) {
    for (const std::uint32_t vertex : triangle) used[vertex] = 1;
  }
  Box box;
  for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
    if (used[vertex] != 0 && isFinite(positions[vertex])) box.extend(positions[vertex]);
  }
  if (box.empty()) box.extend(Vec3(0));
  // A float less another within a factor of two is exact, so a mesh keeps its very shape.
  for (int axis = 0; axis < 3; ++axis) {
    const bool isFar =
        std::min(std::abs(box.min[axis]), std::abs(box.max[axis])) > box.size()[axis];
    origin_[axis] = isFar ? box.min[axis] : 0;
  }
  bounds_ = {box.min - origin_, box.max - origin_};
  vertices_.resize(positions.size() + 1);
  std::ranges::transform(positions, vertices_.begin(),
                         [&](const Vec3& position) { return Vec3f(position - origin_); });
}

void MeshTree::makeScene(RTCBuildQuality quality) {
  scene_.reset(rtcNewScene(embreeDevice()));
  checkEmbree();
  const bool changes = quality != RTC_BUILD_QUALITY_MEDIUM;
  // Only the robust mode lets no ray slip between two triangles.
  rtcSetSceneFlags(scene(), RTC_SCENE_FLAG_ROBUST | EmbreeQuery::sceneFlag() |
                                (changes ? RTC_SCENE_FLAG_DYNAMIC : RTC_SCENE_FLAG_NONE));
  rtcSetSceneBuildQuality(scene(), changes ? RTC_BUILD_QUALITY_LOW : quality);
  RTCGeometry geometry = rtcNewGeometry(embreeDevice(), RTC_GEOMETRY_TYPE_TRIANGLE);
  rtcSetGeometryBuildQuality(geometry, quality);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                             vertices_.data(), 0, sizeof(Vec3f), vertices_.size() - 1);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                             triangles_.data(), 0, sizeof(Triangle), triangles_.size());
  rtcAttachGeometry(scene(), geometry);
  rtcReleaseGeometry(geometry);
  checkEmbree();
}

}  // namespace coppice::detail
