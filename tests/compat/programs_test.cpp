#include <cmath>
#include <sstream>

#include "coppice/codecs/image_file.h"
#include "coppice/core/file.h"

#include "core/text.h"
#include "support/expect.h"
#include "support/x_display.h"

namespace coppice::test {
namespace {

class Release1Programs : public testing::Test {
 protected:
  void start(const std::vector<std::string>& words) { process_.emplace(words, folder_ / "log"); }

  /// What it printed, once it has ended well.
  std::string output() {
    eventually([&] { return process_->status().has_value(); });
    std::string text(detail::asText(readFile(folder_ / "log")));
    EXPECT_EQ(process_->status(), 0) << text;
    return text;
  }

  /// Holds a key until the window has changed.
  static void hold(const std::string& key, Size size) {
    ImageData before;
    ASSERT_TRUE(eventually([&] { return std::exchange(before, screenshot(size)) == before; }));
    xdotool("keydown " + key + " sleep 0.3");
    EXPECT_TRUE(eventually([&] { return screenshot(size) != before; }));
    xdotool("keyup " + key);
  }

  OwnDisplay display_;
  ScratchFolder folder_;
  std::optional<Process> process_;
};

TEST_F(Release1Programs, TheRobotViewerMovesTheChosenJoint) {
  start({ROBOT_VIEWER, COPPICE_SOURCE "/tests/compat/1.0/robot_viewer/arm.urdf"});
  xdotool("search --sync --onlyvisible --name Robot windowfocus --sync key Tab Tab");
  hold("Right", {800, 600});
  xdotool("key Escape");

  const std::string text = output();
  EXPECT_THAT(text, testing::HasSubstr("waist\t0.000\nshoulder\t0.000\nelbow\t"));
  std::istringstream words(text.substr(text.find("elbow")));
  std::string word;
  double elbow = 0;
  Vec3 hand(0);
  words >> word >> elbow >> word >> word >> hand.x >> hand.y >> hand.z;
  EXPECT_GT(elbow, 0);
  EXPECT_TRUE(isNear(hand, {0.4 * std::cos(elbow), 0, 0.7 - 0.4 * std::sin(elbow)}, 2e-3));
}

TEST_F(Release1Programs, TheGameCanBeWon) {
  start({GEMS, "1", "--play", folder_ / "a.png"});
  EXPECT_EQ(output(), "14 of 14 gems. You win!\n");
  const Vec4f ball = readImage(folder_ / "a.png").pixel(480, 270);
  EXPECT_GT(ball.r, 1.5 * ball.g) << "the camera follows the red ball";
}

TEST_F(Release1Programs, TheGameRunsInAWindow) {
  start({GEMS});
  xdotool("search --sync --onlyvisible --name Gems windowfocus --sync");
  EXPECT_TRUE(eventually([&] {
    const Vec4f ball = screenshot({960, 540}).pixel(480, 270);
    return ball.r > 1.5 * ball.g;
  }));
  xdotool("key Escape");
  EXPECT_THAT(output(), testing::HasSubstr("0 of 14 gems\n"));
}

}  // namespace
}  // namespace coppice::test
