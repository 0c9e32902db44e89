#include <atomic>
#include <chrono>
#include <thread>

#include "coppice/scene/camera.h"

#include "scene/loop/looping.h"
#include "scene/loop/scene_clock.h"

namespace coppice::test {
namespace {

using Clock = Looping;
using Sleeping = Looping;
using LoopCamera = Looping;
using testing::ElementsAre;

TEST_F(Clock, GivesEachFrameItsTimeStepViewAndSize) {
  std::vector<double> seen;
  root().attach<OnUpdate>([&](const FrameContext& frame) {
    EXPECT_EQ(&frame.scene, &scene_);
    seen = {frame.time, frame.step, frame.view.worldFromCamera[3].z, 1.0 * frame.size.width};
  });
  loop_.step(0.5);
  loop_.step(0.25, frontView(), pictureSize);
  EXPECT_THAT(seen, ElementsAre(0.75, 0.25, 10, 200));
  EXPECT_THAT([&] { loop_.step(-1); }, throwsWith("negative"));
  EXPECT_THAT([&] { loop_.runFor(std::nan("")); }, throwsWith("finite"));
  EXPECT_THAT([&] { loop_.setSize({0, 4}); }, throwsWith("0 by 4"));
  EXPECT_THAT([&] { FrameLoop(scene_, {.step = 0}); }, throwsWith("above 0"));
}

TEST_F(Clock, RunsForExactlyTheTimeAskedOrUntilQuit) {
  int frames = 0;
  root().attach<OnUpdate>([&](const FrameContext& frame) {
    ++frames;
    if (frame.input.pressed(Key::Escape)) frame.quit();
  });
  loop_.runFor(0.1);
  EXPECT_EQ(frames, 6);
  loop_.runFor(0.91);
  EXPECT_EQ(frames, 6 + 55);
  EXPECT_NEAR(loop_.time(), 1.01, 1e-12);
  input().tap(Key::Escape);
  loop_.runFor(100);
  EXPECT_EQ(frames, 62);
  EXPECT_TRUE(loop_.quitRequested());
}

TEST_F(Clock, RunsPostedEditsFirst) {
  scene_.post([&] { addWatched(root(), "a"); });
  EXPECT_EQ(nextFrame()["update"], "a");
}

TEST_F(Clock, TwoWindowsAdvanceASceneOnceAndDrawItTwice) {
  constexpr FrameLoopOptions patient{.longestStep = 1e4};
  FrameLoop left(scene_, patient);
  FrameLoop right(scene_, patient);
  watch(root(), "a");
  int held = 0;
  root().attach<OnUpdate>([&](const FrameContext& frame) { held += frame.input.held(Key::W); });
  left.tick();
  right.tick();

  const double before = left.time();
  const auto start = std::chrono::steady_clock::now();
  left.tick();
  const double first = left.time() - before;
  right.tick();
  log_.clear();
  for (FrameLoop* loop : {&left, &right, &left, &right}) loop->tick();
  EXPECT_EQ(log_["update"], "a a");
  EXPECT_EQ(log_["draw"], "a a a a");
  EXPECT_LE(right.time() - before - first,
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());

  // The window with the input leads, even if the other is quicker.
  right.input().press(Key::W);
  log_.clear();
  for (FrameLoop* loop : {&right, &left, &left, &right, &left}) loop->tick();
  EXPECT_EQ(log_["update"], "a a");
  EXPECT_EQ(held, 2);

  // One that is left alone takes over.
  right.input().release(Key::W);
  right.tick();
  log_.clear();
  for (int frame = 0; frame < 3; ++frame) left.tick();
  EXPECT_EQ(log_["update"], "a a");
}

TEST(SceneClock, MakesUpNeitherForSleepNorForAStall) {
  detail::SceneClock clock{.resting = false};
  const auto after = [&](int ms) { return clock.lastAdvance + std::chrono::milliseconds(ms); };
  EXPECT_DOUBLE_EQ(clock.stepAt(after(40), 0.01, 0.25), 0.04);
  EXPECT_DOUBLE_EQ(clock.stepAt(after(9000), 0.01, 0.25), 0.25);
  clock.resting = true;
  EXPECT_DOUBLE_EQ(clock.stepAt(after(9000), 0.01, 0.25), 0.01);
  clock.inputHeld = true;
  EXPECT_FALSE(clock.isTurnOf(0, false, after(40), 0.25));
  EXPECT_TRUE(clock.isTurnOf(0, false, after(300), 0.25));
}

TEST_F(Sleeping, EndsForOneFrameWithEachKindOfChange) {
  const auto node = root().add<Transform>();
  node->attach<OrbitCamera>();
  const std::vector<std::function<void()>> changes{
      [] {},
      [&] { node->setScale(2); },
      [&] { scene_.post([] {}); },
      [&] { input().moveMouse({3, 4}); },
      [&] { input().tap(Key::A); },
      [&] { loop_.setSize({10, 10}); },
      [&] { loop_.setView(frontView()); },
      [&] { node->attach<Spin>(Axis::X, 0.0); },
      [&] { node->attach<LookAt>(Vec3(1, 2, 3)); },
      [&] { node->behaviour<LookAt>()->setTarget(Vec3(3, 2, 1)); },
  };
  for (const auto& change : changes) {
    change();
    EXPECT_TRUE(loop_.wantsFrame()) << &change - changes.data();
    loop_.tick();
    EXPECT_FALSE(loop_.wantsFrame()) << &change - changes.data();
  }
  loop_.setView(frontView());
  loop_.setSize({10, 10});
  EXPECT_FALSE(loop_.wantsFrame());
}

TEST_F(Sleeping, WaitsForEveryRunningBehaviourToBeIdle) {
  struct Listener : Behaviour {
    void readInput(const FrameContext& /*frame*/) override {}
  };
  const auto wantsAnother = [&] {
    loop_.step();
    return loop_.wantsFrame();
  };
  const auto node = root().add<Transform>();
  node->attach<Listener>();
  EXPECT_FALSE(wantsAnother());
  const auto spin = node->attach<Spin>(Axis::X, 1.0);
  EXPECT_TRUE(wantsAnother());
  node->setEnabled(false);
  EXPECT_FALSE(wantsAnother());
  node->setEnabled(true);
  spin->setSpeed(0);
  EXPECT_FALSE(wantsAnother());
  node->attach<OnDraw>([](const FrameContext& /*frame*/, Canvas& /*canvas*/) {});
  EXPECT_TRUE(wantsAnother());
  node->setVisible(false);
  EXPECT_FALSE(wantsAnother());
  input().press(Key::W);
  EXPECT_TRUE(wantsAnother());
}

TEST_F(LoopCamera, IsReadAgainAfterTheUpdate) {
  const auto rig = root().add<Transform>();
  loop_.setCamera(rig->add<PerspectiveCamera>());
  std::vector<double> seen;
  rig->attach<OnUpdate>([&](Transform& self, const FrameContext& frame) {
    seen.push_back(frame.view.worldFromCamera[3].x);
    self.setTranslation(self.translation() + Vec3(1, 0, 0));
  });
  root().attach<OnDraw>([&](const FrameContext& frame, Canvas& /*canvas*/) {
    seen.push_back(frame.view.worldFromCamera[3].x);
  });
  rig->setTranslation({5, 0, 0});
  loop_.step();
  rig->setVisible(false);
  loop_.step();
  rig->detach();
  loop_.step();
  EXPECT_THAT(seen, ElementsAre(5, 6, 6, 6, 6));
  EXPECT_THAT([&] { loop_.setCamera(rig); }, throwsWith("camera"));
}

TEST(PostThreads, WakeEveryListenerWhileOthersComeAndGo) {
  constexpr int posts = 2000;
  Scene scene;
  FrameLoop loop(scene);
  std::atomic<int> woken = 0;
  int applied = 0;
  const Connection first = scene.onPost([&] { ++woken; });
  Connection second = scene.onPost([&] { ++woken; });
  std::thread poster([&] {
    for (int count = 0; count < posts; ++count) scene.post([&] { ++applied; });
  });
  while (applied < posts) {
    const auto brief = std::make_unique<int>(0);
    const Connection passing = scene.onPost([counter = brief.get()] { ++*counter; });
    if (loop.wantsFrame()) loop.tick();
  }
  poster.join();
  EXPECT_EQ(woken, 2 * posts);
  second.disconnect();
  scene.post([] {});
  EXPECT_EQ(woken, 2 * posts + 1);
  const Connection orphan = Scene().onPost([] {});
  EXPECT_FALSE(orphan.connected());
}

TEST(TwoLoops, InputInOneWakesTheOtherIfSomethingDraws) {
  class Pointer : public Behaviour {
   public:
    bool idle() const override { return true; }

   private:
    void draw(const FrameContext& /*frame*/, Canvas& canvas) override {
      canvas.line(Vec3(0), Vec3(1));
    }
  };
  Scene scene;
  scene.root().attach<Pointer>();
  FrameLoop left(scene);
  FrameLoop right(scene);
  left.tick();
  right.tick();
  EXPECT_FALSE(right.wantsFrame());
  left.input().press(Key::W);
  left.tick();
  EXPECT_TRUE(right.wantsFrame());
  right.tick();
  EXPECT_FALSE(right.wantsFrame());
}

}  // namespace
}  // namespace coppice::test
