// Reads glTF's material extensions at a fragment, as a part of material.glsl.
//
// Takes cpHas, cpPbr (as the struct PbrFactors) and cpMeshScale.

// The factors, times their maps. A field is set only if the material has its feature. They stand
// apart from CpShadingPoint so that no other material carries them about.
struct CpExtensions {
  Real specular;
  Real3 specularColor;
  Real transmission;
  Real thickness;  // In the world's units.
  Real diffuseTransmission;
  Real3 diffuseTransmissionColor;
  Real clearcoat;
  Real clearcoatRoughness;
  Real3 clearcoatNormal;
  Real3 sheenColor;
  Real sheenRoughness;
  Real iridescence;
  Real iridescenceThickness;
  Real anisotropy;
  Real3 anisotropyDirection;  // Of unit length, or 0 if the mesh gives none.
} cpExtensions;

// A macro, since GLSL needs the slot as a constant.
#define cpMapOrWhite(slot) (cpHasMap(slot) ? cpReadMap(slot) : Real4(Real3(1.0), 1.0))

Real cpFraction(Real value) { return clamp(value, 0.0, 1.0); }

Real cpBrightest(Real3 color) { return max(color.x, max(color.y, color.z)); }

void cpReadTransmission() {
  if (cpHas(CP_TRANSMISSION)) {
    cpExtensions.transmission =
        cpFraction(cpPbr.transmission * cpMapOrWhite(CP_TRANSMISSION_MAP).rgb.x);
  }
  if (cpHas(CP_VOLUME)) {
    cpExtensions.thickness =
        max(cpPbr.thickness * cpMapOrWhite(CP_THICKNESS_MAP).rgb.y, 0.0) * cpMeshScale();
  }
  if (cpHas(CP_DIFFUSE_TRANSMISSION)) {
    cpExtensions.diffuseTransmission =
        cpFraction(cpPbr.diffuseTransmission * cpMapOrWhite(CP_DIFFUSE_TRANSMISSION_MAP).a);
    cpExtensions.diffuseTransmissionColor =
        cpPbr.diffuseTransmissionColor * cpMapOrWhite(CP_DIFFUSE_TRANSMISSION_COLOR_MAP).rgb;
  }
}

void cpReadClearcoat(Real3 smoothNormal) {
  cpExtensions.clearcoat = cpFraction(cpPbr.clearcoat * cpMapOrWhite(CP_CLEARCOAT_MAP).rgb.x);
  cpExtensions.clearcoatRoughness =
      cpPbr.clearcoatRoughness * cpMapOrWhite(CP_CLEARCOAT_ROUGHNESS_MAP).rgb.y;
  cpExtensions.clearcoatNormal = smoothNormal;
  if (cpHasMap(CP_CLEARCOAT_NORMAL_MAP)) {
    cpExtensions.clearcoatNormal =
        cpNormalOfTexel(cpTangentSpace(smoothNormal, CP_CLEARCOAT_NORMAL_MAP),
                        cpReadMap(CP_CLEARCOAT_NORMAL_MAP).rgb, cpPbr.clearcoatNormalScale);
  }
}

void cpReadAnisotropy(Real3 smoothNormal) {
  Real3 texel = Real3(1.0, 0.5, 1.0);
  if (cpHasMap(CP_ANISOTROPY_MAP)) texel = cpReadMap(CP_ANISOTROPY_MAP).rgb;
  Real x = texel.x * 2.0 - 1.0;
  Real y = texel.y * 2.0 - 1.0;
  Real cosine = cos(cpPbr.anisotropyRotation);
  Real sine = sin(cpPbr.anisotropyRotation);
  CpTangentSpace space = cpTangentSpace(smoothNormal, CP_ANISOTROPY_MAP);
  cpExtensions.anisotropy = cpFraction(cpPbr.anisotropy * texel.z);
  cpExtensions.anisotropyDirection = cpNormalizeOr(
      space.tangent * (cosine * x - sine * y) + space.bitangent * (sine * x + cosine * y),
      Real3(0.0));
}

void cpReadExtensions(Real3 smoothNormal) {
  if (cpHas(CP_SPECULAR)) {
    cpExtensions.specular = cpFraction(cpPbr.specular * cpMapOrWhite(CP_SPECULAR_MAP).a);
    cpExtensions.specularColor = cpPbr.specularColor * cpMapOrWhite(CP_SPECULAR_COLOR_MAP).rgb;
  }
  cpReadTransmission();
  if (cpHas(CP_CLEARCOAT)) cpReadClearcoat(smoothNormal);
  if (cpHas(CP_SHEEN)) {
    cpExtensions.sheenColor =
        clamp(cpPbr.sheenColor * cpMapOrWhite(CP_SHEEN_COLOR_MAP).rgb, 0.0, 1.0);
    // The lobe has no limit as its roughness goes to 0.
    cpExtensions.sheenRoughness =
        clamp(cpPbr.sheenRoughness * cpMapOrWhite(CP_SHEEN_ROUGHNESS_MAP).a, 0.07, 1.0);
  }
  if (cpHas(CP_IRIDESCENCE)) {
    cpExtensions.iridescence =
        cpFraction(cpPbr.iridescence * cpMapOrWhite(CP_IRIDESCENCE_MAP).rgb.x);
    cpExtensions.iridescenceThickness =
        max(mix(cpPbr.iridescenceThicknessMinimum, cpPbr.iridescenceThicknessMaximum,
                cpMapOrWhite(CP_IRIDESCENCE_THICKNESS_MAP).rgb.y),
            0.0);
  }
  if (cpHas(CP_ANISOTROPY)) cpReadAnisotropy(smoothNormal);
}
