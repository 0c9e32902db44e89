#include "modeling/base/transform.h"

#include <algorithm>
#include <optional>

#include "coppice/core/error.h"

#include "core/math/finite.h"
#include "core/math/vectors.h"
#include "core/memory/memory_check.h"
#include "geometry/assembly/kits.h"
#include "geometry/material/mesh_lengths.h"
#include "geometry/surface/attribute_mixing.h"
#include "geometry/tabulate.h"

namespace coppice::modeling {
namespace {

constexpr double maxStoredTranslation = 1000;

void movePositions(Array<Vec3f>& positions, const Mat4& matrix) {
  if (positions.empty() || matrix == Mat4(1)) return;
  const Mat3 linear(matrix);
  const Vec3 shift(matrix[3]);
  positions = detail::tabulate(positions.size(), [&, from = positions.data()](std::size_t at) {
    return Vec3f(linear * Vec3(from[at]) + shift);
  });
  requireFinitePositions(positions);
}

void turnNormals(Attributes& attributes, const Mat3& linear) {
  const Array<Vec3f>* normals = attributes.find<Vec3f>("normal");
  if (!normals || linear == Mat3(1)) return;
  const Mat3 turn = normalMatrix(linear);
  attributes.set("normal", Array(detail::tabulate(normals->size(), [&](std::size_t at) {
                   return detail::unitOr(turn * Vec3((*normals)[at]), Vec3f(0));
                 })));
}

/// `outer · inner` as one transform, unless that shears.
std::optional<InstanceTransform> composed(const Trs& outer, const InstanceTransform& inner) {
  const Vec3 translation = outer.translation + outer.rotation * (outer.scale * inner.translation);
  const Vec3 size = glm::abs(outer.scale);
  const bool uniform = std::abs(size.x - size.y) + std::abs(size.x - size.z) <= 1e-9 * size.x;
  if (uniform || inner.rotation == Quatf(1, 0, 0, 0)) {
    // A mirror passes through a rotation by reflecting its axis.
    const Vec3 signs(std::copysign(1, outer.scale.x), std::copysign(1, outer.scale.y),
                     std::copysign(1, outer.scale.z));
    const Vec3 axis = Vec3(inner.rotation.x, inner.rotation.y, inner.rotation.z) * signs *
                      (signs.x * signs.y * signs.z);
    return InstanceTransform{translation, Quatf(outer.rotation * Quat(inner.rotation.w, axis)),
                             Vec3f(outer.scale * Vec3(inner.scale))};
  }
  const std::optional<Trs> trs = toTrs(toMatrix(outer) * inner.matrix(), 1e-6);
  if (!trs) return std::nullopt;
  return InstanceTransform{translation, Quatf(trs->rotation), Vec3f(trs->scale)};
}

/// The instances that `sheared` lists keep their rotations and scales inside items of their own.
void wrapSheared(InstanceSet& moved, const InstanceSet& old,
                 std::span<const std::uint32_t> sheared) {
  detail::checkMemory(static_cast<double>(sheared.size()), 3 * sizeof(Geometry),
                      "unevenly scaled instances");
  detail::checkNesting(detail::nestingDepth({.instances = old}) + 1);
  moved = detail::withLevelsInItem(std::move(moved));
  std::vector<Geometry>& kit = moved.kit.edit();
  std::vector<std::uint32_t>& picks = moved.picks.edit();
  std::vector<Array<Geometry>> alone(old.kit.size());
  for (const std::uint32_t at : sheared) {
    const std::uint32_t pick = old.picks[at];
    if (alone[pick].empty()) alone[pick] = {old.kit[pick]};
    InstanceTransform inner = old.transforms[at];
    inner.translation = Vec3(0);
    picks[at] = static_cast<std::uint32_t>(kit.size());
    kit.push_back(
        {.name = old.kit[pick].name, .instances = detail::singleInstance(alone[pick], inner)});
  }
}

void moveInstances(InstanceSet& instances, const Trs& trs) {
  const InstanceSet old = instances;
  std::vector<std::uint8_t> sheared(old.transforms.size());
  instances.transforms = detail::tabulate(sheared.size(), [&](std::size_t at) {
    std::optional<InstanceTransform> moved = composed(trs, old.transforms[at]);
    if (!moved) {
      sheared[at] = 1;
      moved = composed(trs, {.translation = old.transforms[at].translation});
    }
    if (!detail::isFinite(moved->translation) || !detail::isFinite(moved->scale)) {
      throw Error("an instance's transform is not finite");
    }
    return *moved;
  });
  const std::vector<std::uint32_t> indices = detail::indicesWhere(sheared);
  if (!indices.empty()) wrapSheared(instances, detail::withLevelsInItem(old), indices);
}

template <class T>
void moveEach(Array<T>& things, const Mat4& matrix) {
  if (things.empty()) return;
  for (T& thing : things.edit()) thing = transform(thing, matrix);
}

}  // namespace

Geometry transform(Geometry geometry, Trs trs) {
  Mat4 matrix = toMatrix(trs);
  const Vec3 shift = transformPoint(matrix, geometry.origin);
  if (!detail::isFinite(shift)) throw Error("the transform is not finite");
  const bool far = glm::any(glm::greaterThan(glm::abs(shift), Vec3(maxStoredTranslation)));
  geometry.origin = far ? shift : Vec3(0);
  trs.translation = far ? Vec3(0) : shift;
  matrix[3] = Vec4(trs.translation, 1);
  if (matrix == Mat4(1)) return geometry;

  const Mat3 linear(matrix);
  geometry.surface = transform(std::move(geometry.surface), matrix);
  movePositions(geometry.curves.positions, matrix);
  turnNormals(geometry.curves.pointAttributes, linear);
  movePositions(geometry.points.positions, matrix);
  turnNormals(geometry.points.attributes, linear);
  if (!geometry.instances.transforms.empty()) {
    moveInstances(geometry.instances, trs);
    turnNormals(geometry.instances.attributes, linear);
  }
  moveEach(geometry.lights, matrix);
  moveEach(geometry.settings, matrix);
  return geometry;
}

Surface transform(Surface surface, const Mat4& matrix) {
  const Mat3 linear(matrix);
  movePositions(surface.positions, matrix);
  turnNormals(surface.pointAttributes, linear);
  turnNormals(surface.faceAttributes, linear);
  turnNormals(surface.cornerAttributes, linear);
  detail::scaleMeshLengths(surface.materials, detail::meanScaleOf(linear));
  if (glm::determinant(linear) < 0) return reverseWinding(std::move(surface));
  return surface;
}

LightData transform(LightData light, const Mat4& matrix) {
  light.position = transformPoint(matrix, light.position);
  light.direction = detail::unitOr(transformVector(matrix, light.direction), light.direction);
  requireFinitePositions({&light.position, 1});
  return light;
}

SceneSetting transform(SceneSetting setting, const Mat4& matrix) {
  if (auto* camera = std::get_if<CameraData>(&setting)) {
    camera->position = transformPoint(matrix, camera->position);
    for (Vec3f* axis : {&camera->direction, &camera->up}) {
      *axis = detail::unitOr(transformVector(matrix, *axis), *axis);
    }
    requireFinitePositions({&camera->position, 1});
  }
  return setting;
}

Mat3 normalMatrix(const Mat3& linear) {
  const Mat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                       glm::cross(linear[0], linear[1]));
  return glm::dot(linear[0], cofactors[0]) < 0 ? -cofactors : cofactors;
}

Surface reverseWinding(Surface surface) {
  auto oldCorners = detail::filledVector<std::uint32_t>(surface.corners.size());
  parallelFor(surface.faceCount(), detail::elementGrain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t face = begin; face < end; ++face) {
      const std::uint32_t first = surface.faceStarts[face];
      const std::uint32_t last = surface.faceStarts[face + 1];
      oldCorners[first] = first;
      for (std::uint32_t at = first + 1; at < last; ++at) oldCorners[at] = first + last - at;
    }
  });
  surface.corners = detail::gather(surface.corners, oldCorners);
  surface.cornerAttributes = detail::gatherAttributes(surface.cornerAttributes, oldCorners);
  return surface;
}

}  // namespace coppice::modeling
