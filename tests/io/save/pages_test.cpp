#include "coppice/geometry/primitives.h"
#include "coppice/io/page_file.h"
#include "coppice/scene/background_work.h"
#include "coppice/scene/culler.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/lod.h"

#include "io/save/saving.h"

namespace coppice::test {
namespace {

using testing::HasSubstr;

/// The pages hold a box of 12 triangles, and their stand-ins one triangle.
class SavePageThreads : public testing::Test {
 protected:
  SavePageThreads() {
    std::filesystem::create_directories(folder_ / "world/tiles");
    save(make<Shape>(boxMesh()), tile_);
  }

  std::shared_ptr<PagedGroup> addPage(std::shared_ptr<const PageSource> source) {
    return root_->add<PagedGroup>(std::move(source),
                                  PageOptions{{Vec3(-1), Vec3(1)}, 9, make<Shape>(oneTriangle())});
  }

  /// How many triangles there are once a camera has stood at that distance.
  std::uint64_t trianglesFrom(const std::shared_ptr<Group>& root, double distance) {
    Scene scene;
    scene.root().addChild(root);
    Culler culler;
    culler.cull(scene, {.worldFromCamera = lookAt({0, 0, distance}, Vec3(0))}, {9, 9});
    finishBackgroundWork(scene);
    warnings_.clear();
    for (const Warning& warning : scene.warnings()) warnings_ += warning.message();
    return countContents(root).triangles;
  }

  ScratchFolder folder_;
  std::filesystem::path tile_ = folder_ / "world/tiles/é 1.glb";
  std::filesystem::path index_ = folder_ / "world/index.glb";
  std::shared_ptr<Group> root_ = make<Group>();
  std::string warnings_;
};

TEST_F(SavePageThreads, AFileIsSavedAsARelativeReferenceWhetherLoadedOrNot) {
  const auto page = addPage(pageFromFile(tile_));
  EXPECT_EQ(causesOf(save(root_, index_)), "");
  EXPECT_EQ(page->state(), PageState::Unloaded);
  const Bytes unloaded = readFile(index_);
  EXPECT_EQ(trianglesFrom(root_, 5), 12);
  save(root_, index_);
  EXPECT_TRUE(readFile(index_) == unloaded);
  EXPECT_EQ(countContents(loadAsStranger(unloaded).root).triangles, 1);

  std::filesystem::rename(folder_ / "world", folder_ / "moved");
  save(load(folder_ / "moved/index.glb").root, folder_ / "elsewhere.glb");
  const Model model = load(folder_ / "elsewhere.glb");
  EXPECT_EQ(trianglesFrom(model.root, 50), 1);
  EXPECT_EQ(trianglesFrom(model.root, 5), 12);
}

TEST_F(SavePageThreads, AMissingFileIsNamedAndItsStandInStays) {
  addPage(pageFromFile(folder_ / "gone.glb"));
  EXPECT_EQ(trianglesFrom(root_, 5), 1);
  EXPECT_THAT(warnings_, HasSubstr("gone.glb"));
  EXPECT_THAT(causesOf(save(root_, folder_ / "flat.stl")), HasSubstr("gone.glb"));
}

TEST_F(SavePageThreads, AFormatWithoutReferencesWaitsForTheContent) {
  addPage(pageFromFile(tile_));
  save(root_, folder_ / "flat.stl");
  EXPECT_EQ(countContents(load(folder_ / "flat.stl").root).triangles, 12);
}

TEST_F(SavePageThreads, AFunctionIsSavedAsItsContent) {
  addPage(pageFromFunction([] { return make<Shape>(boxMesh()); }));
  const SavedFile saved = saveToMemory(root_, "saved.glb");
  EXPECT_THAT(causesOf(saved.warnings), HasSubstr("function"));
  EXPECT_EQ(countContents(loadAsStranger(saved.bytes).root).triangles, 12);
  const Model model = loadGlb(saved.bytes);
  EXPECT_EQ(trianglesFrom(model.root, 50), 1);
  EXPECT_TRUE(glbOf(model.root) == saved.bytes);
  EXPECT_EQ(trianglesFrom(model.root, 5), 12);
}

TEST_F(SavePageThreads, TheLimitOnFilesHoldsForPagesAndWhatTheyReferTo) {
  const std::filesystem::path middle = folder_ / "world/middle.glb";
  addPage(pageFromFile(tile_));
  save(root_, middle);
  root_->clearChildren();
  addPage(pageFromFile(middle));
  save(root_, index_);
  const LoadOptions guarded{.beforeReading = [tile = tile_](const std::filesystem::path& file) {
    if (file == tile) throw Error("it is out of bounds");
  }};
  EXPECT_THAT([&] { load(middle, guarded); }, throwsWith("out of bounds"));
  EXPECT_EQ(trianglesFrom(load(index_, guarded).root, 5), 1);
  EXPECT_THAT(warnings_, HasSubstr("out of bounds"));
  EXPECT_EQ(trianglesFrom(load(index_).root, 5), 12);
}

TEST_F(SavePageThreads, AnUnknownSourceFailsAndIsKept) {
  addPage(pageFromFile(tile_));
  const Bytes odd =
      withReplaced(saveToMemory(root_, index_).bytes, R"("type":"file")", R"("type":"moon")");
  const Model model = loadFromMemory(odd, index_);
  EXPECT_EQ(trianglesFrom(model.root, 5), 1);
  EXPECT_THAT(warnings_, HasSubstr("moon"));
  EXPECT_TRUE(saveToMemory(model.root, index_).bytes == odd);
}

TEST(SaveLod, OtherProgramsAndFormatsGetTheFinestLevelOnly) {
  const auto lod = make<Lod>();
  lod->addLevel(make<Shape>(boxMesh()), 40);
  lod->addLevel(make<Shape>(oneTriangle()));
  const auto root = make<Group>();
  root->addChild(lod);
  root->add<Instances>(std::vector<InstanceTransform>(2))->addChild(lod);
  EXPECT_EQ(countContents(loadAsStranger(glbOf(root)).root).triangles, 3 * 12);
  EXPECT_EQ(
      countContents(loadFromMemory(saveToMemory(root, "a.stl").bytes, "a.stl").root).triangles,
      3 * 12);
}

}  // namespace
}  // namespace coppice::test
