uniform sampler2DArrayShadow cpShadowMaps;

// A tent five texels wide from nine bilinear comparisons (Castano, "Shadow Mapping Summary", 2013).
float cpFilterShadow(vec3 point, int map) {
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
      sum += weights[x].x * weights[y].y * texture(cpShadowMaps, vec4(uv, float(map), point.z));
    }
  }
  return sum / 144.0;
}

float cpUnshadowedIn(int map, vec3 normal, vec3 toLight) {
  // The point is lifted until the filter's whole width clears the surface that it lies on.
  mat4 mapFromRelative = cpLighting.shadows[map].mapFromRelative;
  float texel = cpLighting.shadows[map].texelSize * (mapFromRelative * vec4(cpIn.relative, 1.0)).w;
  float sine = length(cross(normal, toLight));
  vec3 lifted = cpIn.relative + (normal * (0.3 + 2.2 * sine) + toLight * 0.7) * texel;
  vec4 point = mapFromRelative * vec4(lifted, 1.0);
  bool inside = all(lessThan(abs(point.xy - 0.5 * point.w), vec2(0.5 * point.w)));
  return inside ? cpFilterShadow(point.xyz / point.w, map) : 1.0;
}

float cpUnshadowed(CpLight light, vec3 normal, vec3 toLight) {
#if LIGHT_COUNT == 1
  const int first = 0;
#else
  int first = light.firstShadowMap;
#endif
#if HAS_CASCADES
  // Over the last fifth of its reach, a cascade fades into the next.
  float depth = cpDepthOf(cpIn.relative);
  int last = first + light.shadowMapCount - 1;
  float left = 1.0;
  float sum = 0.0;
  for (int map = first; map <= last && left > 0.0; ++map) {
    float ahead = 1.0 - depth / cpLighting.shadows[map].reach;
    float weight = map == last ? left : left * clamp(5.0 * ahead, 0.0, 1.0);
    if (weight > 0.0) sum += weight * cpUnshadowedIn(map, normal, toLight);
    left -= weight;
  }
  return sum;
#else
  return cpUnshadowedIn(first, normal, toLight);
#endif
}
