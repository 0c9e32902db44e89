#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "coppice/scene/group.h"

#include "io/gltf/data/accessors.h"
#include "io/gltf/read/materials.h"

namespace coppice::detail::gltf {

/// Reads the scenes of plain glTF. They share arrays, materials and images, but no node.
class Scenes {
 public:
  Scenes(const Document& document, Buffers& buffers, Images& images);

  /// With its skins and clips. The images have yet to be decoded.
  std::shared_ptr<Group> read(std::optional<std::size_t> scene);
  /// Decodes those that have been read, and completes the materials that need their pixels.
  void decodeImages();

  /// Reads all but the chosen scene, for its `root` to carry to a save. Returns false if some are
  /// skipped, as they are when broken, or when the caller asked for one scene.
  bool keepOthers(Group& root);

  /// Notes what the file holds beside the scenes that were read.
  void skipUnused() const;

 private:
  const Document& document_;
  Images& images_;
  Accessors accessors_;
  Materials materials_;
  std::vector<std::string> variantNames_;
  std::vector<bool> isInScene_;  // For each node.
};

}  // namespace coppice::detail::gltf
