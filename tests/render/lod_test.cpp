#include "coppice/scene/lod.h"

#include <cmath>

#include "render/stage.h"

namespace coppice::test {
namespace {

using LevelPictures = Stage;

// The view has 32 pixels a metre, so the fine square spans 45 pixels at first.
TEST_F(LevelPictures, ShowOneLevelInColourDepthAndIds) {
  const auto lod = scene_.root().add<Lod>(std::vector<double>{40, 10});
  lod->setReferenceBox({{-0.5, -0.5, 0}, {0.5, 0.5, 0}});
  const auto fine = place(quadMesh(1), unlit(red), {0, 0, 1}, lod.get());
  const auto coarse = place(quadMesh(1), unlit(blue), {0, 0, 2}, lod.get());
  options_.outputs = {.depth = true, .ids = true};
  const Picture close = render();
  EXPECT_TRUE(shows(close, 32, 32, red));
  EXPECT_NEAR(close.depth.pixel(32, 32).r, 4, 1e-5);
  EXPECT_EQ(close.pathAt(32, 32), Path(fine->child(0)));

  options_.view->lens.height = 4;
  const Picture distant = render();
  EXPECT_TRUE(shows(distant, 32, 32, blue));
  EXPECT_NEAR(distant.depth.pixel(32, 32).r, 3, 1e-5);
  EXPECT_EQ(distant.pathAt(32, 32), Path(coarse->child(0)));

  options_.view->lens.height = 12;
  EXPECT_EQ(render().idAt(32, 32), 0U);
}

TEST_F(LevelPictures, ShadowsAreCastByTheCamerasLevelEvenOutOfView) {
  place(quadMesh(400), make<PhongMaterial>(white));
  const auto sun = scene_.root().add<DirectionalLight>();
  sun->setDirection({1, 0, -1});
  sun->setCastsShadows(true);
  const auto lod = addAt<Lod>({-30, 0, 30});  // It spans 64 pixels.
  place(quadMesh(0.5), nullptr, {-0.5, 0, 0}, lod.get());
  place(quadMesh(0.5), nullptr, {0.5, 0.5, 0}, lod.get());
  lod->setReferenceBox({{-1, 0, 0}, {1, 0, 0}});
  const Color lit(static_cast<float>(std::sqrt(0.5)));

  const Picture fine = render();
  EXPECT_TRUE(shows(fine, 16, 32, black));
  EXPECT_TRUE(shows(fine, 48, 16, lit, 2));
  lod->setMinSizes({100});
  const Picture coarse = render();
  EXPECT_TRUE(shows(coarse, 16, 32, lit, 2));
  EXPECT_TRUE(shows(coarse, 48, 16, black));
}

}  // namespace
}  // namespace coppice::test
