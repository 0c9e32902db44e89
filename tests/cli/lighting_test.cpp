#include "coppice/codecs/image_file.h"
#include "coppice/geometry/primitives.h"
#include "coppice/io/save.h"
#include "coppice/scene/light.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/transform.h"

#include "cli/command_test.h"

namespace coppice::test {
namespace {

using testing::HasSubstr;

/// A box that floats over a floor, seen from above.
class RenderLit : public CommandTest {
 protected:
  void SetUp() override {
    const auto paint = make<PbrMaterial>(Color(0.5F));
    model_->add<Shape>(planeMesh({.size = Vec2(8)}), paint);
    model_->add<Transform>(Trs{.translation = {1, 1, 0}})->add<Shape>(boxMesh(Vec3(0.5)), paint);
  }

  void addBulb(const Vec3& position, float candelas) {
    const auto bulb = model_->add<Transform>(Trs{.translation = position})->add<PointLight>();
    bulb->setUnits(LightUnits::Photometric);
    bulb->setIntensity(candelas);
  }

  Outcome render(const std::string& options) {
    save(model_, folder_ / "lit.glb");
    Outcome outcome =
        run("render lit.glb -o a.png --size 33x33 --samples 1 --eye 0,9,0.1 "
            "--target 0,0,0 " +
            options);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return outcome;
  }

  /// Where a bulb at (2, 2, 0) throws the box's shadow.
  float middle() const { return readImage(folder_ / "a.png").pixel(16, 16).r; }

  std::shared_ptr<Group> model_ = make<Group>();
};

TEST_F(RenderLit, SwitchesOnTheShadowsOfTheFilesLights) {
  addBulb({2, 2, 0}, 10);
  EXPECT_EQ(render("--environment-intensity 0").errors, "");
  EXPECT_GT(middle(), 0.3);
  render("--environment-intensity 0 --shadows");
  EXPECT_EQ(middle(), 0);
}

TEST_F(RenderLit, HintsAtAFittedExposureAndReportsIt) {
  addBulb({2, 6, 0}, 54'351);
  EXPECT_THAT(render("").errors, HasSubstr("--exposure auto"));
  EXPECT_EQ(middle(), 1);
  EXPECT_EQ(render("--exposure 1").errors, "");

  const std::string line = render("--exposure auto").output;
  EXPECT_NEAR(linearFromSrgb(middle()), 0.45, 0.1);
  const std::string fitted = textOf("a.png");
  const std::size_t start = line.find("exposure ") + 9;
  render("--exposure " + line.substr(start, line.find(',', start) - start));
  EXPECT_EQ(textOf("a.png"), fitted);
}

TEST_F(RenderLit, ASequenceHasOneExposure) {
  addBulb({3, 2, 0}, 5000);
  const std::string lines = render("--exposure auto --turntable --frames 3").output;
  const std::size_t start = lines.find("exposure ");
  const std::string first = lines.substr(start, lines.find(',', start) - start + 1);
  EXPECT_THAT(lines, HasSubstr("a_0002.png: 33x33, " + first));
  EXPECT_THAT(first, HasSubstr("exposure 0.0"));
}

TEST_F(RenderLit, WarnsOnceWhenTheShadowMapsRunOut) {
  for (int bulb = 0; bulb < 130; ++bulb) addBulb({0.01 * bulb, 50, 0}, 10);
  const std::string errors = render("--shadows --turntable --frames 2").errors;
  EXPECT_THAT(errors, testing::StartsWith("warning: 2 lights cast no shadow"));
  EXPECT_EQ(std::ranges::count(errors, '\n'), 1);
}

TEST_F(RenderLit, TurnsAndScalesThePanorama) {
  const std::vector<float> halves{0.2F, 0.2F, 0.2F, 0.2F, 0.8F, 0.8F, 0.8F, 0.8F};
  writeImage(folder_ / "sky.hdr", ImageData({8, 1}, 1, halves));
  const auto seen = [&](const std::string& options) {
    succeed(
        "render a.glb -o a.png --size 33x33 --environment sky.hdr --show-environment "
        "--eye 5,0,0 --target 6,0,0 " +
        options);
    return linearFromSrgb(middle());
  };
  EXPECT_NEAR(seen(""), 0.8, 0.02);
  EXPECT_NEAR(seen("--environment-rotation 180"), 0.2, 0.02);
  EXPECT_NEAR(seen("--environment-intensity 0.5"), 0.4, 0.02);
}

TEST_F(RenderLit, RefusesWrongEffects) {
  for (const std::string option :
       {"--bloom -1", "--occlusion-radius wide", "--ground --no-ground", "--exposure bright",
        "--environment-intensity -1", "--shadows --no-shadows"}) {
    expectFailure("render absent.glb -o a.png " + option, 2, option.substr(0, option.find(' ')));
  }
}

}  // namespace
}  // namespace coppice::test
