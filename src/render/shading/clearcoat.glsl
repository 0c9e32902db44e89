// KHR_materials_clearcoat: a thin varnish of index 1.5, over everything else.

CpLobe cpCoatLobe(Real normalVariance) {
  return cpLobeOf(cpExtensions.clearcoatNormal, cpExtensions.clearcoatRoughness, normalVariance);
}

// The share of light that is the coat's. It goes by the angle of view alone, so that no energy is
// gained or lost.
Real cpCoatWeight(Real3 toCamera) {
  Real cosine = abs(dot(cpExtensions.clearcoatNormal, toCamera));
  return cpExtensions.clearcoat * mix(0.04, 1.0, cpSchlickWeight(cosine));
}

Real3 cpCoatInAmbientLight(Real3 below, CpShadingPoint surface, Real3 toCamera) {
  CpLobe lobe = cpCoatLobe(surface.normalVariance);
  Real3 radiance = cpReflectedLight(cpDominantDirection(lobe, toCamera), lobe.roughness);
  return mix(below, radiance * surface.occlusion, cpCoatWeight(toCamera));
}

Real3 cpCoatInLight(Real3 below, CpLobe lobe, Real3 toCamera, Real3 toLight, Real3 halfway) {
  Real reflected = cpGgx(lobe, toCamera, toLight, halfway) * max(dot(lobe.normal, toLight), 0.0);
  return mix(below, Real3(reflected), cpCoatWeight(toCamera));
}
