#include <algorithm>

#include "core/text/text.h"
#include "io/gltf/data/buffers.h"
#include "io/gltf/data/container.h"
#include "io/gltf/data/document.h"
#include "io/gltf/data/images.h"
#include "io/gltf/extension/graph_reader.h"
#include "io/gltf/gltf.h"
#include "io/gltf/read/scenes.h"

namespace coppice::detail::gltf {
namespace {

void readProvenance(const Json& root, Provenance& provenance) {
  const Json asset = root["asset"];
  if (asset["copyright"].is(JsonType::String)) provenance.copyright = asset["copyright"].string();
  provenance.assetExtras = asset["extras"].toValue();
  provenance.rootExtras = root["extras"].toValue();
}

}  // namespace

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

  readProvenance(document.root, source.provenance());

  Buffers buffers(document, container.binary);
  Images images(document, buffers);
  Scenes scenes(document, buffers, images);
  std::optional<Model> saved = readSavedScene(document, buffers, images);
  const bool isPlain = !saved;
  Model model = saved ? std::move(*saved) : Model{.root = scenes.read(chooseScene(document))};
  scenes.decodeImages();
  if (scenes.keepOthers(*model.root) && isPlain) scenes.skipUnused();
  return model;
}

}  // namespace coppice::detail::gltf
