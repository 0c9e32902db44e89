// Blinn-Phong, by the formula in docs/lighting.md.

Real3 cpPhongRadiance(CpShadingPoint surface) {
  float exponent = cpMaterial.factors.x;
  float ambientIntensity = cpMaterial.factors.y;
  Real3 toCamera = cpToCamera();
  Real3 ambient = cpLighting.ambient;
  if (cpLighting.skyForPhong > 0.0) {
    ambient = ambient + cpLighting.skyForPhong * cpSkyIrradiance(surface.normal);
  }
  Real3 color = surface.emissive + ambient * (ambientIntensity * surface.occlusion) * surface.color;
  for (int index = 0; index < cpLightCount; ++index) {
    CpLight light = cpLightAt(index);
    CpIncoming incoming = cpIncomingLight(light, surface.normal, surface.smoothNormal);
    if (!anyLane(incoming.attenuation > 0.0)) continue;
    Real3 reflected = surface.color * dot(surface.normal, incoming.toLight);
    if (cpMaterial.specular != vec3(0.0)) {
      Real3 halfway = cpNormalizeOr(incoming.toLight + toCamera, surface.normal);
      Real highlight = pow(clamp(dot(surface.normal, halfway), 1.0e-30, 1.0), exponent);
      reflected = reflected + cpMaterial.specular * highlight;
    }
    color = color + light.color * incoming.attenuation * reflected;
  }
  return color;
}
