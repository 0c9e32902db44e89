#include "coppice/scene/search.h"

#include "io/save/saving.h"
#include "support/levelled_arm.h"

namespace coppice::test {
namespace {

TEST(SavedLevels, GoOnFollowingClipsAndJoints) {
  const auto saved = makeLod(ballOnAnArm(), {.levels = 3});
  const Model model = loadGlb(glbOf(saved));
  const auto animator = model.root->behaviour<Animator>();
  ASSERT_TRUE(animator);
  animator->play("rise");
  animator->seek(0.5);
  Robot(model.root).setJoint("shoulder", pi / 2);
  expectEachLevelAt(*find<Lod>(model.root), {0, 7, 2});
  EXPECT_EQ(loadAsStranger(glbOf(saved)).root->behaviour<Animator>()->clips().size(), 1U);
  EXPECT_THAT([&] { loadGlb(withReplaced(glbOf(saved), "\"followers\":2", "\"followers\":3")); },
              throwsWith("followers", "3 levels cannot follow"));
}

}  // namespace
}  // namespace coppice::test
