#pragma once

#include <any>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <tuple>
#include <typeindex>
#include <vector>

#include "io/gltf/data/buffers.h"
#include "io/gltf/data/images.h"
#include "io/gltf/data/variant_names.h"
#include "io/gltf/extension/names.h"
#include "io/saving/node_registry.h"

namespace coppice::detail::gltf {

/// The scene as Coppice saved it. Nothing if the file has no such extension, or, with a warning,
/// one that is too new or no longer matches the rest. The images have yet to be decoded.
std::optional<Model> readSavedScene(const Document& document, Buffers& buffers, Images& images);

/// Reads the extension.
class GraphReader {
 public:
  GraphReader(const Document& document, Buffers& buffers, Images& images, const Json& extension);

  Model read() &&;

  // These are for records.

  const Document& document() const { return document_; }
  Images& images() { return images_; }
  std::span<const std::uint8_t> bytesOf(const Json& array) {
    return buffers_.view(array["bufferView"]).bytes;
  }
  std::any& knownArray(std::uint64_t view, int stored, std::type_index type) {
    return arrays_[{view, stored, type}];
  }
  std::shared_ptr<Node> node(const Json& reference) { return nodes_[records_.indexAt(reference)]; }
  std::shared_ptr<Object> resource(ResourceTable table, const Json& reference);
  Font font(const Json& reference);
  const std::string& variantName(const Json& reference) const {
    return variantNames_[document_.variants.indexAt(reference)];
  }

 private:
  struct Resources {
    Collection records;
    std::vector<std::shared_ptr<Object>> read{records.size()};
  };

  std::shared_ptr<Node> createNode(const Json& json);
  void fillNode(std::size_t index);
  void linkLevels();
  void attachAnimators(Group& root);

  const Document& document_;
  Buffers& buffers_;
  Images& images_;
  Json extension_;
  Collection records_;
  std::vector<std::string> variantNames_ = readVariantNames(document_);
  std::vector<RegisteredNodeType> registered_ = registeredNodeTypes();
  std::vector<std::shared_ptr<Node>> nodes_;
  std::vector<Resources> resources_;
  std::map<std::tuple<std::uint64_t, int, std::type_index>, std::any> arrays_;
  std::map<std::string_view, Font> fonts_;
  std::set<std::string> unknownTypes_;
};

}  // namespace coppice::detail::gltf
