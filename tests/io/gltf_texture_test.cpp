#include <fmt/core.h>

#include "coppice/codecs/image_file.h"

#include "io/common/passthrough.h"
#include "io/save/saving.h"
#include "support/ktx_file.h"

namespace coppice::test {
namespace {

ImageData basePixels(const Model& model) {
  return first<Shape>(model)->material()->texture(TextureSlot::BaseColor)->image()->data();
}

ImageData ktxPixels() { return {{1, 1}, 3, KtxFile().level}; }
ImageData fallbackPixels() { return {{1, 1}, 3, Bytes{9, 8, 7}}; }

std::string imageWithData(const Bytes& bytes) {
  return fmt::format(R"({{"uri": "data:application/octet-stream;base64,{}"}})", base64(bytes));
}

/// Image 0 is the fallback.
GltfFile& useBasisu(GltfFile& file, const std::string& image) {
  file.set("@/attributes/TEXCOORD_0", file.addAccessor("VEC2", std::vector<float>(6)));
  return file.setImage(imageWithData(encodePng(fallbackPixels())))
      .set("/images/1", image)
      .set("/extensionsUsed", R"(["KHR_texture_basisu"])")
      .set("/textures/0/extensions/KHR_texture_basisu/source", 1);
}

TEST(GltfBasisu, IsReadFromAnyPlaceWithOrWithoutAFallback) {
  const ScratchFolder folder;
  const Bytes ktx = KtxFile().bytes();
  writeFile(folder / "a.ktx2", ktx);
  for (int place = 0; place < 3; ++place) {
    GltfFile file;
    const std::array images{fmt::format(R"({{"bufferView": {}}})", file.addView(ktx)),
                            imageWithData(ktx), std::string(R"({"uri": "a.ktx2"})")};
    useBasisu(file, images[place]);
    EXPECT_EQ(basePixels(loadFromMemory(file.glb(), folder / "a.glb")), ktxPixels());
    file.remove("/textures/0/source").set("/extensionsRequired", R"(["KHR_texture_basisu"])");
    const Model model = loadFromMemory(file.glb(), folder / "a.glb");
    EXPECT_EQ(basePixels(model), ktxPixels());
    EXPECT_THAT(model, hasNoWarnings());
  }
}

TEST(GltfBasisu, FallsBackIfItsImageCannotBeHad) {
  GltfFile file;
  const Model refused = useBasisu(file, imageWithData(KtxFile{.faces = 6}.bytes())).load();
  EXPECT_EQ(basePixels(refused), fallbackPixels());
  EXPECT_THAT(refused, warnsOnceWith("images[1]", "cube map"));
  const Model missing = file.set("/images/1", R"({"uri": "absent.ktx2"})").load();
  EXPECT_EQ(basePixels(missing), fallbackPixels());
  EXPECT_THAT(missing, warnsOnceWith("absent.ktx2"));
}

TEST(GltfBasisu, IsSavedAsAPngOfTheSamePixels) {
  for (const std::uint8_t transfer : {1, 2}) {
    GltfFile file;
    const Model model =
        useBasisu(file, imageWithData(KtxFile{.transfer = transfer}.bytes())).load();
    const Bytes saved = glbOf(model.root);
    EXPECT_EQ(jsonOfGlb(saved)["images"][0]["mimeType"], "image/png");
    EXPECT_EQ(basePixels(loadGlb(saved)), ktxPixels());
    EXPECT_EQ(basePixels(loadGlb(saved)).kind(), basePixels(model).kind());
    EXPECT_EQ(basePixels(loadAsStranger(saved)), ktxPixels());
  }
}

/// A square that faces +Z. In UV set 0 its second triangle mirrors the first, whose u grows along
/// X. In set 1, u grows along Y.
GltfFile& makeSquare(GltfFile& file, std::string_view material) {
  const auto attribute = [&](const char* name, const char* type, const std::vector<float>& values) {
    file.set(fmt::format("@/attributes/{}", name), file.addAccessor(type, values));
  };
  attribute("POSITION", "VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
  attribute("NORMAL", "VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
  attribute("TEXCOORD_0", "VEC2", {0, 1, 1, 1, 0, 0, 0, 1});
  attribute("TEXCOORD_1", "VEC2", {0, 0, 0, 1, 1, 0, 1, 1});
  attribute("_NUMBER", "SCALAR", {0, 1, 2, 3});
  file.set("@/indices", file.addAccessor("SCALAR", std::vector<std::uint16_t>{0, 1, 2, 2, 1, 3}));
  return file.setImage(imageWithData(encodePng(fallbackPixels()))).set("/materials/0", material);
}

constexpr std::string_view normalMapped = R"({"normalTexture": {"index": 0}})";

TEST(GltfTangents, AreMadeOnlyForMaterialsThatNeedThem) {
  const auto tangents = [](std::string_view material) {
    GltfFile file;
    return firstMesh(makeSquare(file, material).load()).tangents;
  };
  const Vec4f right(1, 0, 0, 1);
  const Vec4f mirrored(0, -1, 0, -1);
  const std::vector split{right, right, right, mirrored, mirrored, mirrored};
  EXPECT_EQ(tangents(normalMapped), split);
  EXPECT_EQ(tangents(R"({"extensions": {"KHR_materials_anisotropy": {"anisotropyStrength": 1}}})"),
            split);
  const std::vector upward(4, Vec4f(0, 1, 0, 1));
  EXPECT_EQ(tangents(R"({"normalTexture": {"index": 0, "texCoord": 1}})"), upward);
  EXPECT_EQ(tangents(R"({"extensions": {"KHR_materials_clearcoat":
                          {"clearcoatNormalTexture": {"index": 0, "texCoord": 1}}}})"),
            upward);
  EXPECT_TRUE(tangents(R"({"emissiveTexture": {"index": 0}})").empty());
  EXPECT_TRUE(tangents(R"({"normalTexture": {"index": 0,
                            "extensions": {"KHR_texture_transform": {"rotation": 1}}}})")
                  .empty());
}

TEST(GltfTangents, AreNotMadeIfGivenOrIfNormalsOrUvsAreMissing) {
  for (const char* attribute : {"@/attributes/NORMAL", "@/attributes/TEXCOORD_0"}) {
    GltfFile file;
    EXPECT_TRUE(
        firstMesh(makeSquare(file, normalMapped).remove(attribute).load()).tangents.empty());
  }
  GltfFile file;
  file.set("@/attributes/TANGENT", file.addAccessor("VEC4", std::vector<float>(16, -1)));
  EXPECT_EQ(firstMesh(makeSquare(file, normalMapped).load()).tangents, std::vector(4, Vec4f(-1)));
}

TEST(GltfTangents, AreNotMadeForMorphsOrForVariantsThatDisagree) {
  GltfFile morphed;
  morphed.set("@/targets/0/POSITION", morphed.addAccessor("VEC3", std::vector<float>(12, 1)));
  EXPECT_TRUE(firstMesh(makeSquare(morphed, normalMapped).load()).tangents.empty());

  GltfFile file;
  makeSquare(file, normalMapped)
      .set("/extensions/KHR_materials_variants/variants", R"([{"name": "other"}])")
      .set("@/extensions/KHR_materials_variants/mappings", R"([{"material": 1, "variants": [0]}])");
  EXPECT_FALSE(firstMesh(file.set("/materials/1", "{}").load()).tangents.empty());
  file.set("/materials/1", R"({"normalTexture": {"index": 0, "texCoord": 1}})");
  EXPECT_TRUE(firstMesh(file.load()).tangents.empty());
}

TEST(GltfTangents, ThatOtherProgramsNeedTurnWithTheirMap) {
  GltfFile file;
  makeSquare(file, R"({"extensions": {"KHR_materials_clearcoat": {"clearcoatNormalTexture":
      {"index": 0, "texCoord": 1, "extensions": {"KHR_texture_transform": {"rotation": 3.14159265}}}}}})");
  const MeshData plain = firstMesh(loadAsStranger(glbOf(file.load().root)));
  ASSERT_EQ(plain.tangents.size(), 4);
  EXPECT_TRUE(isNear(Vec3f(plain.tangents[0]), Vec3f(0, -1, 0), 1e-5));
}

TEST(GltfTangents, SplitEveryArrayOfAVertex) {
  GltfFile file;
  const Model model = makeSquare(file, normalMapped).load();
  const MeshData mesh = firstMesh(model);
  ASSERT_EQ(mesh.positions.size(), 6);
  const auto extra = detail::extraAttributesOf(*first<Shape>(model)->mesh());
  ASSERT_EQ(extra.size(), 1);
  for (std::size_t vertex = 0; vertex < 6; ++vertex) {
    EXPECT_EQ(extra[0].values[vertex], mesh.positions[vertex].x + 2 * mesh.positions[vertex].y);
  }
}

}  // namespace
}  // namespace coppice::test
