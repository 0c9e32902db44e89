#include "coppice/scene/bounds.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/overlay.h"
#include "coppice/scene/search.h"
#include "coppice/scene/vertex_sets.h"

#include "scene/fixtures.h"

namespace coppice::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> spelled(const std::vector<Path>& paths) {
  std::vector<std::string> texts;
  texts.reserve(paths.size());
  for (const Path& path : paths) texts.push_back(path.toString());
  return texts;
}

TEST(Path, TellsApartEdgesAndEntries) {
  Scene scene;
  const auto tree = named<Shape>("tree");
  const auto garden = addNamed<Group>(scene.root(), "garden");
  garden->addChild(tree);
  EXPECT_EQ(Path(tree).toString(), "/garden/tree");
  garden->addChild(tree);
  const auto forest = addNamed<Instances>(scene.root(), "forest",
                                          Array<InstanceTransform>{{}, {.translation = {0, 7, 0}}});
  forest->addChild(tree);
  const auto outside = make<Group>();
  outside->addChild(tree);

  const std::vector<Path> paths = pathsTo(*tree);
  EXPECT_THAT(spelled(paths), ElementsAre("/garden/tree#0", "/garden/tree#1", "/forest[0]/tree",
                                          "/forest[1]/tree"));
  EXPECT_NE(paths[0], paths[1]);
  EXPECT_EQ(paths[3], Path(forest).child(0, 1));
  EXPECT_EQ(worldTransform(paths[3])[3], Vec4(0, 7, 0, 1));
  EXPECT_THAT([&] { worldTransform(tree); }, throwsWith("tree", "more than once"));

  garden->removeChildAt(0);
  garden->addChild(tree);
  forest->setTransforms({{.scale = Vec3f(2)}});
  EXPECT_TRUE(paths[0].stale());
  EXPECT_FALSE(paths[1].stale());
  EXPECT_FALSE(paths[2].stale());
  EXPECT_TRUE(paths[3].stale());
  EXPECT_THAT([&] { worldTransform(paths[0]); }, throwsWith("stale"));
}

TEST(Path, TransformsBetweenTwoPathsAreInverses) {
  Scene scene;
  const auto far =
      scene.root().add<Transform>(Trs{{1e9, 0, 0}, glm::angleAxis(1.0, Vec3(0, 1, 0))});
  const auto a =
      far->add<Transform>(Trs{{1, 2, 3}, glm::angleAxis(pi / 2, Vec3(0, 0, 1)), {2, 1, 1}});
  const auto b =
      far->add<Transform>(Trs{.translation = {0, 0, 5}})->add<Transform>(Trs{.scale = Vec3(4)});
  const Mat4 bFromA = transformBetween(a, b);
  const Mat4 aFromB = transformBetween(b, a);
  EXPECT_TRUE(isNear(transformPoint(bFromA, {1, 0, 0}), {0.25, 1, -0.5}, 1e-14));
  EXPECT_TRUE(isNear(aFromB * bFromA, Mat4(1), 1e-14));
  EXPECT_EQ(transformBetween(a, b), bFromA);
  EXPECT_THAT([&] { transformBetween(a, make<Group>()); }, throwsWith("different roots"));
  b->setScale(0);
  EXPECT_THAT([&] { transformBetween(a, b); }, throwsWith("zero scale"));
}

TEST(Reparent, KeepsTheWorldPoseThroughShear) {
  Scene scene;
  const auto stretched = scene.root().add<Transform>(Trs{.scale = {2, 1, 1}});
  const auto child = stretched->add<Transform>(Trs{.translation = {1, 0, 0}});
  child->setRotation(pi / 4, Axis::Z);
  const Mat4 before = worldTransform(child);

  const Path moved = reparent(child, scene.root());
  EXPECT_TRUE(isNear(worldTransform(moved), before));
  EXPECT_NE(dynamic_cast<AffineTransform*>(moved[1].get()), nullptr);
  EXPECT_EQ(stretched->childCount(), 0U);

  const Path again = reparent(moved, moved.parent());
  EXPECT_TRUE(isNear(worldTransform(again), before));

  const Path back = reparent(again, stretched);
  EXPECT_TRUE(isNear(worldTransform(back), before));
  EXPECT_EQ(back, Path(stretched).child(0));
  EXPECT_EQ(scene.root().childCount(), 1U);
}

TEST(Reparent, ChangesAnUnsharedTransformButNeverASharedOne) {
  Scene scene;
  const auto hand =
      scene.root().add<Transform>(Trs{{0, 3, 0}, glm::angleAxis(1.0, Vec3(1, 0, 0)), Vec3(2)});
  const auto cup = scene.root().add<Transform>(Trs{.translation = {1, 0, 0}, .scale = {1, -2, 1}});
  cup->setOffset({0, 1, 0});
  const Mat4 before = worldTransform(cup);
  const Path held = reparent(cup, hand);
  EXPECT_EQ(held, Path(hand).child(0));
  EXPECT_TRUE(isNear(worldTransform(cup), before));
  EXPECT_TRUE(isNear(cup->scale(), {0.5, -1, 0.5}));

  const Path first = cup;
  scene.root().addChild(cup);
  const Path second = Path(scene.root()).child(1);
  const Mat4 secondBefore = worldTransform(second);
  EXPECT_TRUE(isNear(worldTransform(reparent(second, hand)), secondBefore));
  EXPECT_TRUE(isNear(worldTransform(first), before));

  EXPECT_THAT([&] { reparent(hand, first); }, throwsWith("cycle"));
  EXPECT_TRUE(isNear(worldTransform(first), before));
}

TEST(Bounds, AreLooseOrTightAndLeaveOutWhatIsHidden) {
  const auto top = make<Transform>(Trs{.translation = {10, 0, 0}});
  const auto turned = top->add<Transform>();
  turned->setRotation(pi / 4, Axis::Z);
  turned->add<Shape>(MeshData{.positions = {{1, 0, 0}, {0, 1, 0}, {0, 0, 0}, {9, 9, 9}},
                              .triangles = {{0, 1, 2}}});
  placed(*top, {50, 0, 0}, cube())->setVisible(false);
  const double half = std::sqrt(0.5);
  EXPECT_TRUE(isNear(localBounds(*turned), {{0, 0, 0}, {1, 1, 0}}));
  EXPECT_TRUE(isNear(localBounds(*top), {{-half, 0, 0}, {half, 2 * half, 0}}));
  EXPECT_TRUE(isNear(worldBounds(top, Fit::Vertices), {{10 - half, 0, 0}, {10 + half, half, 0}}));
  EXPECT_TRUE(localBounds(*make<Group>()).empty());
}

TEST(Bounds, ContentsAreCountedForEachPlacement) {
  const auto top = make<Instances>(std::vector<InstanceTransform>(3));
  top->addChild(cube());
  top->add<PointSet>(Array<Vec3f>{Vec3f(0), Vec3f(1)});
  top->add<LineSet>(edgeLines(boxMesh()));
  const Contents contents = countContents(*top);
  EXPECT_EQ(contents.shapes, 9U);
  EXPECT_EQ(contents.triangles, 36U);
  EXPECT_EQ(contents.points, 6U);
  EXPECT_EQ(contents.lines, 36U);
}

class Search : public testing::Test {
 protected:
  Search() {
    addNamed<Group>(*robot, "left")->add<Transform>()->addChild(leftHand);
    addNamed<Group>(*robot, "right")->addChild(rightHand);
    leftHand->addChild(finger);
    rightHand->addChild(finger);
  }

  std::shared_ptr<Group> robot = named<Group>("robot");
  std::shared_ptr<Transform> leftHand = named<Transform>("hand");
  std::shared_ptr<Group> rightHand = named<Group>("hand");
  std::shared_ptr<Shape> finger = named<Shape>("finger/1");
};

TEST_F(Search, FindsByNameByNamesAndByType) {
  EXPECT_THAT(findAll(*robot, "hand"), ElementsAre(leftHand, rightHand));
  EXPECT_EQ(find(*robot, "right/hand"), rightHand);
  EXPECT_EQ(find(*robot, "robot/left/hand"), leftHand);
  EXPECT_EQ(find(*robot, "finger/1"), finger);
  EXPECT_EQ(find(*robot, "right/hand/finger/1"), finger);
  EXPECT_EQ(find(*robot, "robot/hand"), nullptr);
  EXPECT_EQ(find(*robot, "and"), nullptr);
  EXPECT_EQ(find(*leftHand, "right/hand/finger/1"), nullptr);
  EXPECT_THAT(findAll<Transform>(*robot, "hand"), ElementsAre(leftHand));
  EXPECT_THAT(findAll<Shape>(*robot), ElementsAre(finger));
}

TEST_F(Search, TraversesEachPlacementAndPrunes) {
  const auto visited = [&](const std::string& name, Visit verdict) {
    std::string names;
    traverse(robot, [&](const Path& path) {
      names += path.node()->name() + " ";
      return path.node()->name() == name ? verdict : Visit::Continue;
    });
    return names;
  };
  EXPECT_EQ(visited("none", Visit::Stop), "robot left  hand finger/1 right hand finger/1 ");
  EXPECT_EQ(visited("left", Visit::Prune), "robot left right hand finger/1 ");
  EXPECT_EQ(visited("hand", Visit::Stop), "robot left  hand ");
}

TEST(Path, AHudHasASpaceOfItsOwn) {
  Scene scene;
  const auto holder = scene.root().add<Transform>(Trs{.translation = {5, 0, 0}});
  const auto hud = holder->add<ViewportOverlay>();
  EXPECT_EQ(transformBetween(hud, holder)[3], Vec4(-5, 0, 0, 1));
}

}  // namespace
}  // namespace coppice::test
