// Detail layers, from the node to saved files.

#include "coppice/core/file.h"
#include "coppice/geometry/primitives.h"
#include "coppice/io/load.h"
#include "coppice/io/save.h"
#include "coppice/scene/search.h"
#include "coppice/scene/shape.h"

#include "scene/resources/material_rules.h"
#include "support/expect.h"
#include "support/nodes.h"

namespace coppice::test {
namespace {

/// Four texels, each of which shows one layer: red, green, blue and yellow.
MaterialData fourLayers() {
  auto material = runNode<MaterialData>("Scene::Material", {{"tiling", "7,7,7"}});
  const std::array<Array<float>, 4> colors{
      {{1, 0, 0, 0}, {0, 1, 0, 0.5}, {0, 0, 1, 1}, {1, 1, 0, 0}}};
  for (std::size_t layer = 0; layer < colors.size(); ++layer) {
    std::vector<float> coverage(4, 0);
    coverage[layer] = 1;
    material = runNode<MaterialData>("Scene::DetailLayer",
                                     {{"material", material},
                                      {"colorMap", ImageData({1, 1}, 4, colors.at(layer))},
                                      {"coverage", ImageData({4, 1}, 1, Array<float>(coverage))},
                                      {"size", "2.5"}});
  }
  return material;
}

std::shared_ptr<Material> materialAfterSaving(const std::string& name,
                                              const std::function<void(std::string&)>& edit = {}) {
  const auto shape = make<Shape>(
      planeMesh(), detail::materialFromData(
                       fourLayers(), [](const ImageData& pixels) { return make<Image>(pixels); }));
  const ScratchFolder folder;
  save(shape, folder / name);
  if (edit) {
    const auto bytes = readFile(folder / name);
    std::string text(bytes.begin(), bytes.end());
    edit(text);
    writeFile(folder / name, text);
  }
  return find<Shape>(load(folder / name).root)->material();
}

TEST(DetailLayerNode, ItsWeightsAreExactAfterSavingAndAreNotTiled) {
  const auto material = materialAfterSaving("a.glb");
  const Texture& weights = *material->texture(TextureSlot::DetailWeights);
  EXPECT_THAT(weights.image()->data().bytes(),
              testing::ElementsAre(255, 0, 0, 0, 0, 255, 0, 0, 0, 0, 255, 0, 0, 0, 0, 255));
  EXPECT_EQ(weights.transform(), UvTransform());
  EXPECT_EQ(material->texture(TextureSlot::Detail4Color)->image()->data().pixel(0, 0),
            Vec4f(1, 1, 0, 0));
  EXPECT_EQ(dynamic_cast<PbrMaterial&>(*material).factors().detail4Size, 2.5F);
  EXPECT_EQ(material->texture(TextureSlot::BaseColor), nullptr);
}

TEST(DetailLayerNode, OtherProgramsGetTheLayersBaked) {
  const auto hideOurExtension = [](std::string& json) {
    for (auto at = json.find("COPPICE_s"); at != std::string::npos; at = json.find("COPPICE_s")) {
      json[at] = 'X';
    }
  };
  for (const auto& material :
       {materialAfterSaving("a.gltf", hideOurExtension), materialAfterSaving("a.obj")}) {
    EXPECT_EQ(material->texture(TextureSlot::Detail1Color), nullptr);
    ASSERT_NE(material->texture(TextureSlot::BaseColor), nullptr);
    const ImageData& map = material->texture(TextureSlot::BaseColor)->image()->data();
    EXPECT_THAT((std::array{map.pixel(0, 0), map.pixel(1, 0), map.pixel(2, 0), map.pixel(3, 0)}),
                testing::ElementsAre(Vec4f(1, 0, 0, 1), Vec4f(0, 1, 0, 1), Vec4f(0, 0, 1, 1),
                                     Vec4f(1, 1, 0, 1)));
  }
}

}  // namespace
}  // namespace coppice::test
