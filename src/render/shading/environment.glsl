// The light that comes from all around: the sky or the panorama, and the lights' ambient terms.
//
// Takes cpLighting (as the struct LightingBlock) and cpReadReflections.

Real3 cpToSkySpace(Real3 direction) {
  return vec3(cpLighting.skyFromWorld[0]) * direction.x +
         vec3(cpLighting.skyFromWorld[1]) * direction.y +
         vec3(cpLighting.skyFromWorld[2]) * direction.z;
}

Real3 cpHarmonic(int term, Real weight) { return vec3(cpLighting.irradiance[term]) * weight; }

Real3 cpSkyIrradiance(Real3 normal) {
  Real3 n = cpToSkySpace(normal);
  // Harmonics would ring around a sun. The roughest reflection is the cosine lobe itself.
  if (cpLighting.skyHasHarmonics == 0) return cpReadReflections(n, 4.0);
  return max(vec3(cpLighting.irradiance[0]) + cpHarmonic(1, n.x) + cpHarmonic(2, n.y) +
                 cpHarmonic(3, n.z) + cpHarmonic(4, n.x * n.y) + cpHarmonic(5, n.y * n.z) +
                 cpHarmonic(6, n.x * n.z) + cpHarmonic(7, 3.0 * n.z * n.z - 1.0) +
                 cpHarmonic(8, n.x * n.x - n.y * n.y),
             0.0);
}

// The colour of a white matt PBR surface that faces this way.
Real3 cpAmbientIrradiance(Real3 normal) {
  return cpSkyIrradiance(normal) * cpLighting.skyForPbr + cpLighting.ambient;
}

// What lies in a direction, blurred by the GGX lobe of this roughness.
Real3 cpAmbientRadiance(Real3 direction, Real roughness) {
  // The inverse of roughnessOfLevel in light/reflections_simd.cpp.
  Real level = (sqrt(0.16 + 2.4 * roughness) - 0.4) * (4.0 / 1.2);
  return cpReadReflections(cpToSkySpace(direction), level) * cpLighting.skyForPbr +
         cpLighting.ambient;
}
