
#include <bit>
#include <set>

#include <fmt/core.h>

#include "coppice/core/error.h"
#include "coppice/geometry/geometry.h"
#include "coppice/geometry/topology.h"

#include "core/math/finite.h"
#include "geometry/assembly/kits.h"
#include "geometry/surface/attribute_types.h"
#include "geometry/tabulate.h"

namespace coppice {
namespace {

void checkAttributeSizes(const Attributes& attributes, std::size_t count, const char* elements) {
  for (const auto& [name, values] : attributes) {
    if (detail::sizeOf(values) == count) continue;
    throw UsageError(fmt::format("the attribute '{}' has {} values for {} {}", name,
                                 detail::sizeOf(values), count, elements));
  }
}

void checkPointsAreFinite(std::span<const Vec3f> positions, const char* component) {
  for (std::size_t point = 0; point < positions.size(); ++point) {
    if (detail::isFinite(positions[point])) continue;
    throw UsageError(fmt::format("point {} of the {} is not finite", point, component));
  }
}

/// For a surface's faces, or for curves.
void checkRunStarts(std::span<const std::uint32_t> starts, std::size_t total, std::uint32_t least,
                    const char* run, const char* items) {
  if (starts.empty() && total == 0) return;
  if (starts.size() < 2 || starts.front() != 0 || starts.back() != total) {
    throw UsageError(
        fmt::format("the {}s' starts must run from 0 to the number of {}, {}", run, items, total));
  }
  for (std::size_t at = 0; at + 1 < starts.size(); ++at) {
    if (starts[at + 1] >= std::uint64_t{starts[at]} + least) continue;
    throw UsageError(fmt::format("{} {} has too few {}: it needs {}", run, at, items, least));
  }
}

void checkIndicesBelow(std::span<const std::uint32_t> indices, std::size_t count, const char* user,
                       const char* used) {
  for (std::size_t at = 0; at < indices.size(); ++at) {
    if (indices[at] < count) continue;
    throw UsageError(
        fmt::format("{} {} uses {} {}, but there are only {}", user, at, used, indices[at], count));
  }
}

void checkSurface(const Surface& surface) {
  checkPointsAreFinite(surface.positions, "surface");
  checkRunStarts(surface.faceStarts, surface.corners.size(), 3, "face", "corners");
  checkIndicesBelow(surface.corners, surface.positions.size(), "corner", "point");
  const bool needsEdges = !surface.edgeAttributes.empty() || !surface.edges.empty();
  if (needsEdges && surface.edges != findEdges(surface).edges) {
    throw UsageError("the edges must be the faces' sides, each once, in ascending order");
  }
  checkAttributeSizes(surface.pointAttributes, surface.positions.size(), "points");
  checkAttributeSizes(surface.edgeAttributes, surface.edges.size(), "edges");
  checkAttributeSizes(surface.faceAttributes, surface.faceCount(), "faces");
  checkAttributeSizes(surface.cornerAttributes, surface.corners.size(), "corners");
}

void checkCurves(const Curves& curves) {
  checkPointsAreFinite(curves.positions, "curves");
  checkRunStarts(curves.starts, curves.positions.size(), 1, "curve", "points");
  const std::size_t count = curves.starts.empty() ? 0 : curves.starts.size() - 1;
  if (curves.closed.size() != count) {
    throw UsageError(
        fmt::format("'closed' has {} values for {} curves", curves.closed.size(), count));
  }
  checkAttributeSizes(curves.pointAttributes, curves.positions.size(), "points");
  checkAttributeSizes(curves.curveAttributes, count, "curves");
}

void checkLevelSizes(const InstanceSet& instances) {
  const Array<float>& sizes = instances.levelSizes;
  if (sizes.empty()) return;
  if (sizes.size() != instances.kit.size()) {
    throw UsageError(
        fmt::format("there are {} sizes for {} levels", sizes.size(), instances.kit.size()));
  }
  for (std::size_t at = 0; at < sizes.size(); ++at) {
    if (std::isfinite(sizes[at]) && sizes[at] >= 0 && (at == 0 || sizes[at] <= sizes[at - 1]))
      continue;
    throw UsageError(
        fmt::format("the size of level {} must be from 0 to that of the one before", at));
  }
  for (const std::uint32_t pick : instances.picks) {
    if (pick != 0) throw UsageError("an instance with levels of detail must pick the first");
  }
}

void checkInstanceSet(const InstanceSet& instances) {
  const std::size_t count = instances.transforms.size();
  if (instances.picks.size() != count) {
    throw UsageError(
        fmt::format("there are {} picks for {} instances", instances.picks.size(), count));
  }
  checkIndicesBelow(instances.picks, instances.kit.size(), "instance", "item");
  checkLevelSizes(instances);
  checkAttributeSizes(instances.attributes, count, "instances");
  for (std::size_t at = 0; at < count; ++at) {
    const auto& [translation, rotation, scale] = instances.transforms[at];
    if (!detail::isFinite(translation) || !detail::isFinite(rotation) || !detail::isFinite(scale)) {
      throw UsageError(fmt::format("the transform of instance {} is not finite", at));
    }
    if (rotation == Quatf(0, 0, 0, 0)) {
      throw UsageError(fmt::format("the rotation of instance {} is zero", at));
    }
  }
}

void checkSetting(const SceneSetting& setting) {
  if (const auto* sky = std::get_if<SkyData>(&setting)) validate(*sky);
  if (const auto* camera = std::get_if<CameraData>(&setting)) {
    detail::requireFinite(camera->position, "a camera's position");
    detail::requireFinite(camera->direction, "a camera's direction");
    detail::requireFinite(camera->up, "a camera's up");
  }
}

void checkGeometry(const Geometry& geometry, std::set<const Geometry*>& checkedKits) {
  detail::requireFinite(geometry.origin, "the origin");
  checkSurface(geometry.surface);
  checkCurves(geometry.curves);
  checkPointsAreFinite(geometry.points.positions, "point cloud");
  checkAttributeSizes(geometry.points.attributes, geometry.points.positions.size(), "points");
  checkInstanceSet(geometry.instances);
  for (const LightData& light : geometry.lights) {
    detail::requireFinite(light.position, "a light's position");
    detail::requireFinite(light.direction, "a light's direction");
  }
  for (const SceneSetting& setting : geometry.settings) checkSetting(setting);
  const Array<Geometry>& kit = geometry.instances.kit;
  if (kit.empty() || !checkedKits.insert(kit.data()).second) return;
  for (std::size_t item = 0; item < kit.size(); ++item) {
    try {
      checkGeometry(kit[item], checkedKits);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("in item {} of the kit, {}", item, error.cause()));
    }
  }
}

}  // namespace

void requireFinitePositions(std::span<const Vec3f> positions) {
  parallelFor(positions.size(), 4 * detail::elementGrain, [&](std::size_t begin, std::size_t end) {
    // Only an infinity or a NaN has all the bits of its exponent set.
    constexpr std::uint32_t exponent = 0x7F800000;
    std::uint32_t faults = 0;
    for (const float component : std::span(&positions[begin].x, 3 * (end - begin))) {
      faults |= (std::bit_cast<std::uint32_t>(component) & exponent) == exponent ? 1 : 0;
    }
    if (faults != 0) throw Error("a position is infinite or not a number");
  });
}

void validate(const Geometry& geometry) {
  detail::checkNesting(detail::nestingDepth(geometry));
  std::set<const Geometry*> checkedKits;
  checkGeometry(geometry, checkedKits);
}

}  // namespace coppice
