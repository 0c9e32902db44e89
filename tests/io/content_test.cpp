#include "coppice/io/content.h"

#include "coppice/codecs/image_file.h"
#include "coppice/core/file.h"
#include "coppice/scene/frame_loop.h"
#include "coppice/scene/transform.h"

#include "io/loading.h"

namespace coppice {

// A program's own kind of content.
struct FileLength {
  std::uintmax_t bytes;
};

template <>
struct ContentLoader<FileLength> {
  static FileLength read(const std::filesystem::path& file) { return {file_size(file)}; }
};

namespace test {
namespace {

class Content : public testing::Test {
 protected:
  Content() {
    writeImage(folder_ / "paint.png", {{1, 1}, 4, Array<std::uint8_t>{1, 2, 3, 4}});
    writeFile(folder_ / "ship.glb", GltfFile().setImage(R"({"uri": "paint.png"})").glb());
  }

  ScratchFolder folder_;
  ContentCache content_{folder_.path()};
};

TEST_F(Content, AModelLoadedTwiceSharesItsPartsButNotItsNodes) {
  const Model one = content_.load<Model>("ship.glb");
  first<Transform>(one)->setTranslation({1, 2, 3});
  const Model two = content_.load<Model>("./elsewhere/../ship.glb");
  EXPECT_NE(first<Shape>(one), first<Shape>(two));
  EXPECT_EQ(first<Transform>(two)->translation(), Vec3(0));
  EXPECT_EQ(first<Shape>(one)->mesh(), first<Shape>(two)->mesh());
  EXPECT_EQ(first<Shape>(one)->material(), first<Shape>(two)->material());
  EXPECT_NE(first<Shape>(two)->material()->texture(TextureSlot::BaseColor)->image(), nullptr);
}

TEST_F(Content, IsReadOnceUntilItIsForgotten) {
  const std::shared_ptr<Image> image = content_.load<Image>("paint.png");
  const std::uintmax_t length = file_size(folder_ / "paint.png");
  EXPECT_EQ(content_.load<FileLength>("paint.png").bytes, length);
  std::filesystem::remove(folder_ / "paint.png");
  EXPECT_EQ(content_.load<Image>(folder_ / "paint.png"), image);
  EXPECT_EQ(content_.load<FileLength>("paint.png").bytes, length);
  content_.forget("paint.png");
  EXPECT_THAT([&] { content_.load<Image>("paint.png"); }, throwsWith("paint.png", "No such file"));
  writeImage(folder_ / "paint.png", image->data());
  EXPECT_NE(content_.load<Image>("paint.png"), image);
}

TEST_F(Content, ANameBelowAnotherRootIsAnotherFile) {
  content_.load<Model>("ship.glb");
  content_.setRoot(folder_ / "level2");
  EXPECT_THAT([&] { content_.load<Model>("ship.glb"); }, throwsWith("level2", "ship.glb"));
  EXPECT_THAT([&] { content_.load<Font>("../ship.glb"); }, throwsWith("ship.glb"));
}

TEST_F(Content, BehavioursShareTheirScenesCache) {
  struct Ship : BehaviourOf<Group> {
    void loadContent(const FrameContext& /*frame*/, ContentCache& content) override {
      node().addChild(content.load<Model>("ship.glb").root);
    }
  };
  Scene scene;
  scene.content().setRoot(folder_.path());
  const auto left = scene.root().add<Group>();
  const auto right = scene.root().add<Group>();
  left->attach<Ship>();
  right->attach<Ship>();
  FrameLoop(scene).runFor(1);
  ASSERT_EQ(left->childCount(), 1);
  EXPECT_NE(left->child(0), right->child(0));
  EXPECT_EQ(find<Shape>(*left)->mesh(), find<Shape>(*right)->mesh());
}

}  // namespace
}  // namespace test
}  // namespace coppice
