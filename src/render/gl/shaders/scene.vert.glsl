// The vertex stage of every pass: a vertex is read, deformed in its own space, and then placed.

#include "view.glsl"
#include "placements.glsl"
#include "user_interface.glsl"

layout(location = 0) in vec3 cpPositionIn;
layout(location = 1) in vec3 cpNormalIn;
layout(location = 2) in vec4 cpTangentIn;
layout(location = 3) in vec4 cpColorIn;
layout(location = 4) in vec2 cpUv0In;
layout(location = 5) in vec2 cpUv1In;
layout(location = 6) in uvec2 cpInstance;  // Its row, and perhaps its material's number.

uniform usampler2D cpPlacements;
uniform samplerBuffer cpFactors;
uniform uint cpFirstAutomaticId;
uniform float cpPixels;    // A point's size.
uniform vec4 cpRectangle;  // A label's corner, and the scale of its vertices.

out CpVaryings {
#include "varyings.glsl"
} cpOut;

struct Placement {
  mat3 axes;
  vec3 origin;  // Relative.
  uint id;
};

Placement cpReadPlacement() {
  ivec2 texel = cpPlacementTexel(cpInstance.x * 4u);
  vec4 x = uintBitsToFloat(texelFetch(cpPlacements, texel, 0));
  vec4 y = uintBitsToFloat(texelFetch(cpPlacements, texel + ivec2(1, 0), 0));
  vec4 z = uintBitsToFloat(texelFetch(cpPlacements, texel + ivec2(2, 0), 0));
  uvec4 rest = texelFetch(cpPlacements, texel + ivec2(3, 0), 0);
  // The max changes no value. It stops the compiler from adding a low part to a high one first.
  vec3 high = max(vec3(x.w, y.w, z.w) - cpView.eyeHigh, -3.0e38);
  vec3 low = uintBitsToFloat(rest.xyz) - cpView.eyeLow;
  return Placement(mat3(x.xyz, y.xyz, z.xyz), high + low,
                   rest.w != 0u ? rest.w : cpFirstAutomaticId + cpInstance.x);
}

vec3 cpSafeNormalize(vec3 vector) { return vector * inversesqrt(max(dot(vector, vector), 1.0e-36)); }

void cpTransformDirections(mat3 axes, inout Vertex vertex) {
  // Scaled first, or the products below would leave a float's range for very large or small shapes.
  vec3 sums = abs(axes[0]) + abs(axes[1]) + abs(axes[2]);
  axes *= 1.0 / (sums.x + sums.y + sums.z);
  mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
  vertex.normal = cpSafeNormalize(cofactors * vertex.normal) * handedness;
  vertex.tangent = vec4(cpSafeNormalize(axes * vertex.tangent.xyz), vertex.tangent.w * handedness);
}

float cpSkinScale = 1.0;
#if POSED
#include "pose.glsl"
#endif

Vertex cpReadVertex() {
  Vertex vertex = Vertex(cpPositionIn, vec3(0.0), vec4(0.0), vec4(1.0), vec2(0.0), vec2(0.0));
#if HAS_NORMALS
  vertex.normal = cpNormalIn;
#endif
#if HAS_TANGENTS
  vertex.tangent = cpTangentIn;
#endif
#if HAS_COLORS
  vertex.color = cpColorIn;
#endif
#if HAS_UV0
  vertex.uv0 = cpUv0In;
#endif
#if HAS_UV1
  vertex.uv1 = cpUv1In;
#endif
#if IS_LABEL
  vertex.position.xy = cpRectangle.xy + vertex.position.xy * cpRectangle.zw;
#endif
#if POSED
  cpPose(vertex);
#endif
#if USER_DEFORMS
  deform(vertex);
#endif
  return vertex;
}

// A label's corner lies on a pixel's, so that a sprite at its own size is copied exactly.
vec4 cpProjectOnScreen(vec3 anchor, vec2 offset) {
  vec4 clip = cpProject(anchor);
  vec2 pixel = (clip.xy / clip.w * 0.5 + 0.5) * cpView.viewport;
  vec2 corner = floor(pixel + cpRectangle.xy * cpView.pixelRatio + 0.51);
  pixel = corner + (offset - cpRectangle.xy) * cpView.pixelRatio;
  return vec4((pixel / cpView.viewport * 2.0 - 1.0) * clip.w, clip.zw);
}

// By the bits, since a compiler may assume that isnan is never true.
bool cpIsFinite(vec3 point) {
  return all(notEqual(floatBitsToUint(point) & 0x7F800000u, uvec3(0x7F800000u)));
}

void main() {
  Placement placement = cpReadPlacement();
  Vertex vertex = cpReadVertex();
  vec3 relative = placement.axes * vertex.position + placement.origin;

#if ON_SCREEN
  relative = placement.origin;
  gl_Position = cpProjectOnScreen(relative, vertex.position.xy);
#elif IS_POINTS
  float size = cpPixels * cpView.pixelRatio;
  gl_PointSize = size;
  gl_Position = cpIsFinite(vertex.position) ? cpProjectBiased(relative, size) : vec4(0, 0, 2, 1);
#else
  gl_Position = cpProject(relative);
#endif

  cpOut.localNormal = vertex.normal;
  cpOut.meshScale = cpSkinScale *
      (length(placement.axes[0]) + length(placement.axes[1]) + length(placement.axes[2])) / 3.0;
  cpTransformDirections(placement.axes, vertex);
  cpOut.normal = vertex.normal;
  cpOut.tangent = vertex.tangent;
  cpOut.relative = relative;
  cpOut.local = vertex.position;
  cpOut.color = vertex.color;
  cpOut.uvs = vec4(vertex.uv0, vertex.uv1);
  cpOut.id = placement.id;
#if INSTANCE_FACTORS
  const int count = 4;
  for (int index = 0; index < count; ++index) {
    cpOut.material[index] = texelFetch(cpFactors, int(cpInstance.y) * count + index);
  }
#endif
}
