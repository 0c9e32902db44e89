#define BACKDROP_GRADIENT 1
#define BACKDROP_PANORAMA 2

#include "color.glsl"
#include "panorama.glsl"

#if SAMPLES > 1
uniform sampler2DMS cpInput0;
#else
uniform sampler2D cpInput0;
#endif
uniform sampler2D cpInput1;  // The panorama.
uniform vec4 cpColor;
uniform mat3 cpSkyFromViewport;

in vec2 viewportPosition;
out vec4 result;

// With premultiplied alpha.
vec4 backdrop() {
#if BACKDROP == BACKDROP_GRADIENT
  // Middling, so that black shapes stand out from it as well as white lines and text.
  const vec3 middle = vec3(0.215, 0.235, 0.275);
  const vec3 rim = vec3(0.085, 0.095, 0.12);
  vec2 offset = (viewportPosition - vec2(0.0, 0.25)) * vec2(0.55, 0.6);
  return vec4(cpDithered(mix(middle, rim, min(dot(offset, offset), 1.0))), 1.0);
#elif BACKDROP == BACKDROP_PANORAMA
  vec3 direction = normalize(cpSkyFromViewport * vec3(viewportPosition, 1.0));
  float level = panoramaLevel(cpInput1, length(dFdy(direction)));
  vec3 radiance = textureLod(cpInput1, panoramaUv(direction), level).rgb;
  return vec4(cpDithered(cpToneMapped(radiance)), 1.0);
#else
  return vec4(cpColor.rgb * cpColor.a, cpColor.a);
#endif
}

void main() {
  vec4 color = vec4(0.0);
  for (int index = 0; index < SAMPLES; ++index) {
    color += texelFetch(cpInput0, ivec2(gl_FragCoord.xy), index);
  }
  color /= float(SAMPLES);
  color += backdrop() * (1.0 - color.a);

  vec3 straight = color.a > 0.0 ? min(color.rgb / color.a, 1.0) : cpColor.rgb;
  result = vec4(cpSrgbFromLinear(straight) * (PREMULTIPLY != 0 ? color.a : 1.0), color.a);
}
