// Reads a material at this fragment. It takes derivatives, so it must come before any discard.

uniform vec4 cpColor;
uniform vec3 cpEmissive;
uniform vec4 cpFactors;  // As in Surface::factors.
uniform mat3x2 cpUvTransforms[5];
uniform int cpUsesUv1;  // A bit for each map.
uniform float cpFieldSpread;

uniform sampler2D cpBaseColorMap;
uniform sampler2D cpMetallicRoughnessMap;
uniform sampler2D cpNormalMap;
uniform sampler2D cpOcclusionMap;
uniform sampler2D cpEmissiveMap;

struct CpSurface {
  vec4 color;
  vec3 emissive;
  vec3 smoothNormal;  // Before the normal map.
  vec3 normal;
  float normalSpread;  // The variance of the smooth normal within the pixel.
  float metallic;
  float roughness;
  float occlusion;
};

vec3 cpToCamera() {
  return cpView.perspective > 0.0 ? normalize(-cpIn.relative) : -cpView.forward;
}

vec2 cpUvOf(int map) {
  vec2 uv = (cpUsesUv1 & (1 << map)) != 0 ? cpIn.uvs.zw : cpIn.uvs.xy;
  return cpUvTransforms[map] * vec3(uv, 1.0);
}

vec4 cpVertexColor() {
#if HAS_COLORS || USER_DEFORMS
  return max(cpIn.color, 0.0);  // With multisampling it may be extrapolated.
#else
  return vec4(1.0);
#endif
}

// The share of the pixel that a glyph covers, from its distance field.
float cpGlyphCoverage() {
  vec2 texel = cpIn.uvs.xy;
  float field = texture(cpBaseColorMap, texel / vec2(textureSize(cpBaseColorMap, 0))).r;
  float texelsPerPixel = sqrt(0.5) * length(vec4(dFdx(texel), dFdy(texel)));
  float pixelsAcrossField = max(2.0 * cpFieldSpread / texelsPerPixel, 1.0);
  return clamp((field - 128.0 / 255.0) * pixelsAcrossField + 0.5, 0.0, 1.0);
}

vec4 cpBaseColor() {
  vec4 color = cpColor * cpVertexColor();
#if IS_TEXT
  color.a *= cpGlyphCoverage();
#elif HAS_BASE_COLOR_MAP
  color *= texture(cpBaseColorMap, cpUvOf(0));
#endif
  return color;
}

vec3 cpUnitOr(vec3 vector, vec3 fallback) {
  float squared = dot(vector, vector);
  return squared > 1.0e-30 ? vector * inversesqrt(squared) : fallback;
}

float cpFacing() { return gl_FrontFacing ? 1.0 : -1.0; }

// On the side that is seen.
vec3 cpSmoothNormal() {
#if IS_SHAPE || (IS_LABEL && !ON_SCREEN)
  vec3 across = cpUnitOr(dFdx(cpIn.relative), vec3(0.0));
  vec3 normal = cpUnitOr(cross(across, dFdy(cpIn.relative)), -cpView.forward);
#else
  vec3 normal = -cpView.forward;
#endif
#if HAS_NORMALS
  normal = cpUnitOr(cpIn.normal * cpFacing(), normal);
#endif
  return normal;
}

vec3 cpMappedNormal(vec3 seenNormal) {
  vec2 uv = cpUvOf(2);
  vec3 bump = texture(cpNormalMap, uv).xyz * 2.0 - 1.0;
  bump.xy *= cpFactors.z;
  vec3 normal = seenNormal * cpFacing();
#if HAS_TANGENTS
  vec3 tangent = cpIn.tangent.xyz;
  float side = cpIn.tangent.w;
#else
  // The tangent is the way that u grows. Green points up the image, the way that v falls.
  vec2 uvByX = dFdx(uv);
  vec2 uvByY = dFdy(uv);
  float area = uvByX.x * uvByY.y - uvByY.x * uvByX.y;
  vec3 tangent = (dFdx(cpIn.relative) * uvByY.y - dFdy(cpIn.relative) * uvByX.y) / area;
  if (area == 0.0) tangent = vec3(0.0);
  float side = -area * cpFacing();
#endif
  tangent = cpUnitOr(tangent - normal * dot(normal, tangent), vec3(0.0));
  vec3 bitangent = cross(normal, tangent) * (side < 0.0 ? -1.0 : 1.0);
  return cpUnitOr(mat3(tangent, bitangent, normal) * bump, normal) * cpFacing();
}

CpSurface cpReadSurface() {
  vec3 normal = cpSmoothNormal();
  float spread = 0.25 * (dot(dFdx(normal), dFdx(normal)) + dot(dFdy(normal), dFdy(normal)));
  CpSurface surface =
      CpSurface(cpBaseColor(), cpEmissive, normal, normal, spread, cpFactors.x, cpFactors.y, 1.0);
#if HAS_METALLIC_ROUGHNESS_MAP
  vec4 factors = texture(cpMetallicRoughnessMap, cpUvOf(1));
  surface.roughness *= factors.g;
  surface.metallic *= factors.b;
#endif
#if HAS_NORMAL_MAP
  surface.normal = cpMappedNormal(normal);
#endif
#if HAS_OCCLUSION_MAP
  surface.occlusion = mix(1.0, texture(cpOcclusionMap, cpUvOf(3)).r, cpFactors.w);
#endif
#if HAS_EMISSIVE_MAP
  surface.emissive *= texture(cpEmissiveMap, cpUvOf(4)).rgb;
#endif
  return surface;
}
