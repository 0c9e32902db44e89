// A material's maps. Those in use are numbered from 0, and the first SINGLE_MAPS of them have a
// sampler each. Any others are the layers of one array: see cache/map_stack.h.

const int cpMapNumbers[] = int[](MAP_NUMBERS);  // By slot.

uniform sampler2D cpMaps[SINGLE_MAPS];
uniform mat3x2 cpUvTransforms[MAP_COUNT];
uniform int cpUsesUv1;  // A bit for each slot.
uniform vec2 cpMaskTexels;

#define cpHasMap(slot) (((MAPS >> slot) & 1) != 0)

vec2 cpUvOf(int slot) {
  if (!cpHasMap(slot)) return cpIn.uvs.xy;
  vec2 uv = (cpUsesUv1 & (1 << slot)) != 0 ? cpIn.uvs.zw : cpIn.uvs.xy;
  return cpUvTransforms[cpMapNumbers[slot]] * vec3(uv, 1.0);
}

CpDerivatives2 cpUvDerivatives(int slot) {
  return CpDerivatives2(dFdx(cpUvOf(slot)), dFdy(cpUvOf(slot)));
}

vec4 cpReadSingle(sampler2D map, vec2 uv, CpDerivatives2 steps) {
  return textureGrad(map, uv, steps.dx, steps.dy);
}

// Macros, since GLSL 3.30 indexes samplers only by constants.
#define cpSamplerOf(slot) cpMaps[cpMapNumbers[slot] < SINGLE_MAPS ? cpMapNumbers[slot] : 0]

#if MAP_COUNT > SINGLE_MAPS
uniform sampler2DArray cpMapStack;
// For each layer: how u and v wrap, as the enum Wrap, and its own size if it is not filtered.
uniform vec4 cpStackSamplers[MAP_COUNT - SINGLE_MAPS];

vec4 cpReadStacked(int number, vec2 uv, CpDerivatives2 steps) {
  int layer = max(number - SINGLE_MAPS, 0);
  vec4 sampling = cpStackSamplers[layer];
  vec2 margin = max(0.5 / vec2(textureSize(cpMapStack, 0)), abs(steps.dx) + abs(steps.dy));
  margin = min(margin, 0.5);
  uv = mix(uv, 1.0 - abs(1.0 - mod(uv, 2.0)), equal(sampling.xy, vec2(2.0)));
  uv = mix(clamp(uv, margin, 1.0 - margin), uv, equal(sampling.xy, vec2(0.0)));
  if (sampling.z > 0.0) uv = (floor(uv * sampling.zw) + 0.5) / sampling.zw;
  return textureGrad(cpMapStack, vec3(uv, float(layer)), steps.dx, steps.dy);
}

#define cpIsStacked(slot) (cpMapNumbers[slot] >= SINGLE_MAPS)
#else
#define cpReadStacked(number, uv, steps) vec4(0.0)
#define cpIsStacked(slot) false
#endif

#define cpReadMapAt(slot, uv, steps) (cpIsStacked(slot) ? cpReadStacked(cpMapNumbers[slot], uv, steps) : cpReadSingle(cpSamplerOf(slot), uv, steps))
#define cpReadMap(slot) (cpIsStacked(slot) ? cpReadStacked(cpMapNumbers[slot], cpUvOf(slot), cpUvDerivatives(slot)) : texture(cpSamplerOf(slot), cpUvOf(slot)))
#define cpReadMaskAlpha(uv, level) textureLod(cpMaps[0], uv, level).a
