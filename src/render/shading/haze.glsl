// Aerial perspective: with distance, a surface's light gives way to that of the clear sky behind it.
//
// Takes cpDaylight (as the struct DaylightBlock) and cpClearSky. The last two arguments are cpView's.

Real3 cpHazed(Real3 light, Real3 relative, vec3 forward, float perspective) {
  Real3 direction = Real3(forward);
  Real away = max(dot(relative, direction), 0.0);
  if (perspective > 0.0) {
    away = max(length(relative), 1.0e-18);
    direction = relative * (1.0 / away);
  }
  Real3 sky = cpClearSky(vec3(cpDaylight.skyFromWorld[0]) * direction.x +
                         vec3(cpDaylight.skyFromWorld[1]) * direction.y +
                         vec3(cpDaylight.skyFromWorld[2]) * direction.z);
  // Blue scatters soonest, so distant hills turn blue before they pale.
  Real power = away * (cpDaylight.hazeDensity * -1.44269504);
  Real3 kept = Real3(exp2(0.8 * power), exp2(power), exp2(1.3 * power));
  return light * kept + sky * (1.0 - kept) * cpDaylight.intensity;
}
