// Takes cpLighting, cpHasCascades, cpHasPositionalLights and cpFilterShadow.

bool cpIsCubeFace(int map) {
  return cpHasPositionalLights && cpLighting.shadows[map].isCubeFace != 0;
}

// The way that a perspective map looks.
vec3 cpAxisOfMap(int map) {
  mat4 matrix = cpLighting.shadows[map].mapFromRelative;
  return vec3(matrix[0].w, matrix[1].w, matrix[2].w);
}

// `wanted` tells the pixels that will use the result.
Real cpVisibilityInMap(int map, Real3 normal, Real3 toLight, Mask wanted) {
  mat4 matrix = cpLighting.shadows[map].mapFromRelative;
  vec3 axis = cpAxisOfMap(map);

  // A normal offset, so that the filter's whole width clears the surface that it lies on. A
  // cube's faces meet a surface at different slopes, and all take the steepest so as to agree.
  Real texel = cpLighting.shadows[map].texelSize * (dot(cpIn.relative, axis) + matrix[3].w);
  Real sine = 1.0;
  if (!cpIsCubeFace(map)) sine = length(cross(normal, toLight));
  Real3 offset = cpIn.relative + (normal * (0.3 + 2.2 * sine) + toLight * 0.7) * texel;
  Real3 point = vec3(matrix[0]) * offset.x + vec3(matrix[1]) * offset.y +
                vec3(matrix[2]) * offset.z + vec3(matrix[3]);
  Real w = dot(offset, axis) + matrix[3].w;
  Real fromCenter = max(abs(point.x - cpLighting.shadows[map].center.x * w),
                        abs(point.y - cpLighting.shadows[map].center.y * w));
  Mask inside = wanted && fromCenter < cpLighting.shadows[map].halfSide * w;
  if (!anyLane(inside)) return 1.0;
  int layer = cpLighting.shadows[map].layer;
  return select(inside, cpFilterShadow(point * (1.0 / w), layer, inside), 1.0);
}

Real cpShadowVisibility(CpLight light, Real3 normal, Real3 toLight, Mask wanted) {
  if (!cpHasCascades) return cpVisibilityInMap(light.firstShadowMap, normal, toLight, wanted);

  Real depth = dot(cpIn.relative, cpView.forward);
  int last = light.firstShadowMap + light.shadowMapCount - 1;
  Real left = select(wanted, 1.0, 0.0);
  Real sum = 0.0;
  for (int map = light.firstShadowMap; map <= last && anyLane(left > 0.0); ++map) {
    Real weight = left;
    if (cpIsCubeFace(map)) {
      Real longest = max(abs(toLight.x), max(abs(toLight.y), abs(toLight.z)));
      weight = select(dot(-toLight, cpAxisOfMap(map)) > 0.99999 * longest, left, 0.0);
    } else if (map < last) {
      // Over the last fifth of its depth, a cascade fades into the next.
      weight = left * clamp(5.0 - depth * (5.0 / cpLighting.shadows[map].splitDepth), 0.0, 1.0);
    }
    if (anyLane(weight > 0.0)) {
      sum = sum + weight * cpVisibilityInMap(map, normal, toLight, weight > 0.0);
    }
    left = left - weight;
  }
  return sum + left;
}
