// glTF's metallic-roughness model, as in appendix B of its specification.

uniform samplerCube cpReflections;

// The BRDF times pi and the cosine.
vec3 cpReflected(vec3 diffuse, vec3 f0, float alpha, vec3 normal, vec3 toCamera, vec3 toLight) {
  vec3 halfway = cpUnitOr(toLight + toCamera, normal);
  float nl = max(dot(normal, toLight), 0.0);
  float nv = max(dot(normal, toCamera), 1.0e-4);
  float nh = clamp(dot(normal, halfway), 0.0, 1.0);
  float alpha2 = alpha * alpha;

  float spread = (1.0 - nh * nh) + nh * nh * alpha2;
  float distribution = alpha2 / (spread * spread);
  float visibility = 0.5 / (nl * sqrt(mix(nv * nv, 1.0, alpha2)) +
                            nv * sqrt(mix(nl * nl, 1.0, alpha2)));
  float grazing = 1.0 - clamp(dot(toCamera, halfway), 0.0, 1.0);
  grazing *= grazing * grazing * grazing * grazing;
  vec3 fresnel = mix(f0, vec3(1.0), grazing);
  return (diffuse * (0.96 * (1.0 - grazing)) + fresnel * (distribution * visibility)) * nl;
}

// The scale and the bias of F0 under even light (Karis, "Physically Based Shading on Mobile").
vec2 cpSpecularAlbedo(float roughness, float nv) {
  vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
  float grazing = min(fit.x * fit.x, exp2(-9.28 * nv)) * fit.x + fit.y;
  return vec2(-1.04, 1.04) * grazing + fit.zw;
}

// The split sum, with the light of further bounces put back so that no energy is lost
// (Fdez-Aguera, "A Multiple-Scattering Microfacet Model for Real-Time Image-based Lighting", 2019).
vec3 cpSurroundingLight(vec3 diffuse, vec3 f0, float roughness, vec3 normal, vec3 toCamera) {
  // Rough lobes lean from the mirror direction towards the normal.
  vec3 mirrored = mix(reflect(-toCamera, normal), normal, roughness * roughness * roughness);
  float level = 4.0 * (sqrt(0.16 + 2.4 * roughness) - 0.4) / 1.2;
  vec3 radiance = textureLod(cpReflections, cpLighting.skyFromWorld * mirrored, level).rgb;
  radiance = radiance * cpLighting.skyForPbr + cpLighting.ambient;
  vec3 irradiance = cpSkyIrradiance(normal) * cpLighting.skyForPbr + cpLighting.ambient;

  vec2 albedo = cpSpecularAlbedo(roughness, max(dot(normal, toCamera), 0.0));
  vec3 once = max(f0 * albedo.x + albedo.y, 0.0);
  float lost = 1.0 - albedo.x - albedo.y;
  vec3 meanFresnel = f0 + (1.0 - f0) / 21.0;
  vec3 again = once * meanFresnel * lost / (1.0 - meanFresnel * lost);
  return radiance * once + irradiance * (again + diffuse * (1.0 - once - again));
}

vec3 cpLit(CpSurface surface) {
  float metallic = clamp(surface.metallic, 0.0, 1.0);
  // Curvature within the pixel counts as roughness, which keeps highlights from sparkling
  // (Tokuyoshi and Kaplanyan, "Improved Geometric Specular Antialiasing", 2019). The first little
  // is let off, so that gently curved mirrors stay sharp.
  float alpha = surface.roughness * surface.roughness;
  alpha = sqrt(min(alpha * alpha + clamp(surface.normalSpread - 1.0e-4, 0.0, 0.1), 1.0));
  float roughness = sqrt(alpha);
  alpha = max(alpha, 0.003);  // A perfect mirror would show no light at all.
  vec3 diffuse = surface.color.rgb * (1.0 - metallic);
  vec3 f0 = mix(vec3(0.04), min(surface.color.rgb, 1.0), metallic);
  vec3 toCamera = cpToCamera();

  vec3 color = cpSurroundingLight(diffuse, f0, roughness, surface.normal, toCamera);
  color = color * surface.occlusion + surface.emissive;
  for (int index = 0; index < CP_LIGHT_COUNT; ++index) {
    vec3 toLight;
    vec3 incoming = cpIncomingLight(index, surface.smoothNormal, toLight);
    color += incoming * cpReflected(diffuse, f0, alpha, surface.normal, toCamera, toLight);
  }
  return color;
}
