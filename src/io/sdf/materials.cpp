#include "io/sdf/materials.h"

#include <algorithm>

#include "io/robot/surfaces.h"
#include "io/sdf/includes.h"
#include "io/sdf/material_scripts.h"
#include "io/sdf/values.h"

namespace coppice::detail::sdf {
namespace {

/// All that an element says, for telling whether two say the same.
std::string contentOf(RobotElement element) {
  std::string content;
  element.node.find_node([&](pugi::xml_node node) {
    content.append(node.name()).append(node.value()).push_back('\n');
    return false;
  });
  return content;
}

float fractionIn(RobotElement element, double fallback) {
  return static_cast<float>(std::clamp(numberIn(element, fallback), 0.0, 1.0));
}

}  // namespace

std::shared_ptr<Material> Materials::of(RobotElement visual) {
  const RobotElement material = visual.child("material");
  const float opacity = 1 - fractionIn(visual.child("transparency"), 0);
  if (!material) return nullptr;
  const auto [own, isUnread] = ofVisuals_.try_emplace(visual.node);
  if (!isUnread) return own->second;
  const auto [entry, isNew] = made_.try_emplace({material.file, contentOf(material), opacity});
  if (isNew) entry->second = read(material, opacity);
  return own->second = entry->second;
}

std::shared_ptr<Texture> Materials::texture(RobotElement uri) {
  const auto file = fileAt(uri);
  return file ? make<Texture>(images_->fromFile(uri.source(), *file, {})) : nullptr;
}

std::shared_ptr<Material> Materials::read(RobotElement material, float opacity) {
  const RobotElement pbr = material.child("pbr");
  const RobotElement workflow = pbr.child("metal") ? pbr.child("metal") : pbr.child("specular");
  std::optional<Rgba> color = colorIn(material.child("diffuse"));
  if (!color) color = colorIn(material.child("ambient"));
  // Gazebo writes a black diffuse colour beside a script when it saves a world.
  const bool statesColor = color && Color(*color) != Color(0);
  const std::optional<ScriptMaterial> script = material.child("script") && !workflow
                                                   ? readScriptMaterial(material.child("script"))
                                                   : std::nullopt;
  if (script && (!statesColor || script->texture)) color = script->color;
  const std::optional<Rgba> emissive = colorIn(material.child("emissive"));
  if (!color && !workflow && !emissive) return nullptr;

  const Rgba base = color.value_or(Rgba(1)) * Rgba(1, 1, 1, opacity);
  const auto lit = robotMaterial(base, material.child("script").child("name").text());
  lit->setEmissive(script && script->glows ? base : emissive.value_or(Rgba(0)));
  if (script && script->texture) {
    const auto image = make<Texture>(images_->fromFile(material.source(), *script->texture, {}));
    image->setTransform({.scale = 1.0 / script->textureSize, .center = Vec2f(0.5F)});
    lit->setTexture(TextureSlot::BaseColor, image);
  }
  if (workflow) addMaps(workflow, *lit);

  std::shared_ptr<Material> made = lit;
  if (!isTrue(material.child("lighting").text(), true)) {
    made = make<UnlitMaterial>(base);
    made->setAlphaMode(lit->alphaMode());
    made->setTexture(TextureSlot::BaseColor, lit->texture(TextureSlot::BaseColor));
  }
  if (isTrue(material.child("double_sided").text())) made->setSidedness(Sidedness::Both);
  return made;
}

void Materials::addMaps(RobotElement workflow, PbrMaterial& material) {
  material.setTexture(TextureSlot::BaseColor, texture(workflow.child("albedo_map")));
  material.setTexture(TextureSlot::Normal, texture(workflow.child("normal_map")));
  material.setTexture(TextureSlot::Occlusion, texture(workflow.child("ambient_occlusion_map")));
  if (const auto glow = texture(workflow.child("emissive_map"))) {
    material.setTexture(TextureSlot::Emissive, glow);
    material.setEmissive(Color(1));
  }
  if (workflow.tag() == "specular") {
    material.setRoughness(1 - fractionIn(workflow.child("glossiness"), 0));
    return;
  }
  const auto pixelsOf = [&](const char* tag) {
    const auto file = fileAt(workflow.child(tag));
    return file ? readImageNow(*file, workflow.child(tag)) : ImageData();
  };
  const std::array<ChannelSource, 3> channels{
      {{}, {pixelsOf("roughness_map")}, {pixelsOf("metalness_map")}}};
  material.setRoughness(channels[1].image.empty() ? fractionIn(workflow.child("roughness"), 0.5)
                                                  : 1);
  material.setMetallic(channels[2].image.empty() ? fractionIn(workflow.child("metalness"), 0.5)
                                                 : 1);
  if (ImageData packed = packChannels(channels, workflow); !packed.empty()) {
    material.setTexture(TextureSlot::MetallicRoughness, make<Texture>(std::move(packed)));
  }
}

}  // namespace coppice::detail::sdf
