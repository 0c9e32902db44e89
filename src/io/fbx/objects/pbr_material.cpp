#include "io/fbx/objects/pbr_material.h"

#include <algorithm>
#include <initializer_list>
#include <string>

#include <fmt/core.h>

#include "io/mesh/attributes.h"

// These materials keep their inputs in properties such as `Maya|baseColor` and
// `3dsMax|Parameters|base_color`. Without their groups, case and underscores, the names agree so
// nearly that one list of synonyms serves for all of them.

namespace coppice::detail::fbx {
namespace {

using Synonyms = std::initializer_list<std::string_view>;

/// Empty for a property that every FBX material may have.
std::string inputNameOf(std::string_view property) {
  if (!property.starts_with("Maya|") && !property.starts_with("3dsMax|")) return {};
  std::string name = toLower(property.substr(property.rfind('|') + 1));
  if (name.starts_with("tex_")) name.erase(0, 4);
  std::erase(name, '_');
  return name;
}

class PbrInputs {
 public:
  PbrInputs(const Element& material, TextureSlots& slots) : slots_(slots) {
    for (const Record& property : material.record->child("Properties70").children) {
      if (property.fields.size() > 4)
        values_.emplace(inputNameOf(property.field(0).text), &property);
    }
    for (const auto& [property, texture] : slots.left()) {
      std::string name = inputNameOf(property);
      if (name.ends_with("map")) name.resize(name.size() - 3);
      if (!name.empty()) maps_.emplace(std::move(name), property);
    }
  }

  bool hasMap(std::string_view name) const { return maps_.contains(name); }
  bool has(std::string_view name) const { return values_.contains(name) || hasMap(name); }

  /// Drops the maps that are switched off, and those that light Maya's viewport.
  void dropUnusedMaps() {
    for (const auto& [name, property] : maps_) {
      if (number({name + "mapon", "use" + name + "map"}, 1) == 0 || name.starts_with("global") ||
          name == "brdflut") {
        slots_.drop(property);
      }
    }
  }

  /// A colour gives the mean of its channels, and a number a grey.
  Color color(Synonyms names, const Color& fallback) const {
    for (const std::string_view name : names) {
      const auto found = values_.find(name);
      if (found == values_.end()) continue;
      const Record& property = *found->second;
      const auto channel = [&](std::size_t index) {
        return imported::materialNumber(
            property.field(property.fields.size() > 6 ? 4 + index : 4).number);
      };
      return {channel(0), channel(1), channel(2)};
    }
    return fallback;
  }
  float number(Synonyms names, float fallback) const {
    const Color value = color(names, Color(fallback));
    return value == Color(value.r) ? value.r : (value.r + value.g + value.b) / 3;
  }
  float fraction(Synonyms names, float fallback) const {
    return std::min(number(names, fallback), 1.0F);
  }

  /// `plain` is the property to which the exporter may have connected the same map again.
  std::shared_ptr<Texture> map(Synonyms names, std::string_view plain = {}) {
    for (const std::string_view name : names) {
      const auto found = maps_.find(name);
      if (found == maps_.end()) continue;
      slots_.drop(plain);
      if (const imported::NamedTexture texture = slots_.take(found->second))
        return placed(*texture);
    }
    return placed(slots_.take(plain).value_or(nullptr));
  }

  /// 3ds Max's bump slot holds heights, unless a normal bump map stands between.
  bool bumpHoldsNormals() const {
    const auto bump = maps_.find("bump");
    if (bump == maps_.end() || !slots_.left().contains(bump->second)) return false;
    return std::ranges::any_of(slots_.left().at(bump->second)->sources, [](const auto& source) {
      return inputNameOf(source.property).starts_with("normal");
    });
  }

 private:
  Vec2f pair(std::string_view name, float fallback) const {
    const auto found = values_.find(name);
    if (found == values_.end() || found->second->fields.size() < 6) return Vec2f(fallback);
    return {found->second->field(4).number, found->second->field(5).number};
  }

  /// Stingray places all of its maps at once.
  std::shared_ptr<Texture> placed(std::shared_ptr<Texture> texture) const {
    const UvTransform transform = uvTransformFromBottom(pair("uvscale", 1), pair("uvoffset", 0));
    if (texture && transform != UvTransform()) texture->setTransform(transform);
    return texture;
  }

  TextureSlots& slots_;
  std::map<std::string, const Record*, std::less<>> values_;
  std::map<std::string, std::string_view, std::less<>> maps_;
};

bool statesGlossiness(const PbrInputs& inputs) {
  return inputs.number({"useglossiness", "roughnessinv"}, inputs.has("glossiness") ? 1 : 0) == 1;
}

/// Specular reflection, transmission, the coat and sheen. Only the glTF material has the switches.
void readLobes(const PbrInputs& inputs, PbrFactors& factors) {
  const auto isOn = [&](std::string_view name) { return inputs.number({name}, 1) != 0; };
  if (isOn("enableindexofrefraction")) {
    factors.ior =
        std::max(inputs.number({"specularior", "transior", "indexofrefraction"}, 1.5F), 1.0F);
  }
  if (isOn("enablespecular") && !inputs.has("glossiness")) {
    factors.specular = inputs.fraction({"specular", "specularweight", "reflectivity"}, 1);
    factors.specularColor = inputs.color({"specularcolor", "reflcolor"}, Color(1));
  }
  if (isOn("enabletransmission")) {
    factors.transmission =
        inputs.fraction({"transmission", "transmissionweight", "transparency"}, 0);
  }
  if (isOn("enableclearcoat")) {
    factors.clearcoat = inputs.fraction({"coat", "coating", "coatweight", "clearcoat"}, 0);
    const float roughness = inputs.fraction({"coatroughness", "clearcoatroughness"}, 0);
    const bool inverted = inputs.number({"coatroughnessinv"}, 0) != 0;
    if (factors.clearcoat > 0) factors.clearcoatRoughness = inverted ? 1 - roughness : roughness;
  }
  const float sheen = inputs.fraction({"sheen", "fuzzweight", "enablesheen"}, 0);
  if (sheen > 0) {
    factors.sheenColor =
        sheen * glm::min(inputs.color({"sheencolor", "fuzzcolor"}, Color(1)), 1.0F);
    factors.sheenRoughness = inputs.fraction({"sheenroughness", "fuzzroughness"}, 0);
  }
}

/// OpenPBR has a weight for its film, and states its thickness in micrometres.
void readFilmAndAnisotropy(const PbrInputs& inputs, PbrFactors& factors) {
  const float film = inputs.number({"thinfilmthickness"}, 0);
  if (film > 0) factors.iridescence = inputs.fraction({"thinfilmweight", "thinfilm"}, 1);
  if (factors.iridescence > 0) {
    factors.iridescenceThicknessMaximum = inputs.has("thinfilmweight") ? 1000 * film : film;
    factors.iridescenceIor = std::max(inputs.number({"thinfilmior"}, 1.5F), 1.0F);
  }
  factors.anisotropy = inputs.fraction({"specularanisotropy", "specularroughnessanisotropy"}, 0);
  if (factors.anisotropy > 0) {
    factors.anisotropyRotation =
        static_cast<float>(2 * pi) * inputs.number({"specularrotation"}, 0);
  }
}

Color transmissionColorOf(const PbrInputs& inputs, const Color& fallback) {
  return glm::min(inputs.color({"transmissioncolor", "transcolor"}, fallback), 1.0F);
}

void warnOfUnreadInputs(const Document& document, const Element& material, const PbrInputs& inputs,
                        const PbrFactors& factors, bool hasColorMap) {
  const auto warnIf = [&](bool isInUse, const char* what) {
    if (!isInUse) return;
    document.warn(*material.record,
                  fmt::format("the {} of material {} is left out", what, quote(material.name)));
  };
  warnIf(inputs.number({"subsurface", "subsurfaceweight", "scattering"}, 0) > 0,
         "subsurface scattering");
  warnIf(factors.clearcoat > 0 && inputs.color({"coatcolor"}, Color(1)) != Color(1), "coat colour");
  warnIf(
      hasColorMap && factors.transmission > 0 && transmissionColorOf(inputs, Color(1)) != Color(1),
      "transmission colour");
  // Versions of 3ds Max differ in which of these means none.
  const float anisotropy = inputs.number({"anisotropy"}, 0);
  warnIf(anisotropy != 0 && anisotropy != 1, "anisotropy");
}

/// A map takes the place of the colour or of the weight, whichever it is connected to.
Color emissionOf(const PbrInputs& inputs, bool hasColorMap, bool hasWeightMap) {
  constexpr float nitsOfWhite = 1000;
  Color glow = inputs.color({"emissioncolor", "emitcolor", "emissive"}, Color(0));
  if (hasColorMap || (hasWeightMap && glow == Color(0))) glow = Color(1);
  if (!hasWeightMap) glow *= inputs.number({"emission", "emissionweight", "emissiveintensity"}, 1);
  return glow * (inputs.number({"emissionluminance"}, nitsOfWhite) / nitsOfWhite);
}

/// A map takes the place of its colour, but not of that colour's weight.
PbrFactors readPbrFactors(const PbrInputs& inputs, const Color& plainColor, bool hasColorMap,
                          const Color& emission) {
  const Color base = hasColorMap ? Color(1) : inputs.color({"basecolor"}, plainColor);
  const float roughness =
      inputs.fraction({"specularroughness", "roughness", "glossiness"}, dielectricRoughness);
  PbrFactors factors{
      .baseColor = glm::min(Rgba(base * inputs.number({"base", "baseweight"}, 1),
                                 inputs.number({"opacity", "geometryopacity", "alpha"}, 1)),
                            1.0F),
      .metallic = inputs.fraction({"metalness", "metallic", "basemetalness"}, 0),
      .roughness = statesGlossiness(inputs) ? 1 - roughness : roughness,
      .emissive = emission};
  readLobes(inputs, factors);
  readFilmAndAnisotropy(inputs, factors);
  // The base colour is also what tints the light that passes through.
  if (!hasColorMap && factors.transmission > 0) {
    const Color own(factors.baseColor);
    const float share = factors.transmission * (1 - factors.metallic);
    factors.baseColor =
        Rgba(own + share * (transmissionColorOf(inputs, own) - own), factors.baseColor.a);
  }
  return factors;
}

void readCoverage(Source& source, PbrInputs& inputs, float alpha, Material& material) {
  const std::shared_ptr<Texture> opacity =
      inputs.map({"opacity", "geometryopacity", "alpha", "cutout"}, "TransparentColor");
  if (inputs.has("doublesided")) {
    material.setSidedness(inputs.number({"doublesided"}, 1) != 0 ? Sidedness::Both
                                                                 : Sidedness::Front);
  }
  // The glTF material counts its modes from 1.
  const float mode = inputs.number({"alphamode"}, 0);
  if (mode == 1) return;
  if (opacity) imported::useOpacityTexture(source, *opacity, material);
  if (mode == 3 || alpha < 1 || inputs.number({"useopacitymap"}, 0) != 0) {
    material.setAlphaMode(AlphaMode::Blend);
  }
  if (mode == 2) {
    material.setAlphaMode(AlphaMode::Mask);
    material.setAlphaCutoff(inputs.fraction({"alphacutoff"}, defaultAlphaCutoff));
  }
}

}  // namespace

std::shared_ptr<Material> readPbrMaterial(const Document& document, const Element& material,
                                          TextureSlots& slots, RoughnessMaps& roughnessMaps) {
  PbrInputs inputs(material, slots);
  if (!inputs.has("basecolor")) return nullptr;
  inputs.dropUnusedMaps();
  const std::shared_ptr<Texture> color = inputs.map({"basecolor", "color"}, "DiffuseColor");
  const bool hasWeightMap = inputs.hasMap("emission") || inputs.hasMap("emissionweight");
  const std::shared_ptr<Texture> emissive =
      inputs.map({"emissioncolor", "emitcolor", "emissive"}, hasWeightMap ? "" : "EmissiveColor");
  const std::shared_ptr<Texture> emissiveWeight =
      emissive ? nullptr : inputs.map({"emission", "emissionweight"}, "EmissiveColor");
  const Vec3 plainColor = glm::clamp(material.vector("DiffuseColor", Vec3(0.8)), 0.0, 1.0);
  const PbrFactors factors =
      readPbrFactors(inputs, Color(plainColor), color != nullptr,
                     emissionOf(inputs, emissive != nullptr, emissiveWeight != nullptr));
  warnOfUnreadInputs(document, material, inputs, factors, color != nullptr);

  std::shared_ptr<Material> result;
  if (inputs.number({"unlit"}, 0) != 0) {
    result = make<UnlitMaterial>(factors.baseColor);
  } else {
    const auto pbr = make<PbrMaterial>(factors);
    pbr->setTexture(TextureSlot::Emissive, emissive ? emissive : emissiveWeight);
    pbr->setTexture(
        TextureSlot::Normal,
        inputs.bumpHoldsNormals()
            ? inputs.map({"bump"}, "NormalMap")
            : inputs.map({"normalcamera", "normal", "norm", "geometrynormal"}, "NormalMap"));
    pbr->setTexture(TextureSlot::Occlusion, inputs.map({"ao", "ambientocclusion"}));
    roughnessMaps.request({pbr, inputs.map({"specularroughness", "roughness", "glossiness"}),
                           inputs.map({"metalness", "metallic", "basemetalness"}),
                           statesGlossiness(inputs)});
    result = pbr;
  }
  result->setName(material.name);
  result->setTexture(TextureSlot::BaseColor, color);
  readCoverage(document.source(), inputs, factors.baseColor.a, *result);
  return result;
}

}  // namespace coppice::detail::fbx
