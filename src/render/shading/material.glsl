// Reads a material at a fragment. It takes derivatives, so it must come before any discard.
//
// Takes cpMaterial (as the struct ShadingMaterial) and cpView; the flags cpHasFaces, cpHasNormals,
// cpHasTangents, cpIsText and cpHasMap; the fragment's cpIn, cpVertexColor, cpFacing, cpFaceNormal,
// cpNormalVariance, cpRelativeDerivatives and cpUvDerivatives; and cpReadMap, cpReadGlyph and
// cpPlaceInGlyph.

struct CpShadingPoint {
  Real3 color;
  Real alpha;
  Real3 emissive;
  Real3 smoothNormal;  // Before the normal map.
  Real3 normal;
  Real normalVariance;  // The variance of the smooth normal within the pixel.
  Real metallic;
  Real roughness;
  Real occlusion;
};

// False for no length, and for what is not finite.
Mask cpIsUsable(Real3 vector) {
  Real squared = dot(vector, vector);
  return squared > 1.0e-30 && squared < 1.0e38;
}

Real3 cpNormalizeOr(Real3 vector, Real3 fallback) {
  return select(cpIsUsable(vector), normalize(vector), fallback);
}

Real3 cpToCamera() {
  if (cpView.perspective > 0.0) return normalize(-cpIn.relative);
  return -cpView.forward;
}

// The fraction of the pixel that a glyph covers, from its distance field.
Real cpGlyphCoverage() {
  CpDerivatives2 texels = cpUvDerivatives(CP_BASE_COLOR_MAP);
  Real texelsPerPixel = sqrt(0.5 * (dot(texels.dx, texels.dx) + dot(texels.dy, texels.dy)));
  Real pixelsAcrossField = max(2.0 * cpFieldSpread / texelsPerPixel, 1.0);
  Real coverage = clamp((cpReadGlyph() - 128.0 / 255.0) * pixelsAcrossField + 0.5, 0.0, 1.0);
  // With multisampling a pixel's centre may lie outside the glyph's cell, and in another's.
  Real2 place = cpPlaceInGlyph();
  return select(max(abs(place.x), abs(place.y)) > 1.0, 0.0, coverage);
}

Real4 cpBaseColor() {
  Real4 color = Real4(vec3(cpMaterial.color), cpMaterial.color.a) * cpVertexColor();
  if (cpIsText) return Real4(color.rgb, color.a * cpGlyphCoverage());
  if (cpHasMap(CP_BASE_COLOR_MAP)) return color * cpReadMap(CP_BASE_COLOR_MAP);
  return color;
}

// On the side that is seen.
Real3 cpSmoothNormal() {
  Real3 face = cpHasFaces ? cpFaceNormal() : Real3(0.0);
  if (!cpHasNormals) return cpNormalizeOr(face, -cpView.forward);
  Real3 given = cpIn.normal * cpFacing();
  if (allLanes(cpIsUsable(given))) return normalize(given);
  return cpNormalizeOr(given, cpNormalizeOr(face, -cpView.forward));
}

// The way that u grows, and the side of the bitangent. Green points up the image, as v falls.
Real4 cpTangentOfUvs() {
  CpDerivatives2 uv = cpUvDerivatives(CP_NORMAL_MAP);
  CpDerivatives3 position = cpRelativeDerivatives();
  Real area = uv.dx.x * uv.dy.y - uv.dy.x * uv.dx.y;
  Real3 tangent = (position.dx * uv.dy.y - position.dy * uv.dx.y) * (1.0 / area);
  return Real4(select(area == 0.0, Real3(0.0), tangent), -area * cpFacing());
}

Real3 cpMappedNormal(Real3 seenNormal) {
  Real3 bump = cpReadMap(CP_NORMAL_MAP).rgb * 2.0 - 1.0;
  Real3 normal = seenNormal * cpFacing();
  Real4 given = cpHasTangents ? cpIn.tangent : cpTangentOfUvs();
  Real3 tangent = cpNormalizeOr(given.rgb - normal * dot(normal, given.rgb), Real3(0.0));
  Real3 bitangent = cross(normal, tangent) * select(given.a < 0.0, -1.0, 1.0);
  Real3 lean = (tangent * bump.x + bitangent * bump.y) * cpMaterial.factors.z;
  return cpNormalizeOr(lean + normal * bump.z, normal) * cpFacing();
}

CpShadingPoint cpReadMaterial() {
  Real4 color = cpBaseColor();
  Real3 normal = cpSmoothNormal();
  CpShadingPoint surface = CpShadingPoint(
      color.rgb, color.a, cpMaterial.emissive, normal, normal, cpNormalVariance(normal),
      cpMaterial.factors.x, cpMaterial.factors.y, 1.0);
  if (cpHasMap(CP_METALLIC_ROUGHNESS_MAP)) {
    Real3 factors = cpReadMap(CP_METALLIC_ROUGHNESS_MAP).rgb;
    surface.roughness = surface.roughness * factors.y;
    surface.metallic = surface.metallic * factors.z;
  }
  if (cpHasMap(CP_NORMAL_MAP)) surface.normal = cpMappedNormal(normal);
  if (cpHasMap(CP_OCCLUSION_MAP)) {
    surface.occlusion = mix(1.0, cpReadMap(CP_OCCLUSION_MAP).rgb.x, cpMaterial.factors.w);
  }
  if (cpHasMap(CP_EMISSIVE_MAP)) {
    surface.emissive = surface.emissive * cpReadMap(CP_EMISSIVE_MAP).rgb;
  }
  return surface;
}
