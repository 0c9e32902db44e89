#include "coppice/geometry/material_properties.h"

#include <sstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "io/gltf/schema/material_keys.h"
#include "io/json/write_json.h"
#include "io/loading/source.h"
#include "io/save/saving.h"

namespace coppice::test {
namespace {

using nlohmann::json;

/// Each factor differs from its default and from the others, and lies in every range.
template <class Factors>
Factors unusualFactors() {
  Factors factors;
  float level = 0;
  forEachFactor<Factors>([&](const MaterialProperty& property, auto member) {
    auto& value = factors.*member;
    value = std::remove_reference_t<decltype(value)>(level += 1.0F / 64);
    if constexpr (!std::is_same_v<decltype(value), float&>) value.y /= 2;
    if (!property.gltfStrengthKey.empty()) value *= 128;
    if (property.name.ends_with("ior") || property.name.ends_with("Ior")) value *= 16;
    EXPECT_NE(value, Factors().*member) << property.name;
  });
  return factors;
}

ImageData markOf(TextureSlot slot) {
  return {{1, 1}, 3, Bytes{static_cast<std::uint8_t>(slot), 100, 30}};
}

std::shared_ptr<Material> withEveryTexture(std::shared_ptr<Material> material) {
  for (const TextureProperty& property : textureProperties) {
    material->setTexture(property.slot, make<Texture>(make<Image>(markOf(property.slot))));
  }
  return material;
}

Bytes glbWearing(const std::shared_ptr<Material>& material) {
  MeshData mesh = oneTriangle();
  mesh.uv0 = {{0, 0}, {1, 0}, {0, 1}};
  return glbOf(make<Shape>(make<Mesh>(mesh), material));
}

template <class T = Material>
const T& materialIn(const Model& model) {
  return dynamic_cast<const T&>(*first<Shape>(model)->material());
}

/// The names of the slots that hold their own mark.
std::set<std::string_view> markedSlots(const Material& material) {
  std::set<std::string_view> names;
  for (const TextureProperty& property : textureProperties) {
    const std::shared_ptr<Texture> texture = material.texture(property.slot);
    if (texture && texture->image()->data() == markOf(property.slot)) names.insert(property.name);
  }
  return names;
}

/// The JSON chunk starts at byte 20, and the parser stops at the end of its object.
json jsonChunkOf(const Bytes& glb) {
  json chunk;
  std::istringstream(std::string(glb.begin() + 20, glb.end())) >> chunk;
  return chunk;
}

json savedFormOf(const std::shared_ptr<Material>& material) {
  return jsonChunkOf(glbWearing(material)).at("/extensions/COPPICE_scene/materials/0"_json_pointer);
}

TEST(MaterialProperties, AllComeBackFromPlainGltf) {
  const auto factors = unusualFactors<PbrFactors>();
  const auto original = withEveryTexture(make<PbrMaterial>(factors));
  for (const TextureProperty& property : textureProperties) {
    // Detail layers would be baked into the other maps.
    if (property.gltfKey.empty()) original->setTexture(property.slot, nullptr);
  }
  const Model model = loadAsStranger(glbWearing(original));
  EXPECT_THAT(model, warnsOnceWith("UNKNOWN_scene"));  // And so of no material extension.
  const auto& material = materialIn<PbrMaterial>(model);
  forEachFactor<PbrFactors>([&](const MaterialProperty& property, auto member) {
    const auto expected = (property.gltfKey.empty() ? PbrFactors() : factors).*member;
    EXPECT_TRUE(isNear(material.factors().*member, expected, 1e-6)) << property.name;
  });
  for (const TextureProperty& property : textureProperties) {
    EXPECT_EQ(markedSlots(material).contains(property.name), !property.gltfKey.empty());
  }
}

template <class T>
void expectSavedExactly(const std::shared_ptr<T>& material) {
  const Model model = loadGlb(glbWearing(withEveryTexture(material)));
  EXPECT_THAT(model, hasNoWarnings());
  EXPECT_EQ(materialIn<T>(model).factors(), material->factors());
  EXPECT_EQ(markedSlots(materialIn(model)).size(), textureSlotCount);
}

TEST(MaterialProperties, AllComeBackFromTheSavedForm) {
  expectSavedExactly(make<PbrMaterial>(unusualFactors<PbrFactors>()));
  expectSavedExactly(make<PhongMaterial>(unusualFactors<PhongFactors>()));
}

TEST(MaterialProperties, PlainGltfHasOnlyTheTexturesOfTheModel) {
  const auto slotsOf = [](const std::shared_ptr<Material>& material) {
    return markedSlots(materialIn(loadAsStranger(glbWearing(withEveryTexture(material)))));
  };
  EXPECT_THAT(slotsOf(make<PhongMaterial>()),
              testing::ElementsAre("baseColor", "emissive", "normal"));
  EXPECT_THAT(slotsOf(make<UnlitMaterial>()), testing::ElementsAre("baseColor"));
}

TEST(MaterialProperties, PlainGltfNamesOnlyTheExtensionsThatItNeeds) {
  const json dim = jsonChunkOf(glbWearing(make<PbrMaterial>(PbrFactors{.emissive = {1, 0, 0}})));
  EXPECT_EQ(dim.at("extensionsUsed"), R"(["COPPICE_scene"])"_json);
  const json bright = jsonChunkOf(glbWearing(make<PbrMaterial>(
      PbrFactors{.metallic = 7, .roughness = -1, .emissive = {4, 2, -1}, .normalScale = 2})));
  EXPECT_EQ(bright.at("extensionsUsed"),
            R"(["COPPICE_scene", "KHR_materials_emissive_strength"])"_json);
  EXPECT_EQ(bright.at("materials").at(0), R"({
      "pbrMetallicRoughness":
          {"baseColorFactor": [1, 1, 1, 1], "metallicFactor": 1, "roughnessFactor": 0},
      "emissiveFactor": [1, 0.5, 0], "doubleSided": true,
      "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}})"_json);
}

// Saved files depend on these names and defaults, whatever becomes of the classes.
TEST(MaterialProperties, TheSavedFormKeepsTheKeysAndDefaultsOfVersion1) {
  EXPECT_EQ(savedFormOf(make<PbrMaterial>(PbrFactors{Rgba(1), 1, 1, Color(0), 1, 1})),
            R"({"type": "pbr"})"_json);
  EXPECT_EQ(savedFormOf(make<PhongMaterial>(PhongFactors{Color(1), Color(0), 25, Color(0), 1, 0})),
            R"({"type": "phong"})"_json);
  EXPECT_EQ(savedFormOf(make<PbrMaterial>(PbrFactors{Rgba(2), 3, 4, Color(5), 6, 7})), R"({
      "type": "pbr", "baseColor": [2, 2, 2, 2], "metallic": 3, "roughness": 4,
      "emissive": [5, 5, 5], "normalScale": 6, "occlusionStrength": 7})"_json);

  const auto phong = make<PhongMaterial>(PhongFactors{Color(2), Color(3), 4, Color(5), 6, 0.5F});
  using enum TextureSlot;
  for (const TextureSlot slot : {BaseColor, MetallicRoughness, Normal, Occlusion, Emissive}) {
    phong->setTexture(slot, make<Texture>());
  }
  EXPECT_EQ(savedFormOf(phong), R"({
      "type": "phong", "diffuse": [2, 2, 2], "specular": [3, 3, 3], "specularExponent": 4,
      "emissive": [5, 5, 5], "ambientIntensity": 6, "transparency": 0.5,
      "baseColorTexture": 0, "metallicRoughnessTexture": 1, "normalTexture": 2,
      "occlusionTexture": 3, "emissiveTexture": 4})"_json);
}

template <class T, class Factors>
void expectEachFactorChecked() {
  forEachFactor<Factors>([](const MaterialProperty& property, auto member) {
    const auto making = [member](float number) {
      return [=] {
        Factors factors;
        factors.*member += number;
        make<T>(factors);
      };
    };
    EXPECT_THAT(making(NAN), throwsWith(std::string(property.noun) + " must be finite"));
    if (!property.range.enforced) {
      EXPECT_NO_THROW(making(-100)()) << property.name;
    }
  });
}

TEST(MaterialProperties, SettersRefuseWhatIsNotFiniteOrIsOutsideAnEnforcedRange) {
  expectEachFactorChecked<PbrMaterial, PbrFactors>();
  expectEachFactorChecked<PhongMaterial, PhongFactors>();
  const auto phong = make<PhongMaterial>();
  EXPECT_THAT([&] { phong->setFactors({.specularExponent = -1}); },
              throwsWith("a specular exponent cannot be negative"));
  EXPECT_THAT([&] { phong->setTransparency(1.5F); },
              throwsWith("a transparency must be from 0 to 1"));
  EXPECT_EQ(phong->factors(), PhongFactors());
}

// Rows as the clear coat's extension would have them, on fields that exist.
constexpr std::array coatTable{
    MaterialProperty{.member = &PbrFactors::metallic,
                     .gltfKey = "extensions/KHR_materials_clearcoat/clearcoatFactor"},
    MaterialProperty{
        .member = &PbrFactors::normalScale,
        .gltfKey = "extensions/KHR_materials_clearcoat/clearcoatNormalTexture/scale",
        .texture =
            TextureProperty{.gltfKey =
                                "extensions/KHR_materials_clearcoat/clearcoatNormalTexture"}},
    MaterialProperty{.member = &PbrFactors::emissive,
                     .gltfKey = "extensions/KHR_materials_sheen/sheenColorFactor"}};
constexpr PbrFactors coatFactors{.metallic = 0.25F, .emissive = {0.5F, 0, 1}, .normalScale = 2};
constexpr std::string_view coatText = R"({"extensions": {
    "KHR_materials_clearcoat":
        {"clearcoatFactor": 0.25, "clearcoatNormalTexture": {"index": 3, "scale": 2}},
    "KHR_materials_sheen": {"sheenColorFactor": [0.5, 0, 1]}}})";

TEST(MaterialProperties, AreWrittenBelowExtensions) {
  const auto written = [](const PbrFactors& factors, Value material) {
    detail::gltf::writeFactors(factors, material, coatTable);
    std::string text;
    detail::appendJson(text, material);
    return json::parse(text);
  };
  Value textured;
  detail::gltf::setMemberAt(textured, coatTable[1].texture.value().gltfKey,
                            Value::Map{{"index", 3}});
  EXPECT_EQ(written(coatFactors, textured), json::parse(coatText));
  // Neither a default nor the scale of a missing texture brings an extension in.
  EXPECT_EQ(written({.normalScale = 2}, Value::Map()), json::object());
}

TEST(MaterialProperties, AreReadFromBelowExtensions) {
  const auto read = [](std::string_view text) {
    const LoadOptions options;
    detail::Source source(detail::FileBytes(detail::asBytes(text)), "coat.gltf", options);
    const detail::JsonDocument parsed = detail::parseJson(text, source);
    return detail::gltf::readFactors(detail::Json(parsed), coatTable);
  };
  EXPECT_EQ(read(coatText), coatFactors);
  EXPECT_EQ(read(R"({"extensions": {}})"), PbrFactors());
  EXPECT_THAT(
      [&] { read(R"({"extensions": {"KHR_materials_clearcoat": {"clearcoatFactor": "wet"}}})"); },
      throwsWith("coat.gltf", "extensions.KHR_materials_clearcoat.clearcoatFactor"));
}

TEST(MaterialProperties, TheirExtensionsCountAsSupported) {
  using detail::gltf::isPropertyExtension;
  EXPECT_TRUE(isPropertyExtension("KHR_materials_sheen", coatTable));
  EXPECT_FALSE(isPropertyExtension("KHR_materials_she", coatTable));
  EXPECT_FALSE(isPropertyExtension("KHR_materials_clearcoat/clearcoatNormalTexture", coatTable));
  EXPECT_THAT(
      GltfFile().set("/extensionsRequired", R"(["KHR_materials_emissive_strength"])").load(),
      hasNoWarnings());
}

}  // namespace
}  // namespace coppice::test
