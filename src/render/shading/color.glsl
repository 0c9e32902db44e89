// From light to the picture's colours: exposure, tone mapping, fog, dithering and sRGB.
//
// Takes cpExposure, cpToneMapping and cpFog (the colour, and 1 / range).

// A cpToneMapping beyond those of the enum, which keeps the light as it is.
#define CP_LINEAR_LIGHT 3

// From 0 to 1. A fit in the square root, within 1/200 of an 8-bit level, costs half of a power.
Real cpSrgbFromLinear(Real linear) {
  Real root = sqrt(linear);
  Real above = (1.34509484 * root - 0.04714492) + linear * (10.58922657 + 4.34968065 * root);
  Real below = 1.0 + 9.18522882 * root + 6.05134061 * linear;
  return select(linear <= 0.0031308, 12.92 * linear, above / below);
}

Real3 cpSrgbFromLinear(Real3 linear) {
  return Real3(cpSrgbFromLinear(linear.x), cpSrgbFromLinear(linear.y), cpSrgbFromLinear(linear.z));
}

Real cpLinearFromSrgb(Real encoded) {
  return select(encoded <= 0.04045, encoded / 12.92, pow((encoded + 0.055) / 1.055, 2.4));
}

Real3 cpLinearFromSrgb(Real3 encoded) {
  return Real3(cpLinearFromSrgb(encoded.x), cpLinearFromSrgb(encoded.y),
               cpLinearFromSrgb(encoded.z));
}

// Khronos PBR Neutral.
Real3 cpNeutralCurve(Real3 color) {
  const float knee = 0.76;
  Real least = min(color.x, min(color.y, color.z));
  color = color - select(least < 0.08, least - 6.25 * least * least, 0.04);
  Real peak = max(max(color.x, knee), max(color.y, color.z));
  Real compressed = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
  Real saturation = 1.0 / (0.15 * (peak - compressed) + 1.0);
  return mix(Real3(compressed), color * (compressed / peak), saturation);
}

// Narkowicz's fit to the ACES curve.
Real3 cpFilmicCurve(Real3 color) {
  color = color * 0.6;
  return color * (2.51 * color + 0.03) / (color * (2.43 * color + 0.59) + 0.14);
}

Real3 cpToneMapped(Real3 radiance) {
  Real3 color = radiance * cpExposure;
  if (cpToneMapping == CP_LINEAR_LIGHT) return clamp(color, 0.0, 6.0e4);
  if (cpToneMapping == 1) color = cpNeutralCurve(clamp(color, 0.0, 1.0e6));
  if (cpToneMapping == 2) color = cpFilmicCurve(clamp(color, 0.0, 1.0e6));
  return clamp(color, 0.0, 1.0);
}

Real cpFogFactor(Real depth) { return clamp(depth * cpFog.w, 0.0, 1.0); }

Real3 cpFogged(Real3 color, Real fraction) {
  return mix(color, clamp(Real3(vec3(cpFog)), 0.0, 1.0), fraction);
}

// How much a linear value grows for each unit of sRGB, within 1%.
Real cpSrgbSlope(Real linear) {
  Real root = sqrt(linear);
  return max((1.60199 * root - 0.01501) + linear * (1.13421 - 0.45444 * root), 1.0 / 12.92);
}

// Adds a 4x4 Bayer pattern of less than half a step of 8-bit sRGB. That hides bands, and a colour
// that lies on a step stays on it.
Real3 cpDithered(Real3 linear) {
  if (cpToneMapping == CP_LINEAR_LIGHT) return linear;
  Real3 slope = Real3(cpSrgbSlope(linear.x), cpSrgbSlope(linear.y), cpSrgbSlope(linear.z));
  return clamp(linear + slope * ((cpBayerRank() - 7.5) * (1.0 / (17.0 * 255.0))), 0.0, 1.0);
}
