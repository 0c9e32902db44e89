// What lies behind the scene.
//
// Takes cpBackdrop (as the enum Backdrop::Type), cpBackground, cpSkyFromViewport, cpPixelHeight,
// cpReadPanorama and cpSkyRadiance. Positions run from -1 to 1 across the picture, with y up.

Real3 cpSkyDirection(Real x, Real y) {
  return normalize(cpSkyFromViewport[0] * x + cpSkyFromViewport[1] * y + cpSkyFromViewport[2]);
}

// With premultiplied alpha.
Real4 cpBackdropAt(Real2 position) {
  if (cpBackdrop == 1) {
    // Middling, so that black shapes stand out from it as well as white lines and text.
    Real3 middle = Real3(0.215, 0.235, 0.275);
    Real3 rim = Real3(0.085, 0.095, 0.12);
    Real2 place = position;
    if (cpBackground.x > 0.0) {
      // The sources of a curved lens share one stereographic picture, of these focal lengths.
      Real3 direction = cpSkyDirection(position.x, position.y);
      Real scale = 2.0 / max(1.0 - direction.z, 1.0e-6);
      place = Real2(direction.x * cpBackground.x, direction.y * cpBackground.y) * scale;
      place.x = select(direction.z > 0.999, 1.0e3, place.x);  // Straight behind is at infinity.
    }
    Real across = place.x * 0.55;
    Real up = (place.y - 0.25) * 0.6;
    return Real4(cpDithered(mix(middle, rim, min(across * across + up * up, 1.0))), 1.0);
  }
  if (cpBackdrop >= 2) {
    Real3 direction = cpSkyDirection(position.x, position.y);
    Real angle = length(cpSkyDirection(position.x, position.y + cpPixelHeight) - direction);
    Real3 radiance = cpBackdrop == 2
                         ? cpReadPanorama(cpPanoramaUv(direction), cpPanoramaLevel(angle))
                         : cpSkyRadiance(direction, angle);
    return Real4(cpDithered(cpToneMapped(radiance)), 1.0);
  }
  return Real4(vec3(cpBackground) * cpBackground.a, cpBackground.a);
}
