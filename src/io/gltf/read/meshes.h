#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "coppice/scene/drawable.h"
#include "coppice/scene/mesh.h"
#include "coppice/scene/variants.h"

#include "io/gltf/data/accessors.h"
#include "io/gltf/read/materials.h"
#include "io/gltf/read/missing_tangents.h"
#include "io/gltf/read/primitive.h"

namespace coppice::detail::gltf {

/// Turns each glTF mesh into one drawable for each primitive, shared by all the nodes that use it.
class Meshes {
 public:
  using Drawables = std::vector<std::shared_ptr<Drawable>>;

  Meshes(const Document& document, Accessors& accessors, Materials& materials,
         std::span<const std::string> variantNames);

  const Drawables& at(const Json& reference);

 private:
  std::shared_ptr<Drawable> readDrawable(const Json& mesh, const Json& primitive);
  std::shared_ptr<Drawable> readGeometry(const Json& mesh, const Json& primitive,
                                         const UvSources& uvSources,
                                         const std::shared_ptr<Material>& material,
                                         std::span<const MaterialVariant> variants);
  std::shared_ptr<Mesh> readMesh(const Json& mesh, const Json& primitive,
                                 const UvSources& uvSources);
  Array<Triangle> readTriangles(const Json& primitive, const Primitive& source);

  const Document& document_;
  Accessors& accessors_;
  Materials& materials_;
  std::span<const std::string> variantNames_;
  MissingTangents missingTangents_;
  std::vector<std::optional<Drawables>> drawables_;
  /// By all that they are read from, for primitives that differ only in their material.
  std::map<std::string, std::shared_ptr<Mesh>> meshes_;
  /// By their accessor, their mode and the number of vertices that they were checked against.
  std::map<std::tuple<std::uint64_t, Mode, std::size_t>, Array<Triangle>> triangles_;
};

}  // namespace coppice::detail::gltf
