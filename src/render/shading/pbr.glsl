// glTF's metallic-roughness model, as in appendix B of its specification.

// The BRDF times pi and the cosine.
Real3 cpBrdf(Real3 diffuse, Real3 f0, Real alpha, Real3 normal, Real3 toCamera,
                  Real3 toLight) {
  Real3 halfway = cpNormalizeOr(toLight + toCamera, normal);
  Real nl = max(dot(normal, toLight), 0.0);
  Real nv = max(dot(normal, toCamera), 1.0e-4);
  Real nh = clamp(dot(normal, halfway), 0.0, 1.0);
  Real alpha2 = alpha * alpha;

  Real spread = (1.0 - nh * nh) + nh * nh * alpha2;
  Real distribution = alpha2 / (spread * spread);
  Real visibility =
      0.5 / (nl * sqrt(mix(nv * nv, 1.0, alpha2)) + nv * sqrt(mix(nl * nl, 1.0, alpha2)));
  Real grazing = 1.0 - clamp(dot(toCamera, halfway), 0.0, 1.0);
  grazing = grazing * (grazing * grazing) * (grazing * grazing);
  Real3 fresnel = mix(f0, Real3(1.0), grazing);
  return (diffuse * (0.96 * (1.0 - grazing)) + fresnel * (distribution * visibility)) * nl;
}

// The scale and the bias of F0 under even light (Karis, "Physically Based Shading on Mobile").
Real2 cpSpecularAlbedo(Real roughness, Real nv) {
  Real gloss = 1.0 - roughness;
  Real grazing = min(gloss * gloss, exp2(-9.28 * nv)) * gloss + (0.0425 - 0.0275 * roughness);
  return Real2(1.04 - 0.572 * roughness - 1.04 * grazing, 0.022 * roughness - 0.04 + 1.04 * grazing);
}

// The split sum, with the light of further bounces put back so that no energy is lost
// (Fdez-Aguera, "A Multiple-Scattering Microfacet Model for Real-Time Image-based Lighting", 2019).
Real3 cpImageBasedLight(Real3 diffuse, Real3 f0, Real roughness, Real3 normal, Real3 toCamera) {
  // Rough lobes lean from the mirror direction towards the normal.
  Real3 mirrored = mix(reflect(-toCamera, normal), normal, roughness * roughness * roughness);
  Real3 radiance = cpReflectedLight(mirrored, roughness);
  Real3 irradiance = cpAmbientIrradiance(normal);

  Real2 albedo = cpSpecularAlbedo(roughness, max(dot(normal, toCamera), 0.0));
  Real3 once = max(f0 * albedo.x + albedo.y, 0.0);
  Real lost = 1.0 - albedo.x - albedo.y;
  Real3 meanFresnel = f0 + (1.0 - f0) * (1.0 / 21.0);
  Real3 again = once * meanFresnel * lost / (1.0 - meanFresnel * lost);
  return radiance * once + irradiance * (again + diffuse * (1.0 - once - again));
}

Real3 cpPbrRadiance(CpShadingPoint surface) {
  Real metallic = clamp(surface.metallic, 0.0, 1.0);
  // Curvature within the pixel counts as roughness, which keeps highlights from sparkling
  // (Tokuyoshi and Kaplanyan, "Improved Geometric Specular Antialiasing", 2019). The first little
  // is let off, so that gently curved mirrors stay sharp.
  Real alpha = surface.roughness * surface.roughness;
  alpha = sqrt(min(alpha * alpha + clamp(surface.normalVariance - 1.0e-4, 0.0, 0.1), 1.0));
  Real roughness = sqrt(alpha);
  alpha = max(alpha, 0.003);  // A perfect mirror would show no light at all.
  Real3 diffuse = surface.color * (1.0 - metallic);
  Real3 f0 = mix(Real3(0.04), min(surface.color, 1.0), metallic);
  Real3 toCamera = cpToCamera();

  Real3 color = cpImageBasedLight(diffuse, f0, roughness, surface.normal, toCamera);
  color = color * surface.occlusion + surface.emissive;
  for (int index = 0; index < cpLightCount; ++index) {
    CpLight light = cpLightAt(index);
    CpIncoming incoming = cpIncomingLight(light, surface.normal, surface.smoothNormal);
    if (!anyLane(incoming.attenuation > 0.0)) continue;
    color = color + light.color * incoming.attenuation *
                        cpBrdf(diffuse, f0, alpha, surface.normal, toCamera, incoming.toLight);
  }
  return color;
}
