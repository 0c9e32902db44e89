#include <atomic>

#include "coppice/geometry/primitives.h"
#include "coppice/render/renderer.h"
#include "coppice/scene/paged_group.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/transform.h"

#include "support/expect.h"

namespace coppice::test {
namespace {

/// A row of pages 100 m apart. Each holds another, which holds a box 2 m wide.
class PagedPicture : public testing::Test {
 protected:
  PagedPicture() {
    const Box bounds{Vec3(-1), Vec3(1)};
    const auto inner = pageFromFunction([this] {
      ++loads_;
      return make<Shape>(boxMesh(Vec3(2)));
    });
    const auto outer =
        pageFromFunction([=] { return make<PagedGroup>(inner, PageOptions{bounds, 20}); });
    const auto standIn = make<Shape>(boxMesh(Vec3(1)));
    for (int at = 0; at < 12; ++at) {
      scene_.root()
          .add<Transform>(Trs{.translation = {100 * at, 0, 0}})
          ->add<PagedGroup>(outer, PageOptions{bounds, 20, standIn});
    }
  }

  float depthFrom(double x, double z) {
    const View view{.worldFromCamera = lookAlong({x, 0, z}, {0, 0, -1})};
    return renderer_.render(scene_, {.size = {1, 1}, .view = view, .outputs = {false, true}})
        .depth.floats()[0];
  }

  std::atomic<int> loads_{0};
  Scene scene_;
  Renderer renderer_;
};

TEST_F(PagedPicture, WaitsForThePagesThatItNeedsWhateverCameBefore) {
  EXPECT_NEAR(depthFrom(300, 20.5), 19.5, 1e-3);
  EXPECT_NEAR(depthFrom(300, 21.5), 21, 1e-3);
  EXPECT_EQ(loads_, 1);
}

TEST_F(PagedPicture, UnloadingFreesTheDevicesCopies) {
  depthFrom(0, 9);
  setPageBudget(scene_, 2 * pageStats(scene_).bytes);
  depthFrom(100, 9);
  const std::size_t objects = renderer_.cachedObjects();
  for (int at = 2; at < 12; ++at) EXPECT_NEAR(depthFrom(100 * at, 9), 8, 1e-3);
  EXPECT_EQ(renderer_.cachedObjects(), objects);
  EXPECT_EQ(loads_, 12);
}

}  // namespace
}  // namespace coppice::test
