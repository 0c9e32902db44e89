#include "coppice/scene/clone.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/switch_group.h"

#include "scene/loop/looping.h"

namespace coppice::test {
namespace {

using Phases = Looping;
using Attaching = Looping;

TEST_F(Phases, RunInOrderAndParentsFirst) {
  const auto parent = root().add<Group>();
  watch(*parent->add<Group>()->add<Shape>(), "b");
  watch(*parent, "a");
  const std::string everyFrame =
      "a.readInput b.readInput a.update b.update a.renderSetup b.renderSetup a.draw b.draw";
  EXPECT_EQ(nextFrame()["all"],
            "a.initialize b.initialize a.loadContent b.loadContent " + everyFrame);
  EXPECT_EQ(nextFrame()["all"], everyFrame);
}

TEST_F(Phases, OtherwiseKeepTheOrderOfAttachment) {
  const auto subtree = make<Group>();
  const auto first = addWatched(*subtree, "a");
  addWatched(*subtree, "b");
  watch(*first, "a2");
  root().addChild(subtree);
  EXPECT_EQ(nextFrame()["update"], "a a2 b");
  first->setVisible(false);
  EXPECT_EQ(nextFrame()["update"], "a a2 b");
  watch(root(), "root");
  EXPECT_EQ(nextFrame()["update"], "root a a2 b");
}

TEST_F(Phases, ReachASharedNodeOnceAfterAllItsParents) {
  const auto shared = addWatched(*addWatched(root(), "left"), "shared");
  addWatched(*shared, "below");
  EXPECT_EQ(nextFrame()["update"], "left shared below");
  const auto right = addWatched(root(), "right");
  right->addChild(shared);
  right->add<Instances>(Array<InstanceTransform>(std::vector<InstanceTransform>(5)))
      ->addChild(shared);
  PhaseLog log = nextFrame();
  EXPECT_EQ(log["initialize"], "right");
  EXPECT_EQ(log["update"], "left right shared below");
  EXPECT_EQ(log["draw"], "left right shared below");
}

TEST_F(Phases, SkipADisabledSubtreeAndStartItWhenItIsEnabled) {
  const auto gate = root().add<Group>();
  addWatched(*gate, "a");
  gate->setEnabled(false);
  EXPECT_EQ(nextFrame()["all"], "");
  gate->setEnabled(true);
  EXPECT_EQ(nextFrame()["initialize"], "a");
  gate->setEnabled(false);
  EXPECT_EQ(nextFrame()["all"], "");
  gate->setEnabled(true);
  EXPECT_EQ(nextFrame()["all"], "a.readInput a.update a.renderSetup a.draw");
}

TEST_F(Phases, UpdateAHiddenSubtreeButDoNotDrawIt) {
  const auto gate = root().add<SwitchGroup>();
  addWatched(*gate, "a");
  gate->setVisible(false);
  EXPECT_EQ(nextFrame()["all"], "a.initialize a.loadContent a.readInput a.update");
  gate->setVisible(true);
  EXPECT_EQ(nextFrame()["draw"], "a");
  gate->setOn(false);
  EXPECT_EQ(nextFrame()["all"], "a.readInput a.update");
}

TEST_F(Phases, NeedOnlyOneOpenPath) {
  const auto disabled = root().add<Group>();
  const auto invisible = root().add<Group>();
  const auto shared = addWatched(*disabled, "a");
  const auto outside = make<Group>();
  outside->addChild(shared);
  disabled->setEnabled(false);
  invisible->setVisible(false);
  EXPECT_EQ(nextFrame()["all"], "");
  invisible->addChild(shared);
  EXPECT_EQ(nextFrame()["all"], "a.initialize a.loadContent a.readInput a.update");
  root().addChild(outside);
  EXPECT_EQ(nextFrame()["draw"], "a");
}

TEST_F(Phases, StartABehaviourOnceWhereverItGoes) {
  const auto node = addWatched(root(), "a");
  nextFrame();
  node->detach();
  EXPECT_EQ(nextFrame()["all"], "");
  Scene other;
  other.root().addChild(node);
  FrameLoop(other).step();
  EXPECT_EQ(log_["all"], "a.readInput a.update a.renderSetup a.draw");
}

TEST_F(Phases, CopeWithAChainAHundredThousandDeep) {
  constexpr int depth = 100'000;
  int next = 0;
  int outOfOrder = 0;
  std::vector<Group*> chain{&root()};
  for (int level = 0; level < depth; ++level) chain.push_back(chain.back()->add<Group>().get());
  for (int level = depth; level-- > 0;) {
    chain[level + 1]->attach<OnUpdate>([&, level](Group& self, const FrameContext& /*frame*/) {
      outOfOrder += level != next++ ? 1 : 0;
      if (self.childCount() < 2) self.add<Group>()->attach<OnDraw>([](auto&, auto&) {});
    });
  }
  loop_.step();
  EXPECT_EQ(next, depth);
  chain[depth / 2 + 1]->setEnabled(false);
  next = 0;
  loop_.step();
  EXPECT_EQ(next, depth / 2);
  EXPECT_EQ(outOfOrder, 0);
  EXPECT_EQ(clone(*chain[1])->behaviours().size(), 1);
}

TEST_F(Attaching, FindsAndDetaches) {
  static_assert(sizeof(void*) != 8 || sizeof(Transform) <= 160);
  const auto node = addWatched(root(), "a");
  const auto spin = node->attach<Spin>(Axis::Y, 1.0);
  EXPECT_EQ(node->behaviour<Spin>(), spin);
  EXPECT_EQ(node->behaviour<Follow>(), nullptr);
  EXPECT_EQ(&spin->node(), node.get());
  spin->detach();
  spin->detach();
  EXPECT_EQ(node->behaviours().size(), 1);
  EXPECT_THAT([&] { spin->node(); }, throwsWith("not attached"));
  loop_.step();
  EXPECT_EQ(node->rotation(), Quat(1, 0, 0, 0));
}

TEST_F(Attaching, RefusesMisuseAndChangesNothing) {
  EXPECT_THAT([&] { root().attach(nullptr); }, throwsWith("null"));
  EXPECT_THAT([&] { root().attach<Spin>(Axis::Y, 1.0); }, throwsWith("root", "Transform"));
  EXPECT_THAT([&] { root().attach<OnUpdate>([](Transform&, const FrameContext&) {}); },
              throwsWith("another type of node"));
  const auto taken = watch(*addNamed<Group>(root(), "first"), "a");
  EXPECT_THAT([&] { root().attach(taken); }, throwsWith("already attached", "first"));
  EXPECT_TRUE(root().behaviours().empty());
}

TEST_F(Attaching, EitherSideMayEndFirst) {
  const auto kept = addWatched(root(), "a")->behaviour<Witness>();
  const std::weak_ptr<Witness> dropped = addWatched(root(), "b")->behaviour<Witness>();
  loop_.step();
  root().clearChildren();
  EXPECT_FALSE(kept->attached());
  EXPECT_TRUE(dropped.expired());

  const auto survivor = make<Transform>();
  survivor->attach(kept);
  {
    Scene brief;
    brief.root().addChild(survivor);
    FrameLoop(brief).step();
  }
  root().addChild(survivor);
  EXPECT_EQ(nextFrame()["update"], "a");
}

TEST_F(Attaching, ACloneTakesOnlyBehavioursThatCanBeCopied) {
  struct Wobble : Spin {
    using Spin::Spin;
  };
  const auto original = addWatched(root(), "a");
  original->attach<Wobble>(Axis::X, 1.0);
  original->attach<Spin>(Axis::Z, 2.0);
  const auto copy = clone(*original);
  ASSERT_EQ(copy->behaviours().size(), 1);
  EXPECT_EQ(copy->behaviour<Spin>()->speed(), 2);
  EXPECT_EQ(&copy->behaviour<Spin>()->node(), copy.get());
}

}  // namespace
}  // namespace coppice::test
