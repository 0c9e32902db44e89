#include "io/collada/effects.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "coppice/codecs/image_file.h"

#include "core/text/numbers.h"
#include "io/mesh/attributes.h"

namespace coppice::detail::collada {
namespace {

pugi::xml_node parameterOf(pugi::xml_node effect, std::string_view sid) {
  return effect.find_node([&](pugi::xml_node node) {
    return isElement(node, "newparam") && xmlAttribute(node, "sid") == trim(sid);
  });
}

Wrap wrapOf(pugi::xml_node sampler, const char* axis) {
  const std::string_view mode = trim(sampler.child_value(axis));
  if (mode == "CLAMP" || mode == "BORDER") return Wrap::Clamp;
  return mode == "MIRROR" ? Wrap::Mirror : Wrap::Repeat;
}

std::vector<std::uint8_t> decodeHex(std::string_view text) {
  std::vector<std::uint8_t> bytes;
  for (auto word = takeXmlWord(text); !word.empty(); word = takeXmlWord(text)) {
    for (; word.size() >= 2; word.remove_prefix(2)) {
      const char* digits = word.data();
      const auto result = std::from_chars(digits, digits + 2, bytes.emplace_back(), 16);
      if (result.ptr != digits + 2) throw Error("the image's data is not hexadecimal");
    }
  }
  return bytes;
}

/// SketchUp writes the two sides of a face as two faces, unless it says otherwise.
bool showsFrontOnly(const XmlFile& xml, pugi::xml_node effect) {
  const std::string_view tool =
      descendant(xml.root().child("asset"), "authoring_tool").child_value();
  return tool.find("SketchUp") != std::string_view::npos &&
         trim(descendant(effect, "double_sided").child_value()) != "1";
}

pugi::xml_node bindingOf(pugi::xml_node instance, std::string_view symbol) {
  const pugi::xml_node bindings = instance.child("bind_material").child("technique_common");
  const pugi::xml_node first = bindings.child("instance_material");
  if (symbol.empty() && !first.next_sibling("instance_material")) return first;
  return bindings.find_child(
      [&](pugi::xml_node binding) { return xmlAttribute(binding, "symbol") == symbol; });
}

std::set<std::string_view> symbolsOfSecondUvSet(pugi::xml_node binding,
                                                const Primitive& primitive) {
  std::vector<std::string_view> sets;
  for (const Primitive::Input& input : primitive.inputs) {
    if (input.semantic == "TEXCOORD") sets.push_back(input.set);
  }
  std::set<std::string_view> symbols;
  if (sets.size() < 2 || sets[0] == sets[1]) return symbols;
  for (const pugi::xml_node input : binding.children("bind_vertex_input")) {
    if (xmlAttribute(input, "input_set") == sets[1])
      symbols.insert(xmlAttribute(input, "semantic"));
  }
  return symbols;
}

/// The colour that a slot such as `<diffuse>` states or refers to. One number is a grey.
std::optional<Rgba> colorIn(const XmlFile& xml, pugi::xml_node effect, pugi::xml_node slot) {
  if (slot.child("texture") && !isElement(slot, "shininess")) return Rgba(1);
  if (const pugi::xml_node reference = slot.child("param")) {
    slot = parameterOf(effect, xmlAttribute(reference, "ref"));
  }
  std::vector<double> numbers = xml.numbers(slot.find_child([](pugi::xml_node node) {
    return isElement(node, "color") || std::string_view(node.name()).starts_with("float");
  }));
  if (numbers.empty()) return std::nullopt;
  if (numbers.size() < 3) numbers.resize(3, double{numbers.front()});
  numbers.resize(4, 1);
  return Rgba(imported::materialNumber(numbers[0]), imported::materialNumber(numbers[1]),
              imported::materialNumber(numbers[2]), imported::materialNumber(numbers[3]));
}

float transparencyOf(const XmlFile& xml, pugi::xml_node effect, pugi::xml_node shading) {
  const pugi::xml_node slot = shading.child("transparent");
  const std::optional<Rgba> color = colorIn(xml, effect, slot);
  const float factor = colorIn(xml, effect, shading.child("transparency")).value_or(Rgba(1)).r;
  if (factor > 1) return 0;
  if (!color) return 1 - factor;
  const std::string_view mode = xmlAttribute(slot, "opaque");
  constexpr Color luminance(0.212671F, 0.715160F, 0.072169F);
  const float amount = std::min(
      factor * (mode.starts_with("RGB") ? glm::dot(Color(*color), luminance) : color->a), 1.0F);
  return mode.ends_with("ZERO") ? amount : 1 - amount;
}

void warnOfUnusedTextures(const XmlFile& xml, pugi::xml_node shading, pugi::xml_node bump) {
  const std::string_view diffuse =
      xmlAttribute(shading.child("diffuse").child("texture"), "texture");
  for (const pugi::xml_node slot :
       {shading.child("ambient"), shading.child("specular"), shading.child("shininess"),
        shading.child("reflective"), bump}) {
    const pugi::xml_node use = slot.child("texture");
    if (!use || xmlAttribute(use, "texture") == diffuse ||
        xmlAttribute(slot, "bumptype") == "NORMALMAP")
      continue;
    xml.warn(use, fmt::format("the <{}> texture {} is left out", slot.name(),
                              quote(xmlAttribute(use, "texture"))));
  }
}

}  // namespace

imported::ImportedMaterial Effects::readEffect(pugi::xml_node effect, const SecondSet& secondSet) {
  const XmlFile& xml = library_->xml();
  const pugi::xml_node technique = effect.child("profile_COMMON").child("technique");
  const pugi::xml_node shading = technique.find_child([](pugi::xml_node node) {
    return isElement(node, "phong") || isElement(node, "blinn") || isElement(node, "lambert") ||
           isElement(node, "constant");
  });
  if (!shading) {
    xml.warn(effect, fmt::format("effect {} has no common profile, and is shown grey",
                                 quote(labelOf(effect))));
  }
  const auto color = [&](const char* slot, float fallback) {
    return Color(colorIn(xml, effect, shading.child(slot)).value_or(Rgba(fallback)));
  };
  const auto texture = [&](pugi::xml_node slot) -> imported::NamedTexture {
    const pugi::xml_node use = slot.child("texture");
    if (!use) return std::nullopt;
    std::shared_ptr<Texture> made = makeTexture(use, effect);
    if (made && secondSet.contains(xmlAttribute(use, "texcoord"))) made->setUvSet(1);
    return made;
  };
  const pugi::xml_node bump = descendant(technique, "bump");
  warnOfUnusedTextures(xml, shading, bump);
  return {.factors = {.diffuse = color("diffuse", 0.6F),
                      .specular = color("specular", 0),
                      .specularExponent = color("shininess", 10).r,
                      .emissive = color("emission", 0),
                      .transparency = transparencyOf(xml, effect, shading)},
          .lambert = isElement(shading, "lambert"),
          .unlit = isElement(shading, "constant"),
          .diffuse = texture(shading.child("diffuse")),
          .normal = xmlAttribute(bump, "bumptype") == "NORMALMAP" ? texture(bump) : std::nullopt,
          .emissive = texture(shading.child("emission")),
          .opacity = texture(shading.child("transparent"))};
}

std::shared_ptr<Material> Effects::bound(pugi::xml_node instance, const Primitive& primitive) {
  const pugi::xml_node binding = bindingOf(instance, primitive.symbol);
  const pugi::xml_node element = binding ? library_->follow(binding, "target", "material")
                                         : library_->find("material", primitive.symbol);
  const pugi::xml_node reference = element.child("instance_effect");
  if (!reference) return nullptr;

  const SecondSet secondSet = symbolsOfSecondUvSet(binding, primitive);
  const auto [entry, isNew] = made_.try_emplace({element, secondSet});
  std::shared_ptr<Material>& material = entry->second;
  if (!isNew) return material;
  const pugi::xml_node effect = library_->follow(reference, "url", "effect");
  if (!effect) return nullptr;
  material =
      makeMaterial(library_->xml().source(), labelOf(element), readEffect(effect, secondSet));
  if (showsFrontOnly(library_->xml(), effect)) material->setSidedness(Sidedness::Front);
  return material;
}

/// A texture names a sampler, which names a surface, which names an image. Exporters skip steps.
std::shared_ptr<Texture> Effects::makeTexture(pugi::xml_node use, pugi::xml_node effect) {
  std::string_view name = xmlAttribute(use, "texture");
  const pugi::xml_node sampler = parameterOf(effect, name).child("sampler2D");
  if (sampler.child("source")) name = trim(sampler.child_value("source"));
  if (sampler.child("instance_image")) name = xmlAttribute(sampler.child("instance_image"), "url");
  const pugi::xml_node surface = parameterOf(effect, name).child("surface");
  if (surface) name = trim(surface.child_value("init_from"));

  const pugi::xml_node element = library_->find("image", name);
  if (!element) {
    library_->xml().warn(use, fmt::format("the image {} is not in the file", quote(name)));
    return nullptr;
  }
  const auto [entry, isNew] = loadedImages_.try_emplace(element);
  if (isNew) entry->second = imageOf(element);
  if (!entry->second) return nullptr;

  auto texture = make<Texture>(entry->second, Sampler{.wrapU = wrapOf(sampler, "wrap_s"),
                                                      .wrapV = wrapOf(sampler, "wrap_t")});
  const pugi::xml_node maya = use.child("extra").child("technique");
  // Exporters do not agree on the unit of this angle.
  if (library_->number(maya, "rotateUV", 0) != 0) {
    library_->xml().warn(use, fmt::format("the <rotateUV> of texture {} is left out", quote(name)));
  }
  texture->setTransform(uvTransformFromBottom(
      {library_->number(maya, "repeatU", 1), library_->number(maya, "repeatV", 1)},
      {library_->number(maya, "offsetU", 0), library_->number(maya, "offsetV", 0)}));
  return texture;
}

std::shared_ptr<Image> Effects::imageOf(pugi::xml_node image) {
  const XmlFile& xml = library_->xml();
  const pugi::xml_node from = image.child("init_from");
  if (const pugi::xml_node hex = from.child("hex") ? from.child("hex") : image.child("data")) {
    auto embedded = make<Image>();
    embedded->setName(labelOf(image));
    images_->add(
        embedded, xml.source(), [hex] { return decodeImage(decodeHex(hex.child_value())); },
        [&xml, hex] { return xml.place(hex); });
    return embedded;
  }
  const FoundFile found = xml.source().finder().find(
      trim((from.child("ref") ? from.child("ref") : from).child_value()));
  if (!found.message.empty()) xml.warn(image, found.message);
  return found.file ? images_->fromFile(xml.source(), *found.file, {}) : nullptr;
}

}  // namespace coppice::detail::collada
