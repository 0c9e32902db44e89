#pragma once

#include <array>
#include <cstdint>

#include "coppice/core/math.h"

/// These mirror the std140 layout in `lights.glsl`, which explains the fields.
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
  Vec3f cone{0};
  std::int32_t shadowMapCount = 0;
};

struct ShadowRecord {
  glm::mat4 mapFromRelative{1};
  float reach = 0;
  float texelSize = 0;
  Vec2f padding{0};
};

struct LightingBlock {
  std::array<Vec4f, 3> skyFromWorld{};
  std::array<Vec4f, 9> irradiance{};
  Color ambient{0};
  std::int32_t lightCount = 0;
  float skyForPbr = 0;
  float skyForPhong = 0;
  Vec2f padding{0};
  std::array<ShadowRecord, maxShadowMaps> shadows{};
  std::array<LightRecord, maxLights> lights{};
};
static_assert(sizeof(LightingBlock) <= 16384, "OpenGL promises no larger uniform block");

}  // namespace coppice::detail::render
