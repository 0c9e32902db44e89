#include "lanes.glsl"

#if SAMPLES > 1
uniform sampler2DMS cpInput0;
#else
uniform sampler2D cpInput0;
#endif
uniform sampler2D cpInput1;  // The panorama.
uniform vec4 cpBackground;
uniform mat3 cpSkyFromViewport;
uniform float cpPixelHeight;
uniform float cpExposure;
uniform vec4 cpFog;

in vec2 viewportPosition;
out vec4 result;

#define cpBackdrop BACKDROP
#define cpToneMapping TONE_MAPPING
#define cpPanoramaHeight float(textureSize(cpInput1, 0).y)
#define cpReadPanorama(uv, level) textureLod(cpInput1, uv, level).rgb

#include "color.glsl"
#include "panorama.glsl"
#include "backdrop.glsl"

void main() {
  vec4 color = vec4(0.0);
  for (int index = 0; index < SAMPLES; ++index) {
    color += texelFetch(cpInput0, ivec2(gl_FragCoord.xy), index);
  }
  result = cpEncoded(color / float(SAMPLES), viewportPosition);
  if (PREMULTIPLY != 0) result.rgb *= result.a;
}
