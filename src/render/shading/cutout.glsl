// Which samples of a pixel a masked surface covers. Nearby, its edge is found from the slope of its
// alpha. Far away, the mean alpha says little, so the mipmaps of a mask hold the share of texels
// that pass the cutoff: see `ShadingMaterial::maskLevel`. That share of the samples is covered.
//
// Takes cpMaskTexels (the map's size; 0 without such mipmaps, and negative without alpha), cpUvOf
// and cpReadMaskAlpha.

struct CpCutOut {
  Real ofSamples;  // The share that is covered.
  Real ofCenter;   // The same for one sample, with a hard edge.
  Real distant;    // From 0 where the texels are seen to 1 where they are not.
  Real phase;
};

// `factor` is the alpha without the map's, and `slope` its derivatives.
CpCutOut cpCutOut(Real factor, Real2 slope, bool multisampled) {
  CpCutOut cut = CpCutOut(0.0, 0.0, 0.0, 0.0);
  Real alpha = factor;
  Real share = 0.0;
  Real width = max(abs(slope.x), abs(slope.y));
  if (cpHasMap(CP_BASE_COLOR_MAP) && cpMaskTexels.x >= 0.0) {
    Real2 uv = cpUvOf(CP_BASE_COLOR_MAP);
    CpDerivatives2 steps = cpUvDerivatives(CP_BASE_COLOR_MAP);
    Real2 across = Real2(steps.dx.x * cpMaskTexels.x, steps.dx.y * cpMaskTexels.y);
    Real2 up = Real2(steps.dy.x * cpMaskTexels.x, steps.dy.y * cpMaskTexels.y);
    Real level = 0.5 * log2(max(max(dot(across, across), dot(up, up)), 1.0));
    cut.distant = min(level, 1.0);
    // Leaves that face other ways take other samples, so that their covers add up.
    cut.phase = dot(abs(cpNormalizeOr(cpFaceNormal(), Real3(0.0))), Real3(2.3, 1.7, 3.1));
    if (anyLane(cut.distant < 1.0)) {
      alpha = factor * cpReadMaskAlpha(uv, 0.0);
      // Only a neighbour towards the cutoff counts, or a step that stays above it would be a seam.
      Real towards = select(alpha < cpMaterial.alphaCutoff, 1.0, -1.0);
      width = 0.0;
      for (int index = 0; index < 4 && multisampled; ++index) {
        float side = index < 2 ? 1.0 : -1.0;
        bool isAcross = (index & 1) == 0;
        Real other = (factor + (isAcross ? slope.x : slope.y) * side) *
                     cpReadMaskAlpha(uv + (isAcross ? steps.dx : steps.dy) * side, 0.0);
        width = max(width, (other - alpha) * towards);
      }
    }
    if (anyLane(cut.distant > 0.0)) {
      share = clamp(cpReadMaskAlpha(uv, max(level, 1.0)) * 1.01 - 0.005, 0.0, 1.0);
      // Other renderers close small holes altogether, and models are made to look right there.
      Real holes = 1.0 - share;
      share = 1.0 - min(holes, 2.0 * holes * holes);
      share = select(factor < cpMaterial.alphaCutoff, 0.0, share);
    }
  }
  Real hard = select(alpha < cpMaterial.alphaCutoff, 0.0, 1.0);
  Real soft = clamp((alpha - cpMaterial.alphaCutoff) / width + 0.5, 0.0, 1.0);
  cut.ofCenter = mix(hard, share, cut.distant);
  cut.ofSamples = mix(select(width > 1.0e-4, soft, hard), share, cut.distant);
  return cut;
}

// A bit for each of `count` samples. Far away the share is dithered, so that it is kept on average.
Int cpCoveredSamples(CpCutOut cut, int count) {
  Real share = count == 1 ? cut.ofCenter : cut.ofSamples;
  Real shift = cut.distant * (cut.phase + (cpBayerRank() - 7.5) / (16.0 * float(count)));
  Int bits = 0;
  for (int index = 0; index < count; ++index) {
    Real place = shift + (float(index) + 0.5) / float(count);
    bits = selectInt(place - floor(place) < share, bits | (1 << index), bits);
  }
  return bits;
}
