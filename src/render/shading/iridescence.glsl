// The reflectance of a thin film, as KHR_materials_iridescence gives it (Belcour and Barla, "A
// Practical Extension to Microfacet Theory for the Modeling of Varying Iridescence", 2017).

// What does not depend on the surface below.
struct CpFilm {
  Real ior;
  Real outer;        // The reflectance of its outer face.
  Real innerWeight;  // Schlick's weight at its inner face.
  Real3 once;        // The fringes, in XYZ, of light that crosses it and returns once,
  Real3 twice;       // and twice.
};

// The Fourier transform of a Gaussian over wavenumbers, in waves a micrometre.
Real cpFringe(Real phase, float height, float mean, float variance) {
  return height * cos(mean * phase) * exp(-variance * phase * phase);
}

// The eye's three responses, as Gaussians, for an optical path difference in nanometres.
Real3 cpFringes(Real path) {
  Real phase = min(path, 1.0e5) * 6.2831853e-3;
  return Real3(
      cpFringe(phase, 0.84659, 1.6810, 4.3278e-3) + cpFringe(phase, 0.15387, 2.2399, 4.5282e-3),
      cpFringe(phase, 1.00022, 1.7953, 9.3046e-3), cpFringe(phase, 1.00112, 2.2084, 6.6121e-3));
}

Real3 cpRgbFromXyz(Real3 xyz) {
  return Real3(dot(xyz, vec3(3.2404542, -1.5371385, -0.4985314)),
               dot(xyz, vec3(-0.9692660, 1.8760108, 0.0415560)),
               dot(xyz, vec3(0.0556434, -0.2040259, 1.0572252)));
}

CpFilm cpFilmOf(Real ior, Real thickness, Real cosine) {
  Real inside = sqrt(max(1.0 - (1.0 - cosine * cosine) / (ior * ior), 0.0));
  Real amplitude = (ior - 1.0) / (ior + 1.0);
  Real path = 2.0 * ior * thickness * inside;
  return CpFilm(ior, mix(amplitude * amplitude, 1.0, cpSchlickWeight(cosine)),
                cpSchlickWeight(inside), cpFringes(path), cpFringes(2.0 * path));
}

// Over a surface of this F0.
Real3 cpFilmReflectance(CpFilm film, Real3 f0) {
  Real3 root = sqrt(clamp(f0 + 1.0e-4, 0.0, 0.9999));
  Real3 below = (1.0 + root) / (1.0 - root);
  Real3 amplitude = (below - film.ior) / (below + film.ior);
  Real3 inner = mix(amplitude * amplitude, Real3(1.0), film.innerWeight);
  // A round trip shifts the phase by half a wave where the surface is denser than the film.
  Real3 shift = Real3(select(amplitude.x < 0.0, 1.0, -1.0), select(amplitude.y < 0.0, 1.0, -1.0),
                      select(amplitude.z < 0.0, 1.0, -1.0));

  Real entering = 1.0 - film.outer;
  Real3 roundTrip = clamp(film.outer * inner, 1.0e-5, 0.9999);
  Real3 returned = entering * entering * inner / (1.0 - roundTrip);
  Real3 fringes =
      sqrt(roundTrip) * cpRgbFromXyz(film.once * shift) + roundTrip * cpRgbFromXyz(film.twice);
  return clamp(film.outer + returned + 2.0 * (returned - entering) * fringes, 0.0, 1.0);
}
