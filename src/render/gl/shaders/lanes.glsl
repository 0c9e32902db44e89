// The types of render/shading, for one pixel at a time.

#define Real float
#define Real2 vec2
#define Real3 vec3
#define Real4 vec4
#define Int int
#define Mask bool

#define select(mask, chosen, otherwise) ((mask) ? (chosen) : (otherwise))
#define selectInt select
#define anyLane(mask) (mask)
#define allLanes(mask) (mask)

struct CpDerivatives2 {
  vec2 dx;
  vec2 dy;
};

struct CpDerivatives3 {
  vec3 dx;
  vec3 dy;
};

#define cpPixelX int(gl_FragCoord.x)
#define cpPixelY int(gl_FragCoord.y)
