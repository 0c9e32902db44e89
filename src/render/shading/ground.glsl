// The shadow that a scene casts on the ground. The scene is drawn from below and from above, and
// then taken as solid between those two heights. That is coarse, but the shadow is soft, and it
// needs no light: the sky's share of it is there under any panorama. Lengths are in texels.
//
// Takes cpScreen, cpTargetSize, and the two depths as cpFetchFirst and cpFetchSecond.

// The lowest and the highest point over a place. Where there is nothing, the first is the greater.
Real2 cpSpanOver(Real2 place) {
  Real below = min(cpFetchFirst(place).x * cpScreen.groundSpan.x, 1.0e6);
  Real above =
      min(cpFetchSecond(Real2(cpTargetSize.x - place.x, place.y)).x * cpScreen.groundSpan.x, 1.0e6);
  return Real2(max(below - cpScreen.groundSpan.y, 0.0), cpScreen.groundSpan.z - above);
}

// The cosine-weighted share of one slice of the sky that is hidden.
Real cpHiddenSky(Real2 place, Real2 direction) {
  const int steps = 8;
  Real from = 1.0;  // The squared sines of the elevations between which it is hidden.
  Real to = 0.0;
  Real jitter = cpSecondRank();
  for (int index = 0; index < steps; ++index) {
    Real along = (jitter + float(index)) * (1.0 / float(steps));
    Real distance = 0.01 + along * along * cpScreen.groundSpan.w;
    Real2 span = cpSpanOver(place + direction * distance);
    Mask solid = span.y > span.x - 0.5;
    Real fade = min(2.5 - 2.5 * along * along, 1.0);
    Real low = span.x * span.x / (span.x * span.x + distance * distance);
    Real high = span.y * span.y / (span.y * span.y + distance * distance);
    from = select(solid, min(from, mix(high, low, fade)), from);
    to = select(solid, max(to, high * fade), to);
  }
  return max(to - from, 0.0);
}

// For a sun that is about ten degrees wide.
Real cpHiddenSun(Real2 place) {
  const int steps = 24;
  const float width = 0.18;
  Real2 run = Real2(cpScreen.groundSun.x, cpScreen.groundSun.y);  // To the scene's top.
  float rise = cpScreen.groundSun.z;
  Real2 aside = cpQuarterTurn(cpSecondRank());
  Real spread = (cpBayerRank() - 7.5) * (width / 16.0) * sqrt(dot(run, run) + rise * rise);
  run = run + Real2(aside.x - aside.y, aside.x + aside.y - 0.5) * spread;
  Real hidden = 0.0;
  Real jitter = cpSecondRank();
  for (int index = 0; index < steps; ++index) {
    Real along = (jitter + float(index)) * (1.0 / float(steps));
    Real2 span = cpSpanOver(place + run * along);
    Real gap = max(span.x - along * rise, along * rise - span.y);
    hidden = select(gap < rise * (0.5 / float(steps)), 1.0, hidden);
  }
  return hidden;
}

// The share of its light that the ground loses, and a depth for the blur.
Real2 cpGroundShadow() {
  Real2 place = Real2(Real(cpPixelX) + 0.5, Real(cpPixelY) + 0.5);
  Real2 direction = cpQuarterTurn((cpBayerRank() + 0.5) * (1.0 / 16.0));
  Real hidden = 0.0;
  for (int quarter = 0; quarter < 4; ++quarter) {
    hidden = hidden + 0.25 * cpHiddenSky(place, direction);
    direction = Real2(-direction.y, direction.x);
  }
  if (cpScreen.groundSun.w > 0.0) hidden = mix(hidden, cpHiddenSun(place), cpScreen.groundSun.w);
  Real rim = min(min(place.x, place.y), cpTargetSize.x - max(place.x, place.y));
  return Real2(hidden * clamp(rim * (12.0 / cpTargetSize.x) - 0.1, 0.0, 1.0), 0.0);
}
