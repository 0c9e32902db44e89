#pragma once

#include <map>

#include "io/collada/primitives.h"
#include "io/imported/mesh_builder.h"

namespace coppice::detail::collada {

/// Prepares the primitives of one geometry for the mesh builder. They share their sources, so each
/// is converted once.
class FaceReader {
 public:
  explicit FaceReader(const Library& library) : library_(&library) {}

  Array<Vec3f> vectorsOf(const Table& table);
  imported::Faces facesOf(const Primitive& primitive);

 private:
  Array<Rgba> colorsOf(const Table& table);
  Array<Vec2f> uvsOf(const Table& table);

  const Library* library_;
  std::map<const Table*, Array<Vec3f>> vectors_;
  std::map<const Table*, Array<Rgba>> colors_;
  std::map<const Table*, Array<Vec2f>> uvs_;
};

}  // namespace coppice::detail::collada
