#include <cmath>

#include "coppice/codecs/image_file.h"

#include "io/fbx_fixture.h"

namespace coppice::test {
namespace {

TEST_F(Fbx, FindsImagesBesideItAndWithinIt) {
  const int texture = add(
      "Texture", "", add("Material", "", 1),
      R"(RelativeFilename: "..\maps\Wood.png" )" + fbxProperties(fbxProperty("Scaling", "2,4,1")),
      "DiffuseColor");
  const auto textureOf = [](const Model& model) {
    return first<Shape>(model)->material()->texture(TextureSlot::BaseColor);
  };
  EXPECT_THAT(read(), warnsOnceWith("Wood.png", "not found"));
  const ImageData pixels({1, 1}, 3, Array<std::uint8_t>{10, 20, 30});
  writeImage(folder_ / "wood.png", pixels);
  EXPECT_EQ(textureOf(read())->image()->data(), pixels);
  // The top left corner is (0, 1) to FBX, which the scaling takes to (0, 4).
  EXPECT_TRUE(isNear(textureOf(read())->transform().matrix() * Vec3(0, 0, 1), {0, 1 - 4, 1}));

  // A TGA file of one blue pixel, in two pieces.
  add("Video", "Clip", texture, "Content: ,\n\"AAACAAAAAAAAAAAA\",\n\"AQABABgA/wAA\"");
  EXPECT_THAT(read(), hasNoWarnings());
  EXPECT_EQ(textureOf(read())->image()->data().pixel(0, 0), Vec4f(0, 0, 1, 1));
}

class FbxMaterial : public Fbx {
 protected:
  void setMaterial(const std::string& properties) {
    objects_ = connections_ = "";
    material_ = add("Material", "", 1, fbxProperties(properties));
  }

  /// Its image is a row of grey pixels.
  int addMap(int owner, const char* property, std::vector<std::uint8_t> pixels,
             const std::string& properties = "") {
    const std::string name = fmt::format("{}.png", lastId_);
    const Size size{static_cast<int>(pixels.size()), 1};
    writeImage(folder_ / name, ImageData(size, 1, std::move(pixels)));
    return add("Texture", "", owner,
               fmt::format(R"(RelativeFilename: "{}" {})", name, fbxProperties(properties)),
               property);
  }

  std::shared_ptr<Material> material() const { return first<Shape>(read())->material(); }
  PbrFactors factors() const { return dynamic_cast<const PbrMaterial&>(*material()).factors(); }

  int material_ = 0;
};

TEST_F(FbxMaterial, TurnsItsTextureAboutAPivot) {
  const std::string placement =
      fbxProperty("Scaling", "2,3,1") + fbxProperty("Rotation", "0,0,90") +
      fbxProperty("TextureRotationPivot", "1,0,0") + fbxProperty("Translation", "0,5,0");
  const auto mapped = [&](const std::string& properties) {
    setMaterial("");
    addMap(material_, "DiffuseColor", {0}, properties);
    return material()->texture(TextureSlot::BaseColor)->transform().matrix() * Vec3(2, 1 - 1, 1);
  };
  // (2, 1) is scaled to (4, 3), turned to (−2, 3) and moved to (−2, 8).
  EXPECT_TRUE(isNear(mapped(placement), {-2, 1 - 8, 1}, 1e-5));
  EXPECT_TRUE(isNear(mapped(placement + fbxProperty("UVSwap", "1")), {8, 1 + 2, 1}, 1e-5));
}

TEST_F(FbxMaterial, FindsItsUvSetByNameAndNamesTheTexturesThatItLacks) {
  for (const char* name : {"paint", "light"}) {
    layers_ +=
        fmt::format(R"(LayerElementUV: 0 {{ Name: "{}" MappingInformationType: "AllSame" {} }})",
                    name, fbxArray("UV", "0,0"));
  }
  setMaterial("");
  addMap(material_, "DiffuseColor", {0}, fbxProperty("UVSet", R"("paint")"));
  addMap(material_, "EmissiveColor", {0}, fbxProperty("UVSet", R"("light")"));
  addMap(material_, "DisplacementColor", {0});
  EXPECT_EQ(material()->texture(TextureSlot::BaseColor)->uvSet(), 0);
  EXPECT_EQ(material()->texture(TextureSlot::Emissive)->uvSet(), 1);
  EXPECT_THAT(read(), warnsOnceWith("'DisplacementColor' texture"));
}

TEST_F(FbxMaterial, ReadsMayasStandardSurface) {
  setMaterial(fbxProperty("Maya|base", "0.5") + fbxProperty("Maya|baseColor", "1,0.5,0") +
              fbxProperty("Maya|metalness", "0.25") +
              fbxProperty("Maya|specularRoughness", "0.75") +
              fbxProperty("Maya|diffuseRoughness", "0") + fbxProperty("Maya|specularIOR", "2") +
              fbxProperty("Maya|emission", "3") + fbxProperty("Maya|emissionColor", "0,1,0") +
              fbxProperty("Maya|coat", "1") + fbxProperty("Maya|coatRoughness", "0.125") +
              fbxProperty("Maya|sheen", "0") + fbxProperty("Maya|sheenColor", "1,1,1") +
              fbxProperty("Maya|transmission", "0.5") + fbxProperty("Maya|opacity", "0.5,0.5,0.5"));
  EXPECT_EQ(factors(), (PbrFactors{.baseColor = {0.5, 0.25, 0, 0.5},
                                   .metallic = 0.25,
                                   .roughness = 0.75,
                                   .emissive = {0, 3, 0},
                                   .ior = 2,
                                   .transmission = 0.5,
                                   .clearcoat = 1,
                                   .clearcoatRoughness = 0.125}));
  EXPECT_EQ(material()->alphaMode(), AlphaMode::Blend);
}

TEST_F(FbxMaterial, UsesOnlyTheStingrayMapsThatAreSwitchedOn) {
  setMaterial(fbxProperty("Maya|base_color", "1,0,0") + fbxProperty("Maya|use_color_map", "0") +
              fbxProperty("Maya|use_ao_map", "1"));
  for (const char* property : {"Maya|TEX_color_map", "Maya|TEX_ao_map", "Maya|TEX_brdf_lut"})
    addMap(material_, property, {0});
  EXPECT_THAT(read(), hasNoWarnings());
  EXPECT_EQ(factors().baseColor, Rgba(1, 0, 0, 1));
  EXPECT_NE(material()->texture(TextureSlot::Occlusion), nullptr);
}

TEST_F(FbxMaterial, PacksTheMapsOf3dsMaxsPhysicalMaterial) {
  setMaterial(fbxProperty("3dsMax|Parameters|base_color", "0,0,1,1") +
              fbxProperty("3dsMax|Parameters|roughness", "0.25") +
              fbxProperty("3dsMax|Parameters|roughness_inv", "1"));
  EXPECT_EQ(factors().roughness, 0.75);
  addMap(material_, "3dsMax|Parameters|roughness_map", {55});
  addMap(material_, "3dsMax|Parameters|metalness_map", {10, 20});
  addMap(add("Texture", "", material_, "", "3dsMax|Parameters|bump_map"),
         "3dsMax|parameters|normal_map", {0});
  EXPECT_THAT(read(), hasNoWarnings());
  EXPECT_EQ(factors(), (PbrFactors{.baseColor = {0, 0, 1, 1}, .metallic = 1, .roughness = 1}));
  EXPECT_EQ(material()->texture(TextureSlot::MetallicRoughness)->image()->data(),
            ImageData({2, 1}, 3, Array<std::uint8_t>{255, 200, 10, 255, 200, 20}));
  EXPECT_NE(material()->texture(TextureSlot::Normal), nullptr);
}

TEST_F(FbxMaterial, Reads3dsMaxsGltfMaterial) {
  setMaterial(fbxProperty("3dsMax|main|alphaMode", "2") +
              fbxProperty("3dsMax|main|alphaCutoff", "0.25") +
              fbxProperty("3dsMax|main|DoubleSided", "0") +
              fbxProperty("3dsMax|extension|enableClearcoat", "0") +
              fbxProperty("3dsMax|extension|clearcoat", "1"));
  addMap(material_, "3dsMax|main|baseColorMap", {0});
  EXPECT_EQ(factors(), dielectricPbrFactors(Rgba(1)));
  EXPECT_EQ(material()->alphaMode(), AlphaMode::Mask);
  EXPECT_EQ(material()->alphaCutoff(), 0.25);
  EXPECT_EQ(material()->sidedness(), Sidedness::Front);
  EXPECT_NE(material()->texture(TextureSlot::BaseColor), nullptr);
}

TEST_F(FbxMaterial, LetsAMapReplaceOnlyWhatItIsConnectedTo) {
  const auto glow = [&](const char* slot, const char* color, const char* factor, bool blender) {
    setMaterial(fbxProperty("EmissiveColor", color) + fbxProperty("EmissiveFactor", factor));
    addMap(material_, slot, {0});
    creator_ = blender ? "Blender" : "";
    return dynamic_cast<const PhongMaterial&>(*material()).factors().emissive;
  };
  EXPECT_EQ(glow("EmissiveColor", "1,0,0", "5", false), Color(5));
  EXPECT_EQ(glow("EmissiveColor", "0,0,0", "0", true), Color(0));
  EXPECT_EQ(glow("EmissiveColor", "0,0,0", "0", false), Color(1));
  EXPECT_EQ(glow("EmissiveFactor", "1,0,0", "5", false), Color(1, 0, 0));
  setMaterial(fbxProperty("DiffuseFactor", "0.5"));
  addMap(material_, "DiffuseColor", {0});
  EXPECT_EQ(dynamic_cast<const PhongMaterial&>(*material()).factors().diffuse, Color(0.5));
  setMaterial(fbxProperty("Maya|baseColor", "1,1,1") + fbxProperty("Maya|emission", "0") +
              fbxProperty("Maya|emissionColor", "1,0,0"));
  addMap(material_, "Maya|emission", {0});
  EXPECT_EQ(factors().emissive, Color(1, 0, 0));
}

TEST_F(FbxMaterial, PlacesStingraysMaps) {
  setMaterial(fbxProperty("Maya|base_color", "1,1,1") + fbxProperty("Maya|uv_scale", "4,2") +
              fbxProperty("Maya|uv_offset", "-0.5,0"));
  addMap(material_, "Maya|TEX_color_map", {0});
  const Mat3 matrix = material()->texture(TextureSlot::BaseColor)->transform().matrix();
  EXPECT_TRUE(isNear(matrix * Vec3(1, 1 - 1, 1), {3.5, 1 - 2, 1}));
}

TEST_F(FbxMaterial, ReadsTintedGlassFilmAndAnisotropyAndNamesTheRest) {
  const std::string base =
      fbxProperty("Maya|baseColor", "1,1,1") + fbxProperty("Maya|coatColor", "1,0,0");
  setMaterial(base + fbxProperty("Maya|transmission", "1") +
              fbxProperty("Maya|transmissionColor", "0,1,0") +
              fbxProperty("Maya|thinFilmThickness", "250") +
              fbxProperty("Maya|specularAnisotropy", "0.5"));
  EXPECT_THAT(read(), hasNoWarnings());
  EXPECT_EQ(factors().baseColor, Rgba(0, 1, 0, 1));
  EXPECT_EQ(factors().iridescence * factors().iridescenceThicknessMaximum, 250);
  EXPECT_EQ(factors().anisotropy, 0.5);
  setMaterial(base + fbxProperty("Maya|coat", "1"));
  EXPECT_THAT(read(), warnsOnceWith("coat colour"));
  setMaterial(base + fbxProperty("Maya|subsurface", "1"));
  EXPECT_THAT(read(), warnsOnceWith("subsurface"));
}

TEST_F(FbxMaterial, RestoresBlendersMetalAndNormalStrength) {
  setMaterial(fbxProperty("ReflectionFactor", "1") + fbxProperty("Shininess", "25") +
              fbxProperty("BumpFactor", "0.25"));
  addMap(material_, "NormalMap", {0});
  EXPECT_THAT(read(), warnsOnceWith("BumpFactor"));
  creator_ = "Blender";
  EXPECT_THAT(read(), hasNoWarnings());
  EXPECT_EQ(factors().metallic, 1);
  EXPECT_EQ(factors().roughness, 0.5);
  EXPECT_EQ(factors().normalScale, 0.25);
}

}  // namespace
}  // namespace coppice::test
