#include "render/light/shadow_plan.h"

#include <random>
#include <set>

#include "coppice/scene/overlay.h"

#include "render/stage.h"

namespace coppice::test {
namespace {

using namespace detail::render;

/// Boxes on a wide ground, seen from above it. Only some are lit.
class ShadowPlans : public testing::TestWithParam<double> {
 protected:
  void SetUp() override {
    const auto mesh = make<Mesh>(boxMesh(Vec3(1, 3, 1)));
    const auto lit = make<Shape>(mesh, make<PbrMaterial>());
    const auto tallAndUnlit = make<Shape>(boxMesh(Vec3(1, 9, 1)), unlit(red));
    const auto overlay = make<Overlay>();
    overlay->add<Shape>(boxMesh(Vec3(1, 9, 1)));
    std::mt19937 random(1);
    std::uniform_real_distribution<double> spread(-1, 1);
    const Vec3 middle(GetParam(), 0, 0);
    for (int index = 0; index < 20'000; ++index) {
      const auto node = scene_.root().add<Transform>();
      node->setTranslation(middle +
                           Vec3{300 * spread(random), spread(random), 300 * spread(random)});
      node->setRotation(spread(random), Vec3(1, 2, 3));
      node->addChild(index % 50 == 0   ? tallAndUnlit
                     : index % 50 == 1 ? std::shared_ptr<Node>(overlay)
                                       : lit);
    }
    const View view{.worldFromCamera = lookAt(middle + Vec3(0, 8, 0), middle + Vec3(30, 0, -50)),
                    .lens = {.farClip = 250}};
    view_.frame = builder_.build(scene_, view, size);
    view_.camera = viewpointOf(view_.frame.view, size, 1);
    view_.batches = batchesOf(view_.frame.world);
  }

  /// Around each lit shape that the culler finds, relative to the eye.
  std::vector<Box> litBoxes() const {
    std::vector<Box> boxes;
    for (const auto& [draw, material] : view_.batches) {
      if (!material.lit() || draw->style.overlay) continue;
      for (const auto row : std::span(view_.frame.world.rows).subspan(draw->first, draw->count)) {
        boxes.push_back(boxOf(*draw, row));
      }
    }
    return boxes;
  }

  Box boxOf(const detail::Draw& draw, std::uint32_t row) const {
    Mat4 relativeFromLocal = view_.frame.placements[row].worldFromLocal();
    relativeFromLocal[3] -= Vec4(view_.camera.eye(), 0);
    return static_cast<const Mesh&>(*draw.geometry).bounds().transformed(relativeFromLocal);
  }

  static constexpr Size size{640, 480};
  Scene scene_;
  detail::FrameBuilder builder_;
  RenderView view_;
};

TEST_P(ShadowPlans, TheReceiversAreTheBoxAroundEveryLitShapeInView) {
  Box expected;
  for (const Box& box : litBoxes()) expected.extend(box);
  const Receivers found = findReceivers(view_, builder_);
  EXPECT_TRUE(isNear(found.box.min, expected.min, 1e-6));
  EXPECT_TRUE(isNear(found.box.max, expected.max, 1e-6));
  EXPECT_EQ(found.farthest, view_.frame.view.lens.farClip);
}

TEST_P(ShadowPlans, CastersAreLeftOutOnlyIfTheirShadowsMissTheView) {
  const Receivers receivers = findReceivers(view_, builder_);
  ShadowPlan whole = fitShadows(view_, lightsOf(view_.frame, {}), receivers).plan;
  ShadowPlan lean = whole;
  findCasters(whole, builder_);
  findCasters(lean, builder_, view_, receivers);
  ASSERT_GT(whole.size(), 1);
  EXPECT_LT(lean.back().casters.rows.size(), whole.back().casters.rows.size() / 2);

  for (std::size_t index = 0; index < whole.size(); ++index) {
    const double from = index > 0 ? cascadeFadeStart * whole[index - 1].splitDepth : 0;
    const auto isInSlice = [&](const Vec3& point) {
      const Vec4 clip = view_.camera.clipFromRelative() * Vec4(point, 1);
      return glm::clamp(point, receivers.box.min, receivers.box.max) == point && clip.w >= from &&
             clip.w <= whole[index].splitDepth &&
             std::max(std::abs(clip.x), std::abs(clip.y)) <= clip.w;
    };
    const std::set kept(lean[index].casters.rows.begin(), lean[index].casters.rows.end());
    for (const auto& [draw, material] : whole[index].batches) {
      for (const auto row :
           std::span(whole[index].casters.rows).subspan(draw->first, draw->count)) {
        if (kept.contains(row)) continue;
        const Box box = boxOf(*draw, row);
        for (int step = 0; step < 8 * 40; ++step) {
          const int halves = step / 8;
          ASSERT_FALSE(
              isInSlice(box.corner(step % 8) + whole[index].viewpoint.forward() * (halves / 2.0)));
        }
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(NearAndFarFromTheOrigin, ShadowPlans, testing::Values(0, 1e7));

}  // namespace
}  // namespace coppice::test
