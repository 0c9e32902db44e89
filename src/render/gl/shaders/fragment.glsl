// What shading/material.glsl takes from OpenGL.

struct CpMaterial {
  vec4 color;
  vec3 emissive;
  vec3 specular;
  vec4 factors;
  float alphaCutoff;
  float opacity;
  float maxAlpha;
} cpMaterial;

struct CpPbr { PBR_FIELDS } cpPbr;

uniform vec4 cpDrawMaterial[4];
uniform vec4 cpPbrWords[PBR_VECTORS];  // The bytes of a PbrFactors.
uniform float cpMaxAlpha;

#define cpPbrWord(index) cpPbrWords[index / 4][index % 4]

// Sets cpMaterial from a ShadingMaterial::Packed.
void cpUnpackMaterial(vec4 v[4]) {
  cpMaterial = CpMaterial(v[0], v[1].rgb, v[2].rgb, v[3], v[1].a, v[2].a, cpMaxAlpha);
  cpPbr = CpPbr(PBR_VALUES);
}

uniform float cpFieldSpread;

#include "maps.glsl"

#define cpHasFaces (IS_SHAPE != 0 || (IS_LABEL != 0 && ON_SCREEN == 0))
#define cpHasNormals (HAS_NORMALS != 0)
#define cpHasTangents (HAS_TANGENTS != 0)
#define cpIsText (IS_TEXT != 0)
#define cpIsBlended (BLENDED != 0)
#define cpBlendsByAlpha (ALPHA_BLEND != 0)
#define cpHas(features) ((FEATURES & (features)) != 0)

#define cpMeshScale() cpIn.meshScale
#define cpLocalPosition() cpIn.local
#define cpLocalNormal() cpIn.localNormal
#define cpLocalDerivatives() CpDerivatives3(dFdx(cpIn.local), dFdy(cpIn.local))

vec4 cpVertexColor() {
#if HAS_COLORS || USER_DEFORMS
  return max(cpIn.color, 0.0);  // With multisampling it may be extrapolated.
#else
  return vec4(1.0);
#endif
}

float cpFacing() { return gl_FrontFacing ? 1.0 : -1.0; }

CpDerivatives3 cpRelativeDerivatives() {
  return CpDerivatives3(dFdx(cpIn.relative), dFdy(cpIn.relative));
}

vec3 cpFaceNormal() {
  vec3 across = dFdx(cpIn.relative);  // Scaled, or the product would leave a float's range.
  return cross(across * inversesqrt(max(dot(across, across), 1.0e-36)), dFdy(cpIn.relative));
}

float cpNormalVariance(vec3 normal) {
  return 0.25 * (dot(dFdx(normal), dFdx(normal)) + dot(dFdy(normal), dFdy(normal)));
}

vec2 cpPlaceInGlyph() { return cpIn.uvs.zw; }

float cpReadGlyph() { return texture(cpMaps[0], cpIn.uvs.xy / vec2(textureSize(cpMaps[0], 0))).r; }
