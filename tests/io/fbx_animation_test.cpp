#include <cmath>

#include "coppice/scene/light.h"

#include "io/fbx_fixture.h"

namespace coppice::test {
namespace {

TEST_F(Fbx, SwingsAboutItsPivotInMidMotion) {
  model_ = fbxProperty("RotationPivot", "5,0,0") + fbxProperty("PreRotation", "0,0,90") +
           fbxProperty("Lcl Translation", "0,0,7");
  animate(1, "Lcl Rotation", "d|Z", "0,400");
  const Model model = read();
  EXPECT_EQ(model.root->behaviour<Animator>()->clips().at(0).duration(), 2);
  for (const double time : {0.3, 1.0, 1.77}) {
    seek(model, time);
    const double angle = radians(90 + 200 * time);
    EXPECT_TRUE(isNear(placed(model, {6, 0, 0}), {5 + std::cos(angle), std::sin(angle), 7}, 2e-3))
        << time;
  }
}

TEST_F(Fbx, FollowsCubicAndConstantKeys) {
  animate(1, "Lcl Translation", "d|X", "0,8", keyShape(0x408, 0, 12));  // Time cubed.
  animate(add("Model", "Null", 0, "", "", "hop"), "Lcl Translation", "d|X", "1,5", keyShape(0x2));
  animate(add("Model", "Null", 0, "", "", "ease"), "Lcl Translation", "d|X", "0,1",
          keyShape(0x6108));
  const Model model = read();
  for (const double time : {0.4, 1.0, 1.9}) {
    seek(model, time);
    EXPECT_NEAR(placed(model, Vec3(0)).x, time * time * time, 1e-3);
    EXPECT_EQ(placed(model, Vec3(0), "hop").x, 1);
    EXPECT_NEAR(placed(model, Vec3(0), "ease").x, time * time * (3 - time) / 4, 2e-4);
  }
}

TEST_F(Fbx, SkinsAndMorphsInMidMotion) {
  animate(addSkin(), "Lcl Rotation", "d|X", "0,120");
  const int channel = add("Deformer", "BlendShapeChannel", add("Deformer", "BlendShape", 2),
                          "DeformPercent: 50", "", "wide");
  add("Geometry", "Shape", channel, fbxArray("Indexes", "1") + fbxArray("Vertices", "4,0,0"));
  animate(channel, "DeformPercent", "d|DeformPercent", "0,100");
  const Model model = read();
  EXPECT_EQ(firstMesh(model).targets.at(0).name, "wide");
  EXPECT_TRUE(isNear(tightBounds(model), {{0, 0, 0}, {3, 2, 0}}, 1e-6));
  seek(model, 0.5);
  EXPECT_TRUE(isNear(tightBounds(model), {{0, 0, 0}, {2, 1 + std::cos(pi / 6), 0.5}}, 1e-6));
}

TEST_F(Fbx, StepsToTheNextValueJustAfterAKey) {
  animate(1, "Lcl Translation", "d|X", "1,5", keyShape(0x102));
  const Model model = read();
  seek(model, 0);
  EXPECT_EQ(placed(model, Vec3(0)).x, 1);
  seek(model, 0.001);
  EXPECT_EQ(placed(model, Vec3(0)).x, 5);
}

TEST_F(Fbx, ExtrapolatesToTheEndOfItsClip) {
  animate(1, "Lcl Translation", "d|X", "1,5", "Post-Extrapolation: { Type: C Repetition: -1 }");
  objects_ = replaced(objects_, "138558474000", "461861580000");  // The clip ends at 10 s.
  const auto at = [&](const char* extrapolation, double time) {
    const Model model = loadText(replaced(text(), "C Repetition: -1", extrapolation), "a.fbx");
    seek(model, time);
    return placed(model, Vec3(0)).x;
  };
  EXPECT_NEAR(at("C", 6.5), 5, 1e-4);
  EXPECT_NEAR(at("R", 2), 5, 1e-4);
  EXPECT_NEAR(at("R", 6.5), 2, 1e-4);
  EXPECT_NEAR(at("M", 6.5), 4, 1e-4);
  EXPECT_NEAR(at("K", 6.5), 14, 1e-4);
  EXPECT_NEAR(at("A", 6.5), 14, 1e-4);
  EXPECT_NEAR(at("A Repetition: 1", 6.5), 9, 1e-4);
  objects_ = replaced(objects_, "461861580000", "1e30");
  EXPECT_THAT([&] { at("R", 0); }, throwsWith("a.fbx", "Limits::fileBytes"));
}

TEST_F(Fbx, BlendsTheLayersThatAreNotMuted) {
  animate(1, "Lcl Translation", "d|X", "0,8");
  const int stack = layer_ - 1;
  const auto withLayer = [&](const std::string& properties) {
    layer_ = add("AnimationLayer", "", stack, fbxProperties(properties));
    animate(1, "Lcl Translation", "d|X", "20,20");
    const Model model = read();
    seek(model, 1);
    return placed(model, Vec3(0)).x;
  };
  EXPECT_EQ(withLayer(fbxProperty("Weight", "50")), 4 + 10);
  EXPECT_EQ(withLayer(fbxProperty("Mute", "1")), 14);
  EXPECT_EQ(withLayer(fbxProperty("BlendMode", "2") + fbxProperty("Weight", "50")), (14 + 20) / 2);
  EXPECT_EQ(withLayer(fbxProperty("Solo", "1")), 4 + 20);
}

TEST_F(Fbx, KeepsAChildsSizeWhileItsParentShrinksToNothing) {
  const auto addChild = [&](const char* inheritance, const char* name) {
    add("Model", "LimbNode", 1,
        fbxProperties(fbxProperty("InheritType", inheritance) +
                      fbxProperty("Lcl Translation", "3,0,0") +
                      fbxProperty("Lcl Rotation", "0,0,90")),
        "", name);
  };
  addChild("0", "own axes");
  addChild("1", "whole");
  addChild("2", "none");
  model_ = fbxProperty("Lcl Scaling", "2,2,2");
  EXPECT_TRUE(isNear(placed(read(), {1, 1, 0}, "none"), {5, 1, 0}));
  EXPECT_EQ(first<Transform>(read(), "n")->scale(), Vec3(2));

  animate(1, "Lcl Scaling", "d|X", "8,0");
  const Model model = read();
  for (const double scale : {8.0, 3.0, 0.0}) {
    seek(model, 2 - scale / 4);
    EXPECT_TRUE(isNear(placed(model, {1, 1, 0}, "own axes"), {3 * scale - 2, scale, 0}));
    EXPECT_TRUE(isNear(placed(model, {1, 1, 0}, "whole"), {2 * scale, 2, 0}));
    EXPECT_TRUE(isNear(placed(model, {1, 1, 0}, "none"), {3 * scale - 1, 1, 0}));
  }
}

TEST_F(Fbx, PassesThroughInBetweenShapes) {
  const int channel = add("Deformer", "BlendShapeChannel", add("Deformer", "BlendShape", 2),
                          "DeformPercent: 20 " + fbxArray("FullWeights", "40,100"), "", "wide");
  add("Geometry", "Shape", channel, fbxArray("Indexes", "1") + fbxArray("Vertices", "0,0,6"));
  add("Geometry", "Shape", channel, fbxArray("Indexes", "1") + fbxArray("Vertices", "4,0,0"));
  animate(channel, "DeformPercent", "d|DeformPercent", "0,100");
  const Model model = read();
  EXPECT_EQ(firstMesh(model).targets.at(0).name, "wide");
  EXPECT_EQ(firstMesh(model).targets.at(1).name, "wide@40");
  EXPECT_TRUE(isNear(tightBounds(model).max, {1, 2, 3}, 1e-6));
  seek(model, 1.4);
  EXPECT_TRUE(isNear(tightBounds(model).max, {3, 2, 3}, 1e-3));
}

TEST_F(Fbx, MasksAShapeAsBlenderDoes) {
  const int channel = add("Deformer", "BlendShapeChannel", add("Deformer", "BlendShape", 2),
                          "DeformPercent: 100 " + fbxArray("FullWeights", "25,50"));
  add("Geometry", "Shape", channel,
      fbxArray("Indexes", "1,3") + fbxArray("Vertices", "4,0,0,0,4,0"));
  EXPECT_TRUE(isNear(tightBounds(read()).max, {2, 4, 0}, 1e-6));
}

TEST_F(Fbx, ReadsShapesThatLieWithinTheGeometry) {
  layers_ = R"(Shape: "wide" { )" + fbxArray("Indexes", "1") + fbxArray("Vertices", "4,0,0") + "}";
  animate(2, "wide", "d|wide", "0,100");
  const Model model = read();
  seek(model, 1);
  EXPECT_TRUE(isNear(tightBounds(model).max, {3, 2, 0}, 1e-6));
}

TEST_F(Fbx, ShowsAndHidesModelsInMidMotion) {
  const int group = add("Model", "Null", 0, fbxProperties(fbxProperty("Visibility", "0")));
  connect(2, add("Model", "Mesh", group, "", "", "late"));
  animate(group, "Visibility", "d|Visibility", "0,1", keyShape(0x2));
  const Model model = read();
  EXPECT_THAT(model, hasNoWarnings());
  const auto sizeShown = [&] {
    return glm::length(worldTransform(first<Group>(model, "late")->child(0))[0]);
  };
  EXPECT_EQ(sizeShown(), 0);
  seek(model, 1.999);
  EXPECT_EQ(sizeShown(), 0);
  seek(model, 2);
  EXPECT_EQ(sizeShown(), 1);
  addSkin();
  EXPECT_THAT(read(), warnsOnceWith("animated visibility"));
}

TEST_F(Fbx, TakesAClipsTimesFromItsTakeIfTheStackHasNone) {
  animate(1, "Lcl Translation", "d|X", "0,8");
  const std::string file = replaced(replaced(text(), "LocalStart", "a"), "LocalStop", "b") +
                           R"( Takes: { Take: "walk" { LocalTime: 92372316000,138558474000 } })";
  const Model model = loadText(file, "a.fbx");
  seek(model, 0.5);
  EXPECT_EQ(placed(model, Vec3(0)).x, 6);
}

TEST_F(Fbx, WarnsOfOtherKeysOnlyIfTheyChange) {
  animate(1, "Visibility", "d|Visibility", "1,1");
  EXPECT_THAT(read(), hasNoWarnings());
  animate(add("Material", "", 1), "DiffuseColor", "d|Y", "0,1");
  EXPECT_THAT(read(), warnsOnceWith("animation of 'DiffuseColor'"));
}

TEST_F(Fbx, FollowsASpinOfManyTurns) {
  animate(1, "Lcl Rotation", "d|Z", "0,360000");
  const Model model = read();
  seek(model, 0.0005);
  EXPECT_TRUE(isNear(placed(model, {1, 0, 0}), {0, 1, 0}, 1e-3));
}

TEST_F(Fbx, KeepsALightWithKeyedVisibilityAsItIsAtRest) {
  const int lamp = add("Model", "Light", 0, fbxProperties(fbxProperty("Visibility", "0")));
  add("NodeAttribute", "Light", lamp);
  animate(lamp, "Visibility", "d|Visibility", "0,1", keyShape(0x2));
  EXPECT_THAT(read(), warnsOnceWith("stays off"));
  EXPECT_FALSE(first<Light>(read())->visible());
}

TEST_F(Fbx, MakesAClipOfAPoseWithoutCurves) {
  const int layer = add("AnimationLayer", "", add("AnimationStack", "", -1, "", "", "walk"));
  connect(add("AnimationCurveNode", "", layer, fbxProperties(fbxProperty("d|X", "5"))), 1,
          "Lcl Translation");
  const Model model = read();
  ASSERT_NE(model.root->behaviour<Animator>(), nullptr);
  seek(model, 0);
  EXPECT_EQ(placed(model, Vec3(0)).x, 5);
}

}  // namespace
}  // namespace coppice::test
