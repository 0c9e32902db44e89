// What the physical sky of render/shading takes from OpenGL: the bytes of a DaylightBlock.

uniform vec4 cpDaylightWords[31];

struct CpDaylight {
  vec3 toSun;
  float cloudCover;
  vec3 sunColor;
  float cloudSeed;
  vec3 cloudLight;
  float hazeDensity;
  vec3 cloudShade;
  float intensity;
  mat3 skyFromWorld;
};

CpDaylight cpDaylight =
    CpDaylight(cpDaylightWords[0].xyz, cpDaylightWords[0].w, cpDaylightWords[1].xyz,
               cpDaylightWords[1].w, cpDaylightWords[2].xyz, cpDaylightWords[2].w,
               cpDaylightWords[3].xyz, cpDaylightWords[3].w,
               mat3(cpDaylightWords[4].xyz, cpDaylightWords[5].xyz, cpDaylightWords[6].xyz));

#define cpSkyTerm(index) cpDaylightWords[7 + (index)].xyz

#include "clear_sky.glsl"
