// A point for each texel of the placement table that has changed.

#include "placements.glsl"

layout(location = 0) in uvec4 valueIn;
layout(location = 1) in uint texel;

uniform vec2 cpTableSize;

flat out uvec4 value;

void main() {
  value = valueIn;
  gl_PointSize = 1.0;
  gl_Position = vec4((vec2(cpPlacementTexel(texel)) + 0.5) / cpTableSize * 2.0 - 1.0, 0.5, 1.0);
}
