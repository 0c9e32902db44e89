// Blurs a panorama by the GGX lobe into one face of a cube map. Each sample reads the mipmap level
// that covers its share of the lobe (Krivanek and Colbert, "Real-time Shading with Filtered
// Importance Sampling", 2008).

#include "panorama.glsl"

uniform sampler2D cpInput0;
uniform int cpFace;
uniform float cpSide;
uniform float cpRoughness;
uniform int cpSampleCount;

in vec2 viewportPosition;
out vec4 result;

vec3 faceDirection(vec2 p) {
  float side = (cpFace & 1) == 0 ? 1.0 : -1.0;
  if (cpFace < 2) return vec3(side, -p.y, -side * p.x);
  return cpFace < 4 ? vec3(p.x, side, side * p.y) : vec3(side * p.x, -p.y, side);
}

void main() {
  vec3 normal = normalize(faceDirection(viewportPosition));
  vec3 tangent = normalize(cross(abs(normal.y) < 0.9999 ? vec3(0, 1, 0) : vec3(1, 0, 0), normal));
  mat3 frame = mat3(tangent, cross(normal, tangent), normal);
  float alpha2 = max(pow(cpRoughness, 4.0), 1.0e-12);
  float texelAngle = 0.5 * pi / cpSide;

  vec4 sum = vec4(0.0);
  for (int index = 0; index < cpSampleCount; ++index) {
    // A golden-angle spiral of half vectors, over the part of the lobe that is above the horizon.
    float covered = 1.0 / (1.0 + alpha2);
    float share = covered * (float(index) + 0.5) / float(cpSampleCount);
    float cosine2 = (1.0 - share) / (1.0 - share + alpha2 * share);
    float turn = float(index) * 2.39996323;
    vec3 halfway = vec3(sqrt(1.0 - cosine2) * vec2(cos(turn), sin(turn)), sqrt(cosine2));
    vec3 toLight = 2.0 * halfway.z * halfway - vec3(0.0, 0.0, 1.0);

    float spread = alpha2 / (1.0 - share + alpha2 * share);
    float solidAngle = covered * 4.0 * pi * spread * spread / (alpha2 * float(cpSampleCount));
    // Footprints overlap, or a sun would leave a pattern. Texels narrow towards the poles.
    vec3 direction = frame * toLight;
    float footprint = 1.6 * sqrt(solidAngle / max(length(direction.xz), 0.25));
    float level = panoramaLevel(cpInput0, max(footprint, texelAngle));
    vec3 radiance = textureLod(cpInput0, panoramaUv(direction), level).rgb;
    sum += vec4(max(radiance, 0.0), 1.0) * max(toLight.z, 0.0);
  }
  result = sum / sum.w;
}
