// "Relative" positions are in the world, with the eye at the origin. Depth is reversed, so the near
// plane is where z = w.

layout(std140) uniform CpView {
  mat4 clipFromRelative;
  vec3 eyeHigh;
  float pixelRatio;
  vec3 eyeLow;
  float pixelSize;  // In the world; at a depth of 1, for a perspective view.
  vec3 forward;
  float perspective;
  vec2 viewport;
  float nearDistance;
  float farDistance;  // Or 0.
} cpView;

vec4 cpProject(vec3 relative) { return cpView.clipFromRelative * vec4(relative, 1.0); }

float cpDepthOf(vec3 relative) { return dot(relative, cpView.forward); }

// Biases a line's or a point's depth towards the eye by about its own width, so that the faces
// which it lies on do not cut into it. It stays behind the near plane, if it was.
vec4 cpProjectBiased(vec3 relative, float pixels) {
  vec4 clip = cpProject(relative);
  if (clip.z > clip.w) return clip;
  float bias = (pixels + 1.0) * cpView.pixelSize;
  vec4 biased = cpProject(cpView.perspective > 0.0 ? relative * (1.0 - min(bias, 0.05))
                                                   : relative - cpView.forward * bias);
  clip.z = min(biased.z / biased.w, 0.9999) * clip.w;
  return clip;
}
