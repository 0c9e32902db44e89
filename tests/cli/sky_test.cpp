#include "coppice/codecs/image_file.h"

#include "cli/command_test.h"
#include "support/graph_xml.h"

namespace coppice::test {
namespace {

/// The graph has a sky, and two cameras: "beach" at x = 3, and "peak" at x = 7.
class GraphWithSettings : public CommandTest {
 protected:
  void SetUp() override {
    const std::string text =
        GraphXml()
            .node("beach", "Scene::Camera", {{"name", "beach"}, {"position", "3,0,0"}})
            .node("peak", "Scene::Camera", {{"name", "peak"}, {"position", "7,0,0"}})
            .node("sky", "Scene::Sky", {{"sunElevation", "0"}, {"cloudCover", "0.5"}})
            .node("all", "Geometry::Join",
                  {{"count", "3"},
                   {"geometry1", "<beach.geometry"},
                   {"geometry2", "<peak.geometry"},
                   {"geometry3", "<sky.geometry"}})
            .output("geometry", "Geometry::Geometry", "all.geometry")
            .text();
    writeFile(folder_ / "g.xml", text);
  }

  double eyeX(const std::string& arguments) {
    succeed("render --ids ids.npy --size 8x8 " + arguments);
    return nlohmann::json::parse(textOf("ids.json"))["pose"]["world_from_camera"][0][3];
  }

  ImageData picture(const std::string& arguments) {
    succeed("render -o a.png --size 16x16 " + arguments);
    return readImage(folder_ / "a.png");
  }
};

TEST_F(GraphWithSettings, IsSeenThroughItsFirstCamera) {
  EXPECT_EQ(eyeX("g.xml"), 3);
  EXPECT_EQ(eyeX("g.xml --camera peak"), 7);
  EXPECT_EQ(eyeX("g.xml --eye 9,0,0"), 9);
}

TEST_F(GraphWithSettings, KeepsThemWhenConverted) {
  succeed("convert g.xml g.glb");
  EXPECT_EQ(picture("g.glb --camera beach"), picture("g.xml"));
}

TEST_F(GraphWithSettings, HasItsSkyChangedByOptions) {
  const ImageData own = picture("g.xml");
  EXPECT_EQ(picture("g.xml --haze 100"), own);  // There is nothing to be hazy.
  EXPECT_NE(picture("g.xml --clouds 0"), own);
  EXPECT_GT(picture("g.xml --sun 0,60").pixel(8, 15).b, own.pixel(8, 15).b + 0.1);
  expectFailure("render g.xml -o a.png --sun 0,91", 2, "from -90 to 90");
}

}  // namespace
}  // namespace coppice::test
