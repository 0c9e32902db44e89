#pragma once

#include <numbers>
#include <optional>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

/// @file
/// Coppice is right-handed, with column vectors, in metres, radians and seconds.
namespace coppice {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Vec4 = glm::dvec4;
using Quat = glm::dquat;  ///< Constructed as `(w, x, y, z)`.
using Mat3 = glm::dmat3;
using Mat4 = glm::dmat4;  ///< Indexed as `[column][row]`.

using Vec2f = glm::vec2;
using Vec3f = glm::vec3;
using Vec4f = glm::vec4;
using Quatf = glm::quat;

using Color = glm::vec3;  ///< Linear red, green and blue.
using Rgba = glm::vec4;   ///< A linear colour with straight (not premultiplied) alpha.

static_assert(sizeof(Vec3) == 24 && sizeof(Vec3f) == 12 && alignof(Vec4f) == 4 &&
                  alignof(Mat4) == alignof(double),
              "Coppice needs glm's default layout: remove GLM_FORCE_DEFAULT_ALIGNED_GENTYPES");
#ifdef GLM_FORCE_QUAT_DATA_WXYZ
#error "Coppice needs glm's default layout: remove GLM_FORCE_QUAT_DATA_WXYZ"
#endif

inline constexpr double pi = std::numbers::pi;

constexpr double radians(double angleInDegrees) { return angleInDegrees * (pi / 180); }
constexpr double degrees(double angleInRadians) { return angleInRadians * (180 / pi); }

enum class Axis { X, Y, Z };

inline Vec3 unitVector(Axis axis) { return Mat3(1)[static_cast<int>(axis)]; }

/// The size of a picture, in pixels.
struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

struct Ray {
  Vec3 origin{0};
  Vec3 direction{0, 0, -1};  ///< Of any length but zero.
};

/// The transform `T · R · S`: it scales, then rotates, then translates.
struct Trs {
  Vec3 translation{0};
  Quat rotation{1, 0, 0, 0};
  Vec3 scale{1};
};

Mat4 toMatrix(const Trs& trs);

/// Splits an affine matrix. A mirror becomes a negative x scale. Gives nothing if the matrix
/// flattens an axis, or if the cosine between two of its axes is above `shearTolerance`.
std::optional<Trs> toTrs(const Mat4& matrix, double shearTolerance = 1e-12);

inline Vec3 transformPoint(const Mat4& affine, const Vec3& point) {
  return Vec3(affine * Vec4(point, 1));
}

inline Vec3 transformVector(const Mat4& affine, const Vec3& vector) {
  return Vec3(affine * Vec4(vector, 0));
}

/// The unit normal of the transformed surface, on the same side of it as before.
Vec3 transformNormal(const Mat4& affine, const Vec3& normal);

/// The pose at `eye` whose −Z runs along `direction` and whose +Y leans towards `up`. If the two
/// are parallel, another `up` is chosen. Throws if `direction` is zero.
Mat4 lookAlong(const Vec3& eye, const Vec3& direction, const Vec3& up = {0, 1, 0});

/// The pose at `eye` whose −Z points at `target`.
Mat4 lookAt(const Vec3& eye, const Vec3& target, const Vec3& up = {0, 1, 0});

}  // namespace coppice
