#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "coppice/geometry/normals.h"
#include "coppice/geometry/polygon_mesh.h"
#include "coppice/geometry/primitives.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/transform.h"

/// A small spacecraft, about three metres long, whose nose points along +Z.
namespace ship {

using namespace coppice;

/// A six-sided cut across a body, counter-clockwise as seen from the next one.
using Section = std::array<Vec3f, 6>;

/// Stretches a closed, faceted skin over the sections.
inline MeshData loft(const std::vector<Section>& sections) {
  PolygonMesh skin{.solid = true};
  const auto addFace = [&](std::initializer_list<std::uint32_t> corners) {
    for (const std::uint32_t corner : corners) skin.indices.edit().push_back(corner);
    skin.cornerCounts.edit().push_back(static_cast<std::uint32_t>(corners.size()));
  };
  for (const Section& section : sections) {
    for (const Vec3f& corner : section) skin.positions.edit().push_back(corner);
  }
  const auto last = static_cast<std::uint32_t>(skin.positions.size() - 6);
  for (std::uint32_t corner = 0; corner < last; ++corner) {
    const std::uint32_t next = corner / 6 * 6 + (corner + 1) % 6;
    addFace({corner, next, next + 6, corner + 6});
  }
  addFace({5, 4, 3, 2, 1, 0});
  addFace({last, last + 1, last + 2, last + 3, last + 4, last + 5});
  return withNormals(triangulate(skin), radians(20));
}

/// A cut across the hull at `z`.
inline Section rib(float z, float side, float top, float bottom) {
  return {{{side, 0, z},
           {side / 2, top, z},
           {-side / 2, top, z},
           {-side, 0, z},
           {-side / 2, -bottom, z},
           {side / 2, -bottom, z}}};
}

/// A cut across a wing at `x`.
inline Section airfoil(float x, float y, float back, float front, float thickness) {
  const float third = (front - back) / 3;
  return {{{x, y, back},
           {x, y + thickness, back + third},
           {x, y + thickness, front - third},
           {x, y, front},
           {x, y - thickness, front - third},
           {x, y - thickness, back + third}}};
}

inline std::shared_ptr<Group> build() {
  const auto ivory = make<PbrMaterial>(Color(0.8F, 0.78F, 0.72F), 0.4F);
  const auto red = make<PbrMaterial>(Color(0.7F, 0.06F, 0.02F), 0.35F);
  const auto steel = make<PbrMaterial>(Color(0.06F, 0.07F, 0.09F), 0.35F);
  const auto glass = make<PbrMaterial>(Color(0.01F, 0.08F, 0.2F), 0.1F);
  const auto flame = make<UnlitMaterial>(Color(0.2F, 0.75F, 1));

  auto ship = make<Group>();
  const auto place = [](Group& parent, const Trs& trs, const MeshData& mesh, const auto& material) {
    parent.add<Transform>(trs)->add<Shape>(mesh, material);
  };
  const Section nose = rib(1.15F, 0.2F, 0.1F, 0.08F);
  ship->add<Shape>(loft({rib(-1.15F, 0.26F, 0.14F, 0.1F), rib(-0.6F, 0.42F, 0.28F, 0.18F),
                         rib(0.2F, 0.36F, 0.22F, 0.16F), nose}),
                   ivory);
  ship->add<Shape>(loft({nose, rib(1.7F, 0.04F, 0.015F, 0.015F)}), red);
  place(*ship, {.translation = {0, 0.18, 0.25}, .scale = {0.16, 0.17, 0.5}}, sphereMesh(), glass);

  // One side is made, and placed again in a mirror.
  const auto side = ship->add<Group>();
  ship->add<Transform>(Trs{.scale = {-1, 1, 1}})->addChild(side);
  const Section joint = airfoil(1.1F, -0.06F, -1.05F, -0.4F, 0.035F);
  side->add<Shape>(loft({airfoil(0.3F, 0, -0.85F, 0.5F, 0.07F), joint}), ivory);
  side->add<Shape>(loft({joint, airfoil(1.5F, -0.16F, -1.25F, -0.95F, 0.015F)}), red);
  place(*side, {.translation = {0.55, 0.15, 0}, .rotation = glm::angleAxis(1.2, Vec3(0, 0, 1))},
        loft({airfoil(0, 0, -1.1F, -0.45F, 0.03F), airfoil(0.6F, 0, -1.35F, -1.1F, 0.01F)}), red);

  const Quat backwards = glm::angleAxis(-pi / 2, Vec3(1, 0, 0));
  const auto engine = side->add<Transform>(Trs{{0.55, 0.08, -0.7}, backwards});
  engine->add<Shape>(capsuleMesh({.radius = 0.16, .height = 0.7}), steel);
  place(*engine, {.translation = {0, 0.45, 0}}, cylinderMesh({.radius = 0.17, .height = 0.25}),
        steel);
  place(*engine, {.translation = {0, 0.85, 0}}, coneMesh({.radius = 0.13, .height = 0.55}), flame);
  return ship;
}

}  // namespace ship
