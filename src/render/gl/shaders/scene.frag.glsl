// The fragment stage of every pass. Global names start with "cp", to stay clear of users' code.

#if MASK_SAMPLES > 1
#extension GL_ARB_sample_shading : require
#endif

#define OUTPUT_SHADED 0
#define OUTPUT_LAYER_DEPTH 1
#define OUTPUT_DATA 2
#define OUTPUT_SHADOW 3
#define OUTPUT_MASK 4
#define OUTPUT_RADIANCE 5

#define MODEL_UNLIT 0
#define MODEL_PHONG 1
#define MODEL_PBR 2
#define MODEL_NORMALS 3

#define IS_LIT (MODEL == MODEL_PHONG || MODEL == MODEL_PBR)

in CpVaryings {
#include "varyings.glsl"
} cpIn;

layout(location = 0) out vec4 cpResult;
#if WRITES_DEPTH
layout(location = 1) out float cpDepth;
#endif
#if WRITES_IDS
layout(location = 2) out uint cpId;
#endif

uniform float cpExposure;
uniform vec4 cpFog;
uniform float cpRadialFog;
#define cpFogDepth() (cpRadialFog > 0.0 ? length(cpIn.relative) : cpDepthOf(cpIn.relative))

#define cpToneMapping TONE_MAPPING

#include "lanes.glsl"
#include "view.glsl"
#include "features.glsl"
#include "fragment.glsl"
#include "pattern.glsl"
#include "color.glsl"
#include "alpha.glsl"
#include "radiance.glsl"
#include "material.glsl"
#include "cutout.glsl"
#if FEATURES & CP_DETAIL
#include "detail.glsl"
#endif
#include "user_interface.glsl"
#if HAS_HAZE
#include "daylight.glsl"
#include "haze.glsl"
#define cpHazedHere(light) cpHazed(light, cpIn.relative, cpView.forward, cpView.perspective)
#else
#define cpHazedHere(light) (light)
#endif
#define cpHasHaze (HAS_HAZE != 0)
#if IS_LIT
#include "lighting.glsl"
#include "environment.glsl"
#include "shadows.glsl"
#include "lights.glsl"
#else
#define cpAmbientRadiance(direction, roughness) vec3(0.0)
#endif
#if IS_LIT || HIDES_BEFORE_GLASS
#include "screen_block.glsl"
uniform sampler2D cpSceneColor;
uniform sampler2D cpSceneDepth;
uniform sampler2D cpOcclusionImage;
#define cpFetchDepth(place) cpFetch(cpSceneDepth, place).x
#define cpFetchOcclusion(place) cpFetch(cpOcclusionImage, place)
#define cpSampleScene(uv, level) textureLod(cpSceneColor, uv, level)
#include "screen.glsl"
#endif
#if MODEL == MODEL_PHONG
#include "phong.glsl"
#define cpRadiance cpPhongRadiance
#elif MODEL == MODEL_PBR
#include "pbr.glsl"
#define cpRadiance cpPbrRadiance
#endif

// The depths of the transparent layer before this one, of this one and of the next.
uniform sampler2D cpInput0;
uniform sampler2D cpInput1;
uniform sampler2D cpInput2;
uniform vec2 cpHasLayers;  // Whether there is one before, and a next.

#if USER_SHADES
CpShadingPoint cpUserPoint;

vec3 litColor(vec3 baseColor, vec3 normal, float metallic, float roughness) {
#if IS_LIT
  CpShadingPoint surface = cpUserPoint;
  surface.color = baseColor;
  surface.normal = normalize(normal);
  surface.metallic = metallic;
  surface.roughness = roughness;
  return cpRadiance(surface);
#else
  return baseColor;
#endif
}

vec4 cpUserColor(CpShadingPoint surface) {
  cpUserPoint = surface;
  return shade(Fragment(cpIn.relative + cpView.eyeLow + cpView.eyeHigh, cpIn.local, surface.normal,
                        cpToCamera(), cpVertexColor(), cpIn.uvs.xy, cpIn.uvs.zw));
}
#endif

float cpLayerDepth(sampler2D layer) { return texelFetch(layer, ivec2(gl_FragCoord.xy), 0).r; }

bool cpIsInSlice(float depth) {
  float own = cpLayerDepth(cpInput1);
  bool nearer = cpHasLayers.x > 0.0 && depth < 0.5 * (cpLayerDepth(cpInput0) + own);
  bool farther = cpHasLayers.y > 0.0 && depth >= 0.5 * (own + cpLayerDepth(cpInput2));
  return !nearer && !farther;
}

// Surfaces in one plane are one layer, though rounding gives them different depths.
bool cpIsPeeled(float depth) {
  float previous = cpLayerDepth(cpInput0);
  return cpHasLayers.x > 0.0 && depth <= previous + 2.0e-6 * length(cpIn.relative);
}

vec3 cpLightLeaving(CpShadingPoint surface) {
#if MODEL == MODEL_NORMALS
  return cpLinearFromSrgb(surface.normal * 0.5 + 0.5);
#elif IS_LIT && !USER_SHADES
  return cpRadiance(surface);
#else
  return surface.color;
#endif
}

vec3 cpLightOf(CpShadingPoint surface) { return cpHazedHere(cpLightLeaving(surface)); }

vec3 cpShaded(CpShadingPoint surface) {
  vec3 color = cpToneMapped(cpLightOf(surface));
#if HAS_FOG
  color = cpFogged(color, cpFogFactor(cpFogDepth()));
#endif
#if IS_LIT || HAS_FOG
  color = cpDithered(color);
#endif
  return color;
}

void main() {
#if INSTANCE_FACTORS
  cpUnpackMaterial(cpIn.material);
#else
  cpUnpackMaterial(cpDrawMaterial);
#endif
  CpShadingPoint surface = cpReadMaterial();
#if FEATURES & CP_DETAIL
  surface = cpWithDetail(surface);
#endif
#if OCCLUDED
  surface.occlusion *= cpScreenOcclusion();
#endif
#if FEATURES & CP_SCREEN_REFLECTIONS
  cpSurfaceNormal = surface.smoothNormal;
#endif
#if USER_SHADES
  vec4 shaded = cpUserColor(surface);
  surface.color = shaded.rgb;
  surface.alpha = shaded.a;
#endif
  float alpha = cpFinalAlpha(surface.alpha);
#if ALPHA_MASK
  float factor = USER_SHADES != 0 ? surface.alpha : cpMaterial.color.a * cpVertexColor().a;
  vec2 slope = cpHasFaces ? vec2(dFdx(factor), dFdy(factor)) : vec2(0.0);
  CpCutOut cut = cpCutOut(factor, slope, MASK_SAMPLES > 1);
#if BLENDED
  alpha *= cut.ofCenter;
#else
  int covered = cpCoveredSamples(cut, MASK_SAMPLES);
  if (covered == 0) discard;
#if MASK_SAMPLES > 1
  gl_SampleMask[0] = covered;
#endif
#endif
#endif
#if BLENDED
  if (alpha <= (OUTPUT == OUTPUT_SHADOW ? 0.5 : 0.001)) discard;
#endif
#if HAS_CLIP_SPHERES
  float fromEye = length(cpIn.relative);
  if (fromEye < cpView.nearDistance) discard;
  if (cpView.farDistance > 0.0 && fromEye > cpView.farDistance) discard;
#endif
#if HIDES_BEFORE_GLASS
  if (cpIsBeforeGlass()) discard;
#endif
  float depth = cpDepthOf(cpIn.relative);

#if OUTPUT == OUTPUT_SHADED
#if LAYERED
  if (!cpIsInSlice(depth)) discard;
#endif
  cpResult = vec4(cpShaded(surface) * alpha, alpha);
#elif OUTPUT == OUTPUT_RADIANCE && (IS_LIT || HAS_FOG)
  float fogFactor = HAS_FOG != 0 ? cpFogFactor(cpFogDepth()) : 0.0;
  cpResult = cpDitheredSample(cpLightOf(surface) * cpExposure, fogFactor);
#elif OUTPUT == OUTPUT_RADIANCE
  cpResult = cpExactSample(cpLightOf(surface) * cpExposure);
#elif OUTPUT == OUTPUT_LAYER_DEPTH
  if (cpIsPeeled(depth)) discard;
  cpResult = vec4(depth);
#elif OUTPUT == OUTPUT_DATA
  cpResult = vec4(WRITES_NORMALS != 0 ? surface.normal : vec3(0.0), 0.0);
#if WRITES_DEPTH
  cpDepth = depth;
#endif
#if WRITES_IDS
  cpId = cpIn.id;
#endif
#else
  cpResult = vec4(1.0);
#endif
}
