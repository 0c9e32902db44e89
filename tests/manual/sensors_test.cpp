#include "manual/manual.h"

namespace coppice::test {
namespace {

#ifdef COPPICE_WITH_SENSORS
TEST_F(Manual, RaysCastsAndScans) {
  addNamed("crate", {0, 0, 2})->add<Shape>(boxMesh());
  capturePrinting();
#include "rays_1.inc"
  EXPECT_THAT(printed(), testing::StartsWith("/crate/"));
  EXPECT_EQ(points.distance.size(), 32U * 1024);
}
#endif

TEST_F(Manual, VideoWritesAFile) {
#include "video_1.inc"
  EXPECT_GT(std::filesystem::file_size("run.mp4"), 0U);
}

}  // namespace
}  // namespace coppice::test
