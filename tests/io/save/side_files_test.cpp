#include "coppice/geometry/primitives.h"
#include "coppice/scene/material.h"

#include "io/save/saving.h"

namespace coppice::test {
namespace {

/// The extensions of a main file and of its companion.
using SideFileKind = std::pair<std::string, std::string>;

class SideFiles : public testing::TestWithParam<SideFileKind> {
 protected:
  /// The size goes into the buffer, and the colour into the library.
  void saveBox(const std::string& stem, float size) const {
    save(make<Shape>(boxMesh(Vec3(size)), make<PhongMaterial>(Color(size / 8))), mainFile(stem));
  }

  void expectBox(const std::string& stem, float size) const {
    const Model model = load(mainFile(stem));
    EXPECT_THAT(model, hasNoWarnings());
    EXPECT_EQ(localBounds(*model.root).size().x, size);
    const auto& material = dynamic_cast<const PhongMaterial&>(*first<Shape>(model)->material());
    EXPECT_EQ(material.factors().diffuse.r, size / 8);
  }

  std::filesystem::path mainFile(const std::string& stem) const {
    return folder_ / (stem + GetParam().first);
  }
  std::filesystem::path sideFile(const std::string& stem) const {
    return folder_ / (stem + GetParam().second);
  }

  ScratchFolder folder_;
};

TEST_P(SideFiles, SavingAgainReplacesItsOwn) {
  for (const float size : {1.0F, 2.0F, 2.0F, 3.0F}) {
    saveBox("a", size);
    expectBox("a", size);
    EXPECT_EQ(fileNamesIn(folder_), (std::set{"a" + GetParam().first, "a" + GetParam().second}));
  }
}

TEST_P(SideFiles, AStrangerIsSparedAndNothingPilesUp) {
  writeFile(sideFile("a"), "a scan");
  for (const float size : {1.0F, 2.0F, 2.0F, 3.0F}) {
    saveBox("a", size);
    expectBox("a", size);
    EXPECT_EQ(detail::asText(readFile(sideFile("a"))), "a scan");
    EXPECT_EQ(fileNamesIn(folder_).size(), 3);
  }
}

TEST_P(SideFiles, OneThatWasChangedSinceIsSpared) {
  saveBox("a", 1);
  writeFile(sideFile("a"), "a scan");
  saveBox("a", 2);
  expectBox("a", 2);
  EXPECT_EQ(detail::asText(readFile(sideFile("a"))), "a scan");
}

TEST_P(SideFiles, ModelsWithLikeNamesNeverShareOne) {
  const std::array<std::string, 3> stems{"a b", "a_b", "a#b"};
  for (const std::string& stem : stems) saveBox(stem, 1);
  for (std::size_t changed = 0; changed < stems.size(); ++changed) {
    saveBox(stems[changed], 2);
    for (std::size_t at = 0; at < stems.size(); ++at) expectBox(stems[at], at <= changed ? 2 : 1);
  }
}

TEST_P(SideFiles, ARenamedModelKeepsItsOwn) {
  saveBox("a", 1);
  std::filesystem::rename(mainFile("a"), mainFile("old"));
  saveBox("a", 2);
  expectBox("old", 1);
  expectBox("a", 2);
}

INSTANTIATE_TEST_SUITE_P(Formats, SideFiles,
                         testing::Values(SideFileKind{".gltf", ".bin"},
                                         SideFileKind{".obj", ".mtl"}),
                         [](const auto& test) { return test.param.first.substr(1); });

}  // namespace
}  // namespace coppice::test
