uniform vec3 cpSpecular;

vec3 cpLit(CpSurface surface) {
  float exponent = cpFactors.x;
  float ambientIntensity = cpFactors.y;
  vec3 toCamera = cpToCamera();
  vec3 ambient = cpLighting.ambient + cpLighting.skyForPhong * cpSkyIrradiance(surface.normal);
  vec3 color = surface.emissive + ambient * ambientIntensity * surface.color.rgb;
  for (int index = 0; index < CP_LIGHT_COUNT; ++index) {
    vec3 toLight;
    vec3 incoming = cpIncomingLight(index, surface.smoothNormal, toLight);
    float cosine = dot(surface.normal, toLight);
    vec3 halfway = cpUnitOr(toLight + toCamera, surface.normal);
    float highlight = pow(clamp(dot(surface.normal, halfway), 1.0e-30, 1.0), exponent);
    if (cosine > 0.0) color += incoming * (surface.color.rgb * cosine + cpSpecular * highlight);
  }
  return color;
}
