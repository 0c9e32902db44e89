// The types of render/shading, for one pixel at a time.

#define Real float
#define Real2 vec2
#define Real3 vec3
#define Real4 vec4
#define Whole int
#define Mask bool

#define select(mask, chosen, otherwise) ((mask) ? (chosen) : (otherwise))
#define anyLane(mask) (mask)
#define allLanes(mask) (mask)

struct CpSlopes2 {
  vec2 byX;
  vec2 byY;
};

struct CpSlopes3 {
  vec3 byX;
  vec3 byY;
};

#define cpPixelX int(gl_FragCoord.x)
#define cpPixelY int(gl_FragCoord.y)
