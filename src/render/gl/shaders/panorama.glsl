const float pi = 3.14159265359;

// Where a direction of the sky lies in an equirectangular image.
vec2 panoramaUv(vec3 direction) {
  float level = length(direction.xz);
  float azimuth = level > 0.0 ? atan(direction.x, -direction.z) : 0.0;
  return vec2(0.5 + azimuth / (2.0 * pi), atan(level, direction.y) / pi);
}

// The mipmap level whose texels span this angle.
float panoramaLevel(sampler2D panorama, float angle) {
  return max(log2(angle * float(textureSize(panorama, 0).y) / pi), 0.0);
}
