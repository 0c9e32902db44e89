// The first half of a distance transform: the nearest covered pixel of the mask in this row.

uniform sampler2D cpInput0;
uniform float cpWidth;

out vec2 result;  // Its distance / 255, and its coverage.

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  int last = textureSize(cpInput0, 0).x - 1;
  int reach = int(ceil(cpWidth));
  float nearest = 1.0e6;
  result = vec2(1.0, 0.0);
  for (int offset = -reach; offset <= reach; ++offset) {
    float coverage = texelFetch(cpInput0, ivec2(clamp(pixel.x + offset, 0, last), pixel.y), 0).r;
    float pixels = abs(float(offset));
    if (coverage > 0.0 && pixels - coverage < nearest) {
      nearest = pixels - coverage;
      result = vec2(pixels / 255.0, coverage);
    }
  }
}
