#include "io/mjcf/built_in_meshes.h"

#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "geometry/mesh/convex_hull.h"

namespace coppice::detail::mjcf {
namespace {

std::uint32_t countParameter(double value, double least, double most, RobotElement element) {
  if (value < least || value > most) {
    element.fail(fmt::format("the first of the params must be from {} to {}", least, most));
  }
  return static_cast<std::uint32_t>(value);
}

/// The point of a superellipse at a fraction of a turn.
Vec2 superellipse(double turn, double exponent) {
  const auto power = [&](double value) {
    return std::abs(value) < 1e-12 ? 0 : std::copysign(std::pow(std::abs(value), exponent), value);
  };
  return {power(std::cos(2 * pi * turn)), power(std::sin(2 * pi * turn))};
}

std::vector<Vec3f> icosphere(std::uint32_t subdivisions) {
  std::vector<Vec3f> points;
  for (const float one : {-1.0F, 1.0F}) {
    for (const float phi : {-std::numbers::phi_v<float>, std::numbers::phi_v<float>}) {
      for (const Vec3f& corner : {Vec3f(one, phi, 0), Vec3f(0, one, phi), Vec3f(phi, 0, one)}) {
        points.push_back(glm::normalize(corner));
      }
    }
  }
  for (std::uint32_t level = 0; level < subdivisions; ++level) {
    for (const auto [a, b, c] : convexHull(points)) {
      for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}}) {
        if (from < to) points.push_back(glm::normalize(points[from] + points[to]));
      }
    }
  }
  return points;
}

/// Sweeps a profile of radius and height round Z, along a superellipse.
MeshData sweptGrid(std::uint32_t steps, double exponent, const auto& profile) {
  MeshData mesh;
  for (std::uint32_t row = 0; row <= steps; ++row) {
    const Vec2 section = profile(static_cast<double>(row) / steps);
    for (std::uint32_t column = 0; column < steps; ++column) {
      const Vec2 around = superellipse(static_cast<double>(column) / steps, exponent);
      mesh.positions.edit().emplace_back(around * section.x, section.y);
      if (row == steps) continue;
      const std::uint32_t here = row * steps + column;
      const std::uint32_t next = row * steps + (column + 1) % steps;
      mesh.triangles.edit().push_back({here, next, next + steps});
      mesh.triangles.edit().push_back({here, next + steps, here + steps});
    }
  }
  return mesh;
}

}  // namespace

MeshData builtInMesh(const Attributes& mesh) {
  constexpr double finest = 512;
  const RobotElement element = mesh.element();
  const std::string_view kind = mesh.text("builtin");
  const auto stepsFrom = [&](double value) {
    const std::uint32_t steps = countParameter(value, 3, finest, element);
    element.reserve(std::uint64_t{steps} * steps, 512);
    return steps;
  };
  if (kind == "sphere")
    return {.positions = icosphere(countParameter(mesh.number("params"), 0, 4, element))};
  if (kind == "cone") {
    const auto params = mesh.numbers<2>("params");
    const std::uint32_t sides = countParameter(params[0], 3, finest, element);
    MeshData cone;
    for (std::uint32_t side = 0; side < sides; ++side) {
      const Vec2 around = superellipse(static_cast<double>(side) / sides, 1);
      cone.positions.edit().emplace_back(around, -1);
      cone.positions.edit().emplace_back(around * params[1], 1);
    }
    return cone;
  }
  if (kind == "supersphere") {
    const auto params = mesh.numbers<3>("params");
    return sweptGrid(stepsFrom(params[0]), params[1],
                     [&](double way) {  // MuJoCo starts each ring at −X.
                       return superellipse(way / 2 - 0.25, params[2]) * Vec2(-1, 1);
                     });
  }
  if (kind == "supertorus") {
    const auto params = mesh.numbers<4>("params");
    return sweptGrid(stepsFrom(params[0]), params[3], [&](double way) {
      return Vec2(1, 0) + params[1] * superellipse(way, params[2]);
    });
  }
  element.warn(fmt::format("the built-in mesh {} is left out", quote(kind)));
  return {};
}

}  // namespace coppice::detail::mjcf
