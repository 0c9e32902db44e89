#include "coppice/core/parallel.h"
#include "coppice/procgeo/domains.h"

#include "support/expect.h"
#include "support/grey_images.h"
#include "support/nodes.h"

namespace coppice::test {
namespace {

constexpr Vec3f landSize(1000, 200, 1000);

/// Of `function(x, z)`, which both run from −1 to 1.
template <class Function>
ImageData landOf(int pixels, const Function& function) {
  return greyImage({pixels, pixels}, [&](int x, int y) {
    return function(2.0 * x / (pixels - 1) - 1, 2.0 * y / (pixels - 1) - 1);
  });
}

ImageData lumpyHill(int pixels) {
  return landOf(pixels, [](double x, double z) {
    return (1 - x * x) * (1 - z * z) * (1 + 0.3 * std::sin(7 * x + 1) * std::cos(5 * z + 2 * x));
  });
}

proc::Result onLand(const char* type, const ImageData& image, proc::Inputs inputs = {}) {
  inputs.insert({{"image", image}, {"size", landSize}});
  return runNode(std::string("Terrain::") + type, inputs);
}

/// The root of the mean square of the difference, at the pixels of the coarser.
double typicalGap(const ImageData& coarse, const ImageData& fine) {
  const int step = (fine.size().width - 1) / (coarse.size().width - 1);
  const ImageData squares = greyImage(coarse.size(), [&](int x, int y) {
    return std::pow(greyAt(coarse, x, y) - greyAt(fine, x * step, y * step), 2);
  });
  return std::sqrt(sumOfSamples(squares) / squares.floats().size());
}

TEST(HydraulicErosion, AccountsForAllMaterial) {
  const ImageData hill = lumpyHill(65);
  const double pixelArea = std::pow(1000 / 64.0, 2);
  for (const float deposition : {0.0F, 0.5F, 1.0F}) {
    const auto result = onLand("HydraulicErosion", hill, {{"deposition", deposition}});
    const auto& after = result.get<ImageData>("image");
    const auto& wear = result.get<ImageData>("wear");
    const auto& sediment = result.get<ImageData>("sediment");
    const double gone = (sumOfSamples(hill) - sumOfSamples(after)) * landSize.y * pixelArea;
    EXPECT_GT(sumOfSamples(wear), 0.1 * sumOfSamples(hill) * landSize.y);
    EXPECT_NEAR(result.get<float>("lost") / gone, 1, 1e-4);
    EXPECT_EQ(sumOfSamples(sediment) > 0, deposition > 0);
    EXPECT_LE(sumOfSamples(sediment), deposition * sumOfSamples(wear));
    const ImageData expected = greyImage(hill.size(), [&](int x, int y) {
      return greyAt(hill, x, y) + (greyAt(sediment, x, y) - greyAt(wear, x, y)) / landSize.y;
    });
    EXPECT_LT(largestGap(after, expected), 1e-6);
    EXPECT_GT(std::ranges::min(sediment.floats()), -1e-4);
  }
}

TEST(HydraulicErosion, CutsValleysIntoASmoothCone) {
  const ImageData cone =
      landOf(65, [](double x, double z) { return std::max(1 - std::hypot(x, z), 0.0); });
  const auto result = onLand("HydraulicErosion", cone);
  const auto around = [&](const char* output, int step) {
    return greyAt(result.get<ImageData>(output), std::lround(32 + 18 * std::cos(step * pi / 50)),
                  std::lround(32 + 18 * std::sin(step * pi / 50)));
  };
  std::vector<int> steps(100);
  std::iota(steps.begin(), steps.end(), 0);
  const auto [floor, ridge] =
      std::ranges::minmax(steps, {}, [&](int step) { return around("image", step); });
  EXPECT_GT(around("image", ridge) - around("image", floor), 0.1);
  EXPECT_GT(around("flow", floor), 2 * around("flow", ridge));
}

TEST(HydraulicErosion, LeavesHardGroundAndTheSeaBed) {
  const ImageData hill = lumpyHill(33);
  const auto eroded = [&](const proc::Inputs& inputs) {
    return onLand("HydraulicErosion", hill, inputs).get<ImageData>("image");
  };
  EXPECT_LT(largestGap(eroded({{"strength", 0}}), hill), 1e-6);
  EXPECT_LT(largestGap(eroded({{"seaLevel", 300}}), hill), 1e-6);
  const auto leftOnly = proc::mapField([](Vec3f uv) { return uv.x < 0.5F ? 1.0F : 0.0F; },
                                       proc::attributeField<Vec3f>("uv"));
  const ImageData half = eroded({{"strength", leftOnly}, {"deposition", 0}});
  EXPECT_NEAR(greyAt(half, 26, 16), greyAt(hill, 26, 16), 1e-5);
  EXPECT_LT(greyAt(half, 6, 16), greyAt(hill, 6, 16) - 0.01);
}

TEST(Erosion, LooksAlikeAtAnyResolution) {
  for (const char* type : {"HydraulicErosion", "ThermalErosion"}) {
    const auto eroded = [&](int pixels) {
      return runNode<ImageData>(std::string("Terrain::") + type,
                                {{"image", lumpyHill(pixels)}, {"size", Vec3f(1000, 400, 1000)}});
    };
    const ImageData coarse = eroded(65);
    EXPECT_LT(typicalGap(coarse, eroded(129)), 0.3 * typicalGap(coarse, lumpyHill(65))) << type;
  }
}

TEST(Erosion, CopesWithFlatAndTinyMaps) {
  for (const Size size : {Size{1, 1}, Size{2, 9}, Size{70, 1}, Size{40, 40}}) {
    const ImageData flat = greyImage(size, [](int, int) { return 0.5; });
    for (const char* type : {"HydraulicErosion", "ThermalErosion"}) {
      EXPECT_LT(largestGap(onLand(type, flat).get<ImageData>("image"), flat), 1e-6) << type;
    }
  }
}

TEST(ErosionThreads, GivesTheSameBytes) {
  const ImageData hill = lumpyHill(140);
  for (const char* type : {"HydraulicErosion", "ThermalErosion"}) {
    setThreadCount(1);
    const auto alone = onLand(type, hill, {{"iterations", 2}}).get<ImageData>("image");
    setThreadCount(0);
    EXPECT_TRUE(alone == onLand(type, hill, {{"iterations", 2}}).get<ImageData>("image")) << type;
  }
}

TEST(ThermalErosion, BringsATowerDownToTheTalusAngleAndLosesNothing) {
  const ImageData tower = landOf(49, [](double x, double z) { return std::hypot(x, z) < 0.3; });
  const auto result = onLand("ThermalErosion", tower, {{"angle", 0.5}, {"iterations", 300}});
  const auto& after = result.get<ImageData>("image");
  EXPECT_NEAR(sumOfSamples(after) / sumOfSamples(tower), 1, 1e-5);
  double steepest = 0;
  for (int x = 0; x < 48; ++x) {
    const double rise = (greyAt(after, x + 1, 24) - greyAt(after, x, 24)) * landSize.y;
    steepest = std::max(steepest, std::atan(std::abs(rise) / (1000 / 48.0)));
  }
  EXPECT_NEAR(steepest, 0.5, 0.01);
  EXPECT_GT(greyAt(result.get<ImageData>("talus"), 33, 24), 10);
}

TEST(TerrainFlow, TakesAllRainToTheEdgeEvenFromHollows) {
  const ImageData pitted =
      landOf(41, [](double x, double z) { return std::sin(9 * x) * std::sin(11 * z); });
  for (const ImageData& land : {pitted, landOf(41, [](double, double) { return 0; })}) {
    const auto area = onLand("Flow", land).get<ImageData>("area");
    const ImageData atEdge = greyImage(area.size(), [&](int x, int y) {
      return x % 40 == 0 || y % 40 == 0 ? greyAt(area, x, y) : 0;
    });
    EXPECT_NEAR(sumOfSamples(atEdge), 41 * 41 * 25 * 25, 1);
  }
}

TEST(TerrainFlow, EmptiesACraterThroughItsNotch) {
  const ImageData crater = greyImage({21, 21}, [](int x, int y) {
    return x == 0 && y == 7             ? 0.9
           : x % 20 == 0 || y % 20 == 0 ? 2
                                        : std::hypot(x - 10, y - 10) / 20;
  });
  EXPECT_NEAR(greyAt(onLand("Flow", crater).get<ImageData>("area"), 0, 7), (19 * 19 + 1) * 2500, 1);
}

TEST(TerrainMasks, AgreeWithCalculus) {
  // In metres, y = 0.3 x − 0.4 z.
  const auto plane = onLand("Slope", landOf(9, [](double x, double z) { return 0.75 * x - z; }));
  EXPECT_NEAR(greyAt(plane.get<ImageData>("slope"), 0, 4), std::atan(0.5), 1e-6);
  EXPECT_TRUE(isNear(Vec3f(plane.get<ImageData>("normal").pixel(3, 8)),
                     glm::normalize(Vec3f(-0.3F, 1, 0.4F)), 1e-6));

  // y = −200 (x / 500)², whose second derivative is −0.0016.
  const ImageData ridge = landOf(17, [](double x, double) { return -x * x; });
  const auto curvature = onLand("Curvature", ridge, {{"radius", 100}}).get<ImageData>("curvature");
  EXPECT_LT(largestGap(curvature, landOf(17, [](double, double) { return 0.0016; })), 1e-7);
}

int facesLookingDown(const Surface& surface) {
  int count = 0;
  for (std::size_t face = 0; face < surface.faceCount(); ++face) {
    const auto at = [&](int corner) { return surface.positions[surface.face(face)[corner]]; };
    count += glm::cross(at(2) - at(0), at(3) - at(1)).y < 0;
  }
  return count;
}

TEST(TerrainMesh, SpansTheSizeAndItsUvFindsEachPointsPixel) {
  const ImageData image = greyImage({5, 3}, [](int x, int y) { return x + 10 * y; });
  const auto ground =
      runNode<Geometry>("Terrain::MeshFromHeights", {{"image", image}, {"size", Vec3f(8, 2, 6)}});
  validate(ground);
  EXPECT_EQ(ground.surface.faceCount(), 8U);
  EXPECT_EQ(facesLookingDown(ground.surface), 0);
  EXPECT_EQ(ground.surface.positions[0], Vec3f(-4, 0, -3));
  EXPECT_EQ(ground.surface.positions[14], Vec3f(4, 48, 3));
  const auto sampled =
      proc::evaluate(proc::SurfaceDomain(ground, Domain::Point),
                     runNode("Image::Sample", {{"image", image}})["value"].field<float>());
  EXPECT_THAT(sampled, testing::Pointwise(testing::FloatNear(1e-5F), image.floats()));

  const auto finer =
      runNode<Geometry>("Terrain::MeshFromHeights", {{"image", image}, {"columns", 10}});
  EXPECT_EQ(finer.surface.faceCount(), 10U * 5U);
}

TEST(TerrainMesh, OverhangsWhereVectorsFoldIt) {
  std::vector<float> moves;
  for (int pixel = 0; pixel < 8; ++pixel) {
    const bool top = pixel % 4 < 2;
    moves.insert(moves.end(), {pixel % 4 == 1 ? 2.0F : 0.5F, top ? 1.0F : 0.0F, 0.5F});
  }
  const auto cliff = runNode<Geometry>("Terrain::MeshFromVectors",
                                       {{"image", ImageData({4, 2}, 3, Array<float>(moves))},
                                        {"size", Vec3f(6, 2, 2)},
                                        {"midLevel", Vec3f(0.5F, 0, 0.5F)}});
  EXPECT_EQ(cliff.surface.positions[1], Vec3f(2, 2, -1));
  EXPECT_EQ(facesLookingDown(cliff.surface), 1);
  EXPECT_THAT([] { onLand("MeshFromVectors", lumpyHill(4)); }, throwsWith("three channels"));
}

}  // namespace
}  // namespace coppice::test
