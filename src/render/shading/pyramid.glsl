// The levels of the scene's image, and its bloom: what is brighter than white is halved again and
// again, and the levels are summed on the way back up (Jimenez, "Next Generation Post Processing
// in Call of Duty: Advanced Warfare", 2014).
//
// Takes cpTargetSize, cpSampleFirst and cpSampleSecond.

// One of four places around the pixel's centre, this many of its own widths away on each axis.
Real2 cpCornerUv(int corner, float reach) {
  return Real2((Real(cpPixelX) + (0.5 + ((corner & 1) != 0 ? reach : -reach))) / cpTargetSize.x,
               (Real(cpPixelY) + (0.5 + ((corner & 2) != 0 ? reach : -reach))) / cpTargetSize.y);
}

// Four bilinear taps give the weights 1, 3, 3, 1.
Real4 cpHalved() {
  Real4 sum = Real4(Real3(0.0), 0.0);
  for (int corner = 0; corner < 4; ++corner) sum = sum + cpSampleFirst(cpCornerUv(corner, 0.375));
  return sum * 0.25;
}

// The light above white. It is capped, or the sun would flood the picture.
Real4 cpGlow() {
  Real3 sum = Real3(0.0);
  for (int corner = 0; corner < 4; ++corner) {
    Real3 light = cpSampleFirst(cpCornerUv(corner, 0.25)).rgb;
    Real peak = max(max(light.x, 1.0), max(light.y, light.z));
    sum = sum + light * (min(peak - 1.0, 64.0) / peak);
  }
  return Real4(sum * 0.25, 1.0);
}

// A level of the glow, with all the coarser ones.
Real4 cpSpread() {
  Real4 wider = Real4(Real3(0.0), 0.0);
  for (int corner = 0; corner < 4; ++corner) wider = wider + cpSampleSecond(cpCornerUv(corner, 1.0));
  return mix(cpSampleFirst(cpCornerUv(0, 0.0)), wider * 0.25, 0.72);
}
