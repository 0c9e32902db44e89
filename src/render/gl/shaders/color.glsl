// Tone mapping, sRGB and dithering.

uniform float cpExposure;

vec3 cpSrgbFromLinear(vec3 linear) {
  return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear,
             lessThanEqual(linear, vec3(0.0031308)));
}

vec3 cpLinearFromSrgb(vec3 encoded) {
  return mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92,
             lessThanEqual(encoded, vec3(0.04045)));
}

// Khronos PBR Neutral.
vec3 cpNeutralCurve(vec3 color) {
  const float knee = 0.76;
  float least = min(color.r, min(color.g, color.b));
  color -= least < 0.08 ? least - 6.25 * least * least : 0.04;
  float peak = max(color.r, max(color.g, color.b));
  if (peak <= knee) return color;
  float compressed = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
  float saturation = 1.0 / (0.15 * (peak - compressed) + 1.0);
  return mix(vec3(compressed), color * (compressed / peak), saturation);
}

// Narkowicz's fit to the ACES curve.
vec3 cpFilmicCurve(vec3 color) {
  color *= 0.6;
  return color * (2.51 * color + 0.03) / (color * (2.43 * color + 0.59) + 0.14);
}

vec3 cpToneMapped(vec3 color) {
  color *= cpExposure;
#if TONE_MAPPING == 1
  color = cpNeutralCurve(clamp(color, 0.0, 1.0e6));
#elif TONE_MAPPING == 2
  color = cpFilmicCurve(clamp(color, 0.0, 1.0e6));
#endif
  return clamp(color, 0.0, 1.0);
}

// Adds a 4x4 Bayer pattern of less than half a step of 8-bit sRGB. That hides bands, and a colour
// that lies on a step stays on it.
vec3 cpDithered(vec3 linear) {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  int crossed = pixel.x ^ pixel.y;
  int rank = (crossed & 1) << 3 | (pixel.y & 1) << 2 | (crossed & 2) | (pixel.y & 2) >> 1;
  vec3 slope = max(2.4 / 1.055 * pow(linear, vec3(1.4 / 2.4)), 1.0 / 12.92);
  return clamp(linear + slope * ((float(rank) - 7.5) / (17.0 * 255.0)), 0.0, 1.0);
}
