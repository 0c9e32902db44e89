// A program of its own, because it replaces the allocator.

#include <cstdlib>
#include <new>

#include <gtest/gtest.h>

#include "coppice/geometry/primitives.h"
#include "coppice/scene/camera.h"
#include "coppice/scene/controllers.h"
#include "coppice/scene/frame_loop.h"

namespace {
thread_local std::size_t allocations = 0;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size > 0 ? size : 1);
}

void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace coppice::test {
namespace {

TEST(SteadyFrame, AllocatesNothing) {
  Scene scene;
  const auto hub = scene.root().add<Transform>();
  for (int count = 0; count < 100'000; ++count) hub->add<Transform>()->attach<Spin>(Axis::X, 1.0);
  hub->attach<Spin>(Axis::Y, 1.0);
  const auto moon = hub->add<Transform>(Trs{.translation = {3, 0, 0}});
  moon->attach<OnDraw>([mesh = make<Mesh>(boxMesh())](const FrameContext&, Canvas& canvas) {
    canvas.mesh(mesh);
    canvas.line(Vec3(0), Vec3(1));
    canvas.text("a label that is too long for a short string");
  });
  const auto rig = scene.root().add<Transform>();
  rig->attach<Follow>(moon, FollowOptions{.offset = {0, 1, 5}, .lag = 1});
  rig->attach<LookAt>(moon);
  rig->attach<FlyCamera>();

  FrameLoop loop(scene);
  loop.setCamera(rig->add<PerspectiveCamera>());
  loop.input().press(Key::W);
  const std::size_t atFirst = allocations;
  loop.step();
  const std::size_t whenSteady = allocations;
  for (int frame = 0; frame < 5; ++frame) {
    loop.tick();
    ASSERT_TRUE(loop.wantsFrame());
  }
  EXPECT_EQ(allocations, whenSteady);
  EXPECT_GT(whenSteady, atFirst);
}

}  // namespace
}  // namespace coppice::test
