#include "manual/manual.h"

namespace coppice::test {
namespace {

using testing::HasSubstr;

TEST_F(Manual, NodesPlacesAWheelTwice) {
#include "nodes_1.inc"
  EXPECT_EQ(pathsTo(wheel).size(), 2U);
  EXPECT_EQ(worldBounds(axle).size().x, 4);
}

TEST_F(Manual, NodesMakesLevels) {
  const auto fineTree = make<Shape>(sphereMesh());
  const auto coarseTree = make<Shape>(boxMesh());
  const auto card = make<Shape>(planeMesh());
  const Array<InstanceTransform> places{{}, {.translation = {5, 0, 0}}};
#include "nodes_2.inc"
  EXPECT_EQ(tree->levelAt(100), 1U);
  EXPECT_EQ(tree->levelAt(3), std::nullopt);
  EXPECT_EQ(pathsTo(tree).size(), 2U);
}

TEST_F(Manual, MeshesAreMade) {
#include "meshes_1.inc"
  EXPECT_EQ(bounds(crate).size(), Vec3(1, 2, 3));
  EXPECT_EQ(bounds(ground).size(), Vec3(10, 10, 0));
#include "meshes_2.inc"
  EXPECT_EQ(tetrahedron.positions.size(), 12U);
#include "meshes_3.inc"
  EXPECT_EQ(letterL.triangles.size(), 4U);
#include "meshes_4.inc"
  EXPECT_EQ(rounded.normals[0], Vec3f(0, 0, 1));
  EXPECT_EQ(bumpy.tangents.size(), bumpy.positions.size());
}

TEST_F(Manual, QueriesFollowPaths) {
  const auto cup = addNamed("cup", {3, 0, 0});
  const auto hand = addNamed("hand", {1, 0, 0});
  const auto wheel = cup->add<Shape>(boxMesh());
  hand->addChild(wheel);
  capturePrinting();
#include "queries_1.inc"
  EXPECT_EQ(printed(), "/cup/#0 is at x = 3\n/hand/#0 is at x = 1\n");
  EXPECT_EQ(handFromCup[3].x, 2);
}

TEST_F(Manual, QueriesCloneAndPick) {
  const auto robot = scene.root().add<Shape>(boxMesh(), make<PbrMaterial>());
#include "queries_2.inc"
  EXPECT_EQ(second->mesh(), robot->mesh());
  EXPECT_NE(second->material(), robot->material());

  const View view{.worldFromCamera = lookAt({0, 0, 5}, {0, 0, 0})};
  const Size size{100, 100};
  const Vec2 mousePixel(52, 50);
  capturePrinting();
#include "queries_3.inc"
  EXPECT_THAT(printed(), HasSubstr("/#0, triangle"));
  EXPECT_EQ(ground.value().distance, 8.5);
}

TEST_F(Manual, ChangesAreHeard) {
  const auto robot = addNamed("robot", {});
  const auto elbow = robot->add<Transform>();
  elbow->setName("elbow");
#include "changes_1.inc"
  capturePrinting();
  elbow->setScale(2);
  EXPECT_EQ(printed(), "elbow");
}

struct Turret : Behaviour {
  explicit Turret(std::shared_ptr<Node> barrel) : barrel_(std::move(barrel)) {}
#include "frame_2.inc"
  std::shared_ptr<Node> barrel_;
};

TEST_F(Manual, FrameClonesABehaviour) {
  const auto tank = make<Group>();
  tank->attach<Turret>(tank->add<Transform>());
  const auto copy = clone(tank);
  EXPECT_EQ(copy->behaviour<Turret>()->barrel_, copy->child(0));
}

TEST_F(Manual, FrameRunsAWindowsLoop) {
  int frames = 0;
  const Size size{64, 48};
  const View view{.layers = 3};
  const auto wakeEventLoop = [] {};
  const auto feedEvents = [&](Input& input, bool /*wait*/) {
    if (frames == 2) input.press(Key::Escape);
  };
  const auto draw = [&](const Scene& /*scene*/, const View& seen) {
    frames += seen == view ? 1 : 9;
  };
  scene.root().attach<OnUpdate>([](const FrameContext& frame) {
    if (frame.input.pressed(Key::Escape)) frame.quit();
  });
#include "frame_3.inc"
  EXPECT_EQ(frames, 3);
}

TEST_F(Manual, AnimationPlaysAndClones) {
#include "animation_1.inc"
  animator->advance(0.5);
  EXPECT_NEAR(find<Transform>(fox, "body")->translation().x, 2, 1e-9);
  EXPECT_EQ(second->behaviour<Animator>()->time(), 0.4);
}

TEST_F(Manual, AnimationMakesAClip) {
  MeshData mesh = boxMesh();
  mesh.targets.resize(2);
  const auto house = make<Group>();
  const auto door = house->add<Transform>();
  const auto face = house->add<Shape>(mesh);
  const Quat closed(1, 0, 0, 0);
  const Quat ajar = glm::angleAxis(1.0, Vec3(0, 1, 0));
#include "animation_2.inc"
  house->behaviour<Animator>()->advance(0.75);
  EXPECT_NEAR(glm::angle(door->rotation()), 0.5, 1e-9);
  EXPECT_EQ(face->morphWeights(), (std::vector<float>{1, 0}));
}

TEST_F(Manual, AnimationSkinsAMesh) {
  MeshData mesh{.positions = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}, .triangles = {{0, 1, 2}}};
  const Array<Vec3f> offsets{{0, 0, 0}, {0, 0, 0}, {1, 0, 0}};
  const Array<Mat4> inverseBindMatrices{Mat4(1), Mat4(1)};
  const auto model = make<Group>();
  const auto shoulder = model->add<Transform>();
  const auto elbow = shoulder->add<Transform>();
#include "animation_3.inc"
  EXPECT_TRUE(isNear(localBounds(model, Fit::Vertices).max,
                     {1.8 * std::cos(1.0), 1.8 * std::sin(1.0), 1}, 1e-6));
}

TEST_F(Manual, EffectsPutAShadowUnderAModel) {
  scene.root().add<Shape>(boxMesh());
#include "effects_1.inc"
  EXPECT_NE(readImage("ship.png"), renderImage(scene).color);
}

TEST_F(Manual, LightingFitsTheExposureToABulb) {
  scene.root().add<Shape>(boxMesh());
#include "lighting_1.inc"
  // The box's top is about 3 m from the bulb.
  EXPECT_NEAR(picture.exposure * 50'000 / pi / 9, 1.2, 0.4);
}

TEST_F(Manual, LabelsWritesAMask) {
  const auto crate = scene.root().add<Shape>(boxMesh());
  Renderer renderer;
  const View view{.worldFromCamera = lookAt({0, 0, 5}, {0, 0, 0})};
#include "labels_1.inc"
  EXPECT_EQ(readImage("amodal.png").pixel(640, 360).r, 1);
  EXPECT_EQ(first.path, Path(crate));
}

TEST_F(Manual, RenderingMakesPictures) {
  const auto box = scene.root().add<Shape>(boxMesh());
#include "rendering_1.inc"
  EXPECT_EQ(readImage("ships.png").size(), (Size{1280, 720}));

  Renderer renderer;
  const View view{.worldFromCamera = lookAt({0, 0, 5}, {0, 0, 0})};
  const int x = 640;
  const int y = 360;
#include "rendering_4.inc"
  EXPECT_NEAR(metres, 4.5, 1e-4);
  EXPECT_EQ(seen.node(), box);

  const View& left = view;
  const View right{.worldFromCamera = lookAt({5, 0, 0}, {0, 0, 0})};
#include "rendering_3.inc"
  EXPECT_EQ(pictures.color.size(), 2 * 128 * 128 * 4);

#include "rendering_5.inc"
  box->setMaterial(stripes);
  const ImageData striped = renderer.render(scene, {.view = view}).color;
  // Below y = 0 the stripes are white, and above it red.
  EXPECT_GT(striped.pixel(x, y + 4).g, striped.pixel(x, y - 4).g + 0.2);
}

}  // namespace
}  // namespace coppice::test
