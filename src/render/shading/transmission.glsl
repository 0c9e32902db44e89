// Light that passes through a surface: KHR_materials_transmission, KHR_materials_volume,
// KHR_materials_dispersion and KHR_materials_diffuse_transmission.

// The colours that light takes on below the specular lobe, by the way that it leaves.
struct CpBody {
  Real3 diffuse;
  Real3 diffuseTransmitted;
  Real3 transmitted;
};

// Beer's law. `depth` counts attenuation distances.
Real cpTransmittance(Real color, Real depth) {
  return select(color > 0.0, pow(clamp(color, 1.0e-30, 1.0), depth), select(depth > 0.0, 0.0, 1.0));
}

Real3 cpVolumeTransmittance() {
  if (!cpHas(CP_VOLUME) || cpPbr.attenuationDistance <= 0.0) return Real3(1.0);
  Real depth = min(cpExtensions.thickness / cpPbr.attenuationDistance, 1.0e20);
  return Real3(cpTransmittance(cpPbr.attenuationColor.x, depth),
               cpTransmittance(cpPbr.attenuationColor.y, depth),
               cpTransmittance(cpPbr.attenuationColor.z, depth));
}

CpBody cpBodyOf(Real3 color, Real metallic) {
  Real left = 1.0 - metallic;
  Real3 transmittance = cpVolumeTransmittance();
  Real3 transmitted = Real3(0.0);
  Real3 diffuseTransmitted = Real3(0.0);
  if (cpHas(CP_TRANSMISSION)) {
    transmitted = color * transmittance * (left * cpExtensions.transmission);
    left = left * (1.0 - cpExtensions.transmission);
  }
  if (cpHas(CP_DIFFUSE_TRANSMISSION)) {
    diffuseTransmitted = cpExtensions.diffuseTransmissionColor * transmittance *
                         (left * cpExtensions.diffuseTransmission);
    left = left * (1.0 - cpExtensions.diffuseTransmission);
  }
  return CpBody(color * left, diffuseTransmitted, transmitted);
}

// Facets scatter only as far as they refract: not at all at an index of 1, and fully from 1.5.
CpLobe cpTransmittedLobe(CpLobe lobe) {
  Real scale = min(2.0 * cpIor() - 2.0, 1.0);
  lobe.roughness = lobe.roughness * scale;
  lobe.alpha = cpVisibleAlpha(lobe.alpha * (scale * scale));
  return lobe;
}

// Snell's law, from air into something no thinner.
Real3 cpRefracted(Real3 toCamera, Real3 normal, Real ior) {
  Real3 sideways = (normal * dot(normal, toCamera) - toCamera) / ior;
  return sideways - normal * sqrt(max(1.0 - dot(sideways, sideways), 0.0));
}

// The light behind the surface. A volume shifts the ray as a slab does, and each colour by its own
// index if there is dispersion.
Real3 cpLightBehind(CpLobe lobe, Real3 toCamera) {
  Real roughness = cpTransmittedLobe(lobe).roughness;
  int rays = cpHas(CP_DISPERSION) ? 3 : 1;
  Real3 light = Real3(0.0);
  for (int ray = 0; ray < rays; ++ray) {
    Real ior = cpIor();
    vec3 channels = vec3(1.0);
    if (cpHas(CP_DISPERSION)) {
      // From red to blue, the index grows by (n - 1) over the Abbe number.
      if (cpPbr.ior > 0.0) ior = ior + (ior - 1.0) * (cpPbr.dispersion * 0.025 * float(ray - 1));
      channels = vec3(ray == 0, ray == 1, ray == 2);
    }
    Real3 exit = Real3(0.0);
    if (cpHas(CP_VOLUME)) {
      exit = cpRefracted(toCamera, lobe.normal, max(ior, 1.0)) * cpExtensions.thickness;
    }
    light = light + cpTransmittedLight(exit, -toCamera, roughness) * channels;
  }
  return light;
}
