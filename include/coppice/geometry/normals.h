#pragma once

#include "coppice/geometry/mesh_data.h"

// Both functions keep the triangles in order and the vertices at their indices. Where one vertex
// needs several values, copies of it are added at the end. They throw if the mesh is not valid.
namespace coppice {

/// The mesh with new normals, and without tangents. It is sharp at edges where its surface turns by
/// `creaseAngle` or more, and smooth across the others, seams between vertices at the same position
/// included: 0 is flat all over, and `pi` smooth. Faces weigh by their angle at the vertex.
MeshData withNormals(MeshData mesh, double creaseAngle = radians(30));

/// The mesh with MikkTSpace tangents for a normal map on UV set 0 or 1, which it must have. As in
/// glTF, they point towards greater u, and `w · cross(normal, tangent)` points up the image,
/// towards lesser v. A mesh without normals gets flat ones.
MeshData withTangents(MeshData mesh, int uvSet = 0);

}  // namespace coppice
