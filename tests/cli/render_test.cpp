#include <cstring>
#include <set>

#include "coppice/codecs/image_file.h"

#include "cli/command_test.h"
#include "support/scoped_variable.h"

namespace coppice::test {
namespace {

/// The scene is a green triangle with corners at (0, 0), (1, 0) and (0, 1), facing +Z.
class Render : public CommandTest {
 protected:
  void SetUp() override {
    file_.set("@/material", 0).set("/nodes/0/name", R"("sail")");
    file_.set("/materials/0/pbrMetallicRoughness",
              R"({"baseColorFactor": [0, 1, 0, 1], "metallicFactor": 0})");
  }

  ImageData picture(const std::string& options) {
    succeed("render a.glb -o a.png --size 64x48 --samples 1 " + options);
    return readImage(folder_ / "a.png");
  }

  /// What the ids' JSON file says.
  nlohmann::json legend(const std::string& options) {
    succeed("render a.glb --ids ids.npy --size 64x48 " + options);
    return nlohmann::json::parse(textOf("ids.json"));
  }

  Mat4 pose(const std::string& options) {
    const nlohmann::json rows = legend(options).at("pose").at("world_from_camera");
    Mat4 matrix(1);
    for (int index = 0; index < 16; ++index)
      matrix[index % 4][index / 4] = rows.at(index / 4).at(index % 4);
    return matrix;
  }

  template <class T>
  std::vector<T> npy(const char* name, const char* type, const char* shape) const {
    const std::string file = textOf(name);
    const std::size_t start = 10 + static_cast<std::uint8_t>(file.at(8));
    EXPECT_EQ(file.substr(0, 8), std::string("\x93NUMPY\x01\0", 8));
    EXPECT_EQ(start % 64, 0U);
    EXPECT_THAT(file.substr(10, start - 10),
                testing::AllOf(testing::HasSubstr(type), testing::HasSubstr(shape),
                               testing::EndsWith("\n")));
    std::vector<T> samples((file.size() - start) / sizeof(T));
    std::memcpy(samples.data(), &file[start], file.size() - start);
    return samples;
  }
};

TEST_F(Render, FramesTheSceneUnasked) {
  const ImageData image = picture("--shading base-color --background 0,0,1,0");
  EXPECT_EQ(image.size(), (Size{64, 48}));
  int covered = 0;
  for (int y = 0; y < 48; ++y) {
    for (int x = 0; x < 64; ++x) {
      if (image.pixel(x, y).a == 0) continue;
      ++covered;
      EXPECT_EQ(image.pixel(x, y), Vec4f(0, 1, 0, 1));
      EXPECT_TRUE(x > 0 && y > 0 && x < 63 && y < 47);
    }
  }
  EXPECT_GT(covered, 64 * 48 / 8);
}

TEST_F(Render, ShadesAsAsked) {
  const std::string front = "--eye 0.3,0.3,2 --target 0.3,0.3,0 --shading ";
  EXPECT_TRUE(isNear(picture(front + "normals").pixel(32, 24), {0.5F, 0.5F, 1, 1}, 0.01));
  EXPECT_EQ(picture(front + "base-color").pixel(32, 24), Vec4f(0, 1, 0, 1));
  const Vec4f lit = picture(front + "lit").pixel(32, 24);
  EXPECT_TRUE(lit.g > 2 * lit.r && lit.r > 0) << "green, with a little of the sky mirrored";
}

TEST_F(Render, SamplesSoftenEdgesAndThreadsChangeNothing) {
  const auto coverages = [&](const std::string& options) {
    succeed("render a.glb -o a.png --size 64x48 --background 0,0,0,0 " + options);
    const ImageData image = readImage(folder_ / "a.png");
    std::set<float> alphas;
    for (int index = 0; index < 64 * 48; ++index)
      alphas.insert(image.pixel(index % 64, index / 64).a);
    return alphas.size();
  };
  EXPECT_EQ(coverages("--samples 1"), 2U);
  EXPECT_EQ(coverages("--samples 4"), 5U);
  EXPECT_EQ(picture("--threads 1"), picture("--threads 3"));
}

TEST_F(Render, SavesDepthNormalsAndIds) {
  const nlohmann::json ids =
      legend("--depth d.npy --normals n.npy --eye 0,0,2 --target 0,0,0 --intrinsics 40,50,30,35");
  // The point (0.5, 0.2, 0) is at the pixel (30 + 40 · 0.25, 35 − 50 · 0.1).
  const std::size_t inside = 30 * 64 + 40;
  const auto depth = npy<float>("d.npy", "'<f4'", "(48, 64)");
  ASSERT_EQ(depth.size(), 64U * 48);
  EXPECT_NEAR(depth[inside], 2, 1e-5);
  EXPECT_EQ(depth[0], 0);
  EXPECT_TRUE(isNear(npy<Vec3f>("n.npy", "'<f4'", "(48, 64, 3)").at(inside), {0, 0, 1}, 1e-3));
  const std::uint32_t id = npy<std::uint32_t>("ids.npy", "'<u4'", "(48, 64)").at(inside);
  EXPECT_THAT(ids.at("paths").at(std::to_string(id)).get<std::string>(),
              testing::HasSubstr("/sail/"));
  EXPECT_EQ(ids.at("intrinsics"),
            nlohmann::json::parse(
                R"({"fx": 40, "fy": 50, "cx": 30, "cy": 35, "width": 64, "height": 48})"));
  EXPECT_EQ(ids.at("pose").at("world_from_opencv_camera").at(2), nlohmann::json({0, 0, -1, 2}));
}

TEST_F(Render, LooksThroughDistortionFisheyesAndPanoramas) {
  const auto lens = [&](const std::string& options) { return legend(options).at("intrinsics"); };
  EXPECT_EQ(lens("--intrinsics 40,50,30,25 --distortion 0.25,0,0,0.01").at("distortion"),
            nlohmann::json({0.25, 0, 0, 0.01, 0}));
  EXPECT_EQ(lens("--lens panorama").at("model"), "panorama");
  // The sail is behind this camera, at the picture's left and right edges.
  EXPECT_NEAR(
      lens("--lens fisheye --fov 270 --eye .3,.3,1 --target .3,.3,2").at("fy").get<double>(),
      48 / radians(270), 1e-9);
  const auto ids = npy<std::uint32_t>("ids.npy", "'<u4'", "(48, 64)");
  EXPECT_EQ(ids.at(24 * 64 + 32), 0U);
  EXPECT_NE(ids.at(24 * 64), 0U);
  expectFailure("render a.glb -o a.png --fov 90 --distortion=-1,0,0,0", 2, "cannot be inverted");
  expectFailure("render a.glb -o a.png --lens fisheye --distortion 0,0,0,0,0", 2, "4 terms");
}

TEST_F(Render, TakesEachCameraOptionAlone) {
  EXPECT_TRUE(isNear(pose("--eye -1,2,3"), lookAt({-1, 2, 3}, {0.5, 0.5, 0})));
  EXPECT_TRUE(isNear(pose("--target=-.5,0,0"), lookAt(Vec3(pose("")[3]), {-0.5, 0, 0})));
  EXPECT_LT(pose("--up 0,-1,0")[1].y, -0.5);
  EXPECT_NEAR(legend("--fov 90").at("intrinsics").at("fy").get<double>(), 24, 1e-9);
}

TEST_F(Render, LooksThroughACameraInTheFile) {
  expectFailure("render a.glb -o a.png --camera door", 1, "the scene has none");
  file_.set("/cameras/0",
            R"({"name": "wide", "type": "perspective", "perspective": {"yfov": 1, "znear": 1}})");
  file_.set("/nodes/1", R"({"name": "door", "camera": 0, "translation": [0, 0, 5]})");
  file_.set("/scenes/0/nodes/1", 1);
  for (const std::string name : {"door", "wide", "0"}) {
    EXPECT_TRUE(isNear(pose("--camera " + name), lookAt({0, 0, 5}, {0, 0, 0})));
  }
  expectFailure("render a.glb -o a.png --camera hall", 1, "0 or 'door' or 'wide'");
}

TEST_F(Render, LightsFromAPanorama) {
  writeImage(folder_ / "sky.hdr", ImageData({2, 1}, 3, std::vector<float>{2, 0, 0, 2, 0, 0}));
  const std::string options = "--environment sky.hdr --show-environment ";
  EXPECT_EQ(picture(options).pixel(0, 0), Vec4f(1, 0, 0, 1));
  EXPECT_NEAR(picture(options + "--exposure 0.25").pixel(0, 0).r, srgbFromLinear(0.5F), 0.01);
  EXPECT_LT(picture(options + "--tone-mapping neutral").pixel(0, 0).r, 1);
}

TEST_F(Render, RefusesWrongOptionsBeforeReadingAnything) {
  expectFailure("render absent.glb", 2, "-o OUT.png");
  expectFailure("render absent.glb -o a.tiff", 2, ".png");
  for (const std::string option :
       {"--size 64", "--size 0x5", "--samples 0", "--background 255,0,0", "--background 1,1",
        "--shading flat", "--eye 1,2", "--eye 1,2,nan", "--up 0,0,0", "--fov 180",
        "--intrinsics 0,1,2,3", "--depth d.jpg", "--camera a --eye 1,2,3",
        "--eye 1,1,1 --target 1,1,1", "--tone-mapping aces", "--exposure -1"}) {
    expectFailure("render absent.glb -o a.png " + option, 2, option.substr(0, option.find(' ')));
  }
}

TEST_F(Render, LeavesTheOldPictureWhenItFails) {
  writeFile(folder_ / "a.png", "old");
  expectFailure("render a.glb -o a.png --environment absent.hdr", 1, "absent.hdr");
  expectFailure("render a.glb -o absent/a.png --size 8x8", 1, "absent/a.png");
  EXPECT_EQ(textOf("a.png"), "old");
}

TEST_F(Render, TheDeviceOptionBeatsTheVariable) {
  const ScopedVariable variable("COPPICE_DEVICE", "gpu:99");
  expectFailure("render a.glb -o a.png", 1, "COPPICE_DEVICE=gpu:99");
  EXPECT_THAT(succeed("render a.glb -o a.png --size 8x8 --device cpu"),
              testing::HasSubstr("drawn by Coppice rasteriser"));
  for (const char* command : {"render a.glb -o a.png", "edit"}) {
    expectFailure(std::string(command) + " --device tpu", 2, "cpu, gpu, gpu:N and opengl");
  }
}

TEST_F(Render, TheLegendReplacesOnlyALegend) {
  writeFile(folder_ / "chair.json", R"({"price": 3})");
  expectFailure("render a.glb --size 8x8 --ids chair.npy -o chair.png", 1, "chair.json");
  EXPECT_EQ(textOf("chair.json"), R"({"price": 3})");
  EXPECT_FALSE(std::filesystem::exists(folder_ / "chair.png"));
  succeed("render a.glb --size 8x8 --ids ids.npy");
  succeed("render a.glb --size 9x9 --ids ids.npy");
  EXPECT_EQ(nlohmann::json::parse(textOf("ids.json"))["intrinsics"]["width"], 9);
}

}  // namespace
}  // namespace coppice::test
