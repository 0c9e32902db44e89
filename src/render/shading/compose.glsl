// The last steps of a picture: the backdrop with the ground's shadow, the bloom, and sRGB.
//
// Takes cpScreen, cpHasGround, cpFetchGround, cpHasBloom and cpSampleBloom. Colours have
// premultiplied alpha.

// The ground is behind everything, so it is a part of the backdrop.
Real cpGroundShadowAt(Real2 position) {
  Real3 place = vec3(cpScreen.groundFromViewport[0]) * position.x +
                vec3(cpScreen.groundFromViewport[1]) * position.y +
                vec3(cpScreen.groundFromViewport[2]);
  Mask inside = min(place.x, place.y) > 0.0 && max(place.x, place.y) < place.z * CP_GROUND_TEXELS;
  if (!anyLane(inside)) return 0.0;
  Real2 texel = Real2(place.x, place.y) * (1.0 / place.z) - Real2(0.5, 0.5);
  Real2 fraction = texel - Real2(floor(texel.x), floor(texel.y));
  Real lower = mix(cpFetchGround(texel), cpFetchGround(texel + Real2(1.0, 0.0)), fraction.x);
  Real upper = mix(cpFetchGround(texel + Real2(0.0, 1.0)), cpFetchGround(texel + Real2(1.0, 1.0)),
                   fraction.x);
  // Some light always comes back from the scene itself.
  return select(inside, 0.9 * mix(lower, upper, fraction.y), 0.0);
}

Real4 cpOverBackdrop(Real4 drawn, Real2 position) {
  if (!anyLane(drawn.a < 1.0)) return drawn;
  Real4 behind = cpBackdropAt(position);
  if (cpHasGround) behind = mix(behind, Real4(Real3(0.0), 1.0), cpGroundShadowAt(position));
  return drawn + behind * (1.0 - drawn.a);
}

// As a screen blend, which takes no colour past white.
Real4 cpWithBloom(Real4 color, Real2 position) {
  Real3 glow = cpSampleBloom(position * 0.5 + Real2(0.5, 0.5)) * cpScreen.bloom;
  glow = glow / (1.0 + glow);
  return Real4(color.rgb + (1.0 - color.rgb) * glow,
               color.a + (1.0 - color.a) * max(glow.x, max(glow.y, glow.z)));
}

// sRGB, with straight alpha.
Real4 cpEncoded(Real4 drawn, Real2 position) {
  Real4 whole = cpOverBackdrop(drawn, position);
  if (cpHasBloom) whole = cpWithBloom(whole, position);
  Real3 color = whole.rgb;
  if (anyLane(whole.a < 1.0)) {
    color = select(whole.a > 0.0, color * (1.0 / whole.a), Real3(vec3(cpBackground)));
  }
  return Real4(cpSrgbFromLinear(min(color, 1.0)), whole.a);
}
