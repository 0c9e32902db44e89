#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "coppice/core/math.h"

/// What shading reads of the lights, in the std140 layout of `gl/shaders/lighting.glsl`.
namespace coppice::detail::render {

/// A frame with more lights has them in lists, and not in the block.
inline constexpr std::size_t maxBlockLights = 32;
inline constexpr std::size_t maxShadowMaps = 128;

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
  glm::mat4 mapFromRelative{1};  ///< To its place in its layer.
  float splitDepth = 0;          ///< The camera's depth at which this cascade ends.
  float texelSize = 0;           ///< In the world; at a depth of 1, for a point or spot light.
  std::int32_t layer = 0;
  std::int32_t isCubeFace = 0;
  Vec2f center{0.5F};  ///< Of its square in the layer, from 0 to 1.
  float halfSide = 0.5F;
  float padding = 0;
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
  std::array<LightRecord, maxBlockLights> lights{};
  std::array<ShadowRecord, maxShadowMaps> shadows{};
};
static_assert(sizeof(LightingBlock) <= 16384, "OpenGL promises no larger uniform block");

/// The code that this frame's lights need.
struct LightFeatures {
  std::uint8_t count = 0;  ///< 0, 1, or 2 for any number.
  bool positional = false;
  bool shadows = false;
  bool cascades = false;  ///< A light has several maps: cascades, or the faces of a cube.
  bool listed = false;    ///< There are too many for the block.

  auto operator<=>(const LightFeatures&) const = default;
};

}  // namespace coppice::detail::render
