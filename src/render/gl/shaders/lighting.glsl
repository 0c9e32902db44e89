// What the lights, shadows and reflections of render/shading take from OpenGL. The structs are
// those of view/lighting_block.h.

struct CpLight {
  vec3 position;
  int kind;
  vec3 direction;
  float inverseRange;
  vec3 color;
  int photometric;
  vec3 attenuation;
  int firstShadowMap;
  vec3 cone;
  int shadowMapCount;
};

struct CpShadow {
  mat4 mapFromRelative;
  float splitDepth;
  float texelSize;
  int layer;
  int isCubeFace;
  vec2 center;
  float halfSide;
};

layout(std140) uniform CpLighting {
  mat3 skyFromWorld;
  vec3 irradiance[9];
  vec3 ambient;
  int lightCount;
  float skyForPbr;
  float skyForPhong;
  int skyHasHarmonics;
  CpLight lights[32];
  CpShadow shadows[128];
} cpLighting;

uniform samplerCube cpReflections;
uniform sampler2DArrayShadow cpShadowMaps;

#if LISTS_LIGHTS
#include "light_lists.glsl"
#define cpLightCount cpListedLightCount()
#define cpLightAt(index) cpListedLight(index)
#else
// A constant lets the compiler drop the loop.
#define cpLightCount (LIGHT_COUNT < 2 ? LIGHT_COUNT : cpLighting.lightCount)
#define cpLightAt(index) cpLighting.lights[index]
#endif
#define cpHasPositionalLights (HAS_POSITIONAL_LIGHTS != 0)
#define cpHasShadows (HAS_SHADOWS != 0)
#define cpHasCascades (HAS_CASCADES != 0)

vec3 cpReadReflections(vec3 direction, float level) {
  return textureLod(cpReflections, direction, level).rgb;
}

// A tent five texels wide from nine bilinear comparisons (Castano, "Shadow Mapping Summary", 2013).
float cpFilterShadow(vec3 point, int layer, bool wanted) {
  float size = float(textureSize(cpShadowMaps, 0).x);
  vec2 texel = point.xy * size + 0.5;
  vec2 f = fract(texel);
  vec2 center = floor(texel) - 0.5;
  vec2 weights[3] = vec2[3](4.0 - 3.0 * f, vec2(7.0), 1.0 + 3.0 * f);
  vec2 offsets[3] =
      vec2[3]((3.0 - 2.0 * f) / weights[0] - 2.0, (3.0 + f) / 7.0, f / weights[2] + 2.0);
  float sum = 0.0;
  for (int y = 0; y < 3; ++y) {
    for (int x = 0; x < 3; ++x) {
      vec2 uv = (center + vec2(offsets[x].x, offsets[y].y)) / size;
      sum += weights[x].x * weights[y].y * texture(cpShadowMaps, vec4(uv, float(layer), point.z));
    }
  }
  return sum / 144.0;
}
