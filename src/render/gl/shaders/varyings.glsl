// The members of the block that runs between stages. The linker drops those that are not read.
vec3 relative;
vec3 local;
vec3 localNormal;
flat float meshScale;
vec3 normal;
vec4 tangent;
vec4 color;
vec4 uvs;
flat uint id;
#if INSTANCE_FACTORS
flat vec4 material[4];
#endif
