#include "io/gltf/reader.h"

#include <algorithm>

#include "coppice/scene/animator.h"

#include "core/text.h"
#include "io/gltf/accessors.h"
#include "io/gltf/buffers.h"
#include "io/gltf/clips.h"
#include "io/gltf/container.h"
#include "io/gltf/document.h"
#include "io/gltf/extension/graph_reader.h"
#include "io/gltf/images.h"
#include "io/gltf/materials.h"
#include "io/gltf/meshes.h"
#include "io/gltf/nodes.h"
#include "io/gltf/skins.h"

namespace coppice::detail::gltf {

bool recognizes(std::span<const std::uint8_t> bytes) {
  if (isGlb(bytes)) return true;
  std::string storage;
  const auto start = decodeText(bytes.first(std::min<std::size_t>(bytes.size(), 256)), storage);
  const std::size_t first = start.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && start[first] == '{';
}

Model read(Source& source) {
  const Container container = openContainer(source);
  const Document document = readDocument(container.json, source);

  Buffers buffers(document, container.binary);
  Images images(document, buffers);
  if (std::optional<Model> saved = readSavedScene(document, buffers, images)) {
    images.decodeAll();
    return std::move(*saved);
  }
  Accessors accessors(document, buffers);
  Materials materials(document, images);
  Meshes meshes(document, buffers, accessors, materials);
  const Hierarchy hierarchy = readHierarchy(document, accessors, meshes);
  applySkins(document, accessors, hierarchy);
  if (std::vector<Clip> clips = readClips(document, accessors, hierarchy); !clips.empty()) {
    hierarchy.root->attach<Animator>(std::move(clips));
  }
  images.decodeAll();
  return {.root = hierarchy.root, .upAxis = Axis::Y};
}

}  // namespace coppice::detail::gltf
