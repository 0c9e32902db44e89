// How a surface divides light between its specular lobe and what lies below: glTF's dielectric and
// metal, with KHR_materials_ior, KHR_materials_specular and KHR_materials_iridescence.

// Schlick's approximation.
struct CpFresnel {
  Real3 f0;
  Real3 f90;
};

struct CpInterface {
  CpFresnel dielectric;
  CpFresnel metal;
  Real metallic;
  // The F0 and F90 that the dielectric keeps from what lies below. A tinted one keeps its brightest
  // channel's share from all channels, which would otherwise take the complementary colour.
  Real2 withheld;
};

// 0 stands for infinity.
Real cpIor() { return cpPbr.ior > 0.0 ? clamp(cpPbr.ior, 1.0, 1.0e6) : Real(1.0e6); }

CpFresnel cpMixFresnel(CpFresnel from, CpFresnel to, Real fraction) {
  return CpFresnel(mix(from.f0, to.f0, fraction), mix(from.f90, to.f90, fraction));
}

// The film is worked out once, for the angle of view, and then holds for every light.
CpFresnel cpUnderFilm(CpFresnel bare, CpFilm film) {
  Real3 reflectance = cpFilmReflectance(film, bare.f0);
  Real strength = select(cpExtensions.iridescenceThickness > 0.0, cpExtensions.iridescence, 0.0);
  return cpMixFresnel(bare, CpFresnel(reflectance, reflectance), strength);
}

CpInterface cpInterfaceOf(Real3 color, Real metallic, Real nv) {
  CpFresnel dielectric = CpFresnel(Real3(0.04), Real3(1.0));
  CpFresnel metal = CpFresnel(min(color, 1.0), Real3(1.0));
  if (cpHas(CP_SPECULAR)) {
    Real amplitude = (cpIor() - 1.0) / (cpIor() + 1.0);
    Real3 f0 = clamp(cpExtensions.specularColor * (amplitude * amplitude), 0.0, 1.0);
    dielectric = CpFresnel(f0 * cpExtensions.specular, Real3(cpExtensions.specular));
  }
  if (cpHas(CP_IRIDESCENCE)) {
    CpFilm film = cpFilmOf(clamp(cpPbr.iridescenceIor, 1.0, 1.0e6),
                           cpExtensions.iridescenceThickness, nv);
    if (anyLane(metallic < 1.0)) dielectric = cpUnderFilm(dielectric, film);
    if (anyLane(metallic > 0.0)) metal = cpUnderFilm(metal, film);
  }
  Real2 withheld = Real2(cpBrightest(dielectric.f0), cpBrightest(dielectric.f90));
  return CpInterface(dielectric, metal, metallic, withheld);
}

// What the specular lobe reflects of even light: at the first bounce, and at all further ones
// (Fdez-Aguera, "A Multiple-Scattering Microfacet Model for Real-Time Image-based Lighting", 2019).
struct CpBounces {
  Real3 first;
  Real3 further;
};

CpBounces cpBouncesOf(CpFresnel fresnel, Real2 albedo) {
  Real3 first = max(fresnel.f0 * albedo.x + fresnel.f90 * albedo.y, 0.0);
  Real3 again = mix(fresnel.f0, fresnel.f90, 1.0 / 21.0) * (1.0 - albedo.x - albedo.y);
  return CpBounces(first, first * again / (1.0 - again));
}

CpBounces cpMixBounces(CpBounces from, CpBounces to, Real fraction) {
  return CpBounces(mix(from.first, to.first, fraction), mix(from.further, to.further, fraction));
}
