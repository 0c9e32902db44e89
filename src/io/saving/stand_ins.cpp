#include "io/saving/stand_ins.h"

#include "coppice/geometry/detail_layers.h"

#include "io/saving/appearance.h"
#include "scene/resources/material_rules.h"

namespace coppice::detail {
namespace {

/// The factors and maps that the item shows.
MaterialData layeredDataOf(const DrawItem& item, const PbrMaterial& material) {
  MaterialData data{.name = material.name(),
                    .factors = material.factors(),
                    .alphaMode = material.alphaMode(),
                    .alphaCutoff = material.alphaCutoff()};
  for (std::size_t index = 0; index < textureSlotCount; ++index) {
    const Texture* texture = visibleTexture(item, static_cast<TextureSlot>(index));
    if (texture == nullptr) continue;
    data.textures[index] = {texture->image()->data(), texture->sampler(), texture->transform(),
                            texture->uvSet()};
  }
  return data;
}

/// Null if the material has no layers.
std::shared_ptr<Material> standInFor(const DrawItem& item, const PbrMaterial& material) {
  const MaterialData layered = layeredDataOf(item, material);
  if (!hasDetail(layered)) return nullptr;
  // Its images are its own, since holding one of the scene's would change that image.
  auto standIn = materialFromData(withDetailBaked(layered),
                                  [](const ImageData& pixels) { return make<Image>(pixels); });
  standIn->setSidedness(material.sidedness());
  return standIn;
}

}  // namespace

DrawItem StandIns::plain(const DrawItem& item) {
  if (item.kind != Kind::Shape || item.material == nullptr ||
      item.material->slotsInUse() == coreTextureSlotCount) {
    return item;
  }
  const auto* material = dynamic_cast<const PbrMaterial*>(item.material);
  if (material == nullptr) return item;
  const MeshData& mesh = item.mesh().data();
  const auto [entry, isNew] = baked_.try_emplace({material, mesh.uv0.empty(), mesh.uv1.empty()});
  if (isNew) entry->second = standInFor(item, *material);
  DrawItem result = item;
  if (entry->second) result.material = entry->second.get();
  return result;
}

}  // namespace coppice::detail
