#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/core.h>
#include <meshoptimizer.h>

#include "coppice/scene/instances.h"

#include "io/loading.h"

namespace coppice::test {
namespace {

/// Replaces the primitive by a triangle whose vertex at (x, y, 5) has the colour (x, y, 0).
void addDracoTriangle(GltfFile& file, std::size_t bytesLost = 0) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const int position =
      builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const int color = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
  const std::array<float, 9> points{0, 0, 5, 1, 0, 5, 0, 1, 5};
  const Bytes colors{0, 0, 0, 255, 0, 0, 0, 255, 0};
  builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), points.data(), &points[3],
                                    &points[6]);
  builder.SetAttributeValuesForFace(color, draco::FaceIndex(0), colors.data(), &colors[3],
                                    &colors[6]);
  draco::EncoderBuffer packed;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());

  const int view = file.addView(Bytes(packed.data(), packed.data() + packed.size() - bytesLost));
  file.set("/extensionsRequired", R"(["KHR_draco_mesh_compression"])");
  file.set("/accessors", R"([{"componentType": 5126, "type": "VEC3", "count": 3},
      {"componentType": 5121, "type": "VEC3", "count": 3, "normalized": true}])");
  file.set("@/attributes/COLOR_0", 1);
  file.set("@/extensions/KHR_draco_mesh_compression",
           fmt::format(R"({{"bufferView": {}, "attributes": {{"POSITION": {}, "COLOR_0": {}}}}})",
                       view, position, color));
}

TEST(GltfDraco, DecodesTrianglesAndAttributes) {
  GltfFile file;
  addDracoTriangle(file);
  const Model model = file.load();
  EXPECT_THAT(model, hasNoWarnings());
  const MeshData mesh = firstMesh(model);
  ASSERT_EQ(mesh.triangles.size(), 1U);
  const auto corner = [&](int index) { return mesh.positions[mesh.triangles[0][index]]; };
  EXPECT_EQ(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), Vec3f(0, 0, 1));
  EXPECT_EQ(bounds(mesh), (Box{{0, 0, 5}, {1, 1, 5}}));
  ASSERT_EQ(mesh.colors.size(), 3U);
  for (std::size_t vertex = 0; vertex < 3; ++vertex) {
    EXPECT_EQ(mesh.colors[vertex], Rgba(Vec2f(mesh.positions[vertex]), 0, 1));
  }
}

TEST(GltfDraco, ReportsWhatIsWrong) {
  GltfFile file;
  addDracoTriangle(file);
  EXPECT_THAT(file.set("/accessors/0/count", 4).load(),
              warnsOnceWith("accessors[0].count", "3 vertices"));
  file.set("@/extensions/KHR_draco_mesh_compression/attributes/COLOR_0", 7);
  EXPECT_THAT([&] { file.load(); }, throwsWith("COLOR_0", "no attribute 7"));
  addDracoTriangle(file, 20);
  EXPECT_THAT([&] { file.load(); }, throwsWith("KHR_draco_mesh_compression", "corrupt"));
}

/// Adds a view that exists only in compressed form, as buffer 1 has no data.
int addMeshoptView(GltfFile& file, const Bytes& packed, std::size_t count, std::size_t stride,
                   const char* mode, const char* filter = "NONE") {
  const std::size_t offset = file.buffer().size();
  const int view = file.addView(packed);
  file.set("/extensionsRequired", R"(["EXT_meshopt_compression"])");
  file.set("/buffers/1/byteLength", 1000);
  file.set(fmt::format("/bufferViews/{}", view),
           fmt::format(R"({{"buffer": 1, "byteLength": {}, "byteStride": {}, "extensions": {{
               "EXT_meshopt_compression": {{"buffer": 0, "byteOffset": {}, "byteLength": {},
                   "byteStride": {}, "count": {}, "mode": "{}", "filter": "{}"}}}}}})",
                       count * stride, stride, offset, packed.size(), stride, count, mode, filter));
  return view;
}

int addMeshoptVertices(GltfFile& file, const Bytes& plain, std::size_t stride, const char* filter) {
  const std::size_t count = plain.size() / stride;
  Bytes packed(meshopt_encodeVertexBufferBound(count, stride));
  packed.resize(
      meshopt_encodeVertexBuffer(packed.data(), packed.size(), plain.data(), count, stride));
  return addMeshoptView(file, packed, count, stride, "ATTRIBUTES", filter);
}

TEST(GltfMeshopt, DecodesVerticesAndBothKindsOfIndices) {
  const std::array<unsigned, 3> indices{0, 2, 1};
  for (const bool triangles : {true, false}) {
    GltfFile file;
    file.set("/accessors/0/bufferView", addMeshoptVertices(file, file.buffer(), 12, "NONE"));
    Bytes packed(100);
    using Encoder = std::size_t (*)(unsigned char*, std::size_t, const unsigned*, std::size_t);
    const auto encode =
        triangles ? Encoder{meshopt_encodeIndexBuffer} : Encoder{meshopt_encodeIndexSequence};
    packed.resize(encode(packed.data(), packed.size(), indices.data(), 3));
    file.set("/accessors/1", R"({"componentType": 5123, "type": "SCALAR", "count": 3})");
    file.set("/accessors/1/bufferView",
             addMeshoptView(file, packed, 3, 2, triangles ? "TRIANGLES" : "INDICES"));
    const MeshData mesh = firstMesh(file.set("@/indices", 1).load());
    EXPECT_EQ(mesh.positions, firstTriangle());
    EXPECT_THAT(mesh.triangles, testing::ElementsAre(indices));
  }
}

TEST(GltfMeshopt, UndoesEachFilter) {
  GltfFile file;
  const std::array<float, 12> units{0.6F, 0, 0.8F, 0, 0, -0.8F, 0.6F, 0, 0, 0, -1, 0};
  Bytes filtered(36);
  meshopt_encodeFilterExp(filtered.data(), 3, 12, 20, &firstTriangle()[0].x);
  file.set("/accessors/0/bufferView", addMeshoptVertices(file, filtered, 12, "EXPONENTIAL"));
  filtered.resize(24);
  meshopt_encodeFilterOct(filtered.data(), 3, 8, 16, units.data());
  file.set("/accessors/1",
           R"({"componentType": 5122, "normalized": true, "type": "VEC3", "count": 3})");
  file.set("/accessors/1/bufferView", addMeshoptVertices(file, filtered, 8, "OCTAHEDRAL"));
  meshopt_encodeFilterQuat(filtered.data(), 3, 8, 16, units.data());
  file.set("/accessors/2",
           R"({"componentType": 5122, "normalized": true, "type": "VEC4", "count": 3})");
  file.set("/accessors/2/bufferView", addMeshoptVertices(file, filtered, 8, "QUATERNION"));
  file.set("@/attributes/NORMAL", 1);
  file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/ROTATION", 2);

  const Model model = file.load();
  EXPECT_EQ(firstMesh(model).positions, firstTriangle());
  EXPECT_TRUE(isNear(firstMesh(model).normals[1], {0, -0.8F, 0.6F}, 1e-3));
  EXPECT_TRUE(
      isNear(first<Instances>(model)->transforms()[0].rotation, Quatf(0, 0.6F, 0, 0.8F), 1e-3));
}

TEST(GltfMeshopt, RefusesWhatTheDecoderCannotTake) {
  const auto with = [](const char* member, const char* value) {
    return [=] {
      GltfFile file;
      file.set("/accessors/0/bufferView", addMeshoptVertices(file, file.buffer(), 12, "NONE"));
      file.set(std::string("/bufferViews/1/extensions/EXT_meshopt_compression/") + member, value)
          .load();
    };
  };
  EXPECT_THAT(with("count", "4000000000"), throwsWith("count", "cannot hold 4000000000"));
  EXPECT_THAT(with("byteStride", "6"), throwsWith("byteStride", "multiple of 4"));
  EXPECT_THAT(with("byteLength", "20"), throwsWith("bufferViews[1]", "corrupt"));
  EXPECT_THAT(with("filter", R"("QUATERNION")"), throwsWith("byteStride", "should be 8"));
  EXPECT_THAT(with("mode", R"("TRIANGLES")"), throwsWith("byteStride", "2 or 4"));
}

}  // namespace
}  // namespace coppice::test
