uniform sampler2D cpInput0;  // With straight alpha, and rows from the top.

out vec4 result;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  result = texelFetch(cpInput0, ivec2(pixel.x, textureSize(cpInput0, 0).y - 1 - pixel.y), 0);
  result.rgb *= result.a;
}
