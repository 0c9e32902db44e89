// Runs FILTER, one of the filters of render/shading, for each texel of a buffer.

#include "lanes.glsl"
#include "screen_block.glsl"

uniform sampler2D cpInput0;
uniform sampler2D cpInput1;
uniform vec2 cpTargetSize;

out vec4 result;

#define cpFetchFirst(place) cpFetch(cpInput0, place)
#define cpFetchSecond(place) cpFetch(cpInput1, place)
#define cpSampleFirst(uv) textureLod(cpInput0, uv, 0.0)
#define cpSampleSecond(uv) textureLod(cpInput1, uv, 0.0)

#include "features.glsl"
#include "pattern.glsl"
#include "occlusion.glsl"
#include "ground.glsl"
#include "pyramid.glsl"

vec4 asColor(vec2 pair) { return vec4(pair, 0.0, 0.0); }
vec4 asColor(vec4 color) { return color; }

void main() { result = asColor(FILTER()); }
