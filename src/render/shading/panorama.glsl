// Takes cpPanoramaHeight.

// Where a direction of the sky lies in an equirectangular image.
Real2 cpPanoramaUv(Real3 direction) {
  const float turn = 6.28318530718;
  Real level = sqrt(direction.x * direction.x + direction.z * direction.z);
  Real azimuth = select(level > 0.0, atan(direction.x, -direction.z), 0.0);
  return Real2(0.5 + azimuth * (1.0 / turn), atan(level, direction.y) * (2.0 / turn));
}

// The mipmap level whose texels span this angle.
Real cpPanoramaLevel(Real angle) { return max(log2(angle * (cpPanoramaHeight / 3.14159265)), 0.0); }
