// The lights that can reach a fragment: those with no range, and then its cluster's. The layout is
// described in cache/light_clusters.h.

uniform usamplerBuffer cpLights;

// Set by the first count, which comes before any light is read.
int cpReachingCount = -1;
int cpUnrangedCount = 0;
int cpClusterStart = 0;

int cpLightWord(int index) { return int(texelFetch(cpLights, index >> 2)[index & 3]); }

// By the position and not the pixel, since a wide line's fragments lie off their pixels' rays.
void cpFindCluster() {
  ivec4 grid = ivec4(texelFetch(cpLights, 0));
  uvec4 header = texelFetch(cpLights, 1);
  vec3 slicing = uintBitsToFloat(header.xyz);
  vec4 clip = cpProject(cpIn.relative);
  float slice = log2(1.0 + max(cpDepthOf(cpIn.relative) - slicing.x, 0.0) * slicing.y) * slicing.z;
  vec3 place = clamp(vec3(clip.xy / clip.w * 0.5 + 0.5, slice), 0.0, 1.0);
  ivec3 cell = clamp(ivec3(place * vec3(grid.xyz)), ivec3(0), grid.xyz - 1);
  int cluster = grid.w + (cell.z * grid.y + cell.y) * grid.x + cell.x;
  cpUnrangedCount = int(header.w);
  cpClusterStart = cpLightWord(cluster);
  cpReachingCount = cpUnrangedCount + cpLightWord(cluster + 1) - cpClusterStart;
}

int cpListedLightCount() {
  if (cpReachingCount < 0) cpFindCluster();
  return cpReachingCount;
}

CpLight cpListedLight(int index) {
  if (index >= cpUnrangedCount) index = cpLightWord(cpClusterStart + index - cpUnrangedCount);
  int first = 2 + 5 * index;
  uvec4 a = texelFetch(cpLights, first);
  uvec4 b = texelFetch(cpLights, first + 1);
  uvec4 c = texelFetch(cpLights, first + 2);
  uvec4 d = texelFetch(cpLights, first + 3);
  uvec4 e = texelFetch(cpLights, first + 4);
  return CpLight(uintBitsToFloat(a.xyz), int(a.w), uintBitsToFloat(b.xyz), uintBitsToFloat(b.w),
                 uintBitsToFloat(c.xyz), int(c.w), uintBitsToFloat(d.xyz), int(d.w),
                 uintBitsToFloat(e.xyz), int(e.w));
}
