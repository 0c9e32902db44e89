// KHR_materials_sheen: a layer of fibres (Conty Estevez and Kulla, "Production Friendly Microfacet
// Sheen BRDF", 2017).

// The exponent of the paper's fit to Smith's lambda, for cosines up to a half.
Real cpSheenExponent(Real cosine, Real alpha) {
  Real gloss = (1.0 - alpha) * (1.0 - alpha);
  Real power = pow(max(cosine, 1.0e-4), mix(0.19823, 0.16801, gloss));
  return mix(21.5473, 25.3245, gloss) / (1.0 + mix(3.82987, 3.32435, gloss) * power) +
         mix(-1.97760, -1.27393, gloss) * cosine + mix(-4.32054, -4.85967, gloss);
}

// Above a half, the exponent is mirrored about its value there.
Real cpSheenLambda(Real cosine, Real alpha, Real middle) {
  Real exponent = cpSheenExponent(min(cosine, 1.0 - cosine), alpha);
  return exp(select(cosine < 0.5, exponent, 2.0 * middle - exponent));
}

// The BRDF of white fibres, times pi and the cosine.
Real cpSheenLobe(Real nv, Real nl, Real nh) {
  Real alpha = cpExtensions.sheenRoughness * cpExtensions.sheenRoughness;
  Real exponent = 0.5 / alpha;
  Real distribution = (1.0 + exponent) * pow(max(1.0 - nh * nh, 1.0e-30), exponent);
  Real middle = cpSheenExponent(0.5, alpha);
  Real masking = 1.0 + cpSheenLambda(nv, alpha, middle) + cpSheenLambda(nl, alpha, middle);
  return select(nl > 0.0, distribution / (4.0 * nv * masking), 0.0);
}

// What they reflect of even light. scripts/fit_albedos.py fits its logarithm to the integral. That
// passes 1 at the rim of a smooth sheen, where the paper's lambda is too small.
Real cpSheenAlbedo(Real cosine) {
  Real r = cpExtensions.sheenRoughness;
  Real root = sqrt(cosine);
  Real steep = (-0.0051256 - 0.31124 * cosine * cosine * cosine) / r;
  steep = (steep + 0.20599 + cosine * (0.78625 * root - 2.0502)) / r;
  return exp2(min(steep - 0.96179 * root + r * (r * (7.7409 - 3.9222 * r) - 3.9898), 0.0));
}

// Lays the sheen over `below`, where both are lit by even light of this irradiance.
Real3 cpSheenInAmbientLight(Real3 below, Real3 irradiance, Real nv) {
  Real3 albedo = cpExtensions.sheenColor * cpSheenAlbedo(nv);
  return below * (1.0 - cpBrightest(albedo)) + irradiance * albedo;
}

// The same for one light, which may be behind the surface.
Real3 cpSheenInLight(Real3 below, Real3 normal, Real3 toCamera, Real3 toLight, Real3 halfway) {
  Real nv = cpViewCosine(normal, toCamera);
  Real nl = dot(normal, toLight);
  Real taken = cpBrightest(cpExtensions.sheenColor) * cpSheenAlbedo(min(nv, abs(nl)));
  Real lobe = cpSheenLobe(nv, nl, dot(normal, halfway));
  return below * (1.0 - taken) + cpExtensions.sheenColor * lobe;
}
