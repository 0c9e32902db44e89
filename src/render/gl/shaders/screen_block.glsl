// As the struct ScreenBlock.
layout(std140) uniform CpScreen {
  vec4 pixelRay;
  vec3 right;
  float occlusionRadius;
  vec3 up;
  float inverseExposure;
  vec3 forward;
  float perspective;
  vec2 size;
  float bloom;
  vec4 groundFromViewport[3];
  vec4 groundSpan;
  vec4 groundSun;
} cpScreen;

// The texel that holds a place, or the nearest one.
vec2 cpFetch(sampler2D image, vec2 place) {
  return texelFetch(image, ivec2(clamp(place, vec2(0.0), vec2(textureSize(image, 0) - 1))), 0).xy;
}
