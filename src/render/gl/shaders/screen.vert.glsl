// One triangle that covers the viewport.

out vec2 viewportPosition;  // From -1 to 1.

void main() {
  viewportPosition = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
  gl_Position = vec4(viewportPosition, 0.5, 1.0);
}
