#include <cmath>

#include "coppice/geometry/image_data.h"
#include "coppice/geometry/instance_transform.h"
#include "coppice/geometry/material_data.h"
#include "coppice/geometry/mesh_data.h"

#include "support/expect.h"

namespace coppice::test {
namespace {

MeshData triangleWithASpareVertex() {
  return {.positions = {{0, 0, 1}, {2, 0, 1}, {0, -3, 1}, {NAN, 9, 9}}, .triangles = {{0, 1, 2}}};
}

}  // namespace

TEST(MeshData, OnlyVerticesInUseCount) {
  EXPECT_NO_THROW(validate(triangleWithASpareVertex()));
  EXPECT_EQ(bounds(triangleWithASpareVertex()), (Box{{0, -3, 1}, {2, 0, 1}}));
  EXPECT_TRUE(bounds(MeshData()).empty());
}

TEST(MeshData, ValidateNamesWhatIsWrong) {
  const auto after = [](const auto& change) {
    MeshData mesh = triangleWithASpareVertex();
    change(mesh);
    return [mesh] { validate(mesh); };
  };
  EXPECT_THAT(after([](MeshData& mesh) { mesh.triangles.edit().push_back({0, 1, 4}); }),
              throwsWith("triangle 1", "vertex 4", "4 vertices"));
  EXPECT_THAT(after([](MeshData& mesh) { mesh.triangles.edit()[0][1] = 3; }),
              throwsWith("vertex 3", "not finite"));
  EXPECT_THAT(after([](MeshData& mesh) { mesh.normals.edit().resize(3); }),
              throwsWith("3 normals"));
  EXPECT_THAT(after([](MeshData& mesh) { mesh.tangents.edit().resize(5); }),
              throwsWith("5 tangents"));
  EXPECT_THAT(after([](MeshData& mesh) { mesh.colors.edit().resize(1); }), throwsWith("1 colours"));
  EXPECT_THAT(after([](MeshData& mesh) { mesh.uv0.edit().resize(1); }), throwsWith("uv0"));
  EXPECT_THAT(after([](MeshData& mesh) { mesh.uv1.edit().resize(1); }), throwsWith("uv1"));
}

TEST(ImageData, GivesEveryLayoutAsRgba) {
  using Bytes = Array<std::uint8_t>;
  const auto onlyPixel = [](const Bytes& bytes) {
    return ImageData({1, 1}, static_cast<int>(bytes.size()), bytes).pixel(0, 0);
  };
  EXPECT_TRUE(isNear(onlyPixel({51}), {0.2, 0.2, 0.2, 1}, 1e-6));
  EXPECT_TRUE(isNear(onlyPixel({51, 102}), {0.2, 0.2, 0.2, 0.4}, 1e-6));
  EXPECT_TRUE(isNear(onlyPixel({51, 102, 153}), {0.2, 0.4, 0.6, 1}, 1e-6));
  EXPECT_TRUE(isNear(onlyPixel({51, 102, 153, 0}), {0.2, 0.4, 0.6, 0}, 1e-6));

  const ImageData floats({3, 2}, 1, Array<float>{0, 1, 2, 3, 4, 5});
  EXPECT_TRUE(floats.isFloat());
  EXPECT_EQ(floats.pixel(1, 1), Vec4f(4, 4, 4, 1));
  EXPECT_THAT([&] { floats.pixel(3, 0); }, throwsWith("(3, 0)", "3x2"));
  EXPECT_THAT([&] { floats.pixel(0, -1); }, throwsWith("outside"));
  EXPECT_TRUE(ImageData().empty());
}

TEST(ImageData, NeedsTheRightNumberOfSamples) {
  const Array<float> four{1, 2, 3, 4};
  EXPECT_THAT([&] { ImageData({2, 2}, 3, four); }, throwsWith("12 samples", "not 4"));
  EXPECT_THAT([&] { ImageData({-2, -2}, 1, four); }, throwsWith("-2x-2"));
  EXPECT_THAT([&] { ImageData({1, 1}, 5, four); }, throwsWith("5 channels"));
  EXPECT_THAT([] { ImageData({65536, 65536}, 1, Array<float>()); }, throwsWith("4294967296"));
}

TEST(Srgb, HasItsKnownValuesAndAnInverse) {
  EXPECT_NEAR(linearFromSrgb(0.5F), 0.214041, 1e-6);
  EXPECT_NEAR(srgbFromLinear(0.001F), 0.01292, 1e-7);
  for (int level = 0; level < 256; ++level) {
    EXPECT_NEAR(srgbFromLinear(linearFromSrgb(level / 255.0F)) * 255, level, 1e-3);
  }
}

TEST(UvTransform, ScalesAndTurnsAboutItsCenter) {
  EXPECT_EQ(UvTransform().matrix(), Mat3(1));
  const UvTransform transform{
      .translation = {10, 20}, .rotation = pi / 2, .scale = {2, 3}, .center = {0.5, 0.25}};
  EXPECT_TRUE(isNear(transform.matrix() * Vec3(0.5, 0.25, 1), {10.5, 20.25, 1}, 1e-6));
  EXPECT_TRUE(isNear(transform.matrix() * Vec3(1.5, 0.25, 1), {10.5, 18.25, 1}, 1e-6));
  EXPECT_TRUE(isNear(transform.matrix() * Vec3(0.5, 1.25, 1), {13.5, 20.25, 1}, 1e-6));
}

TEST(InstanceTransform, KeepsItsPositionInDoublesAndNormalizesItsRotation) {
  const InstanceTransform instance{{1e9 + 0.125, 0, 0}, Quatf(3, 0, 0, 3), {2, 1, 1}};
  EXPECT_TRUE(isNear(transformPoint(instance.matrix(), {1, 0, 0}), {1e9 + 0.125, 2, 0}));
}

}  // namespace coppice::test
