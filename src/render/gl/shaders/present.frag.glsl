#include "lanes.glsl"

#if SAMPLES > 1
#define Samples sampler2DMS
#else
#define Samples sampler2D
#endif

uniform Samples cpInput0;    // The high-range buffer.
uniform sampler2D cpInput1;  // The panorama.
uniform Samples cpInput2;    // What lies over the opaque world.
uniform sampler2D cpGroundImage;
uniform sampler2D cpBloomImage;
uniform bool cpHasDisplay;
uniform vec4 cpBackground;
uniform mat3 cpSkyFromViewport;
uniform float cpPixelHeight;
uniform float cpBackdropExposure;
uniform vec4 cpFog;

in vec2 viewportPosition;
out vec4 result;

// First the world's, and then the backdrop's.
float cpExposure = 1.0;
int cpToneMapping = TONE_MAPPING;

#define cpBackdrop BACKDROP
#define cpPanoramaHeight float(textureSize(cpInput1, 0).y)
#define cpReadPanorama(uv, level) textureLod(cpInput1, uv, level).rgb

#define cpHasGround (HAS_GROUND != 0)
#define cpHasBloom (HAS_BLOOM != 0)
#define cpFetchGround(place) cpFetch(cpGroundImage, place).x
#define cpSampleBloom(uv) textureLod(cpBloomImage, uv, 0.0).rgb

#include "screen_block.glsl"
#include "features.glsl"
#include "pattern.glsl"
#include "color.glsl"
#include "radiance.glsl"
#include "panorama.glsl"
#include "backdrop.glsl"
#include "compose.glsl"

#define IS_SCENE (TONE_MAPPING == 3)

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 sum = vec4(0.0);
  vec4 previous = vec4(0.0);
  vec4 world = vec4(0.0);
  for (int index = 0; index < SAMPLES; ++index) {
    vec4 stored = texelFetch(cpInput0, pixel, index);
    // Most pixels show one triangle.
    if (stored != previous) world = IS_SCENE ? stored : cpPostProcessed(stored);
    previous = stored;
    vec4 over = vec4(0.0);
    if (cpHasDisplay) over = texelFetch(cpInput2, pixel, index);
    sum += over + world * (1.0 - over.a);
  }
  cpExposure = cpBackdropExposure;
  cpToneMapping = BACKDROP_TONE_MAPPING;
  if (IS_SCENE) {
    result = cpOverBackdrop(sum / float(SAMPLES), viewportPosition);
    return;
  }
  result = cpEncoded(sum / float(SAMPLES), viewportPosition);
  if (PREMULTIPLY != 0) result.rgb *= result.a;
  // A GPU may store a value that is just past halfway as the lower byte.
  if (PREMULTIPLY == 0) result = floor(result * 255.0 + 0.5) / 255.0;
}
