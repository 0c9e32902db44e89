#include "coppice/scene/controllers.h"
#include "coppice/scene/frame_loop.h"
#include "coppice/scene/vertex_sets.h"

#include "render/stage.h"

namespace coppice::test {
namespace {

using Drawings = Stage;

TEST_F(Drawings, ShowAShapeInItsPose) {
  MeshData mesh = quadMesh(0.4);
  mesh.targets = {{"right", std::vector<Vec3f>(mesh.positions.size(), {1, 0, 0})}};
  mesh.influences = std::vector<Influence>(mesh.positions.size(), {0, 1});
  const auto joint = make<Transform>();
  const auto shape = make<Shape>(mesh, unlit(red));
  shape->setSkin(make<Skin>(std::vector<std::shared_ptr<Group>>{joint}));
  shape->setMorphWeight(0, 0.5F);
  scene_.root().attach<OnDraw>(
      [&](const FrameContext& /*frame*/, Canvas& canvas) { canvas.drawable(shape); });
  FrameLoop(scene_).step();
  EXPECT_TRUE(shows(render(), 48, 32, red));
  joint->setTranslation({0, 0.5, 0});
  EXPECT_TRUE(shows(render(), 48, 16, red));
  EXPECT_TRUE(shows(render(), 48, 32, black));
}

TEST_F(Drawings, LookAsTheSameThingsDoAsNodes) {
  const auto mesh = make<Mesh>(quadMesh(0.4));
  const auto paint = unlit(red);
  const LineData lines{{{0, -0.5, 0}, {0.3, -0.8, 0}}, {{0, 1}}};
  const auto node = make<Group>();
  for (const double x : {-0.5, 0.5}) {
    scene_.root().add<Transform>(Trs{.translation = {x, 0, 0}})->addChild(node);
  }
  const auto drawer = node->attach<OnDraw>([&](const FrameContext& /*frame*/, Canvas& canvas) {
    canvas.mesh(mesh, paint);
    canvas.lines(lines, Rgba(1), 3);
    canvas.text("Hi", {0, 0.6, 0});
  });
  FrameLoop loop(scene_);
  loop.step();
  const Picture drawn = renderImage(scene_, options_);
  EXPECT_TRUE(shows(drawn, 16, 32, red));
  EXPECT_TRUE(shows(drawn, 48, 32, red));

  drawer->detach();
  loop.step();
  EXPECT_EQ(areaOf(render()), 0);
  node->add<Shape>(mesh, paint);
  node->add<LineSet>(lines)->setWidth(3);
  node->add<Transform>(Trs{.translation = {0, 0.6, 0}})->add<Text>("Hi");
  EXPECT_LE(levelsBetween(drawn, render()), 1);
}

TEST_F(Drawings, AreUploadedOnceAndFreedWhenTheyStop) {
  const auto drawer = scene_.root().attach<OnDraw>(
      [mesh = make<Mesh>(sphereMesh())](const FrameContext& frame, Canvas& canvas) {
        canvas.mesh(mesh, nullptr, toMatrix({.translation = {frame.time, 0, 0}}));
        for (int index = 0; index < 100; ++index) canvas.line(Vec3(0), {index, 1, 0});
      });
  FrameLoop loop(scene_);
  const auto bytesOfNextFrame = [&] {
    loop.step();
    return render().stats.bytesUploaded;
  };
  EXPECT_GT(bytesOfNextFrame(), 10'000);
  EXPECT_LT(bytesOfNextFrame(), 200);  // Two placements and their row numbers.
  const std::size_t cached = renderer_.cachedObjects();
  drawer->detach();
  bytesOfNextFrame();
  EXPECT_EQ(renderer_.cachedObjects(), cached - 1);  // The behaviour still holds the mesh.
}

}  // namespace
}  // namespace coppice::test
