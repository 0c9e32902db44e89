// The light that reaches a fragment. A colour of 1 makes a white matt surface that faces it white.
//
// Takes cpLighting (as the struct LightingBlock), cpLightCount, cpLightAt, cpHasPositionalLights
// and cpHasShadows.

struct CpIncoming {
  Real3 toLight;
  Real attenuation;  // Of the light's colour.
};

Real cpDistanceAttenuation(CpLight light, Real r) {
  Real divisor = max(r * r, 1.0e-12);
  if (light.photometric == 0) divisor = max(dot(Real3(1.0, r, r * r), light.attenuation), 1.0);
  Real reached = r * light.inverseRange;
  reached = reached * reached;
  return clamp(1.0 - reached * reached, 0.0, 1.0) / divisor;
}

Real cpSpotAttenuation(CpLight light, Real3 toLight) {
  Real cosine = dot(-toLight, light.direction);
  if (light.photometric != 0) {
    Real ramp = clamp(cosine * light.cone.x + light.cone.z, 0.0, 1.0);
    return ramp * ramp;
  }
  Real angle = atan(length(cross(toLight, light.direction)), cosine);
  Real ramp = pow((light.cone.y - angle) / (light.cone.y - light.cone.x), light.cone.z);
  return select(angle >= light.cone.y, 0.0, select(angle <= light.cone.x, 1.0, ramp));
}

// A surface that is turned from the light gets none.
CpIncoming cpIncomingLight(CpLight light, Real3 normal, Real3 smoothNormal) {
  Real3 toLight = -light.direction;
  Real attenuation = 1.0;
  if (cpHasPositionalLights && int(light.kind) != 0) {
    Real3 offset = light.position - cpIn.relative;
    toLight = cpNormalizeOr(offset, smoothNormal);
    attenuation = cpDistanceAttenuation(light, length(offset));
    if (int(light.kind) == 2 && anyLane(attenuation > 0.0)) {
      attenuation = attenuation * cpSpotAttenuation(light, toLight);
    }
  }
  attenuation = select(dot(normal, toLight) > 0.0, attenuation, 0.0);
  if (cpHasShadows && light.shadowMapCount > 0 && anyLane(attenuation > 0.0)) {
    attenuation = attenuation *
                  cpShadowVisibility(light, smoothNormal, toLight, attenuation > 0.0);
  }
  return CpIncoming(toLight, attenuation);
}
