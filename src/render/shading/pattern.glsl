// Takes cpPixelX and cpPixelY.

// The pixel's rank in a 4x4 Bayer pattern, from 0 to 15.
Real cpBayerRank() {
  Int crossed = cpPixelX ^ cpPixelY;
  return Real((crossed & 1) << 3 | (cpPixelY & 1) << 2 | (crossed & 2) | (cpPixelY & 2) >> 1);
}

// Another order of the same 16 pixels, from 0 to 1. With the first it fills a square evenly.
Real cpSecondRank() {
  Real turned = cpBayerRank() * (7.0 / 16.0) + 0.5 / 16.0;
  return turned - floor(turned);
}

// The direction at this share of a quarter turn, within a degree.
Real2 cpQuarterTurn(Real share) {
  Real2 direction = Real2((1.0 - share) * (1.0 + 0.7 * share), share * (1.7 - 0.7 * share));
  return direction * inversesqrt(dot(direction, direction));
}
