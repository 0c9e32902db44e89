// The second half: the nearest of the rows' results, and from it the band. A pixel's coverage tells
// where in it the edge lies, which keeps both sides of the band smooth.

uniform sampler2D cpInput0;  // The mask.
uniform sampler2D cpInput1;  // The rows' results.
uniform float cpWidth;
uniform vec3 cpColor;

out vec4 result;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  int last = textureSize(cpInput1, 0).y - 1;
  int reach = int(ceil(cpWidth));
  float band = 0.0;
  for (int offset = -reach; offset <= reach; ++offset) {
    vec2 row = texelFetch(cpInput1, ivec2(pixel.x, clamp(pixel.y + offset, 0, last)), 0).rg;
    if (row.y > 0.0) band = max(band, cpWidth + row.y - length(vec2(row.x * 255.0, offset)));
  }
  float alpha = min(band, 1.0) - texelFetch(cpInput0, pixel, 0).r;
  if (alpha <= 0.0) discard;
  result = vec4(clamp(cpColor, 0.0, 1.0), 1.0) * alpha;
}
