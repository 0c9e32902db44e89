#pragma once

#include <array>
#include <optional>
#include <string>
#include <unordered_map>

#include "io/gltf/extension/names.h"
#include "io/gltf/write/animation.h"
#include "io/gltf/write/asset_builder.h"

namespace coppice::detail::gltf {

/// Writes the extension. The asset's plain glTF must be complete.
class GraphWriter {
 public:
  GraphWriter(Destination& destination, AssetBuilder& asset, const SceneAnimation& animation)
      : destination_(destination), asset_(asset), animation_(animation) {}

  /// Returns its JSON.
  std::string write(bool turned) &&;

  // These are for records.

  Destination& destination() { return destination_; }
  AssetBuilder& asset() { return asset_; }
  const RestPose& restPose() const { return animation_.restPose; }
  /// The kind of PNG that stands for a procedure's floats, if one can without clipping them.
  std::optional<ImageKind> roundedKindOf(const Image& image);
  /// Null for a node that is not saved.
  Value indexOf(const Node* node);
  std::size_t indexOf(ResourceTable table, const Object& resource);

 private:
  Value recordOf(const Node& node);
  void findImageUses();
  /// Of a material, or null.
  void noteImageUses(const Object* object);

  Destination& destination_;
  AssetBuilder& asset_;
  const SceneAnimation& animation_;
  /// Whether materials use an image as data, or as colour; or nothing if as both.
  std::unordered_map<const Image*, std::optional<ImageKind>> imageUses_;
  std::unordered_map<const Object*, std::size_t> indices_;
  std::array<JsonTable, resourceTableNames.size()> resources_;
};

}  // namespace coppice::detail::gltf
