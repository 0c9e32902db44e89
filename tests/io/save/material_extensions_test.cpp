#include <limits>
#include <map>

#include "coppice/codecs/image_file.h"
#include "coppice/geometry/material_properties.h"
#include "coppice/io/model_geometry.h"
#include "coppice/scene/geometry_nodes.h"
#include "coppice/scene/variants.h"

#include "io/common/passthrough.h"
#include "io/save/saving.h"

// The keys here are spelled as the specifications have them, and not taken from the table.
namespace coppice::test {
namespace {

constexpr std::string_view layeredExtensions = R"({
    "KHR_materials_ior": {"ior": 1.25},
    "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [2, 1, 0.5]},
    "KHR_materials_transmission": {"transmissionFactor": 0.75},
    "KHR_materials_volume":
        {"thicknessFactor": 3, "attenuationDistance": 4, "attenuationColor": [1, 0.5, 0]},
    "KHR_materials_dispersion": {"dispersion": 5},
    "KHR_materials_diffuse_transmission":
        {"diffuseTransmissionFactor": 0.25, "diffuseTransmissionColorFactor": [0, 1, 0.5]},
    "KHR_materials_clearcoat": {"clearcoatFactor": 0.125, "clearcoatRoughnessFactor": 0.375},
    "KHR_materials_sheen": {"sheenColorFactor": [0.5, 0, 1], "sheenRoughnessFactor": 0.625},
    "KHR_materials_iridescence": {"iridescenceFactor": 0.875, "iridescenceIor": 2,
        "iridescenceThicknessMinimum": 50, "iridescenceThicknessMaximum": 900},
    "KHR_materials_anisotropy": {"anisotropyStrength": 0.0625, "anisotropyRotation": -6}})";

constexpr PbrFactors layeredFactors{.ior = 1.25F,
                                    .specular = 0.5F,
                                    .specularColor = {2, 1, 0.5F},
                                    .transmission = 0.75F,
                                    .thickness = 3,
                                    .attenuationDistance = 4,
                                    .attenuationColor = {1, 0.5F, 0},
                                    .dispersion = 5,
                                    .diffuseTransmission = 0.25F,
                                    .diffuseTransmissionColor = {0, 1, 0.5F},
                                    .clearcoat = 0.125F,
                                    .clearcoatRoughness = 0.375F,
                                    .sheenColor = {0.5F, 0, 1},
                                    .sheenRoughness = 0.625F,
                                    .iridescence = 0.875F,
                                    .iridescenceIor = 2,
                                    .iridescenceThicknessMinimum = 50,
                                    .iridescenceThicknessMaximum = 900,
                                    .anisotropy = 0.0625F,
                                    .anisotropyRotation = -6};

std::shared_ptr<PbrMaterial> firstPbr(NodeRef root) {
  return std::dynamic_pointer_cast<PbrMaterial>(find<Shape>(root)->material());
}

std::shared_ptr<Shape> triangleOf(const PbrFactors& factors) {
  return make<Shape>(oneTriangle(), make<PbrMaterial>(factors));
}

nlohmann::json extensionsSavedFor(const PbrFactors& factors) {
  return jsonOfGlb(glbOf(triangleOf(factors)))["materials"][0]["extensions"];
}

TEST(MaterialExtensions, HaveTheFactorsOfTheirSpecifications) {
  GltfFile file;
  file.set("@/material", 0).set("/materials/0/extensions", layeredExtensions);
  const auto extensions = nlohmann::json::parse(layeredExtensions);
  for (const auto& each : extensions.items())
    file.set("/extensionsRequired/-", '"' + each.key() + '"');
  const Model model = file.load();
  EXPECT_THAT(model, hasNoWarnings());
  EXPECT_EQ(firstPbr(model.root)->factors(), layeredFactors);
  EXPECT_EQ(extensionsSavedFor(layeredFactors), extensions);
  EXPECT_EQ(firstPbr(nodesFromGeometry(geometryFromNodes(model.root)))->factors(), layeredFactors);
}

TEST(MaterialExtensions, HaveTheTexturesOfTheirSpecifications) {
  using enum TextureSlot;
  const std::map<TextureSlot, std::string> keys{
      {Specular, "specular/specular"},
      {SpecularColor, "specular/specularColor"},
      {Transmission, "transmission/transmission"},
      {Thickness, "volume/thickness"},
      {DiffuseTransmission, "diffuse_transmission/diffuseTransmission"},
      {DiffuseTransmissionColor, "diffuse_transmission/diffuseTransmissionColor"},
      {Clearcoat, "clearcoat/clearcoat"},
      {ClearcoatRoughness, "clearcoat/clearcoatRoughness"},
      {ClearcoatNormal, "clearcoat/clearcoatNormal"},
      {SheenColor, "sheen/sheenColor"},
      {SheenRoughness, "sheen/sheenRoughness"},
      {Iridescence, "iridescence/iridescence"},
      {IridescenceThickness, "iridescence/iridescenceThickness"},
      {Anisotropy, "anisotropy/anisotropy"}};
  const ImageData pixels({1, 1}, 4, Bytes{1, 2, 3, 4});
  for (const auto& [slot, key] : keys) {
    SCOPED_TRACE(key);
    EXPECT_EQ(propertyOf(slot).encoding == TextureEncoding::SrgbColor, key.ends_with("Color"));
    GltfFile file;
    file.set("@/attributes/TEXCOORD_1", file.addAccessor("VEC2", std::vector(6, 0.5F)));
    file.set("/images/0/bufferView", file.addView(encodePng(pixels)));
    file.set("/textures/0", R"({"source": 0, "sampler": 0})").set("/samplers/0/wrapT", 33648);
    file.set("@/material", 0)
        .set(
            "/materials/0/extensions/KHR_materials_" + key + "Texture",
            R"({"index": 0, "extensions": {"KHR_texture_transform": {"offset": [1, 2], "texCoord": 1}}})");
    const Model model = file.load();
    const Bytes saved = glbOf(model.root);
    for (const auto& root : {model.root, loadGlb(saved).root, loadAsStranger(saved).root,
                             nodesFromGeometry(geometryFromNodes(model.root))}) {
      const std::shared_ptr<Texture> texture = firstPbr(root)->texture(slot);
      ASSERT_TRUE(texture);
      EXPECT_EQ(texture->image()->data(), pixels);
      EXPECT_EQ(texture->sampler().wrapV, Wrap::Mirror);
      EXPECT_EQ(texture->transform().translation, Vec2f(1, 2));
      EXPECT_EQ(texture->uvSet(), 1);
    }
  }
}

TEST(MaterialExtensions, TheirTexturesGiveWayToTheCoresCoordinates) {
  GltfFile file;
  file.set("/images/0/bufferView", file.addView(encodePng({{1, 1}, 1, Bytes{9}})));
  file.set("/textures/0/source", 0).set("@/material", 0).set("/materials/0", R"({
      "normalTexture": {"index": 0}, "occlusionTexture": {"index": 0, "texCoord": 1},
      "extensions": {"KHR_materials_sheen": {"sheenColorTexture": {"index": 0, "texCoord": 2}}}})");
  EXPECT_THAT(file.load(), warnsOnceWith("sheenColorTexture", "two sets"));
}

TEST(MaterialExtensions, AreWrittenWithOnlyTheValuesThatGltfAllows) {
  EXPECT_EQ(extensionsSavedFor({.ior = 0}), R"({"KHR_materials_ior": {"ior": 0}})"_json);
  EXPECT_EQ(extensionsSavedFor({.ior = 0.75F}), R"({"KHR_materials_ior": {"ior": 1}})"_json);
  EXPECT_EQ(extensionsSavedFor({.thickness = 2, .attenuationDistance = -1}),
            R"({"KHR_materials_volume": {"thicknessFactor": 2}})"_json);
  EXPECT_EQ(extensionsSavedFor({.dispersion = 2}),
            R"({"KHR_materials_dispersion": {"dispersion": 2}, "KHR_materials_volume": {}})"_json);
  EXPECT_EQ(extensionsSavedFor({.transmission = 9, .clearcoat = -1}),
            R"({"KHR_materials_transmission": {"transmissionFactor": 1}})"_json);
  EXPECT_EQ(extensionsSavedFor({.detail1Size = 3}), nullptr);
}

TEST(MaterialExtensions, AnEndlessAttenuationDistanceIsTheGreatestFloat) {
  GltfFile file;
  file.set("/materials/0/extensions/KHR_materials_volume/attenuationDistance", "1.79e308");
  const Model model = loadAsStranger(glbOf(file.set("@/material", 0).load().root));
  EXPECT_EQ(firstPbr(model.root)->factors().attenuationDistance, std::numeric_limits<float>::max());
}

TEST(MaterialExtensions, AnisotropyGivesOtherProgramsTangents) {
  EXPECT_TRUE(firstMesh(loadAsStranger(glbOf(triangleOf({.clearcoat = 1})))).tangents.empty());
  const MeshData bare = firstMesh(loadAsStranger(glbOf(triangleOf({.anisotropy = 1}))));
  EXPECT_EQ(bare.tangents.size(), 3U);
  EXPECT_TRUE(bare.uv0.empty());

  MeshData mesh = oneTriangle();
  mesh.uv0 = {{0, 0}, {0, 1}, {1, 0}};  // So u grows along y.
  const auto shape = make<Shape>(mesh);
  setVariants(*shape, {{"brushed", make<PbrMaterial>(PbrFactors{.anisotropy = 1})}});
  const Bytes saved = glbOf(shape);
  EXPECT_TRUE(isNear(Vec3f(firstMesh(loadAsStranger(saved)).tangents[0]), Vec3f(0, 1, 0), 1e-6));
  EXPECT_TRUE(firstMesh(loadGlb(saved)).tangents.empty());
}

TEST(MaterialExtensions, VerticesThatTangentsSplitKeepTheirFurtherAttributes) {
  // Two triangles at a right angle, with no normals. `_X` repeats each position's x.
  GltfFile file;
  file.set("@/attributes/POSITION",
           file.addAccessor("VEC3", std::vector<float>{1, 0, 0, 2, 0, 0, 3, 1, 0, 4, 0, 1}));
  file.set("@/attributes/_X", file.addAccessor("SCALAR", std::vector<float>{1, 2, 3, 4}));
  file.set("@/indices", file.addAccessor("SCALAR", std::vector<std::uint8_t>{0, 1, 2, 1, 0, 3}));
  file.set("/materials/0/extensions/KHR_materials_anisotropy/anisotropyStrength", 1);
  const Model plain = loadAsStranger(glbOf(file.set("@/material", 0).load().root));
  const auto attributes = detail::extraAttributesOf(*first<Shape>(plain)->mesh());
  ASSERT_EQ(attributes.size(), 1U);
  const Array<Vec3f> positions = firstMesh(plain).positions;
  ASSERT_EQ(positions.size(), 6U);
  for (std::size_t at = 0; at < 6; ++at) EXPECT_EQ(attributes[0].values[at], positions[at].x);
}

TEST(MaterialExtensions, GlassIsSeenThroughInAnObjFile) {
  const ScratchFolder folder;
  const auto glass =
      triangleOf({.metallic = 0, .roughness = 0, .ior = 2, .transmission = 1, .clearcoat = 1});
  EXPECT_THAT(causesOf(save(glass, folder / "a.obj")),
              testing::AllOf(testing::HasSubstr("transmission"), testing::HasSubstr("clear coats"),
                             testing::Not(testing::HasSubstr("sheen"))));
  const Model model = load(folder / "a.obj");
  EXPECT_THAT(model, hasNoWarnings());
  const auto material = first<Shape>(model)->material();
  const PhongFactors& phong = dynamic_cast<const PhongMaterial&>(*material).factors();
  EXPECT_GT(phong.transparency, 0.5F);
  EXPECT_LT(phong.transparency, 1);
  EXPECT_TRUE(isNear(phong.specular, Color(1.0F / 9), 1e-6));  // ((2 − 1) / (2 + 1))².
}

}  // namespace
}  // namespace coppice::test
