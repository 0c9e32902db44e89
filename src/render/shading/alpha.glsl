// Takes cpMaterial, and the flags cpIsBlended and cpBlendsByAlpha.

// The alpha that is blended with. A mask is the job of cutout.glsl.
Real cpFinalAlpha(Real surfaceAlpha) {
  Real alpha = 1.0;
  if (cpBlendsByAlpha) alpha = clamp(surfaceAlpha, 0.0, 1.0);
  if (cpIsBlended) alpha = min(alpha * cpMaterial.opacity, cpMaterial.maxAlpha);
  return alpha;
}
