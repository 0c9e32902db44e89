#include "coppice/core/limits.h"
#include "coppice/scene/bounds.h"
#include "coppice/scene/clone.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/pick.h"
#include "coppice/scene/search.h"

#include "scene/fixtures.h"

namespace coppice::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> childNames(const Group& group) {
  std::vector<std::string> names;
  for (const auto& child : group) names.push_back(child->name());
  return names;
}

// Each level holds the next twice.
std::shared_ptr<Group> doublingLevels(int levels) {
  auto top = make<Group>();
  top->addChild(cube());
  for (; levels > 0; --levels) {
    const auto below = std::exchange(top, make<Group>());
    top->addChild(below);
    top->addChild(below);
  }
  return top;
}

TEST(Group, KeepsItsChildrenInOrder) {
  const auto group = make<Group>();
  const auto a = addNamed<Group>(*group, "a");
  const auto c = addNamed<Shape>(*group, "c");
  group->insertChild(1, named<Group>("b"));
  group->addChild(a);
  EXPECT_THAT(childNames(*group), ElementsAre("a", "b", "c", "a"));
  EXPECT_EQ(group->indexOf(c), 2U);
  EXPECT_THAT(a->parents(), ElementsAre(group, group));

  EXPECT_TRUE(group->removeChild(a));
  EXPECT_EQ(group->removeChildAt(1), c);
  EXPECT_FALSE(group->removeChild(c));
  EXPECT_THAT(childNames(*group), ElementsAre("b", "a"));
  EXPECT_THAT([&] { group->child(2); }, throwsWith("index 2", "2 children"));
  EXPECT_THAT([&] { group->addChild(nullptr); }, throwsWith("null"));
  group->clearChildren();
  EXPECT_TRUE(a->parents().empty());
}

TEST(Group, RefusesACycleAtAnyDistance) {
  for (const int length : {0, 1, 100}) {
    const auto top = named<Group>("top");
    std::shared_ptr<Group> bottom = top;
    for (int level = 0; level < length; ++level) {
      const auto above = std::exchange(bottom, bottom->add<Group>());
      if (level == 90) above->addChild(bottom);
    }
    EXPECT_THAT([&] { bottom->addChild(top); }, throwsWith("cycle", "top"));
    EXPECT_EQ(bottom->childCount(), 0U);
  }
}

TEST(Group, RefusesToJoinTwoScenes) {
  Scene first;
  Scene second;
  const auto shape = addNamed<Shape>(first.root(), "wheel");
  const auto holder = make<Group>();
  holder->add<Group>()->addChild(shape);
  EXPECT_THAT([&] { second.root().addChild(holder); }, throwsWith("wheel", "another scene"));
  EXPECT_EQ(holder->scene(), nullptr);
  EXPECT_THAT([&] { holder->addChild(Path(first.root()).node()); }, throwsWith("root"));

  first.root().clearChildren();
  second.root().addChild(holder);
  EXPECT_EQ(shape->scene(), &second);
}

TEST(Group, NodesOutliveTheirSceneAndFollowItsMove) {
  const auto shape = cube();
  Scene kept;
  {
    Scene scene;
    placed(scene.root(), Vec3(0), shape);
    EXPECT_EQ(cullFromFront(scene).drawn, 1U);
    const Scene moved = std::move(scene);
    EXPECT_EQ(shape->scene(), &moved);
  }
  EXPECT_EQ(shape->scene(), nullptr);
  kept.root().addChild(shape);
  EXPECT_EQ(cullFromFront(kept).drawn, 1U);
}

TEST(Group, FortyDoublingLevelsMeetTheLimitOnPlacements) {
  Scene scene;
  const auto levels = doublingLevels(40);
  const auto limit = throwsWith("limit", "placements", "50000000");
  EXPECT_THAT([&] { scene.root().addChild(levels); }, limit);
  EXPECT_EQ(scene.root().childCount(), 0U);
  EXPECT_THAT([&] { localBounds(*levels); }, limit);
  EXPECT_THAT([&] { pathsTo(*find<Shape>(*levels)); }, limit);
  EXPECT_THAT([&] { traverse(levels, [](const Path&) { return Visit::Continue; }); }, limit);
  EXPECT_EQ(findAll(clone(levels)).size(), 42U);
  const Connection listener = levels->updated().connect([](const Update&) {});
  EXPECT_THAT([&] { find<Shape>(levels)->notify(); }, limit);

  const auto buildDownwards = [&] {
    Group* group = &scene.root();
    for (int level = 0; level < 40; ++level) {
      const auto next = group->add<Group>();
      group->addChild(next);
      group = next.get();
    }
  };
  EXPECT_THAT(buildDownwards, limit);
}

TEST(Group, TheLimitCountsEachPathAndEntry) {
  setLimits({.placements = 12});
  Scene scene;
  const auto instances = scene.root().add<Instances>(std::vector<InstanceTransform>(5));
  instances->add<Group>()->addChild(cube());  // 1 + 1 + 5 · 2
  EXPECT_THAT([&] { scene.root().add<Group>(); }, throwsWith("13", "12"));
  EXPECT_THAT([&] { instances->setTransforms(std::vector<InstanceTransform>(6)); },
              throwsWith("14"));
  EXPECT_EQ(instances->transforms().size(), 5U);
  instances->setTransforms(std::vector<InstanceTransform>(4));
  scene.root().add<Group>()->add<Group>();
  setLimits({});
}

TEST(Group, SiblingsMayRemoveThemselvesWhenVisited) {
  const auto group = make<Group>();
  const auto fill = [&] {
    for (int count = 0; count < 3; ++count) group->add<Group>();
  };
  int visits = 0;
  fill();
  for (const auto& child : *group) {
    child->detach();
    ++visits;
  }
  EXPECT_EQ(visits, 3);
  EXPECT_EQ(group->childCount(), 0U);

  fill();
  traverse(group, [&](const Path& path) {
    if (path.size() == 2) ++visits;
    path.node()->detach();
    return Visit::Continue;
  });
  EXPECT_EQ(visits, 6);
  EXPECT_EQ(group->childCount(), 0U);
}

TEST(Group, NothingRecursesOnAChain100000Deep) {
  constexpr int depth = 100'000;
  Scene scene;
  const auto top = scene.root().add<Transform>();
  std::shared_ptr<Transform> bottom = top;
  for (int level = 0; level < depth; ++level) {
    bottom = bottom->add<Transform>(Trs{.translation = {1.0 / depth, 0, 0}});
  }
  const auto shape = addNamed<Shape>(*bottom, "tip", boxMesh(Vec3(2)));
  bottom.reset();

  EXPECT_TRUE(isNear(worldBounds(scene.root()), {{0, -1, -1}, {2, 1, 1}}));
  EXPECT_EQ(cullFromFront(scene).drawn, 1U);
  top->setTranslation({0, 5, 0});
  EXPECT_EQ(pick(scene, Ray{{1, 5, 9}})->path, Path(shape));
  std::size_t heardAlong = 0;
  const Connection connection =
      top->updated().connect([&](const Update& update) { heardAlong = update.path.size(); });
  shape->notify();
  EXPECT_EQ(heardAlong, depth + 2U);

  auto copy = clone(*top);
  const std::weak_ptr<Node> copiedTip = find(*copy, "tip");
  EXPECT_EQ(Path(copiedTip.lock()).size(), depth + 2U);
  copy.reset();
  EXPECT_TRUE(copiedTip.expired());
}

TEST(Group, ALongListAgreesWithAVectorAfterRandomEdits) {
  const auto group = make<Group>();
  std::vector<std::shared_ptr<Node>> expected;
  std::mt19937 random(5);
  for (int edit = 0; edit < 4000; ++edit) {
    const auto place =
        expected.begin() + static_cast<std::ptrdiff_t>(random() % (expected.size() + 1));
    const std::size_t index = place - expected.begin();
    if (place != expected.end() && random() % 3 == 0) {
      const std::shared_ptr<Node>& node = *place;
      const auto first = std::ranges::find(expected, node);
      ASSERT_EQ(group->indexOf(node), first - expected.begin());
      group->removeChild(*node);
      expected.erase(first);
    } else if (place != expected.end() && edit > 2000 && random() % 9 == 0) {
      group->insertChild(index, expected.back());
      expected.insert(place, group->child(index));
    } else {
      expected.push_back(group->add<Group>());
    }
  }
  std::vector<std::shared_ptr<Node>> children;
  for (const auto& child : *group) children.push_back(child);
  EXPECT_TRUE(children == expected);
}

TEST(Group, ARangeForMayInsertBeforeTheChildThatItIsAt) {
  const auto group = make<Group>();
  addNamed<Group>(*group, "a");
  addNamed<Group>(*group, "b");
  for (const auto& child : *group) group->insertChild(0, named<Group>(child->name() + "2"));
  EXPECT_THAT(childNames(*group), ElementsAre("b2", "a2", "a", "b"));
}

TEST(Group, ADeepChainWithAMovingLeafAtEachLevelIsUpdated) {
  Scene scene;
  const auto shape = cube();
  std::vector<std::shared_ptr<Transform>> spine{scene.root().add<Transform>()};
  std::vector<std::shared_ptr<Transform>> leaves;
  for (int level = 0; level < 20'000; ++level) {
    Group& parent = *spine.back();
    spine.push_back(parent.add<Transform>());
    leaves.push_back(placed(parent, {100, 0, 0}, shape));
  }
  EXPECT_EQ(cullFromFront(scene).drawn, 0U);
  for (const auto& leaf : leaves) leaf->setTranslation(Vec3(0));
  spine[15'000]->setTranslation({100, 0, 0});
  EXPECT_EQ(cullFromFront(scene).drawn, 15'000U);
}

}  // namespace
}  // namespace coppice::test
