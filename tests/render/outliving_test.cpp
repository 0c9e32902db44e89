// What has used a scene, and is still there when that ends.

#include "coppice/scene/controllers.h"
#include "coppice/scene/frame_loop.h"
#include "coppice/scene/make_lod.h"

#include "render/stage.h"

namespace coppice::test {
namespace {

TEST(OutlivingAScene, ItsUsersAndItsNodesGoOnToAnother) {
  auto first = std::make_unique<Scene>();
  const auto hub = first->root().add<Transform>();
  hub->addChild(makeLod(make<Shape>(sphereMesh())));
  const auto spin = hub->attach<Spin>(Axis::Y, 1.0);
  RenderOptions options = plainOptions();
  options.outputs.ids = true;
  Renderer renderer;
  Culler culler;
  FrameLoop loop(*first);
  const Connection posts = first->onPost([] {});
  const Connection updates = first->root().updated().connect([](const Update& /*update*/) {});
  loop.step(1);
  const Picture picture = renderer.render(*first, options);
  culler.cull(*first, frontView(), {64, 64});

  first.reset();
  EXPECT_FALSE(posts.connected());
  EXPECT_EQ(hub->scene(), nullptr);
  EXPECT_EQ(picture.pathAt(32, 32)[1], hub);
  loop.step(0.25);
  EXPECT_EQ(loop.time(), 0.25) << "it has an empty scene now";

  Scene second;
  EXPECT_THAT([&] { culler.visiblePaths(second); }, testing::Throws<Error>());
  EXPECT_EQ(renderer.render(second, options).stats.drawn, 0U);
  second.root().addChild(hub);
  FrameLoop(second).step(1);
  EXPECT_TRUE(spin->attached());
  EXPECT_NEAR(glm::angle(hub->rotation()), 2, 1e-9);
  EXPECT_EQ(renderer.render(second, options).stats.drawn, 1U);
  EXPECT_EQ(culler.cull(second, frontView(), {64, 64}).drawn, 1U);
}

TEST(OutlivingAScene, ALoopFollowsOneThatIsMovedOrAssignedTo) {
  auto first = std::make_unique<Scene>();
  FrameLoop loop(*first);
  const Scene* seen = nullptr;
  const auto note = [&](const FrameContext& frame) { seen = &frame.scene; };
  first->root().attach<OnUpdate>(note);
  Scene moved = std::move(*first);
  first.reset();
  loop.step();
  EXPECT_EQ(std::exchange(seen, nullptr), &moved);

  moved = Scene();
  moved.root().attach<OnUpdate>(note);
  loop.step();
  EXPECT_EQ(seen, &moved);
}

}  // namespace
}  // namespace coppice::test
