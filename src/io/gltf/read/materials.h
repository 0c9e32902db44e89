#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "coppice/scene/material.h"

#include "io/gltf/data/images.h"
#include "io/gltf/read/specular_glossiness.h"

namespace coppice::detail::gltf {

/// The n of the `TEXCOORD_n` that a mesh's `uv0` and `uv1` are to be read from.
using UvSources = std::array<std::uint64_t, 2>;

/// Reads materials, with their textures and samplers.
class Materials {
 public:
  Materials(const Document& document, Images& images);

  /// For a primitive that may wear each of these materials. The first have the first choice.
  UvSources uvSourcesFor(std::span<const Json> references);
  /// For a mesh that is read from `uvSources`. glTF's default material if `reference` is missing.
  std::shared_ptr<Material> at(const Json& reference, const UvSources& uvSources);
  /// Completes the materials that were waiting for their images to be decoded.
  void finish() { roughnessMaps_.makeAll(document_); }

 private:
  /// A texture's index, UV set and transform: in Coppice all three belong to the texture.
  using TextureKey = std::tuple<std::size_t, int, std::array<float, 5>>;

  /// One of the file's materials.
  struct Entry {
    std::optional<std::vector<std::uint64_t>> uvSets{};  ///< Of its textures, most visible first.
    std::map<UvSources, std::shared_ptr<Material>> read{};
  };

  /// With the JSON. Every member of a missing value is missing too, which gives all the defaults.
  std::pair<Entry&, Json> entryAt(const Json& reference);
  std::shared_ptr<Material> readMaterial(const Json& json, const UvSources& uvSources);
  std::shared_ptr<Texture> readTexture(const Json& info, int uvSet);

  const Document& document_;
  Images& images_;
  std::vector<Entry> materials_;
  Entry default_;
  RoughnessMaps roughnessMaps_;
  std::map<TextureKey, std::shared_ptr<Texture>> textures_;
};

}  // namespace coppice::detail::gltf
