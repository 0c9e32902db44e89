#include "coppice/scene/bounds.h"
#include "coppice/scene/clone.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/search.h"

#include "scene/paging/pages.h"

namespace coppice::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using PageThreads = PagesTest;

// The gate is shut, so a frame that waited for the page would not return.
TEST_F(PageThreads, FramesShowTheStandInAndNeverWait) {
  desk_.open = false;
  const auto page = addPage(100, 50);
  EXPECT_THAT(namesSeenFrom(48.9), ElementsAre("coarse"));
  EXPECT_EQ(page->state(), PageState::Unloaded);
  stayAt(49.1);
  ASSERT_TRUE(comesTrue([&] { return desk_.asked().size() == 1; }));
  for (int frame = 0; frame < 20; ++frame) EXPECT_THAT(namesSeenFrom(60), ElementsAre("coarse"));
  EXPECT_EQ(page->state(), PageState::Loading);
  EXPECT_EQ(pageStats(scene_).pending, 1);

  desk_.open = true;
  EXPECT_TRUE(comesTrue([&] { return namesSeenFrom(60) == std::vector<std::string>{"fine"}; }));
  EXPECT_THAT(desk_.asked(), ElementsAre(100));
}

TEST_F(PageThreads, WakeASleepingWindow) {
  desk_.open = false;
  addPage(10, 50);
  const auto posts = std::make_shared<std::atomic<int>>(0);
  const Connection window = scene_.onPost([posts] { ++*posts; });
  stayAt(0);
  const std::uint64_t drawn = scene_.revision();
  EXPECT_EQ(*posts, 0);
  desk_.open = true;
  ASSERT_TRUE(comesTrue([&] { return *posts > 0; }));
  scene_.runPosted();
  EXPECT_GT(scene_.revision(), drawn);

  stayAt(0);
  const std::uint64_t settled = scene_.revision();
  stayAt(0);
  EXPECT_EQ(scene_.revision(), settled);
}

TEST_F(PageThreads, LoadNearestFirst) {
  std::vector<int> places(30);
  for (int step = 0; step < 30; ++step) places[step] = (step * 7 % 30 + 1) * (step % 2 ? 5 : -5);
  for (const int x : places) addPage(x, 1000);
  settleAt(0);
  std::ranges::sort(places, {}, [](int x) { return std::abs(x); });
  EXPECT_EQ(desk_.asked(), places);
}

TEST_F(PageThreads, StayInMemoryOutOfRangeAndDoNotFlickerOnItsBorder) {
  const auto page = addPage(101, 50);
  settleAt(50.5);
  stayAt(49.5);
  EXPECT_TRUE(page->showsContent());
  stayAt(0);
  EXPECT_THAT(namesSeenFrom(0), ElementsAre("coarse"));
  EXPECT_EQ(page->state(), PageState::Loaded);
  EXPECT_THAT(namesSeenFrom(60), ElementsAre("fine"));
  EXPECT_THAT(desk_.asked(), ElementsAre(101));
}

TEST_F(PageThreads, CancelWhatIsNoLongerWanted) {
  desk_.open = false;
  const auto first = addPage(10, 50);
  const auto second = addPage(20, 50);
  stayAt(0);
  ASSERT_TRUE(comesTrue([&] { return desk_.asked().size() == 1; }));
  second->setRange(1);
  stayAt(0);
  stayAt(-500);
  ASSERT_TRUE(comesTrue([&] { return desk_.cancelled == 1; }));
  desk_.open = true;
  settleAt(-500);
  EXPECT_EQ(first->state(), PageState::Unloaded);
  EXPECT_THAT(desk_.asked(), ElementsAre(10));
  EXPECT_THAT(scene_.warnings(), IsEmpty());
}

TEST_F(PageThreads, AFlightKeepsWithinTheBudgetAndUnloadsTheFarthest) {
  const std::size_t budget = 5 * megabyte + megabyte / 2;
  setPageBudget(scene_, budget);
  std::vector<std::shared_ptr<PagedGroup>> pages(20);
  for (int at = 0; at < 20; ++at) pages[at] = addPage(100 * at, 30);
  std::weak_ptr<Mesh> firstMesh;
  for (int at = 0; at < 20; ++at) {
    settleAt(100 * at);
    if (at == 0) firstMesh = find<Shape>(pages[0]->content())->mesh();
    EXPECT_LE(pageStats(scene_).bytes, budget);
    for (int other = 0; other < 20; ++other) {
      EXPECT_EQ(pages[other]->content() != nullptr, other <= at && other > at - 5) << other;
    }
  }
  EXPECT_TRUE(firstMesh.expired());
  EXPECT_EQ(desk_.asked().size(), 20);

  setPageBudget(scene_, 0);
  stayAt(1900);
  EXPECT_EQ(pageStats(scene_).bytes, 0);
}

TEST_F(PageThreads, ATightBudgetGoesToTheNearestWithoutThrashing) {
  setPageBudget(scene_, 2 * megabyte + megabyte / 2);
  const auto tooLarge = addPage(-3, 1000, 3);
  const auto near = addPage(10, 1000);
  const auto left = addPage(-100, 1000);
  const auto right = addPage(101, 1000);
  settleAt(0);
  const std::size_t loads = desk_.asked().size();
  for (int swing = 0; swing < 10; ++swing) settleAt(swing % 2 == 0 ? 3 : -3);
  EXPECT_EQ(desk_.asked().size(), loads);
  EXPECT_TRUE(near->showsContent() && left->showsContent());
  EXPECT_FALSE(tooLarge->showsContent() || right->showsContent());
  ASSERT_EQ(scene_.warnings().size(), 1);
  EXPECT_THAT(scene_.warnings()[0].cause, HasSubstr("no room for 2 of the pages"));

  settleAt(90);
  EXPECT_TRUE(near->showsContent() && right->showsContent());
  EXPECT_EQ(left->state(), PageState::Unloaded);
}

TEST_F(PageThreads, CountSharedArraysOnce) {
  const auto build = [] {
    const MeshData mesh{.positions = std::vector<Vec3f>(100'000), .triangles = {{0, 1, 2}}};
    const ImageData image({1000, 300}, 1, std::vector<std::uint8_t>(300'000));
    const auto material = make<UnlitMaterial>();
    material->setTexture(TextureSlot::Emissive, make<Texture>(image));
    auto root = make<Group>();
    for (int copy = 0; copy < 2; ++copy) root->add<Shape>(mesh, material);
    return root;
  };
  scene_.root().add<PagedGroup>(pageFromFunction(build), PageOptions{cubeBounds});
  settleAt(0);
  EXPECT_NEAR(pageStats(scene_).bytes, 100'000 * sizeof(Vec3f) + 300'000, 10'000);
}

TEST_F(PageThreads, ServeEveryLivingView) {
  const auto first = addPage(0, 20);
  const auto second = addPage(1000, 20);
  const auto third = addPage(2000, 20);
  std::optional<Culler> window(std::in_place);
  window->cull(scene_, viewAtX(2000), pictureSize);
  const auto splitScreen = [&] {
    for (const double x : {0, 1000}) culler_.cull(scene_, viewAtX(x), pictureSize);
  };
  splitScreen();
  finishBackgroundWork(scene_);
  splitScreen();
  const std::uint64_t revision = scene_.revision();
  for (int frame = 0; frame < 20; ++frame) splitScreen();
  EXPECT_EQ(scene_.revision(), revision);
  EXPECT_TRUE(first->showsContent() && second->showsContent() && third->showsContent());
  window.reset();
  splitScreen();
  EXPECT_FALSE(third->showsContent());
}

TEST_F(PageThreads, GoByTheirNearestPlacementScaledAndFarFromTheOrigin) {
  const auto page = addPage(0, 4);
  const double far = 1e9;
  scene_.root()
      .add<Instances>(Array<InstanceTransform>{{.translation = {-far, 0, 0}},
                                               {.translation = {far, 0, 0}, .scale = Vec3f(10)}})
      ->addChild(page);
  settleAt(far - 50.001);
  EXPECT_EQ(page->state(), PageState::Unloaded);
  settleAt(far - 49.999);
  EXPECT_THAT(namesSeenFrom(far - 49.999), ElementsAre("fine"));
}

TEST_F(PageThreads, ReachFourDiagonalsByDefaultAndAnyDistanceWithoutBounds) {
  const auto bounded = addPage(0, 0);
  const auto unbounded = scene_.root().add<PagedGroup>(pageFromFunction(cube));
  const double limit = 1 + 4 * std::sqrt(12);
  settleAt(limit + 0.01);
  EXPECT_FALSE(bounded->showsContent());
  EXPECT_TRUE(unbounded->showsContent());
  settleAt(limit - 0.01);
  EXPECT_TRUE(bounded->showsContent());
}

TEST_F(PageThreads, AreNotLoadedWhileHiddenOrOffTheViewsLayers) {
  addPage(5, 50)->setVisible(false);
  addPage(6, 50)->setLayers(2);
  addPage(7, 50);
  View view = viewAtX(0);
  view.layers = 1;
  culler_.cull(scene_, view, pictureSize);
  finishBackgroundWork(scene_);
  EXPECT_THAT(desk_.asked(), ElementsAre(7));
}

/// A stretch of the x axis, which holds its two halves without end.
std::shared_ptr<PagedGroup> endlessStretch(double from, double to) {
  const auto halves = [=] {
    auto both = make<Group>();
    both->addChild(endlessStretch(from, (from + to) / 2));
    both->addChild(endlessStretch((from + to) / 2, to));
    return both;
  };
  return make<PagedGroup>(pageFromFunction(halves),
                          PageOptions{{{from, 1, 0}, {to, 1, 0}}, to - from, cube()});
}

// A stretch of length L is within L of the camera only if it starts at 0, and L is at least 1.
TEST_F(PageThreads, NestedOnesLoadOnlyAsDeepAsTheCameraNeeds) {
  scene_.root().addChild(endlessStretch(0, 1536));
  stayAt(-0.5);
  finishBackgroundWork(scene_);
  EXPECT_EQ(pageStats(scene_).loaded, 11);  // 1536, 768 and so on to 1.5.
  EXPECT_EQ(countContents(scene_.root()).shapes, 12);
  scene_.root().clearChildren();
  EXPECT_EQ(pageStats(scene_).bytes, 0);
}

TEST_F(PageThreads, WithoutACameraOnlyTheOutermostLoad) {
  const auto world = endlessStretch(0, 8);
  const std::vector<Warning> warnings = loadPages(world);
  EXPECT_EQ(countContents(world).shapes, 2);
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_THAT(warnings[0].cause, HasSubstr("2 of them count as their stand-ins"));

  setPageBudget(scene_, 2 * megabyte + megabyte / 2);
  for (int x = 0; x < 9; ++x) addPage(x, 1);
  EXPECT_THAT(loadPages(scene_.root()).at(0).cause, HasSubstr("no room for 7"));
  EXPECT_THAT(desk_.asked(), ElementsAre(0, 1, 2));
}

TEST_F(PageThreads, AFailureIsReportedAndTheFrameGoesOn) {
  const auto tries = std::make_shared<std::atomic<int>>(0);
  const auto page = addPage(10, 50);
  page->setName("harbour");
  page->setSource(pageFromFunction([tries] {
    if (++*tries == 1) throw Error({"harbour.glb", "line 3"}, "it is torn");
    return named<Shape>("mended", boxMesh());
  }));
  addPage(20, 50);
  settleAt(0);
  settleAt(1);
  EXPECT_THAT(namesSeenFrom(0), ElementsAre("coarse", "fine"));
  EXPECT_EQ(page->state(), PageState::Failed);
  ASSERT_EQ(scene_.warnings().size(), 1);
  EXPECT_THAT(scene_.warnings()[0].message(),
              testing::ContainsRegex("harbour.glb: line 3: the page .harbour. .*: it is torn"));

  page->unload();
  settleAt(0);
  EXPECT_THAT(namesSeenFrom(0), ElementsAre("fine", "mended"));
  EXPECT_THAT(scene_.warnings(), IsEmpty());
}

std::shared_ptr<Node> pageOfItself() {
  return make<PagedGroup>(pageFromFunction(pageOfItself), PageOptions{cubeBounds});
}

TEST_F(PageThreads, OneThatHoldsItselfEnds) {
  scene_.root().addChild(pageOfItself());
  settleAt(0);
  EXPECT_THAT(scene_.warnings().at(0).cause, HasSubstr("64 deep"));
}

TEST_F(PageThreads, OneMayBeRemovedWhileItLoads) {
  for (const bool heeds : {true, false}) {
    desk_.open = false;
    desk_.heedsCancelling = heeds;
    const std::size_t before = desk_.asked().size();
    const std::weak_ptr<PagedGroup> page = addPage(10, 50);
    stayAt(0);
    ASSERT_TRUE(comesTrue([&] { return desk_.asked().size() > before; }));
    scene_.root().clearChildren();
    EXPECT_TRUE(page.expired());
    ASSERT_TRUE(comesTrue([&] { return desk_.cancelled == 1; }));
    desk_.open = true;
    addPage(20, 50);
    settleAt(0);
    EXPECT_THAT(namesSeenFrom(0), ElementsAre("fine"));
    EXPECT_EQ(pageStats(scene_).loaded, 1);
    scene_.root().clearChildren();
  }
}

TEST_F(PageThreads, ASlotMayRemoveThePageThatArrives) {
  const auto page = addPage(10, 50);
  addPage(20, 50);
  const Connection connection = page->updated().connect([&](const Update&) { page->detach(); });
  settleAt(0);
  EXPECT_THAT(namesSeenFrom(0), ElementsAre("fine"));
  EXPECT_EQ(pageStats(scene_).loaded, 1);
}

TEST_F(PageThreads, ASceneMayEndWithLoadsUnderWayAndItsPagesJoinAnother) {
  setThreadCount(4);
  desk_.open = false;
  const auto kept = addPage(5, 500);
  for (int x = 10; x < 200; x += 10) addPage(x, 500);
  stayAt(0);
  ASSERT_TRUE(comesTrue([&] { return !desk_.asked().empty(); }));
  scene_ = Scene();
  EXPECT_EQ(desk_.cancelled, desk_.asked().size());
  EXPECT_EQ(kept->state(), PageState::Unloaded);

  desk_.open = true;
  scene_.root().addChild(kept);
  settleAt(-9);
  EXPECT_THAT(namesSeenFrom(-9), ElementsAre("fine"));
}

TEST_F(PageThreads, AClonePagesOnItsOwn) {
  const auto page = addPage(10, 50);
  settleAt(0);
  const auto copy = clone(page);
  placed(scene_.root(), {500, 0, 0}, copy);
  EXPECT_THAT(namesSeenFrom(0), ElementsAre("coarse", "fine"));
  copy->unload();
  EXPECT_EQ(copy->childCount(), 1);
  EXPECT_NE(copy->standIn(), page->standIn());
  EXPECT_TRUE(page->showsContent());
}

TEST(PagedGroup, HasBoundsBeforeItLoadsAndRefusesBadOnes) {
  const auto page = make<PagedGroup>(nullptr, PageOptions{cubeBounds});
  const auto above = make<Group>();
  placed(*above, {5, 0, 0}, page);
  EXPECT_EQ(localBounds(page), cubeBounds);
  EXPECT_EQ(localBounds(above), (Box{{4, -1, -1}, {6, 1, 1}}));
  EXPECT_TRUE(localBounds(above, Fit::Vertices).empty());
  EXPECT_THAT([&] { page->setBounds({}); }, throwsWith("bounds"));
  EXPECT_THAT([&] { page->setRange(std::nan("")); }, throwsWith("range"));
  EXPECT_THAT([&] { page->setStandIn(above); }, throwsWith("cycle"));
  EXPECT_EQ(page->childCount(), 0);
}

}  // namespace
}  // namespace coppice::test
