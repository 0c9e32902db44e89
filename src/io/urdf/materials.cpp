#include "io/urdf/materials.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "io/robot/surfaces.h"

namespace coppice::detail::urdf {
namespace {

std::string_view colorTextOf(pugi::xml_node material) {
  return xmlAttribute(material.child("color"), "rgba");
}

std::string_view textureFileOf(pugi::xml_node material) {
  return xmlAttribute(material.child("texture"), "filename");
}

bool isDefinition(pugi::xml_node material) {
  return !colorTextOf(material).empty() || !textureFileOf(material).empty();
}

void remember(pugi::xml_node material, std::map<std::string, pugi::xml_node>& byName) {
  const std::string_view name = xmlAttribute(material, "name");
  if (!name.empty() && isDefinition(material)) byName.emplace(name, material);
}

Rgba readRgba(const XmlFile& xml, pugi::xml_node material) {
  const pugi::xml_node element = material.child("color");
  const std::string_view text = colorTextOf(material);
  if (text.empty()) return Rgba(1);
  const std::size_t count = xml.numbers(element, text).size() == 3 ? 3 : 4;
  std::vector<double> numbers = xml.finiteNumbers(element, text, count, "the rgba of <color>");
  numbers.resize(4, 1);
  Vec4 color(numbers[0], numbers[1], numbers[2], numbers[3]);
  const bool whole = std::trunc(color.r) == color.r && std::trunc(color.g) == color.g &&
                     std::trunc(color.b) == color.b;
  if (whole && std::max({color.r, color.g, color.b}) > 1) {
    xml.warn(element, fmt::format("the colour {} is taken to run to 255, not 1", quote(text)));
    color /= Vec4(255, 255, 255, color.a > 1 ? 255 : 1);
  }
  return linearColorOf(std::array{color.r, color.g, color.b, color.a});
}

}  // namespace

VisualMaterials::VisualMaterials(const XmlFile& xml, Packages& packages, ImageQueue& images)
    : xml_(&xml), packages_(&packages), images_(&images) {
  for (const pugi::xml_node material : xml.root().children("material")) remember(material, global_);
  for (const pugi::xml_node link : xml.root().children("link")) {
    for (const pugi::xml_node visual : link.children("visual")) {
      remember(visual.child("material"), withinLinks_);
    }
  }
}

std::shared_ptr<Material> VisualMaterials::of(pugi::xml_node visual) {
  const pugi::xml_node material = visual.child("material");
  const std::string name(xmlAttribute(material, "name"));
  if (const auto found = global_.find(name); found != global_.end()) return read(found->second);
  if (isDefinition(material)) return read(material);
  if (name.empty()) return nullptr;
  const auto [found, isUnknown] = withinLinks_.try_emplace(name);
  if (isUnknown) xml_->warn(material, fmt::format("material {} is not defined", quote(name)));
  return found->second ? read(found->second) : nullptr;
}

std::shared_ptr<Material> VisualMaterials::read(pugi::xml_node definition) {
  const std::string_view name = xmlAttribute(definition, "name");
  std::shared_ptr<Material>& material =
      made_[fmt::format("{}\n{}\n{}", name, colorTextOf(definition), textureFileOf(definition))];
  if (material) return material;

  const Rgba color = readRgba(*xml_, definition);
  const auto texture =
      textureFileOf(definition).empty() ? nullptr : readTexture(definition.child("texture"));
  // As in RViz, a texture is not tinted.
  material = robotMaterial(texture ? Rgba(1, 1, 1, color.a) : color, name);
  material->setTexture(TextureSlot::BaseColor, texture);
  return material;
}

std::shared_ptr<Texture> VisualMaterials::readTexture(pugi::xml_node texture) {
  const FoundFile found = packages_->find(xmlAttribute(texture, "filename"));
  if (!found.message.empty()) xml_->warn(texture, found.message);
  if (!found.file) return nullptr;
  return make<Texture>(images_->fromFile(xml_->source(), *found.file, {}));
}

}  // namespace coppice::detail::urdf
