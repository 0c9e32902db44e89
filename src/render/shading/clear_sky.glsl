// The physical sky without its clouds. Directions are in sky space, and of unit length.
//
// Takes cpDaylight (as the struct DaylightBlock) and cpSkyTerm.

Real3 cpSkyRow(int row, Real cosine, Real aureole) {
  return cpSkyTerm(4 * row) + cpSkyTerm(4 * row + 3) * aureole +
         (cpSkyTerm(4 * row + 1) + cpSkyTerm(4 * row + 2) * cosine) * cosine;
}

// The fit that light/daylight.cpp makes. Below the horizon, the horizon's colour goes on.
Real3 cpClearSky(Real3 direction) {
  Real height = max(direction.y, 0.0);
  Real cosine = dot(Real3(direction.x, height, direction.z), Real3(cpDaylight.toSun));
  Real aureole = 0.2 * inversesqrt(2.04 - 2.0 * cosine);
  Real3 power = Real3(0.0);
  if (anyLane(height > 0.0)) {
    Real rise = 1.2 * height / (height + 0.2);
    for (int row = 5; row > 0; --row) power = (power + cpSkyRow(row, cosine, aureole)) * rise;
  }
  power = power + cpSkyRow(0, cosine, aureole);
  return Real3(exp2(power.x), exp2(power.y), exp2(power.z));
}
