// The light that reaches a fragment. A colour of 1 makes a white matt surface that faces it white.
//
// Takes cpLighting (as the struct LightingBlock), cpLightCount, cpLightAt, cpHasPositionalLights
// and cpHasShadows.

struct CpIncoming {
  Real3 toLight;
  Real share;  // Of the light's colour.
};

Real3 cpInSky(Real3 direction) {
  return vec3(cpLighting.skyFromWorld[0]) * direction.x +
         vec3(cpLighting.skyFromWorld[1]) * direction.y +
         vec3(cpLighting.skyFromWorld[2]) * direction.z;
}

Real3 cpHarmonic(int term, Real weight) { return vec3(cpLighting.irradiance[term]) * weight; }

Real3 cpSkyIrradiance(Real3 normal) {
  Real3 n = cpInSky(normal);
  return max(vec3(cpLighting.irradiance[0]) + cpHarmonic(1, n.x) + cpHarmonic(2, n.y) +
                 cpHarmonic(3, n.z) + cpHarmonic(4, n.x * n.y) + cpHarmonic(5, n.y * n.z) +
                 cpHarmonic(6, n.x * n.z) + cpHarmonic(7, 3.0 * n.z * n.z - 1.0) +
                 cpHarmonic(8, n.x * n.x - n.y * n.y),
             0.0);
}

Real cpFadeWithDistance(CpLight light, Real r) {
  Real divisor = max(r * r, 1.0e-12);
  if (light.photometric == 0) divisor = max(dot(Real3(1.0, r, r * r), light.attenuation), 1.0);
  Real reached = r * light.inverseRange;
  reached = reached * reached;
  return clamp(1.0 - reached * reached, 0.0, 1.0) / divisor;
}

Real cpFadeWithAngle(CpLight light, Real3 toLight) {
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
CpIncoming cpIncomingLight(CpLight light, CpSurface surface) {
  Real3 toLight = -light.direction;
  Real share = 1.0;
  if (cpHasPositionalLights && int(light.kind) != 0) {
    Real3 offset = light.position - cpIn.relative;
    toLight = cpUnitOr(offset, surface.smoothNormal);
    share = cpFadeWithDistance(light, length(offset));
    if (int(light.kind) == 2 && anyLane(share > 0.0)) {
      share = share * cpFadeWithAngle(light, toLight);
    }
  }
  share = select(dot(surface.normal, toLight) > 0.0, share, 0.0);
  if (cpHasShadows && light.shadowMapCount > 0 && anyLane(share > 0.0)) {
    share = share * cpUnshadowed(light, surface.smoothNormal, toLight, share > 0.0);
  }
  return CpIncoming(toLight, share);
}
