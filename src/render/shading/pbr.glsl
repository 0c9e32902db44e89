// glTF's metallic-roughness model, as in appendix B of its specification, and the layering of its
// extensions. From the top down: clear coat, emission, sheen, the specular lobe and the body.

#include "microfacet.glsl"
#include "iridescence.glsl"
#include "fresnel.glsl"
#include "transmission.glsl"
#include "sheen.glsl"
#include "clearcoat.glsl"

// All that lies below the sheen.
struct CpBase {
  CpLobe lobe;
  CpInterface boundary;
  CpFresnel reflected;  // The dielectric and the metal together.
  CpBody body;
};

CpBase cpBaseOf(CpShadingPoint surface, Real3 toCamera) {
  Real metallic = clamp(surface.metallic, 0.0, 1.0);
  CpLobe lobe = cpLobeOf(surface.normal, surface.roughness, surface.normalVariance);
  if (cpHas(CP_ANISOTROPY)) {
    lobe = cpStretched(lobe, cpExtensions.anisotropyDirection, cpExtensions.anisotropy);
  }
  Real nv = cpViewCosine(lobe.normal, toCamera);
  CpInterface boundary = cpInterfaceOf(surface.color, metallic, nv);
  return CpBase(lobe, boundary, cpMixFresnel(boundary.dielectric, boundary.metal, metallic),
                cpBodyOf(surface.color, metallic));
}

// The split sum (Karis, "Real Shading in Unreal Engine 4", 2013), up to the sheen. Occlusion does
// not dim what is seen through the surface, since that is a picture of what is really there.
Real3 cpImageBasedLight(CpBase base, Real occlusion, Real3 toCamera) {
  CpLobe lobe = base.lobe;
  Real nv = cpViewCosine(lobe.normal, toCamera);
  Real3 radiance = cpReflectedLight(cpDominantDirection(lobe, toCamera), lobe.roughness);
  Real3 irradiance = cpAmbientIrradiance(lobe.normal);

  Real2 albedo = cpSpecularAlbedo(lobe.roughness, nv);
  CpInterface boundary = base.boundary;
  CpBounces withheld = cpBouncesOf(boundary.dielectric, albedo);
  CpBounces reflected =
      cpMixBounces(withheld, cpBouncesOf(boundary.metal, albedo), boundary.metallic);
  if (cpHas(CP_SPECULAR | CP_IRIDESCENCE)) {
    CpFresnel gray = CpFresnel(Real3(boundary.withheld.x), Real3(boundary.withheld.y));
    withheld = cpBouncesOf(gray, albedo);
  }
  Real3 passed = 1.0 - withheld.first - withheld.further;

  Real3 color =
      radiance * reflected.first + irradiance * (reflected.further + base.body.diffuse * passed);
  if (cpHas(CP_DIFFUSE_TRANSMISSION)) {
    color = color + cpAmbientIrradiance(-lobe.normal) * base.body.diffuseTransmitted * passed;
  }
  color = color * occlusion;
  if (cpHas(CP_TRANSMISSION)) {
    color = color + cpLightBehind(lobe, toCamera) * base.body.transmitted * passed;
  }
  if (cpHas(CP_SHEEN)) color = cpSheenInAmbientLight(color, irradiance * occlusion, nv);
  return color;
}

// The share of a light that reaches the body, by Schlick's weight.
Real cpPassedToBody(CpBase base, Real grazing) {
  return 1.0 - mix(base.boundary.withheld.x, base.boundary.withheld.y, grazing);
}

// The BRDF times pi and the cosine.
Real3 cpBrdf(CpBase base, Real3 toCamera, Real3 toLight, Real3 halfway) {
  Real grazing = cpSchlickWeight(dot(toCamera, halfway));
  Real3 fresnel = mix(base.reflected.f0, base.reflected.f90, grazing);
  return (base.body.diffuse * cpPassedToBody(base, grazing) +
          fresnel * cpGgx(base.lobe, toCamera, toLight, halfway)) *
         max(dot(base.lobe.normal, toLight), 0.0);
}

// The BTDF times pi and the cosine. A thin wall passes a light as it would mirror the light's
// image. Where a light leaves a volume is not known, so that counts as a thin wall too.
Real3 cpBtdf(CpBase base, Real3 toCamera, Real3 toLight) {
  Real3 toImage = reflect(toLight, base.lobe.normal);
  Real3 halfway = cpNormalizeOr(toImage + toCamera, base.lobe.normal);
  Real3 color = base.body.diffuseTransmitted;
  if (cpHas(CP_TRANSMISSION)) {
    color = color + base.body.transmitted *
                        cpGgx(cpTransmittedLobe(base.lobe), toCamera, toImage, halfway);
  }
  return color * (cpPassedToBody(base, cpSchlickWeight(dot(toCamera, halfway))) *
                  max(dot(base.lobe.normal, toImage), 0.0));
}

// All the layers under one light.
Real3 cpBsdf(CpBase base, Real normalVariance, Real3 toCamera, Real3 toLight) {
  Real3 normal = base.lobe.normal;
  Real3 halfway = cpNormalizeOr(toLight + toCamera, normal);
  Real3 color = cpBrdf(base, toCamera, toLight, halfway);
  if (cpHas(CP_TRANSMISSION | CP_DIFFUSE_TRANSMISSION) && anyLane(dot(normal, toLight) < 0.0)) {
    color = color + cpBtdf(base, toCamera, toLight);
  }
  if (cpHas(CP_SHEEN)) color = cpSheenInLight(color, normal, toCamera, toLight, halfway);
  if (cpHas(CP_CLEARCOAT)) {
    color = cpCoatInLight(color, cpCoatLobe(normalVariance), toCamera, toLight, halfway);
  }
  return color;
}

// A light that the base is turned from may still strike the coat, or shine through.
CpIncoming cpIncomingOnAnyLayer(CpLight light, Real3 normal, Real3 smoothNormal) {
  CpIncoming incoming = cpIncomingLight(light, normal, smoothNormal);
  Mask behind = dot(normal, incoming.toLight) <= 0.0;
  if (cpHas(CP_TRANSMISSION | CP_DIFFUSE_TRANSMISSION)) {
    if (anyLane(behind)) {
      Real through = cpIncomingLight(light, -normal, -smoothNormal).attenuation;
      incoming.attenuation = select(behind, through, incoming.attenuation);
    }
  } else if (cpHas(CP_CLEARCOAT)) {
    if (anyLane(behind && dot(cpExtensions.clearcoatNormal, incoming.toLight) > 0.0)) {
      Real onCoat = cpIncomingLight(light, cpExtensions.clearcoatNormal, smoothNormal).attenuation;
      incoming.attenuation = select(behind, onCoat, incoming.attenuation);
    }
  }
  return incoming;
}

Real3 cpPbrRadiance(CpShadingPoint surface) {
  Real3 toCamera = cpToCamera();
  CpBase base = cpBaseOf(surface, toCamera);

  Real3 color = cpImageBasedLight(base, surface.occlusion, toCamera) + surface.emissive;
  if (cpHas(CP_CLEARCOAT)) color = cpCoatInAmbientLight(color, surface, toCamera);
  for (int index = 0; index < cpLightCount; ++index) {
    CpLight light = cpLightAt(index);
    CpIncoming incoming = cpIncomingOnAnyLayer(light, surface.normal, surface.smoothNormal);
    if (!anyLane(incoming.attenuation > 0.0)) continue;
    color = color + light.color * incoming.attenuation *
                        cpBsdf(base, surface.normalVariance, toCamera, incoming.toLight);
  }
  return color;
}
