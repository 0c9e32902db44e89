// Morphs and skins a vertex, in its shape's space. Indices are stored as whole floats.

// A pose is a texel (joints, targets, scale), three rows of each joint's matrix, and a texel
// (target, weight) for each target in use. Each instance of a draw has the start of its own.
uniform samplerBuffer cpPoses;
uniform usamplerBuffer cpPoseStarts;
uniform int cpFirstInstance;

// For each vertex, some texels of (joint, weight, joint, weight). Then for each target, and each of
// its channels (positions, normals, tangents), a texel for each vertex.
uniform samplerBuffer cpDeformer;
uniform int cpVertexCount;
uniform int cpInfluenceTexels;
uniform int cpMorphChannels;

void cpMorph(inout Vertex vertex, int first, int count) {
  for (int index = 0; index < count; ++index) {
    vec2 target = texelFetch(cpPoses, first + index).xy;
    int texel = (cpInfluenceTexels + int(target.x) * cpMorphChannels) * cpVertexCount + gl_VertexID;
    vertex.position += target.y * texelFetch(cpDeformer, texel).xyz;
    if (HAS_NORMALS != 0 && cpMorphChannels > 1) {
      vertex.normal += target.y * texelFetch(cpDeformer, texel + cpVertexCount).xyz;
    }
    if (HAS_TANGENTS != 0 && cpMorphChannels > 2) {
      vertex.tangent.xyz += target.y * texelFetch(cpDeformer, texel + 2 * cpVertexCount).xyz;
    }
  }
}

mat3x4 cpWeightedJoint(int first, vec2 influence) {
  int texel = first + 3 * int(influence.x);
  return influence.y * mat3x4(texelFetch(cpPoses, texel), texelFetch(cpPoses, texel + 1),
                              texelFetch(cpPoses, texel + 2));
}

void cpSkin(inout Vertex vertex, int first) {
  mat3x4 rows = mat3x4(0.0);
  int index = 0;
  for (; index < cpInfluenceTexels; ++index) {
    vec4 pair = texelFetch(cpDeformer, gl_VertexID * cpInfluenceTexels + index);
    if (pair.y == 0.0) break;  // Weights of 0 come last.
    rows += cpWeightedJoint(first, pair.xy) + cpWeightedJoint(first, pair.zw);
  }
  if (index == 0) return;
  vertex.position = vec4(vertex.position, 1.0) * rows;
  cpTransformDirections(transpose(mat3(rows)), vertex);
}

void cpPose(inout Vertex vertex) {
  int start = int(texelFetch(cpPoseStarts, cpFirstInstance + gl_InstanceID).x);
  vec4 header = texelFetch(cpPoses, start);
  ivec2 counts = ivec2(header.xy);
  cpSkinScale = header.z;
  cpMorph(vertex, start + 1 + 3 * counts.x, counts.y);
  if (counts.x > 0) cpSkin(vertex, start + 1);
}
