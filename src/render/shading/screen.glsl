// What a surface sees of the rest of the picture.

// The light that a smooth surface mirrors from this direction.
Real3 cpReflectedLight(Real3 direction, Real roughness) {
  return cpAmbientRadiance(direction, roughness);
}

// The light behind glass. The ray leaves it at `exit`, from the fragment, and in `direction`.
Real3 cpTransmittedLight(Real3 exit, Real3 direction, Real roughness) {
  return cpAmbientRadiance(direction + exit * 0.0, roughness);
}
