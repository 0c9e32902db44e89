// All that a ShaderMaterial's code sees of the renderer.

struct Vertex {
  vec3 position;
  vec3 normal;
  vec4 tangent;
  vec4 color;
  vec2 uv0;
  vec2 uv1;
};

struct Fragment {
  vec3 position;
  vec3 localPosition;
  vec3 normal;
  vec3 toCamera;
  vec4 color;
  vec2 uv0;
  vec2 uv1;
};

void deform(inout Vertex vertex);
vec4 shade(Fragment fragment);
vec3 litColor(vec3 baseColor, vec3 normal, float metallic, float roughness);
