#include "io/gltf/extension/graph_writer.h"

#include <fmt/core.h>

#include "coppice/geometry/material_properties.h"

#include "io/common/encoded_image.h"
#include "io/gltf/extension/records.h"
#include "io/gltf/schema/fingerprint.h"

// The descriptions of types also read, so they take objects that are not const. They change none
// while writing.
namespace coppice::detail::gltf {

std::string GraphWriter::write(bool turned) && {
  findImageUses();
  indices_.reserve(destination_.nodes().size());
  for (const Node* node : destination_.nodes()) indices_.emplace(node, indices_.size());
  JsonTable nodes;
  for (const Node* node : destination_.nodes()) nodes.add(recordOf(*node));

  JsonTable players;
  for (SavedAnimator animator : animation_.animators) {
    Record record(*this);
    std::shared_ptr<Node> node = share(*animator.node);
    record.required("node", node);
    record.list("clips", animator.clips, describeClip);
    players.add(record.take());
  }

  std::string json = fmt::format(R"({{"version":{},"fingerprint":"{}")", coppiceExtensionVersion,
                                 asset_.fingerprint());
  if (destination_.upAxis() == Axis::Z) json += R"(,"up":"Z")";
  if (asset_.mainScene != 0) json += fmt::format(R"(,"scene":{})", asset_.mainScene);
  if (turned) json += R"(,"turned":true)";
  nodes.appendTo(json, "nodes");
  for (std::size_t table = 0; table < resources_.size(); ++table) {
    resources_[table].appendTo(json, resourceTableNames[table]);
  }
  players.appendTo(json, "animators");
  return json += '}';
}

void GraphWriter::findImageUses() {
  for (const Node* node : destination_.nodes()) {
    if (kindOf(*node) != Kind::Shape) continue;
    noteImageUses(static_cast<const Shape&>(*node).material().get());
    if (const VariantTable* variants = variantTableOf(*node)) {
      for (const auto& entry : variants->entries) noteImageUses(entry.material.get());
      noteImageUses(variants->defaultMaterial.get());
    }
  }
}

void GraphWriter::noteImageUses(const Object* object) {
  if (object == nullptr) return;
  const auto& material = static_cast<const Material&>(*object);
  for (const TextureProperty& property :
       std::span(textureProperties).first(material.slotsInUse())) {
    const std::shared_ptr<Texture> texture = material.texture(property.slot);
    if (!texture) continue;
    const ImageKind use = property.imageKind();
    auto& known = imageUses_.try_emplace(texture->image().get(), use).first->second;
    if (known != use) known.reset();
  }
}

std::optional<ImageKind> GraphWriter::roundedKindOf(const Image& image) {
  if (!hasFlag(image, Flag::Generated) || !image.data().isFloat()) return std::nullopt;
  return fitsBytes(image.data()) ? imageUses_[&image] : std::nullopt;
}

Value GraphWriter::recordOf(const Node& node) {
  checkCancelled();
  Record record(*this);
  const BuiltInType& type = builtInTypeOf(node);
  std::string typeName(type.name);
  record.required("type", typeName);
  describeNode(record, const_cast<Node&>(node));
  describeAs(record, type, const_cast<Node&>(node));
  describePassthrough(record, const_cast<Node&>(node));

  if (const CustomData* known = destination_.customData(node)) {
    std::optional<CustomData> custom = *known;
    record.nested("custom", custom, describeCustomData);
  } else if (typeid(node) != *type.type) {
    destination_.warn(fmt::format("{} is of a type that is not registered, and will load as a {}",
                                  describe(node), type.name == "CustomNode" ? "Group" : type.name));
  }

  std::vector<std::shared_ptr<Node>> children;
  const SavedPage* page = destination_.savedPage(node);
  for (const Edge& edge : page ? std::span(page->ownEdges) : edgesOf(node))
    children.push_back(edge.child);
  record.field("children", children);
  return record.take();
}

Value GraphWriter::indexOf(const Node* node) {
  if (const auto found = indices_.find(node); found != indices_.end()) return found->second;
  if (node != nullptr) {
    destination_.warn(describe(*node) +
                      " is a skin's joint, but is not saved, and will move nothing");
  }
  return {};
}

std::size_t GraphWriter::indexOf(ResourceTable table, const Object& resource) {
  if (const auto found = indices_.find(&resource); found != indices_.end()) return found->second;
  Record record(*this);
  std::shared_ptr<Object> shared = share(resource);
  describeResource(record, table, shared);
  return indices_[&resource] = resources_[static_cast<std::size_t>(table)].add(record.take());
}

}  // namespace coppice::detail::gltf
