#include "coppice/codecs/image_file.h"

#include "cli/command_test.h"

namespace coppice::test {
namespace {

/// The clip "slide" takes the white triangle from x = 2 to x = 10 in 4 s.
class Animated : public CommandTest {
 protected:
  void SetUp() override {
    file_.set("/animations", R"([{}, {"name": "slide",
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])");
    file_.set("/animations/1/samplers/0/input", file_.addAccessor<float>("SCALAR", {0, 4}));
    file_.set("/animations/1/samplers/0/output",
              file_.addAccessor<float>("VEC3", {2, 0, 0, 10, 0, 0}));
    file_.set("@/material", 0).set("/materials/0/doubleSided", "true");
  }

  double leftEdge(const std::string& options) {
    return nlohmann::json::parse(succeed("info a.glb --json " + options))["bounds"]["min"][0];
  }

  void render(const std::string& options) {
    succeed(
        "render a.glb -o a.png --ids ids.npy --size 96x64 --shading base-color --background "
        "0,0,0 " +
        options);
  }

  /// Around the pixels that a frame covers.
  Box inkOf(int frame) const {
    const ImageData image = readImage(folder_ / fmt::format("a_{:04}.png", frame));
    Box ink;
    for (int y = 0; y < 64; ++y) {
      for (int x = 0; x < 96; ++x) {
        if (image.pixel(x, y).r > 0) ink.extend(Vec3(x, y, 0));
      }
    }
    return ink;
  }

  Vec3 eyeOf(int frame) const {
    const std::string legend = textOf(fmt::format("ids_{:04}.json", frame).c_str());
    const nlohmann::json rows = nlohmann::json::parse(legend)["pose"]["world_from_camera"];
    return {double{rows[0][3]}, double{rows[1][3]}, double{rows[2][3]}};
  }

  void expectWithinThePicture(int frames) const {
    for (int frame = 0; frame < frames; ++frame) {
      Box picture{{3, 3, 0}, {92, 60, 0}};
      picture.extend(inkOf(frame));
      EXPECT_FALSE(inkOf(frame).empty()) << frame;
      EXPECT_TRUE(isNear(picture, {{3, 3, 0}, {92, 60, 0}})) << frame;
    }
  }
};

TEST_F(Animated, InfoListsClipsAndPosesByOne) {
  const nlohmann::json report = nlohmann::json::parse(succeed("info a.glb --json"));
  EXPECT_EQ(report["animations"], 2);
  EXPECT_EQ(report["clips"][1], nlohmann::json::parse(R"({"name": "slide", "duration": 4})"));
  EXPECT_THAT(succeed("info a.glb"), testing::HasSubstr("1: \"slide\", 4 s"));
  EXPECT_EQ(leftEdge(""), 0);
  EXPECT_EQ(leftEdge("--animation slide"), 2);
  EXPECT_EQ(leftEdge("--animation 1 --time 1.5"), 5);
  EXPECT_EQ(leftEdge("--animation 1 --time 9"), 10);
  EXPECT_EQ(leftEdge("--time 1"), 0);
}

TEST_F(Animated, WrongChoicesAreRefused) {
  expectFailure("info a.glb --animation fly", 1, "the clips are 0, 1 or 'slide'");
  expectFailure("info a.glb --time soon", 2, "soon");
  expectFailure("render a.glb -o a.png --frames 0", 2, "--frames");
}

TEST_F(Animated, FramesShareOneViewThatFitsThemAll) {
  render("--animation slide --frames 4 --time 2");  // At x = 6, 8, 10 and 4.
  expectWithinThePicture(4);
  EXPECT_EQ(eyeOf(0), eyeOf(3));
  EXPECT_LT(inkOf(3).max.x, inkOf(0).min.x);
  EXPECT_LT(inkOf(1).max.x, inkOf(2).min.x);
  EXPECT_GT(inkOf(2).max.x - inkOf(3).min.x, 70);
  EXPECT_FALSE(std::filesystem::exists(folder_ / "a_0004.png"));
}

TEST_F(Animated, ATurntableCirclesTheScene) {
  render("--turntable --frames 4 --eye 0,1,5 --target 0,0,2");
  EXPECT_TRUE(isNear(eyeOf(1), Vec3(3, 1, 2)));
  EXPECT_TRUE(isNear(eyeOf(2), Vec3(0, 1, -1)));
  render("--turntable --frames 4 --animation slide");
  expectWithinThePicture(4);
  EXPECT_TRUE(isNear((eyeOf(0) + eyeOf(2)) / 2.0, Vec3(5.5, eyeOf(1).y, 0)));
}

TEST_F(Animated, AVideoPlaysTheClipAtItsOwnSpeed) {
  EXPECT_THAT(succeed("render a.glb -o a.mp4 --size 32x32 --animation slide --frames 8"),
              testing::StartsWith("a.mp4: 8 frames at 2 a second, 32x32"));
  expectFailure("render a.glb -o a.mp4", 2, "--frames");
  expectFailure("render a.glb -o a.png --frames 2 --fps 5", 2, "--fps is for a video");
  expectFailure("render a.glb -o a.mp4 --frames 2 --fps 0", 2, "0.01 to 1000");
}

}  // namespace
}  // namespace coppice::test
