#include <set>

#include "coppice/scene/effect_groups.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/overlay.h"

#include "render/stage.h"

namespace coppice::test {
namespace {

using DataPictures = Stage;
using Precision = Stage;

TEST_F(DataPictures, DepthIsAlongTheViewAxisWithEitherCamera) {
  const auto plane = place(quadMesh(10), nullptr, {0, 0, 3});
  options_.outputs = {.color = false, .depth = true};
  for (const Projection projection : {Projection::Perspective, Projection::Orthographic}) {
    options_.view = frontView(projection);
    const Picture picture = render();
    EXPECT_THAT(picture.depth.floats(), testing::AllOf(testing::SizeIs(64 * 64),
                                                       testing::Each(testing::FloatNear(2, 1e-5))));
    EXPECT_TRUE(picture.color.empty() && picture.ids.empty());
  }
  plane->setTranslation({0, 5, 3});
  const Picture picture = render();
  EXPECT_NEAR(picture.depth.pixel(5, 31).r, 2, 1e-5);
  EXPECT_EQ(picture.depth.pixel(5, 32).r, 0);
}

TEST_F(DataPictures, AnInstancedNormalIsScaledByTheInverseTranspose) {
  MeshData mesh = quadMesh(0.4);
  mesh.normals = std::vector<Vec3f>(4, glm::normalize(Vec3f(1, 1, 0)));
  scene_.root()
      .add<Instances>(Array<InstanceTransform>{{.translation = {-0.5, 0, 0}, .scale = {2, 1, 1}},
                                               {.translation = {0.5, 0, 0}}})
      ->add<Shape>(mesh);
  options_.outputs.normals = true;
  options_.shading = Shading::Normals;
  const Picture picture = render();
  const Vec3 expected = Vec3(1, 2, 0) / std::sqrt(5.0);
  EXPECT_TRUE(isNear(Vec3(picture.normals.pixel(16, 32)), expected, 1e-4));
  EXPECT_TRUE(isNear(Vec3(picture.normals.pixel(48, 32)), Vec3(mesh.normals[0]), 1e-4));
  EXPECT_TRUE(isNear(Vec3(picture.normals.pixel(0, 0)), Vec3(0)));
  EXPECT_TRUE(isNear(Vec3(bytesAt(picture, 16, 32)), (expected + 1.0) * 127.5, 0.6));
}

TEST_F(DataPictures, IdsAreNotMixedAndLeadBackToPaths) {
  const auto ball = place(sphereMesh({.radius = 0.5}), unlit(red), {-0.3, 0, 0});
  const auto bounded = scene_.root().add<BoundsGroup>();
  const auto box = place(boxMesh(Vec3(0.7)), unlit(blue), {0.3, 0, 0}, bounded.get());
  box->setRotation(0.4, Vec3(1, 1, 1));
  options_.samples = 4;
  options_.outputs.ids = true;
  const Picture picture = render();
  EXPECT_EQ(std::set(picture.ids.begin(), picture.ids.end()),
            (std::set{0U, picture.idAt(14, 32), picture.idAt(46, 32)}));
  EXPECT_EQ(picture.paths.size(), 2);
  EXPECT_EQ(picture.pathAt(14, 32), Path(ball->child(0)));
  EXPECT_EQ(picture.pathAt(46, 32), Path(box->child(0)));
  EXPECT_TRUE(picture.pathAt(0, 0).empty());
  EXPECT_THAT([&] { picture.idAt(64, 0); }, throwsWith("(64, 0)", "outside"));

  box->setFixedId(0x7FFFFFFF);
  ball->setFixedId(1);
  const Picture fixed = render();
  EXPECT_EQ(fixed.idAt(46, 32), 0x7FFFFFFF);
  EXPECT_EQ(fixed.idAt(14, 32), 1);
  EXPECT_EQ(fixed.pathAt(46, 32), Path(box));
}

TEST_F(DataPictures, IntrinsicsPutTheAxisAtTheirCentre) {
  place(sphereMesh(), nullptr);
  options_.size = {640, 480};
  options_.outputs = {.color = false, .ids = true};
  options_.view = frontView(Projection::Perspective);
  for (const Vec2 center : {Vec2(319.5, 239.5), Vec2(200, 300.25)}) {
    options_.view->lens.intrinsics = Intrinsics{500, 450, center.x, center.y, options_.size};
    const Picture picture = render();
    Vec3 sum(0);
    for (int y = 0; y < 480; ++y) {
      for (int x = 0; x < 640; ++x) {
        if (picture.idAt(x, y) != 0) sum += Vec3(x, y, 1);
      }
    }
    EXPECT_TRUE(isNear(Vec2(sum) / sum.z, center, 0.03));
  }
}

TEST_F(DataPictures, AnOverlayCoversTheSceneButHasItsOwnDepthTest) {
  place(quadMesh(), unlit(red), {0, 0, 2});
  const auto overlay = scene_.root().add<Overlay>();
  const auto nearer = place(quadMesh(0.5), unlit(green), {0, 0, -1}, overlay.get());
  place(quadMesh(1), unlit(blue), {0, 0, -2}, overlay.get());
  options_.outputs.ids = true;
  const Picture picture = render();
  EXPECT_TRUE(shows(picture, 32, 32, green));
  EXPECT_TRUE(shows(picture, 20, 32, blue));
  EXPECT_TRUE(shows(picture, 5, 32, red));
  EXPECT_EQ(picture.pathAt(32, 32), Path(nearer->child(0)));
}

TEST_F(Precision, ASceneTenThousandKilometresAwayLooksTheSame) {
  const auto world = scene_.root().add<Transform>();
  place(planeMesh({.size = {6, 6}}), make<PhongMaterial>(white), {0, -0.5, 0}, world.get());
  place(torusMesh(), make<PbrMaterial>(red), {0.1, 0.2, 0.3}, world.get())->setRotation(1, Axis::X);
  place(boxMesh(), unlit(blue, 0.5), {1.1, 0.2, 0.7}, world.get());
  options_.size = {128, 128};
  options_.samples = 4;
  const Vec3 eye(2.1, 2.3, 4.7);
  options_.view = View{.worldFromCamera = lookAt(eye, Vec3(0))};
  const Picture home = render();

  const Vec3 shift(1e7, -1e7, 1e7);
  world->setTranslation(shift);
  options_.view->worldFromCamera[3] += Vec4(shift, 0);
  EXPECT_LE(levelsBetween(render(), home), 1);
  EXPECT_GT(areaOf(home), 1000);
}

TEST_F(Precision, DepthTellsDistantSurfacesApart) {
  // Without clip control depth has 24 bits, which part these only with a near plane further out.
  const bool reversed = !onOpenGl() || renderer_.device().version.starts_with("4.");
  options_.view = View{.lens = {.nearClip = reversed ? 0.01 : 1e4,
                                .farClip = std::numeric_limits<double>::infinity()}};
  place(quadMesh(1e6), unlit(green), {0, 0, -100'000});
  place(quadMesh(1e6), unlit(red), {0, 0, -100'001});
  EXPECT_EQ(areaOf(render(), 1), 64 * 64);
}

TEST_F(Precision, TinyAndHugeScenesAreFramedAndLitAlike) {
  const auto node = place(torusMesh(), make<PbrMaterial>(white));
  options_.view.reset();
  const double usual = areaOf(render());
  EXPECT_GT(usual, 300);
  for (const double scale : {1e-7, 1e9}) {
    node->setScale(scale);
    EXPECT_NEAR(areaOf(render()), usual, usual * 0.02) << scale;
  }
}

TEST_F(Precision, AZeroScaleDrawsNothingAndHarmsNothing) {
  place(sphereMesh({.radius = 0.5}), nullptr);
  const Picture before = render();
  place(boxMesh(), nullptr, {0, 0, 1})->setScale(0);
  EXPECT_EQ(levelsBetween(render(), before), 0);
}

TEST_F(Precision, AChainAHundredThousandDeepIsDrawn) {
  std::shared_ptr<Node> chain = make<Shape>(quadMesh(), unlit(red));
  for (int depth = 0; depth < 100'000; ++depth) {
    const auto link = make<Transform>(Trs{.translation = {1e-5, 0, 0}});
    link->addChild(chain);
    chain = link;
  }
  scene_.root().addChild(chain);
  EXPECT_EQ(areaOf(render()), 32 * 64);
}

}  // namespace
}  // namespace coppice::test
