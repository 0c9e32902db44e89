#pragma once

#include <map>
#include <memory>
#include <span>
#include <utility>

#include "coppice/scene/material.h"
#include "coppice/scene/mesh.h"
#include "coppice/scene/variants.h"

#include "io/gltf/data/document.h"

namespace coppice::detail::gltf {

/// Makes the MikkTSpace tangents that glTF asks for where a primitive gives none.
class MissingTangents {
 public:
  explicit MissingTangents(const Document& document) : document_(document) {}

  /// The mesh itself, unless its materials need tangents that it lacks, and the same ones serve
  /// all.
  std::shared_ptr<Mesh> complete(const std::shared_ptr<Mesh>& mesh, const Material& material,
                                 std::span<const MaterialVariant> variants, const Json& primitive);

 private:
  std::shared_ptr<Mesh> copyWithTangents(const Mesh& mesh, int uvSet, const Json& primitive) const;

  const Document& document_;
  /// By the mesh that lacked them, and the UV set that they follow.
  std::map<std::pair<std::shared_ptr<Mesh>, int>, std::shared_ptr<Mesh>> completed_;
};

}  // namespace coppice::detail::gltf
