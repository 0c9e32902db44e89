#pragma once

#include <random>
#include <vector>

#include "coppice/geometry/primitives.h"
#include "coppice/scene/pick.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/transform.h"
#include "coppice/sensors/rays.h"

#include "support/expect.h"

namespace coppice::test {

inline std::shared_ptr<Shape> placeShape(Group& parent, MeshData mesh, const Trs& trs = {},
                                         std::shared_ptr<Material> material = nullptr) {
  return parent.add<Transform>(trs)->add<Shape>(std::move(mesh), std::move(material));
}

struct RaySet {
  /// From all around a cube to points within it.
  static RaySet scattered(const Vec3& center, double half, int count) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> number(-half, half);
    const auto point = [&] { return Vec3{number(random), number(random), number(random)}; };
    RaySet rays;
    for (int index = 0; index < count; ++index) {
      const Vec3 from = 2.0 * point();
      rays.origins.push_back(center + from);
      rays.directions.push_back(point() - from);
    }
    return rays;
  }

  /// From one eye through a square that faces +Z, row by row.
  static RaySet fan(const Vec3& eye, const Vec3& center, double half, int side) {
    RaySet rays;
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        const Vec2 share = (Vec2(column, row) + 0.437) / static_cast<double>(side);
        rays.origins.push_back(eye);
        rays.directions.push_back(center - eye + Vec3((2.0 * share - 1.0) * half, 0));
      }
    }
    return rays;
  }

  std::vector<Vec3> origins;
  std::vector<Vec3> directions;
};

/// Holds each ray's result against `pick`, and returns how many hit.
inline int expectSameAsPicks(const Scene& scene, const RaySet& rays, const RayOptions& options = {},
                             double tolerance = 1e-9) {
  const RayHits hits = castRays(scene, rays.origins, rays.directions, options);
  int count = 0;
  for (std::size_t ray = 0; ray < rays.origins.size() && !testing::Test::HasFailure(); ++ray) {
    const std::optional<Hit> hit = pick(scene, {rays.origins[ray], rays.directions[ray]},
                                        {.layers = options.layers,
                                         .maxDistance = options.maxDistance,
                                         .ignoreAlpha = options.ignoreAlpha});
    EXPECT_EQ(hits.ids[ray] != 0, hit.has_value()) << "ray " << ray;
    if (!hit || hits.ids[ray] == 0) continue;
    ++count;
    EXPECT_NEAR(hits.distance[ray], hit->distance, tolerance) << "ray " << ray;
    EXPECT_TRUE(isNear(hits.points[ray], hit->point, tolerance)) << "ray " << ray;
    EXPECT_TRUE(isNear(Vec3(hits.normals[ray]), hit->normal, 1e-6 + 10 * tolerance)) << ray;
    EXPECT_EQ(hits.triangles[ray], static_cast<int>(hit->element)) << "ray " << ray;
    EXPECT_TRUE(hits.paths.at(hits.ids[ray]) == hit->path) << "ray " << ray;
  }
  return count;
}

}  // namespace coppice::test
