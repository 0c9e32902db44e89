#include "io/mjcf/materials.h"

#include <algorithm>

#include "io/robot/surfaces.h"
#include "io/saving/appearance.h"

namespace coppice::detail::mjcf {
namespace {

using TexturesByRole = std::map<std::string_view, RobotElement>;

TexturesByRole texturesByRole(const Description& model, RobotElement material) {
  TexturesByRole textures;
  const auto add = [&](std::string_view role, std::string_view name, RobotElement user) {
    if (const RobotElement texture = model.findAsset("texture", name)) {
      textures[role] = texture;
    } else if (!name.empty()) {
      user.warn(model.describeMissing("texture", name));
    }
  };
  add("rgb", model.attributesOfAsset(material).text("texture"), material);
  for (const RobotElement layer : model.document.children(material)) {
    add(layer.attribute("role"), layer.attribute("texture"), layer);
  }
  return textures;
}

void setSurface(PbrMaterial& material, const Attributes& given, bool hasMap, bool glowsByMap) {
  const auto unit = [](double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); };
  PbrFactors factors = material.factors();
  const double roughness = given.number("roughness", -1);
  const double metallic = given.number("metallic", -1);
  const float ofHighlight =
      roughnessOfExponent(static_cast<float>(128 * std::max(given.number("shininess", 0.5), 0.0)));
  factors.roughness = roughness >= 0 ? unit(roughness) : hasMap ? 1 : ofHighlight;
  factors.metallic = metallic >= 0 ? unit(metallic) : hasMap ? 1 : 0;
  factors.specular = unit(2 * given.number("specular", 0.5));
  const float emission = linearFromSrgb(unit(given.number("emission")));
  factors.emissive = glowsByMap ? Color(1) : emission * Color(factors.baseColor);
  material.setFactors(factors);
}

}  // namespace

const Materials::Layers& Materials::layersOf(const Description& model, RobotElement material) {
  const auto [entry, isNew] = layers_.try_emplace(material.node);
  Layers& layers = entry->second;
  if (!isNew) return layers;
  const TexturesByRole roles = texturesByRole(model, material);
  const auto texture = [&](std::string_view role, bool needsPixels) {
    if (!roles.contains(role)) return TextureAsset();
    const auto [known, isUnread] = textures_.try_emplace({roles.at(role).node, needsPixels});
    if (isUnread)
      known->second = readTexture(model, roles.at(role), needsPixels ? nullptr : images_);
    return known->second;
  };
  const auto pixels = [&](std::string_view role) {
    const TextureAsset asset = texture(role, true);
    return asset.image ? asset.image->data() : ImageData();
  };
  const auto packed = [&](const std::vector<ChannelSource>& channels, std::string_view like) {
    TextureAsset asset = texture(like, true);
    asset.image = make<Image>(packChannels(channels, material));
    return asset;
  };
  for (const auto& [role, slot] : {std::pair{"rgb", TextureSlot::BaseColor},
                                   {"rgba", TextureSlot::BaseColor},
                                   {"normal", TextureSlot::Normal},
                                   {"occlusion", TextureSlot::Occlusion},
                                   {"emissive", TextureSlot::Emissive},
                                   {"orm", TextureSlot::Occlusion},
                                   {"orm", TextureSlot::MetallicRoughness}}) {
    if (TextureAsset asset = texture(role, false); asset.image) layers[slot] = std::move(asset);
  }
  if (roles.contains("opacity")) {
    const ImageData color = pixels("rgb");
    layers[TextureSlot::BaseColor] =
        packed({{color, 0}, {color, 1}, {color, 2}, {pixels("opacity")}}, "opacity");
  }
  if (roles.contains("roughness") || roles.contains("metallic")) {
    // Without a map of its own, metalness is 0 and not the white of a missing channel.
    const bool isMetal =
        roles.contains("metallic") || model.attributesOfAsset(material).number("metallic", -1) >= 0;
    const ImageData metal =
        isMetal ? pixels("metallic") : ImageData({1, 1}, 1, Array<std::uint8_t>{0});
    layers[TextureSlot::MetallicRoughness] =
        packed({{}, {pixels("roughness")}, {metal}},
               roles.contains("roughness") ? "roughness" : "metallic");
  }
  return layers;
}

Appearance Materials::appearanceOf(const Description& model, const Attributes& geom,
                                   std::string_view fallback) {
  constexpr std::array grey{0.5, 0.5, 0.5, 1.0};
  Appearance appearance{.rgba = geom.numbers<4>("rgba", grey, 3)};
  const std::string_view name = geom.text("material").empty() ? fallback : geom.text("material");
  if (name.empty()) return appearance;
  appearance.material = model.findAsset("material", name);
  if (!appearance.material) {
    const RobotElement holder = geom.holderOf({"material"});
    (holder ? holder : geom.element()).warn(model.describeMissing("material", name));
    return appearance;
  }
  const Attributes material = model.attributesOfAsset(appearance.material);
  if (appearance.rgba == grey) appearance.rgba = material.numbers<4>("rgba", {1, 1, 1, 1}, 3);
  const Layers& layers = layersOf(model, appearance.material);
  if (layers.empty()) return appearance;
  appearance.isTextured = true;
  appearance.mapping = layers.begin()->second.mapping;
  appearance.sideWidth = std::max(layers.begin()->second.image->data().size().width, 1);
  appearance.repeat = material.pair("texrepeat", Vec2(1));
  appearance.repeat =
      glm::mix(Vec2(1), appearance.repeat, glm::greaterThan(appearance.repeat, Vec2(0)));
  appearance.repeatsPerLength = material.flag("texuniform");
  return appearance;
}

std::shared_ptr<Material> Materials::material(const Description& model,
                                              const Appearance& appearance,
                                              const UvTransform& tiling) {
  const RobotElement element = appearance.material;
  std::shared_ptr<Material>& known =
      made_[{element.node,
             appearance.rgba,
             {tiling.scale.x, tiling.scale.y, tiling.translation.x, tiling.translation.y}}];
  if (known) return known;
  const auto made = robotMaterial(linearColorOf(appearance.rgba), element.attribute("name"));
  if (!element) return known = made;

  const Layers& layers = layersOf(model, element);
  setSurface(*made, model.attributesOfAsset(element),
             layers.contains(TextureSlot::MetallicRoughness),
             layers.contains(TextureSlot::Emissive));
  for (const auto& [slot, asset] : layers) {
    const Wrap wrap = asset.mapping == Mapping::Flat ? Wrap::Repeat : Wrap::Clamp;
    const auto texture = make<Texture>(asset.image, Sampler{wrap, wrap});
    texture->setTransform(
        {.translation = asset.flip * tiling.translation + (1.0F - asset.flip) / 2.0F,
         .scale = asset.flip * tiling.scale});
    made->setTexture(slot, texture);
  }
  if (made->factors().emissive != Color(0) && !layers.contains(TextureSlot::Emissive)) {
    made->setTexture(TextureSlot::Emissive, made->texture(TextureSlot::BaseColor));
  }
  const TexturesByRole roles = texturesByRole(model, element);
  if (roles.contains("opacity") || roles.contains("rgba")) made->setAlphaMode(AlphaMode::Blend);
  return known = made;
}

}  // namespace coppice::detail::mjcf
