// Up to four layers of detail, projected along the mesh's own axes, and blended by weight and by
// height. Their normal maps are summed as slopes (Mikkelsen, "Surface Gradient-Based Bump Mapping
// Framework", 2020). geometry/material/detail_layers.cpp blends by the same rules.
//
// Takes cpPbr, cpHasMap, cpHasNormals, cpReadMap and cpReadMapAt; and the fragment's cpFacing,
// cpLocalPosition, cpLocalNormal, cpLocalDerivatives and cpRelativeDerivatives.

// A fragment in the mesh's space.
struct CpTriplanar {
  Real3 position;
  CpDerivatives3 steps;
  Real3 normal;   // Of the front.
  Real3 sides;    // Its signs.
  Real3 weights;  // Of the projections along x, y and z.
};

CpTriplanar cpTriplanar() {
  CpDerivatives3 steps = cpLocalDerivatives();
  Real3 face = cross(cpNormalizeOr(steps.dx, Real3(0.0)), steps.dy) * cpFacing();
  Real3 normal = cpNormalizeOr(face, Real3(0.0, 1.0, 0.0));
  if (cpHasNormals) normal = cpNormalizeOr(cpLocalNormal(), normal);
  // Within 31 degrees of an axis, only that axis's projection is read.
  Real3 size = abs(normal);
  Real3 weights = max(size - 0.6 * max(size.x, max(size.y, size.z)), 0.0);
  weights = weights * weights;
  Real3 sides = Real3(select(normal.x < 0.0, -1.0, 1.0), select(normal.y < 0.0, -1.0, 1.0),
                      select(normal.z < 0.0, -1.0, 1.0));
  return CpTriplanar(cpLocalPosition(), steps, normal, sides,
                     weights * (1.0 / (weights.x + weights.y + weights.z)));
}

// Seen from outside, u runs to the right and v down. On level ground, the image's top is at -z.
Real2 cpProjected(Real3 vector, int axis, Real3 sides) {
  if (axis == 0) return Real2(-sides.x * vector.z, -vector.y);
  if (axis == 1) return Real2(vector.x, sides.y * vector.z);
  return Real2(sides.z * vector.x, -vector.y);
}

// Takes how a texel of a normal map leans back to the mesh's space, as a slope.
Real3 cpUnprojectedSlope(Real3 texel, int axis, Real3 sides) {
  Real3 bump = texel * 2.0 - 1.0;
  Real2 slope = Real2(bump.x, bump.y) * (1.0 / max(bump.z, 0.05));
  if (axis == 0) return Real3(0.0, slope.y, -sides.x * slope.x);
  if (axis == 1) return Real3(slope.x, 0.0, -sides.y * slope.y);
  return Real3(sides.z * slope.x, slope.y, 0.0);
}

Real4 cpReadProjected(int slot, int axis, float size, CpTriplanar at) {
  float scale = 1.0 / size;
  Real2 uv = cpProjected(at.position, axis, at.sides) * scale;
  CpDerivatives2 steps = CpDerivatives2(cpProjected(at.steps.dx, axis, at.sides) * scale,
                                        cpProjected(at.steps.dy, axis, at.sides) * scale);
  // GLSL 3.30 indexes samplers only by constants.
  if (slot == CP_DETAIL1_COLOR_MAP) return cpReadMapAt(CP_DETAIL1_COLOR_MAP, uv, steps);
  if (slot == CP_DETAIL1_NORMAL_MAP) return cpReadMapAt(CP_DETAIL1_NORMAL_MAP, uv, steps);
  if (slot == CP_DETAIL2_COLOR_MAP) return cpReadMapAt(CP_DETAIL2_COLOR_MAP, uv, steps);
  if (slot == CP_DETAIL2_NORMAL_MAP) return cpReadMapAt(CP_DETAIL2_NORMAL_MAP, uv, steps);
  if (slot == CP_DETAIL3_COLOR_MAP) return cpReadMapAt(CP_DETAIL3_COLOR_MAP, uv, steps);
  if (slot == CP_DETAIL3_NORMAL_MAP) return cpReadMapAt(CP_DETAIL3_NORMAL_MAP, uv, steps);
  if (slot == CP_DETAIL4_COLOR_MAP) return cpReadMapAt(CP_DETAIL4_COLOR_MAP, uv, steps);
  return cpReadMapAt(CP_DETAIL4_NORMAL_MAP, uv, steps);
}

// A colour, and a height in alpha.
Real4 cpLayerColor(int slot, float size, Real weight, CpTriplanar at) {
  if (!cpHasMap(slot)) return Real4(Real3(1.0), 1.0);
  Real3 wanted = at.weights * weight;
  Real4 sum = Real4(Real3(0.0), 0.0);
  if (anyLane(wanted.x > 0.0)) sum = sum + cpReadProjected(slot, 0, size, at) * at.weights.x;
  if (anyLane(wanted.y > 0.0)) sum = sum + cpReadProjected(slot, 1, size, at) * at.weights.y;
  if (anyLane(wanted.z > 0.0)) sum = sum + cpReadProjected(slot, 2, size, at) * at.weights.z;
  return sum;
}

Real3 cpProjectedSlope(int slot, int axis, float size, Real share, CpTriplanar at) {
  if (!anyLane(share > 0.0)) return Real3(0.0);
  return cpUnprojectedSlope(cpReadProjected(slot, axis, size, at).rgb, axis, at.sides) * share;
}

Real3 cpLayerSlope(int slot, float size, Real share, CpTriplanar at) {
  if (!cpHasMap(slot)) return Real3(0.0);
  return cpProjectedSlope(slot, 0, size, at.weights.x * share, at) +
         cpProjectedSlope(slot, 1, size, at.weights.y * share, at) +
         cpProjectedSlope(slot, 2, size, at.weights.z * share, at);
}

// 1 for the layer whose colour has this slot, if it has either map.
float cpLayerPresence(int slot) {
  int normalSlot = slot + 1;
  return cpHasMap(slot) || cpHasMap(normalSlot) ? 1.0 : 0.0;
}

Real cpSumOf(Real4 values) { return values.rgb.x + values.rgb.y + values.rgb.z + values.a; }

// The fourth layer gets at most what the others leave, so a map without alpha gives it the rest.
Real4 cpLayerWeights() {
  Real4 given = Real4(Real3(1.0, 0.0, 0.0), 0.0);
  if (cpHasMap(CP_DETAIL_WEIGHTS_MAP)) given = cpReadMap(CP_DETAIL_WEIGHTS_MAP);
  Real3 first = clamp(given.rgb, 0.0, 1.0) * Real3(cpLayerPresence(CP_DETAIL1_COLOR_MAP),
                                                   cpLayerPresence(CP_DETAIL2_COLOR_MAP),
                                                   cpLayerPresence(CP_DETAIL3_COLOR_MAP));
  Real last = max(min(given.a, 1.0 - first.x - first.y - first.z), 0.0);
  return Real4(first, last * cpLayerPresence(CP_DETAIL4_COLOR_MAP));
}

// How much of each layer shows. A layer's claim is a product, and so fades out with its weight.
Real4 cpLayerShares(Real4 weights, Real4 heights) {
  Real4 claims = weights * Real4(clamp(heights.rgb, 0.0, 1.0) + 0.25,
                                 clamp(heights.a, 0.0, 1.0) + 0.25);
  Real best = max(max(claims.rgb.x, claims.rgb.y), max(claims.rgb.z, claims.a));
  Real least = best * (1.0 - clamp(Real(cpPbr.detailBlend), 0.001, 1.0));
  Real4 shares = Real4(max(claims.rgb - least, 0.0), max(claims.a - least, 0.0));
  return shares * (min(cpSumOf(weights), 1.0) / max(cpSumOf(shares), 1.0e-20));
}

// Takes a slope from the mesh's space to the surface in the world, by what it rises over a pixel.
// So it needs no matrix, and follows skins and morphs. Heights scale as the surface does.
Real3 cpSlopeInWorld(Real3 slope, CpTriplanar at, CpDerivatives3 steps, Real3 normal) {
  Real3 tangential = slope - at.normal * dot(slope, at.normal);
  Real3 acrossDy = cross(steps.dy, normal);
  Real3 acrossDx = cross(normal, steps.dx);
  Real area = dot(steps.dx, acrossDy);
  Real localArea = dot(cross(at.steps.dx, at.steps.dy), at.normal);
  Real meanArea = max(sqrt(abs(area)) * sqrt(abs(localArea)), 1.0e-36);
  return (acrossDy * dot(tangential, at.steps.dx) + acrossDx * dot(tangential, at.steps.dy)) *
         (select(area < 0.0, -1.0, 1.0) / meanArea);
}

CpShadingPoint cpWithDetail(CpShadingPoint surface) {
  // Derivatives are undefined inside the branches that skip layers.
  CpTriplanar at = cpTriplanar();
  CpDerivatives3 worldSteps = cpRelativeDerivatives();
  Real4 weights = cpLayerWeights();

  Real4 first = cpLayerColor(CP_DETAIL1_COLOR_MAP, cpPbr.detail1Size, weights.rgb.x, at);
  Real4 second = cpLayerColor(CP_DETAIL2_COLOR_MAP, cpPbr.detail2Size, weights.rgb.y, at);
  Real4 third = cpLayerColor(CP_DETAIL3_COLOR_MAP, cpPbr.detail3Size, weights.rgb.z, at);
  Real4 fourth = cpLayerColor(CP_DETAIL4_COLOR_MAP, cpPbr.detail4Size, weights.a, at);
  Real4 shares = cpLayerShares(weights, Real4(Real3(first.a, second.a, third.a), fourth.a));
  Real bare = 1.0 - cpSumOf(shares);
  surface.color = surface.color * (first.rgb * shares.rgb.x + second.rgb * shares.rgb.y +
                                   third.rgb * shares.rgb.z + fourth.rgb * shares.a + bare);
  Real4 roughness =
      Real4(Real3(cpPbr.detail1Roughness, cpPbr.detail2Roughness, cpPbr.detail3Roughness),
            cpPbr.detail4Roughness);
  surface.roughness = surface.roughness * (cpSumOf(roughness * shares) + bare);

  Real3 slope = cpLayerSlope(CP_DETAIL1_NORMAL_MAP, cpPbr.detail1Size, shares.rgb.x, at) +
                cpLayerSlope(CP_DETAIL2_NORMAL_MAP, cpPbr.detail2Size, shares.rgb.y, at) +
                cpLayerSlope(CP_DETAIL3_NORMAL_MAP, cpPbr.detail3Size, shares.rgb.z, at) +
                cpLayerSlope(CP_DETAIL4_NORMAL_MAP, cpPbr.detail4Size, shares.a, at);
  // Divided by this cosine, the normal is the smooth one plus the slope of the material's own map.
  Real cosine = max(dot(surface.normal, surface.smoothNormal), 0.0);
  Real3 lean = cpSlopeInWorld(slope, at, worldSteps, surface.smoothNormal) * (cosine * cpFacing());
  surface.normal = cpNormalizeOr(surface.normal + lean, surface.normal);
  return surface;
}
