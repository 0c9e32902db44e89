#include <limits>

#include "coppice/scene/effect_groups.h"
#include "coppice/scene/label.h"
#include "coppice/scene/vertex_sets.h"

#include "render/stage.h"

namespace coppice::test {
namespace {

using Lines = Stage;
using Points = Stage;
using Outlines = Stage;
using Labels = Stage;
using Huds = Stage;

constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();

Box pixels(int left, int top, int right, int bottom) {
  return {{left, top, 0}, {right, bottom, 0}};
}

std::shared_ptr<LineSet> segment(const Vec3f& from, const Vec3f& to, float width) {
  auto line = make<LineSet>(LineData{{from, to}, {{0, 1}}});
  line->setWidth(width);
  return line;
}

TEST_F(Lines, HaveTheirWidthInPixelsAtAnyAngleAndRatio) {
  const auto turn = scene_.root().add<Transform>();
  const auto line = segment({-50, 0.01, 0}, {50, 0.01, 0}, 1);
  turn->addChild(line);
  options_.view = frontView(Projection::Perspective);
  for (const float width : {1, 4, 15}) {
    line->setWidth(width);
    EXPECT_EQ(areaOf(render()), 64 * width);
  }
  options_.pixelRatio = 2;
  options_.samples = 4;
  turn->setRotation(0.3, Axis::Z);
  EXPECT_NEAR(areaOf(render()), 64 * 30 / std::cos(0.3), 10);
}

TEST_F(Lines, ThatPassBehindTheCameraKeepTheirWidth) {
  scene_.root().addChild(segment({0, -1, 20}, {0, -1, -100}, 4));
  options_.view = frontView(Projection::Perspective);
  EXPECT_TRUE(isNear(inkOf(render()), pixels(30, 31, 33, 63)));
}

TEST_F(Lines, TakeTheMaterialTimesTheVertexColourAndSkipWhatIsNotFinite) {
  const auto lines =
      scene_.root().add<LineSet>(LineData{{{-1, 0, 0}, {1, 0, 0}, {notANumber, 1, 0}},
                                          {{0, 1}, {1, 2}},
                                          {{1, 1, 0, 1}, {1, 0, 1, 1}, Rgba(1)}});
  lines->setMaterial(make<PhongMaterial>(Color(0.5, 1, 1)));
  lines->setWidth(2);
  const Picture picture = render();
  EXPECT_TRUE(shows(picture, 15, 31, {0.5, 1 - 15.5 / 64, 15.5 / 64}));
  EXPECT_TRUE(isNear(inkOf(picture), pixels(0, 31, 63, 32)));
}

TEST_F(Lines, ShowWholeOnTheFaceThatTheyLieOnButNotThroughOthers) {
  const auto slope = place(quadMesh(9), unlit(black));
  slope->setRotation(-1, Axis::X);
  slope->addChild(segment({-2, 0, 0}, {2, 0, 0}, 6));
  EXPECT_EQ(areaOf(render()), 64 * 6);
  place(quadMesh(), unlit(black), {1, 0, 1});
  EXPECT_EQ(areaOf(render()), 32 * 6);
}

TEST_F(Lines, OfABoundsGroupFrameItsChildren) {
  const auto group = scene_.root().add<BoundsGroup>(Stroke{green, 2});
  place(sphereMesh({.radius = 0.5}), unlit(red), Vec3(0), group.get());
  const Picture picture = render();
  EXPECT_TRUE(isNear(inkOf(picture, 1), pixels(15, 15, 48, 48)));
  EXPECT_TRUE(shows(picture, 32, 32, red));
}

TEST_F(Points, HaveTheirSizeAndColourAndSkipWhatIsNotFinite) {
  const float endless = std::numeric_limits<float>::infinity();
  const auto points = scene_.root().add<PointSet>(
      Array<Vec3f>{{-0.5, 0.5, 0}, {notANumber, 0, 0}, {0, 0, endless}, {0.5, 0, 0}},
      Array<Rgba>{{red, 1}, Rgba(1), Rgba(1), {green, 1}});
  points->setPointSize(6);
  const Picture picture = render();
  EXPECT_TRUE(isNear(inkOf(picture, 0), pixels(13, 13, 18, 18)));
  EXPECT_EQ(areaOf(picture, 1), 36);
  EXPECT_EQ(areaOf(picture, 2), 0);
}

TEST_F(Points, UploadOnlyWhatIsAppendedOrReplaced) {
  const auto points = scene_.root().add<PointSet>(std::vector<Vec3f>(10'000, Vec3f(-0.5, 0, 0)));
  points->setPointSize(2);
  EXPECT_GT(render().stats.bytesUploaded, 120'000);

  points->append(std::array{Vec3f(0.5, 0, 0)});
  points->replace(7, std::array{Vec3f(0, 0.5, 0)});
  const Picture picture = render();
  EXPECT_LT(picture.stats.bytesUploaded,
            onOpenGl() ? 200 : 130'000);  // The rasteriser only appends.
  EXPECT_EQ(areaOf(picture), 3 * 4);

  points->append(std::vector<Vec3f>(50'000, Vec3f(0, -0.5, 0)));  // Beyond any spare room.
  EXPECT_EQ(areaOf(render()), 4 * 4);
}

TEST_F(Outlines, SurroundTheSilhouetteEvenlyInTheirOwnColours) {
  const auto first = scene_.root().add<HighlightGroup>(Stroke{green, 3});
  place(sphereMesh({.radius = 0.25}), unlit(red), {-0.5, 0, 0}, first.get());
  const auto second = scene_.root().add<HighlightGroup>(Stroke{blue, 2});
  place(boxMesh(Vec3(0.5)), unlit(red), {0.5, 0, 0}, second.get());
  place(boxMesh(Vec3(0.5)), unlit(red), {0.5, 0.25, -1}, second.get());
  options_.samples = 4;
  const Picture picture = render();
  EXPECT_NEAR(areaOf(picture, 1), pi * (11 * 11 - 8 * 8), 12);
  EXPECT_TRUE(isNear(inkOf(picture, 2), pixels(38, 14, 57, 41)));
  for (int y = 16; y < 40; ++y) EXPECT_TRUE(shows(picture, 48, y, red));
}

TEST_F(Labels, ASpriteOnTheScreenIsCopiedExactlyAtAnyDistance) {
  const auto image = make<Image>(
      rgbaImage({2, 2}, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 0}));
  const auto holder = scene_.root().add<Transform>();
  holder->setRotation(1, Axis::Y);
  holder->add<Sprite>(image, LabelStyle{.anchor = Anchor::TopLeft, .shift = {3, -5}});
  options_.view = frontView(Projection::Perspective);
  for (const double z : {0, -50}) {
    holder->setTranslation({0, 0, z});
    const Picture picture = render();
    EXPECT_TRUE(shows(picture, 35, 37, red));
    EXPECT_TRUE(shows(picture, 36, 37, green));
    EXPECT_TRUE(shows(picture, 35, 38, blue));
    EXPECT_TRUE(shows(picture, 36, 38, black));
  }
}

TEST_F(Labels, ASpriteInTheWorldIsSizedInItsUnitsAndTinted) {
  scene_.root().add<Sprite>(make<Image>(ImageData({2, 1}, 1, Array<std::uint8_t>{255, 255})),
                            LabelStyle{0.5, LabelSpace::World, {1, 0, 0, 0.5}});
  const Picture picture = render();
  EXPECT_TRUE(isNear(inkOf(picture), pixels(16, 24, 47, 39)));
  EXPECT_TRUE(shows(picture, 30, 30, red * 0.5F));
}

TEST_F(Labels, TextHasTheFontsShapesTheRightWayUp) {
  // In DejaVu Sans, of 2048 units an em, an L is 929 by 1493, with a stem of 202 and a foot of 170.
  const auto text = scene_.root().add<Text>("L", LabelStyle{.size = 48});
  const double unit = 48.0 / 2048;
  const Picture picture = render();
  const Box ink = inkOf(picture);
  EXPECT_TRUE(isNear(Vec2(ink.size()), Vec2(929, 1493) * unit, 1.5));
  EXPECT_NEAR(areaOf(picture), (202 * 1493 + 727 * 170) * unit * unit, 6);
  EXPECT_TRUE(
      shows(picture, static_cast<int>(ink.max.x) - 3, static_cast<int>(ink.max.y) - 2, white));
  EXPECT_TRUE(
      shows(picture, static_cast<int>(ink.max.x) - 3, static_cast<int>(ink.min.y) + 2, black));

  text->setStyle({.size = 1.5, .space = LabelSpace::World});
  EXPECT_NEAR(areaOf(render()), areaOf(picture), 3);
}

TEST_F(Labels, TextShowsOverASpriteAtTheSamePlace) {
  scene_.root().add<Text>("L", LabelStyle{.size = 48, .color = {red, 1}});
  const double alone = areaOf(render());
  scene_.root().add<Sprite>(make<Image>(rgbaImage({1, 1}, {0, 0, 255, 255})),
                            LabelStyle{.size = 64});
  const Picture picture = render();
  EXPECT_NEAR(areaOf(picture), alone, 0.5);
  EXPECT_NEAR(areaOf(picture, 2), 64 * 64 - alone, 2);
}

TEST_F(Labels, TextSurvivesTheGrowthOfItsAtlas) {
  scene_.root().add<Text>("Ag");
  const Picture before = render();
  std::string many;
  for (int code = 0x100; code < 0x1C0; ++code) {
    many += {static_cast<char>(0xC0 | code >> 6), static_cast<char>(0x80 | (code & 0x3F))};
  }
  const auto other = scene_.root().add<Text>(many);
  EXPECT_GT(areaOf(render()), areaOf(before) + 20);
  other->detach();
  EXPECT_LE(levelsBetween(render(), before), 1);
}

TEST_F(Labels, TinyTextShowsNothingOfOtherGlyphs) {
  scene_.root().add<Text>("Hello", LabelStyle{0.04F, LabelSpace::World});
  options_.samples = 4;
  const Picture fresh = renderImage(scene_, options_);
  Scene other;
  other.root().add<Text>("#H@e%lWoM");
  renderer_.render(other, options_);
  EXPECT_GT(areaOf(fresh), 0);
  EXPECT_LE(levelsBetween(render(), fresh), 1);
}

TEST_F(Huds, AreUnlitInChildOrderWhateverTheCamera) {
  place(quadMesh(9), unlit(blue), {0, 0, 4});
  const auto hud = scene_.root().add<ViewportOverlay>();
  place(boxMesh(), make<PhongMaterial>(red), {0, 0, 100}, hud.get());
  place(quadMesh(1), unlit(green, 0.5), {0.5, 0.5, -100}, hud.get());
  options_.view = frontView(Projection::Perspective);
  const Picture picture = render();
  EXPECT_TRUE(isNear(inkOf(picture, 0), pixels(16, 16, 47, 47)));
  EXPECT_TRUE(shows(picture, 20, 40, red));
  EXPECT_TRUE(shows(picture, 40, 20, {0.5, 0.5, 0}));
  EXPECT_TRUE(shows(picture, 60, 5, {0, 0.5, 0.5}));
}

TEST_F(Huds, InPixelsScaleWithThePixelRatio) {
  const auto hud = scene_.root().add<ViewportOverlay>(Anchor::TopRight);
  place(quadMesh(4), unlit(red), {-5, -3, 0}, hud.get());
  hud->addChild(segment({-99, -10, 0}, {9, -10, 0}, 2));
  EXPECT_TRUE(isNear(inkOf(render()), pixels(0, 1, 63, 10)));
  options_.pixelRatio = 2;
  const Picture picture = render();
  EXPECT_TRUE(isNear(inkOf(picture, 1), pixels(0, 18, 63, 21)));
  EXPECT_EQ(areaOf(picture), 8 * 8 + 4 * 64);
  EXPECT_TRUE(shows(picture, 50, 2, red));
}

}  // namespace
}  // namespace coppice::test
