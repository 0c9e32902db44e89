// The GGX lobe with height-correlated Smith masking, as in appendix B of glTF's specification, and
// its stretching by KHR_materials_anisotropy.

struct CpLobe {
  Real3 normal;
  Real roughness;  // For blurring images.
  Real alpha;      // For lights.
  bool anisotropic;
  Real3 tangent;  // The lobe is stretched along this,
  Real strength;  // by from 0 to 1.
};

// A perfect mirror would show no light at all.
Real cpVisibleAlpha(Real alpha) { return max(alpha, 0.003); }

// Curvature within the pixel counts as roughness, which keeps highlights from sparkling (Tokuyoshi
// and Kaplanyan, "Improved Geometric Specular Antialiasing", 2019). The first little is let off, so
// that gently curved mirrors stay sharp.
CpLobe cpLobeOf(Real3 normal, Real roughness, Real normalVariance) {
  Real alpha = roughness * roughness;
  alpha = sqrt(min(alpha * alpha + clamp(normalVariance - 1.0e-4, 0.0, 0.1), 1.0));
  return CpLobe(normal, sqrt(alpha), cpVisibleAlpha(alpha), false, Real3(0.0), 0.0);
}

// Without a direction across its normal, the lobe stays round.
CpLobe cpStretched(CpLobe lobe, Real3 direction, Real strength) {
  Real3 tangent = direction - lobe.normal * dot(lobe.normal, direction);
  Mask usable = dot(tangent, tangent) > 1.0e-6;
  return CpLobe(lobe.normal, lobe.roughness, lobe.alpha, true,
                select(usable, normalize(tangent), Real3(0.0)), select(usable, strength, 0.0));
}

Real cpViewCosine(Real3 normal, Real3 toCamera) { return max(dot(normal, toCamera), 1.0e-4); }

// How far Schlick's Fresnel term has gone from F0 to F90.
Real cpSchlickWeight(Real cosine) {
  Real rest = 1.0 - clamp(cosine, 0.0, 1.0);
  return rest * (rest * rest) * (rest * rest);
}

// The distribution times the visibility, times pi.
Real cpGgx(CpLobe lobe, Real3 toCamera, Real3 toLight, Real3 halfway) {
  Real nl = max(dot(lobe.normal, toLight), 0.0);
  Real nv = cpViewCosine(lobe.normal, toCamera);
  Real nh = clamp(dot(lobe.normal, halfway), 0.0, 1.0);
  Real alpha2 = lobe.alpha * lobe.alpha;

  Real peak = alpha2;
  Real spread = (1.0 - nh * nh) + nh * nh * alpha2;
  Real masking = mix(nv * nv, 1.0, alpha2);
  Real shadowing = mix(nl * nl, 1.0, alpha2);
  if (lobe.anisotropic) {
    // The anisotropic formulas, as corrections along the tangent alone.
    Real along = mix(lobe.alpha, 1.0, lobe.strength * lobe.strength);
    Real ratio = lobe.alpha / along;
    Real th = dot(lobe.tangent, halfway);
    Real tv = dot(lobe.tangent, toCamera);
    Real tl = dot(lobe.tangent, toLight);
    peak = peak * ratio;
    spread = spread - th * th * (1.0 - ratio * ratio);
    masking = masking + tv * tv * (along * along - alpha2);
    shadowing = shadowing + tl * tl * (along * along - alpha2);
  }
  return peak / (spread * spread) * (0.5 / (nl * sqrt(masking) + nv * sqrt(shadowing)));
}

// The shares of F0 and of F90 in what the lobe reflects of even light. scripts/fit_albedos.py fits
// them to the integral, within 1%. Masking depends mostly on the ratio of alpha to the cosine.
Real2 cpSpecularAlbedo(Real roughness, Real nv) {
  Real alpha = roughness * roughness;
  Real t = alpha / (alpha + 0.5 * nv);
  Real u = t * nv;
  Real lost = alpha * alpha * (7.882 + 21.813 * u * u) +
              t * (1.9971 + t * (u * (3.0932 - 13.48 * alpha) - 1.7857 * t));
  Real total = 1.0 / (1.0 + t * t * (1.0 - t) * lost);
  // Schlick's weight, averaged over the lobe, is that of another angle.
  Real cosine = nv - roughness * (0.18673 * alpha - 0.68386 * t) - 0.038349 * t -
                u * (0.21623 + 0.82355 * u);
  Real grazing = total * cpSchlickWeight(cosine);
  return Real2(total - grazing, grazing);
}

// Where the lobe gathers most of its light. It is not of unit length.
Real3 cpDominantDirection(CpLobe lobe, Real3 toCamera) {
  Real3 normal = lobe.normal;
  if (lobe.anisotropic) {
    // Grooves mirror as little cylinders do, so the normal bends about them towards the camera.
    Real3 groove = cross(normal, lobe.tangent);
    Real3 facing = cpNormalizeOr(toCamera - groove * dot(groove, toCamera), normal);
    Real kept = 1.0 - lobe.strength * (1.0 - lobe.roughness);
    normal = cpNormalizeOr(mix(facing, normal, (kept * kept) * (kept * kept)), normal);
  }
  // Rough lobes lean from the mirror direction towards the normal.
  return mix(reflect(-toCamera, normal), normal, lobe.roughness * lobe.roughness * lobe.roughness);
}
