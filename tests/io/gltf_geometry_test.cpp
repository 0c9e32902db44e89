#include "coppice/scene/vertex_sets.h"

#include "io/loading.h"

namespace coppice::test {
namespace {

using testing::ElementsAre;

Model fiveVerticesInMode(int mode) {
  GltfFile file;
  file.set("@/attributes/POSITION",
           file.addAccessor<float>("VEC3", {0, 0, 0, 1, 0, 0, 2, 1, 0, 3, 0, 0, 4, 1, 0}));
  return file.set("@/mode", mode).load();
}

TEST(GltfGeometry, ReadsTheSameFromTextAndBinary) {
  const GltfFile file;
  for (const Model& model : {file.load(), loadText(file.gltf())}) {
    EXPECT_EQ(firstMesh(model),
              (MeshData{.positions = firstTriangle(), .triangles = {Triangle{0, 1, 2}}}));
    EXPECT_THAT(model, hasNoWarnings());
    EXPECT_EQ(model.upAxis, Axis::Y);
  }
}

TEST(GltfGeometry, ReadsEveryMode) {
  EXPECT_EQ(first<PointSet>(fiveVerticesInMode(0))->positions().size(), 5U);
  const auto segments = [](int mode) {
    return first<LineSet>(fiveVerticesInMode(mode))->segments();
  };
  EXPECT_EQ(segments(1), (Array<Segment>{{0, 1}, {2, 3}}));
  EXPECT_EQ(segments(2), (Array<Segment>{{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 0}}));
  EXPECT_EQ(segments(3), (Array<Segment>{{0, 1}, {1, 2}, {2, 3}, {3, 4}}));
  const auto triangles = [](int mode) { return firstMesh(fiveVerticesInMode(mode)).triangles; };
  EXPECT_EQ(triangles(5), (Array<Triangle>{{0, 1, 2}, {1, 3, 2}, {2, 3, 4}}));
  EXPECT_EQ(triangles(6), (Array<Triangle>{{1, 2, 0}, {2, 3, 0}, {3, 4, 0}}));
  EXPECT_THAT(fiveVerticesInMode(4), warnsOnceWith("5 vertices", "multiple of 3"));
}

TEST(GltfGeometry, ReadsIndicesOfEachWidth) {
  GltfFile file;
  for (const int accessor : {file.addAccessor<std::uint8_t>("SCALAR", {2, 0, 1}),
                             file.addAccessor<std::uint16_t>("SCALAR", {2, 0, 1}),
                             file.addAccessor<std::uint32_t>("SCALAR", {2, 0, 1})}) {
    EXPECT_THAT(firstMesh(file.set("@/indices", accessor).load()).triangles,
                ElementsAre(Triangle{2, 0, 1}));
  }
}

TEST(GltfGeometry, KeepsOnlyTheIndexedPoints) {
  GltfFile file;
  file.set("@/mode", 0).set("@/indices", file.addAccessor<std::uint8_t>("SCALAR", {2}));
  file.set("@/attributes/COLOR_0", file.addAccessor<float>("VEC3", {1, 0, 0, 0, 1, 0, 0, 0, 1}));
  const auto points = first<PointSet>(file.load());
  EXPECT_THAT(points->positions(), ElementsAre(Vec3f(0, 1, 0)));
  EXPECT_THAT(points->colors(), ElementsAre(Rgba(0, 0, 1, 1)));
}

TEST(GltfGeometry, ReadsQuantizedAndInterleavedAttributes) {
  GltfFile file;
  file.set("/extensionsRequired", R"(["KHR_mesh_quantization"])");
  // Each vertex is a position, a gap and a texture coordinate.
  const int view = file.addView(bytesOf<std::int16_t>(
      {-300, 0, 0, 9, 0, 32767, 1, 2, 3, 9, -32768, 0, 4, 5, 6, 9, -32767, 0}));
  file.set("/bufferViews/1/byteStride", 12);
  file.set("/accessors/0/bufferView", view).set("/accessors/0/componentType", 5122);
  file.set("/accessors/1", R"({"bufferView": 1, "byteOffset": 8, "componentType": 5122,
                               "normalized": true, "type": "VEC2", "count": 3})");
  file.set("@/attributes/TEXCOORD_0", 1);
  file.set("@/attributes/NORMAL",
           file.addAccessor<std::int8_t>("VEC3", {0, 0, 127, 0, -128, 0, 127, 0, 0}, true));
  file.set("@/attributes/TANGENT", file.addAccessor("VEC4", std::vector<float>(12, -1)));
  file.set("@/attributes/COLOR_0", file.addAccessor("VEC4", Bytes(12, 51), true));

  const MeshData mesh = firstMesh(file.load());
  EXPECT_EQ(mesh.positions, (Array<Vec3f>{{-300, 0, 0}, {1, 2, 3}, {4, 5, 6}}));
  EXPECT_EQ(mesh.uv0, (Array<Vec2f>{{0, 1}, {-1, 0}, {-1, 0}}));
  EXPECT_EQ(mesh.normals, (Array<Vec3f>{{0, 0, 1}, {0, -1, 0}, {1, 0, 0}}));
  EXPECT_EQ(mesh.tangents, std::vector(3, Vec4f(-1)));
  EXPECT_EQ(mesh.colors, std::vector(3, Rgba(0.2F)));
}

TEST(GltfGeometry, AppliesSparseValuesOverDataOrZeros) {
  GltfFile file;
  file.set("/accessors/0/sparse", R"({"count": 1, "indices": {"componentType": 5123}})");
  file.set("/accessors/0/sparse/indices/bufferView", file.addView({1, 0}));
  file.set("/accessors/0/sparse/values/bufferView", file.addView(bytesOf<float>({7, 8, 9})));
  EXPECT_EQ(firstMesh(file.load()).positions, (Array<Vec3f>{{0, 0, 0}, {7, 8, 9}, {0, 1, 0}}));
  file.remove("/accessors/0/bufferView");
  EXPECT_EQ(firstMesh(file.load()).positions, (Array<Vec3f>{{0, 0, 0}, {7, 8, 9}, {0, 0, 0}}));
  file.set("/accessors/0/count", 1);
  EXPECT_THAT([&] { file.load(); }, throwsWith("accessors[0].sparse.indices", "only 1"));
}

TEST(GltfGeometry, SharesWhatTheFileShares) {
  GltfFile file;
  file.set("/nodes", R"([{"mesh": 0}, {"mesh": 0}])").set("/scenes/0/nodes", "[0, 1]");
  file.set("/materials", "[{}]");
  file.set("/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}, "material": 0})");
  file.set("/meshes/0/primitives/2", R"({"attributes": {"POSITION": 0}, "mode": 5})");
  const Model model = file.load();
  const auto shapes = findAll<Shape>(*model.root);
  ASSERT_EQ(shapes.size(), 3U);
  EXPECT_EQ(countContents(*model.root).shapes, 6U);
  EXPECT_EQ(shapes[0]->mesh(), shapes[1]->mesh());
  EXPECT_NE(shapes[0]->material(), shapes[1]->material());
  EXPECT_NE(shapes[0]->mesh(), shapes[2]->mesh());
  EXPECT_EQ(shapes[0]->mesh()->data().positions.data(), shapes[2]->mesh()->data().positions.data());
}

TEST(GltfGeometry, SharesIndicesBetweenMeshes) {
  GltfFile file;
  file.set("@/indices", file.addAccessor("SCALAR", Bytes{0, 1, 2}));
  file.set("/meshes/0/primitives/1",
           R"({"attributes": {"POSITION": 0, "NORMAL": 0}, "indices": 1})");
  const auto shapes = findAll<Shape>(*file.load().root);
  ASSERT_EQ(shapes.size(), 2U);
  EXPECT_NE(shapes[0]->mesh(), shapes[1]->mesh());
  EXPECT_EQ(shapes[0]->mesh()->data().triangles.data(), shapes[1]->mesh()->data().triangles.data());
}

TEST(GltfGeometry, TrustsTheDataOverStatedBounds) {
  GltfFile file;
  file.set("/accessors/0/min", "[0, 0, 0]").set("/accessors/0/max", "[1.000001, 1, 0]");
  EXPECT_THAT(file.load(), hasNoWarnings());
  const Model model = file.set("/accessors/0/max", "[5, 1, 0]").load();
  EXPECT_THAT(model, warnsOnceWith("accessors[0].max", "[1, 1, 0]"));
  EXPECT_EQ(localBounds(*model.root).max, Vec3(1, 1, 0));
}

TEST(GltfGeometry, LeavesOutAPrimitiveWithoutPositions) {
  const Model model = GltfFile().remove("@/attributes/POSITION").load();
  EXPECT_THAT(model, warnsOnceWith("meshes[0].primitives[0]", "POSITION"));
  EXPECT_EQ(countContents(*model.root).shapes, 0U);
}

}  // namespace
}  // namespace coppice::test
