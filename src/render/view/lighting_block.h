#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "coppice/core/math.h"

/// What shading reads of the lights, in the std140 layout of `gl/shaders/lighting.glsl`.
namespace coppice::detail::render {

inline constexpr std::size_t maxLights = 128;
inline constexpr std::size_t maxShadowMaps = 16;

enum class LightKind : std::int32_t { Directional, Point, Spot };

struct LightRecord {
  Vec3f position{0};
  LightKind kind = LightKind::Directional;
  Vec3f direction{0};
  float inverseRange = 0;
  Color color{0};
  std::int32_t photometric = 0;
  Vec3f attenuation{0};
  std::int32_t firstShadowMap = 0;
  /// Beam width, cut-off angle and exponent. If photometric: scale, cut-off angle and offset.
  Vec3f cone{0};
  std::int32_t shadowMapCount = 0;
};

struct ShadowRecord {
  glm::mat4 mapFromRelative{1};
  float splitDepth = 0;  ///< The camera's depth at which this cascade ends.
  float texelSize = 0;   ///< In the world; at a depth of 1, for a spot.
  Vec2f padding{0};
};

struct LightingBlock {
  std::array<Vec4f, 3> skyFromWorld{};
  std::array<Vec4f, 9> irradiance{};
  Color ambient{0};
  std::int32_t lightCount = 0;
  float skyForPbr = 0;
  float skyForPhong = 0;
  std::int32_t skyHasHarmonics = 1;  ///< Otherwise its irradiance is its roughest reflection.
  float padding = 0;
  std::array<ShadowRecord, maxShadowMaps> shadows{};
  std::array<LightRecord, maxLights> lights{};
};
static_assert(sizeof(LightingBlock) <= 16384, "OpenGL promises no larger uniform block");

/// The code that this frame's lights need.
struct LightFeatures {
  std::uint8_t count = 0;  ///< 0, 1, or 2 for any number.
  bool positional = false;
  bool shadows = false;
  bool cascades = false;

  auto operator<=>(const LightFeatures&) const = default;
};

}  // namespace coppice::detail::render
