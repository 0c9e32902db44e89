#include "material_inputs.h"

#include <algorithm>

#include "geometry/material/texels.h"

namespace coppice::modules::scene {
namespace {

// A graph has one type of colour, with alpha.
float asSocketValue(float value) { return value; }
Rgba asSocketValue(const Color& color) { return {color, 1}; }
Rgba asSocketValue(const Rgba& color) { return color; }

/// glTF keeps three maps in alpha, and a graph's maps are mostly gray.
ImageData asSlotReads(const ImageData& image, TextureSlot slot) {
  using enum TextureSlot;
  const ImageKind kind = propertyOf(slot).imageKind();
  const bool readsAlpha = slot == Specular || slot == SheenRoughness || slot == DiffuseTransmission;
  if (!readsAlpha || image.empty() || image.channels() % 2 == 0) return image.as(kind);
  const detail::Texels gray(image, kind);
  return detail::paintedImage(image.size(), kind,
                              [&](const Vec2f& uv) { return Vec4f(gray.at(uv).r); });
}

}  // namespace

void MaterialInputs::addFactor(proc::NodeBuilder& node, const FactorMember& member,
                               const std::string& name) {
  const auto add = [&]<class Field>(const MaterialProperty& property, Field PbrFactors::* field) {
    const auto fallback = asSocketValue(MaterialData().factors.*field);
    const auto input = node.input<std::remove_const_t<decltype(fallback)>>(
        name.empty() ? std::string(property.name) : name, fallback,
        std::string(property.description), {property.range.minimum, property.range.maximum});
    readers_.emplace_back([=](proc::Context& context, MaterialData& material) {
      material.factors.*field = Field(context[input]);
    });
  };
  forEachFactor<PbrFactors>(add, {&propertyOf(member), 1});
  settledFactors_.push_back(member);
}

void MaterialInputs::addMap(proc::NodeBuilder& node, TextureSlot slot, const std::string& name) {
  const TextureProperty& property = propertyOf(slot);
  const auto input = node.input<ImageData>(name.empty() ? std::string(property.name) + "Map" : name,
                                           std::string(property.description));
  readers_.emplace_back([=](proc::Context& context, MaterialData& material) {
    const ImageData image = asSlotReads(context[input], slot);
    if (!image.empty()) material.textures.at(static_cast<std::size_t>(slot)).image = image;
  });
  settledSlots_.push_back(slot);
}

void MaterialInputs::leaveOutDetailLayers() {
  leaveOut(TextureSlot::DetailWeights);
  for (const MaterialProperty& property : materialProperties) {
    if (!property.texture || !isDetailLayerMap(property.texture->slot)) continue;
    leaveOut(property.texture->slot);
    settledFactors_.push_back(property.member);
  }
}

void MaterialInputs::addRemaining(proc::NodeBuilder& node) {
  forEachFactor<PbrFactors>([&](const MaterialProperty& property, auto /*member*/) {
    if (std::ranges::count(settledFactors_, property.member) == 0) addFactor(node, property.member);
    if (property.texture && std::ranges::count(settledSlots_, property.texture->slot) == 0) {
      addMap(node, property.texture->slot);
    }
  });
}

void MaterialInputs::read(proc::Context& context, MaterialData& material) const {
  for (const auto& reader : readers_) reader(context, material);
}

}  // namespace coppice::modules::scene
