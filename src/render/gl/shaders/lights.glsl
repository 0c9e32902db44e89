// The light that reaches a fragment. A colour of 1 makes a white matt surface that faces it white.

struct CpLight {
  vec3 position;
  int kind;  // 0 directional, 1 point, 2 spot.
  vec3 direction;
  float inverseRange;
  vec3 color;
  int photometric;
  vec3 attenuation;
  int firstShadowMap;
  vec3 cone;  // Beam width, cut-off angle, exponent. If photometric: scale, cut-off angle, offset.
  int shadowMapCount;
};

struct CpShadow {
  mat4 mapFromRelative;
  float reach;      // The camera's depth up to which this map serves.
  float texelSize;  // In the world; at a depth of 1, for a spot.
};

layout(std140) uniform CpLighting {
  mat3 skyFromWorld;
  vec3 irradiance[9];
  vec3 ambient;
  int lightCount;
  float skyForPbr;
  float skyForPhong;
  CpShadow shadows[16];
  CpLight lights[128];
} cpLighting;

// A constant lets the compiler drop the loop.
#if LIGHT_COUNT < 2
#define CP_LIGHT_COUNT LIGHT_COUNT
#else
#define CP_LIGHT_COUNT cpLighting.lightCount
#endif

#include "shadows.glsl"

vec3 cpSkyIrradiance(vec3 normal) {
  vec3 n = cpLighting.skyFromWorld * normal;
  return max(cpLighting.irradiance[0] + cpLighting.irradiance[1] * n.x +
                 cpLighting.irradiance[2] * n.y + cpLighting.irradiance[3] * n.z +
                 cpLighting.irradiance[4] * (n.x * n.y) + cpLighting.irradiance[5] * (n.y * n.z) +
                 cpLighting.irradiance[6] * (n.x * n.z) +
                 cpLighting.irradiance[7] * (3.0 * n.z * n.z - 1.0) +
                 cpLighting.irradiance[8] * (n.x * n.x - n.y * n.y),
             0.0);
}

float cpFadeWithDistance(CpLight light, float r) {
  float divisor = light.photometric != 0 ? max(r * r, 1.0e-12)
                                         : max(dot(light.attenuation, vec3(1.0, r, r * r)), 1.0);
  float reached = r * light.inverseRange;
  reached *= reached;
  return clamp(1.0 - reached * reached, 0.0, 1.0) / divisor;
}

float cpFadeWithAngle(CpLight light, vec3 toLight) {
  float cosine = dot(-toLight, light.direction);
  if (light.photometric != 0) {
    float ramp = clamp(cosine * light.cone.x + light.cone.z, 0.0, 1.0);
    return ramp * ramp;
  }
  float angle = atan(length(cross(toLight, light.direction)), cosine);
  if (angle >= light.cone.y) return 0.0;
  if (angle <= light.cone.x) return 1.0;
  return pow((light.cone.y - angle) / (light.cone.y - light.cone.x), light.cone.z);
}

vec3 cpIncomingLight(int index, vec3 smoothNormal, out vec3 toLight) {
  CpLight light = cpLighting.lights[index];
  float share = 1.0;
  toLight = -light.direction;
#if HAS_POSITIONAL_LIGHTS
  if (light.kind != 0) {
    vec3 offset = light.position - cpIn.relative;
    toLight = cpUnitOr(offset, smoothNormal);
    share = cpFadeWithDistance(light, length(offset));
    if (light.kind == 2) share *= cpFadeWithAngle(light, toLight);
  }
#endif
#if HAS_SHADOWS
  if (light.shadowMapCount > 0 && share > 0.0) share *= cpUnshadowed(light, smoothNormal, toLight);
#endif
  return light.color * share;
}
