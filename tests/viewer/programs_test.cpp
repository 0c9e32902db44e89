#include <memory>

#include <fmt/core.h>

#include "coppice/core/file.h"
#include "coppice/scene/effect_groups.h"
#include "coppice/scene/view.h"

#include "core/text/text.h"
#include "support/expect.h"
#include "support/gltf_file.h"
#include "support/scoped_variable.h"
#include "support/x_display.h"

namespace coppice::test {
namespace {

const Color pureGreen(0, 1, 0);
const Color pureBlue(0, 0, 1);
const Color errorRed(1, 0.35F, 0.3F);
constexpr Size windowSize{640, 400};

/// Runs `coppice view` on `a.glb`, a green triangle.
class ViewCommand : public testing::Test {
 protected:
  ViewCommand() {
    useOwnDisplay();
    file_.set("/extensionsUsed", R"(["KHR_materials_unlit"])").set("@/material", 0);
    save("a.glb", pureGreen);
  }

  void save(const char* name, const Color& color) {
    file_.set("/materials", fmt::format(R"([{{"extensions": {{"KHR_materials_unlit": {{}}}},
        "pbrMetallicRoughness": {{"baseColorFactor": [{}, {}, {}, 1]}}}}])",
                                        color.r, color.g, color.b));
    writeFile(folder_ / name, file_.glb());
  }

  void launch(const std::vector<std::string>& words) {
    process_ = std::make_unique<Process>(words, folder_ / "log");
  }

  void start(std::vector<std::string> more = {}) {
    more.insert(more.begin(), {COPPICE_COMMAND, "view", "--size=640x400", "--samples=1",
                               (folder_ / "a.glb").string()});
    launch(more);
    ASSERT_TRUE(appears(pureGreen)) << log();
  }

  int count(const Color& color) const { return pixelsOf(screenshot(size_), color); }
  bool appears(const Color& color) const {
    return eventually([&] { return count(color) > 0; });
  }
  bool vanishes(const Color& color) const {
    return eventually([&] { return count(color) == 0; });
  }

  std::optional<int> exitStatus() {
    eventually([&] { return process_->status().has_value(); });
    return process_->status();
  }

  void expectEscapeToClose() {
    xdotool("key Escape");
    EXPECT_EQ(exitStatus(), 0) << log();
    EXPECT_TRUE(vanishes(pureGreen));
  }

  std::string log() const { return std::string(detail::asText(readFile(folder_ / "log"))); }

  ScratchFolder folder_;
  GltfFile file_;
  Size size_ = windowSize;
  std::unique_ptr<Process> process_;
};

TEST_F(ViewCommand, TheDeviceOptionBeatsTheVariable) {
  const ScopedVariable variable("COPPICE_DEVICE", "tpu");
  for (const char* device : {"--device=cpu", "--device=opengl"}) {
    start({device});
    expectEscapeToClose();
  }
  launch({COPPICE_COMMAND, "view", (folder_ / "a.glb").string()});
  EXPECT_EQ(exitStatus(), 1);
  EXPECT_THAT(log(), testing::HasSubstr("COPPICE_DEVICE=tpu"));
}

TEST_F(ViewCommand, ReloadsAndOutlivesABrokenFile) {
  start();
  const int area = count(pureGreen);
  writeFile(folder_ / "a.glb", Bytes{'g', 'l', 'T', 'F', 2});
  ASSERT_TRUE(appears(errorRed));
  EXPECT_THAT(log(), testing::HasSubstr("a.glb"));
  EXPECT_GT(count(pureGreen), 0);

  save("a.glb", pureBlue);
  EXPECT_TRUE(eventually([&] { return count(pureBlue) == area; }));
  EXPECT_EQ(count(errorRed), 0);
  expectEscapeToClose();
}

TEST_F(ViewCommand, ShowsADroppedFileUnlessItIsBroken) {
  start();
  writeFile(folder_ / "broken.glb", Bytes{'n', 'o'});
  dropFile(folder_ / "broken.glb");
  ASSERT_TRUE(appears(errorRed));
  EXPECT_GT(count(pureGreen), 0);

  file_.set("/nodes/0/translation", "[100, 0, 0]");
  save("b.glb", pureBlue);
  dropFile(folder_ / "b.glb");
  EXPECT_TRUE(appears(pureBlue));
  EXPECT_TRUE(vanishes(errorRed));
  EXPECT_EQ(count(pureGreen), 0);
  expectEscapeToClose();
}

TEST_F(ViewCommand, ShowsSeveralFiles) {
  file_.set("/nodes/0/translation", "[1.5, 0, 0]");
  save("b.glb", pureBlue);
  start({(folder_ / "b.glb").string()});
  EXPECT_TRUE(appears(pureBlue));
}

TEST_F(ViewCommand, FitsTheExposureToAFilesOwnLights) {
  file_.set("/extensionsUsed", R"(["KHR_lights_punctual"])")
      .set("/extensions/KHR_lights_punctual/lights",
           R"([{"type": "directional", "intensity": 1e5}])")
      .set("/nodes/0/extensions/KHR_lights_punctual/light", 0)
      .set("/materials", R"([{"pbrMetallicRoughness":
          {"baseColorFactor": [0.05, 0.5, 0.05, 1], "metallicFactor": 0}}])");
  writeFile(folder_ / "a.glb", file_.glb());
  launch({COPPICE_COMMAND, "view", "--size=640x400", "--samples=1", (folder_ / "a.glb").string()});
  EXPECT_TRUE(eventually([&] {
    const Vec4f shown = screenshot(size_).pixel(330, 300);
    return std::abs(linearFromSrgb(shown.g) - 0.54F) < 0.06F && linearFromSrgb(shown.r) < 0.1F;
  })) << log();
}

TEST_F(ViewCommand, KeepsSomeSkyWhereStrongLightsDoNotReach) {
  file_.set("/extensionsUsed", R"(["KHR_lights_punctual"])")
      .set("/extensions/KHR_lights_punctual/lights",
           R"([{"type": "directional", "intensity": 1e5, "color": [0, 1, 0]}])")
      .set("/nodes/0/extensions/KHR_lights_punctual/light", 0)
      .set("/materials", R"([{"pbrMetallicRoughness": {"metallicFactor": 0}}])");
  writeFile(folder_ / "a.glb", file_.glb());
  launch({COPPICE_COMMAND, "view", "--size=640x400", "--samples=1", (folder_ / "a.glb").string()});
  EXPECT_TRUE(eventually([&] {
    const Vec4f shown = screenshot(size_).pixel(330, 300);
    return shown.g > 0.9F && std::abs(linearFromSrgb(shown.r) - 0.08F) < 0.04F;
  })) << log();
}

TEST_F(ViewCommand, OutlinesWhatIsClicked) {
  start();
  xdotool("mousemove 260 250 click 1");
  EXPECT_TRUE(appears(Stroke().color));
  xdotool("mousemove 630 10 click 1");
  EXPECT_TRUE(vanishes(Stroke().color));
}

TEST_F(ViewCommand, CyclesThroughTheCameras) {
  file_.set("/cameras", R"([{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}])")
      .set("/nodes/1", R"({"camera": 0, "translation": [0, 0, -5]})")
      .set("/scenes/0/nodes", "[0, 1]");
  save("a.glb", pureGreen);
  start();
  xdotool("key c");
  EXPECT_TRUE(vanishes(pureGreen));
  xdotool("key c");
  EXPECT_TRUE(appears(pureGreen));
}

TEST_F(ViewCommand, KeepsTheCameraAndTheTimeOverAReload) {
  const int times = file_.addAccessor<float>("SCALAR", {0, 1});
  const int places = file_.addAccessor<float>("VEC3", {-100, 0, 0, 100, 0, 0});
  file_
      .set("/animations", fmt::format(R"([{{"samplers": [{{"input": {}, "output": {}}}],
      "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "translation"}}}}]}}])",
                                      times, places))
      .set("/cameras", R"([{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}])")
      .set("/nodes/1", R"({"camera": 0, "translation": [0, 0, 12]})")
      .set("/scenes/0/nodes", "[0, 1]");
  save("a.glb", pureGreen);
  start({"--time=0.5"});
  const int framedArea = count(pureGreen);
  xdotool("key c");
  int area = 0;
  ASSERT_TRUE(eventually([&] {
    const int before = std::exchange(area, count(pureGreen));
    return before == area && area > 0 && area < framedArea / 2;
  }));
  save("a.glb", pureBlue);
  EXPECT_TRUE(eventually([&] { return count(pureBlue) == area; }));
}

TEST_F(ViewCommand, OutlivesAFileThatFailsOnlyOnceItIsShown) {
  start();
  file_.set("/nodes/0/scale", "[1e300, 1e300, 1e300]");
  save("a.glb", pureBlue);
  ASSERT_TRUE(vanishes(pureGreen));
  xdotool("key Home");  // No camera can frame it.
  EXPECT_TRUE(appears(errorRed));
  EXPECT_TRUE(appears(pureGreen));
  EXPECT_THAT(log(), testing::HasSubstr("a.glb"));
  expectEscapeToClose();
}

TEST_F(ViewCommand, PlaysClips) {
  const int times = file_.addAccessor<float>("SCALAR", {0, 1});
  const int places = file_.addAccessor<float>("VEC3", {50, 0, 0, 60, 0, 0});
  file_.set("/animations", fmt::format(R"([{{"samplers": [{{"input": {}, "output": {}}}],
      "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "translation"}}}}]}}])",
                                       times, places));
  save("a.glb", pureGreen);
  start();
  xdotool("key space");
  EXPECT_TRUE(vanishes(pureGreen));
  xdotool("key n");
  EXPECT_TRUE(appears(pureGreen));
  expectEscapeToClose();

  start({"--time=0.5"});  // It frames that pose, far from the rest pose.
  xdotool("key n");
  EXPECT_TRUE(vanishes(pureGreen));
}

TEST_F(ViewCommand, FillsADenseScreen) {
  start();
  const int area = count(pureGreen);
  expectEscapeToClose();

  size_ = {2 * windowSize.width, 2 * windowSize.height};
  setDotsPerInch(192);
  start();
  setDotsPerInch(96);
  EXPECT_NEAR(count(pureGreen), 4 * area, area / 10.0);
  xdotool("mousemove 520 500 click 1");
  EXPECT_TRUE(appears(Stroke().color));
}

TEST_F(ViewCommand, SaysWhatIsMissing) {
  launch({"env", "-u", "DISPLAY", COPPICE_COMMAND, "view", (folder_ / "a.glb").string()});
  EXPECT_EQ(exitStatus(), 1);
  EXPECT_THAT(log(), testing::HasSubstr("needs a display"));

  launch({COPPICE_COMMAND, "view", (folder_ / "absent.glb").string()});
  EXPECT_EQ(exitStatus(), 1);
  EXPECT_THAT(log(), testing::HasSubstr("absent.glb"));

  launch({COPPICE_COMMAND, "view"});
  EXPECT_EQ(exitStatus(), 2);
}

#ifdef ORBITING_SHIPS
using ShipsExample = ViewCommand;

TEST_F(ShipsExample, EachKeyTurnsShipsAndEscapeLeaves) {
  size_ = {1280, 720};
  launch({ORBITING_SHIPS});
  ASSERT_TRUE(appears({0.2F, 0.75F, 1})) << "the flames";
  for (const std::string key : {"e", "w", "q"}) {
    ImageData before;
    ASSERT_TRUE(eventually([&] { return std::exchange(before, screenshot(size_)) == before; }));
    xdotool("keydown " + key);
    EXPECT_TRUE(eventually([&] { return screenshot(size_) != before; })) << key;
    xdotool("keyup " + key);
  }
  expectEscapeToClose();
}

TEST_F(ShipsExample, TheArrowSticksAndComesOffWithoutJumping) {
  size_ = {1280, 720};
  launch({ORBITING_SHIPS});
  ASSERT_TRUE(appears({0.2F, 0.75F, 1})) << "the flames";
  const auto pixelOf = [&](const Vec3& point) {
    const View view{.worldFromCamera = lookAt({4, 7, 12}, {0, -1, 0})};
    return glm::ivec2(view.pixelOf(point, size_).value_or(Vec2(0)));
  };
  const glm::ivec2 head = pixelOf({2.5, 1.8, 0});
  const auto arrowIsHome = [&] {
    const Vec4f color = screenshot(size_).pixel(head.x, head.y);
    return color.r > 0.5F && color.b < color.r / 2;
  };
  const glm::ivec2 ship = pixelOf(Vec3(0));
  const std::string clickShip = fmt::format("mousemove {} {} click 1", ship.x, ship.y);
  const int unoutlined = count(Stroke().color);
  const auto outlined = [&] { return count(Stroke().color) > unoutlined + 100; };

  xdotool(clickShip);
  ASSERT_TRUE(eventually(outlined));
  EXPECT_TRUE(arrowIsHome());
  xdotool("mousemove 1270 10 click 1");
  ASSERT_TRUE(eventually(std::not_fn(outlined)));
  EXPECT_TRUE(arrowIsHome());
  xdotool(clickShip + " keydown q");
  EXPECT_TRUE(eventually(std::not_fn(arrowIsHome)));
  xdotool("keyup q");
}

using SpinningExample = ViewCommand;

TEST_F(SpinningExample, TurnsTheFile) {
  size_ = {1280, 720};
  launch({SPINNING_MODEL, (folder_ / "a.glb").string()});
  ASSERT_TRUE(appears(pureGreen));
  const int area = count(pureGreen);
  EXPECT_TRUE(eventually([&] { return count(pureGreen) != area; }));
  expectEscapeToClose();
}
#endif

}  // namespace
}  // namespace coppice::test
