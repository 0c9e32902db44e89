#include <cmath>

#include <fmt/core.h>

#include "coppice/geometry/primitives.h"
#include "coppice/io/model_geometry.h"
#include "coppice/io/save.h"
#include "coppice/scene/transform.h"
#include "coppice/scene/vertex_sets.h"

#include "io/damage.h"
#include "io/packed.h"

namespace coppice::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::shared_ptr<PointSet> lidarScan() {
  auto scan =
      make<PointSet>(Array<Vec3f>{{1, 2, 3}, {4, 5, 6}}, Array<Rgba>{{1, 0, 0, 1}, {0, 0, 1, 1}});
  scan->setProperties({{"normal", Array<float>{1, 0, 0, 0, 0.6F, 0.8F}, 3},
                       {"intensity", Array<float>{0.1F, 7}},
                       {"t", Array<double>{1700000000.123456, 1700000000.123457}},
                       {"ring", Array<std::uint16_t>{0, 65535}},
                       {"Label", Array<std::uint32_t>{4294967295U, 16777217}},
                       {"a", Array<std::int8_t>{-1, 1}}});
  return scan;
}

Model savedAndLoaded(NodeRef root, const char* name) {
  return loadFromMemory(saveToMemory(root, name).bytes, name);
}

std::string warningsOfSave(NodeRef root, const char* name) {
  std::string causes;
  for (const Warning& warning : saveToMemory(root, name).warnings) causes += warning.cause;
  return causes;
}

std::string plyCloud(const char* format, int count, std::string_view more, std::string_view data) {
  return fmt::format(
      "ply\nformat {} 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty float "
      "z\n{}end_header\n{}",
      format, count, more, data);
}

TEST(PointProperties, PassThroughPlyPcdAndGlbExactly) {
  const auto withMore = lidarScan();
  withMore->setProperty({"histogram", Array<std::int16_t>{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, 5});
  withMore->setProperty({"stamp", Array<std::uint64_t>{~std::uint64_t{0}, 1}});
  for (const auto& scan : {lidarScan(), withMore}) {
    auto points = scan;
    for (const char* name : {"a.ply", "a.pcd", "a.glb", "b.ply"}) {
      points = first<PointSet>(savedAndLoaded(points, name));
      EXPECT_EQ(points->properties(), scan->properties()) << name;
      EXPECT_EQ(points->positions(), scan->positions()) << name;
      EXPECT_EQ(points->colors(), scan->colors()) << name;
    }
  }
  EXPECT_THAT(warningsOfSave(lidarScan(), "a.ply") + warningsOfSave(withMore, "a.pcd"), IsEmpty());
  EXPECT_THAT(warningsOfSave(withMore, "a.ply"), HasSubstr("'stamp' has integers of 64 bits"));
}

TEST(PointProperties, AreCustomAttributesInStandardGltf) {
  const auto scan = lidarScan();
  scan->setProperty({"intensity", Array<float>{NAN, 7}});
  std::string glb(detail::asText(saveToMemory(scan, "a.glb").bytes));
  EXPECT_THAT(glb, HasSubstr("\"_INTENSITY\""));
  while (glb.find("COPPICE_scene") != std::string::npos)
    glb = replaced(glb, "COPPICE_scene", "UNKNOWN_scene");
  const auto plain = first<PointSet>(loadText(glb, "a.glb"));
  EXPECT_EQ(plain->findProperty("intensity")->values, NumberArray(Array<float>{0, 7}));
  EXPECT_EQ(plain->findProperty("ring")->values, NumberArray(Array<float>{0, 65535}));
  EXPECT_EQ(*plain->findProperty("normal"), *scan->findProperty("normal"));
}

TEST(PointProperties, FollowTheirPointsWhenFlattened) {
  const auto root = make<Transform>();
  root->setRotation(pi / 2, Axis::Z);
  const auto holed = lidarScan();
  holed->replace(0, std::vector{Vec3f(NAN)});
  root->addChild(holed);
  root->add<PointSet>(Array<Vec3f>{{0, 0, 0}})
      ->setProperties({{"normal", Array<float>{1, 0, 0}, 3},
                       {"ring", Array<std::int8_t>{-1}},
                       {"red", Array<float>{2}},
                       {"two\nwords", Array<float>{3}}});
  const auto joined = first<PointSet>(savedAndLoaded(root, "a.ply"));
  EXPECT_EQ(joined->findProperty("ring")->values, NumberArray(Array<double>{65535, -1}));
  EXPECT_EQ(joined->findProperty("Label")->values, NumberArray(Array<std::uint32_t>{16777217, 0}));
  EXPECT_THAT(std::get<Array<float>>(joined->findProperty("red_2")->values),
              ElementsAre(testing::IsNan(), 2));
  EXPECT_NE(joined->findProperty("two_words"), nullptr);
  EXPECT_THAT(std::get<Array<float>>(joined->findProperty("normal")->values),
              testing::Pointwise(testing::FloatNear(1e-6F), {-0.6F, 0.0F, 0.8F, 0.0F, 1.0F, 0.0F}));

  const Attributes attributes = geometryFromNodes(lidarScan()).points.attributes;
  EXPECT_THAT(*attributes.find<int>("ring"), ElementsAre(0, 65535));
  EXPECT_THAT(*attributes.find<float>("intensity"), ElementsAre(0.1F, 7));
  EXPECT_EQ((*attributes.find<Vec3f>("normal"))[0], Vec3f(1, 0, 0));
}

TEST(PointProperties, AreNamedWhereTheyAreLost) {
  const ScratchFolder folder;
  EXPECT_THAT(save(lidarScan(), folder / "a.obj").at(0).cause, HasSubstr("properties of points"));
  const auto box = make<Shape>(boxMesh());
  EXPECT_THAT(warningsOfSave(box, "a.pcd"), HasSubstr("PCD cannot hold faces"));
  EXPECT_EQ(first<PointSet>(savedAndLoaded(box, "a.pcd"))->positions(),
            box->mesh()->data().positions);
}

TEST(PointProperties, AreReadFromEachKindOfPly) {
  constexpr const char* more =
      "property uint64 id\nproperty list uchar short pair\nproperty list uchar uchar odd\n";
  const std::string bigEndian = std::string(19, '\0') +
                                std::string("\x09\x02\x00\x01\xFF\xFE\x00", 7) +
                                std::string(12, '\0') + std::string(8, '\xFF') +
                                std::string("\x02\x00\x03\x00\x04\x01\x05", 7);
  for (const std::string& file :
       {plyCloud("ascii", 2, more, "0 0 0 9 2 1 -2 0\n0 0  0 18446744073709551615 2 3.0 4 1 5\n"),
        plyCloud("binary_big_endian", 2, more, bigEndian)}) {
    const Model model = loadText(file, "a.ply");
    EXPECT_THAT(first<PointSet>(model)->properties(),
                ElementsAre(PointProperty{"id", Array<std::uint64_t>{9, ~std::uint64_t{0}}},
                            PointProperty{"pair", Array<std::int16_t>{1, -2, 3, 4}, 2}));
    EXPECT_THAT(warningsOfSave(model.root, "b.ply"), HasSubstr("the list 'odd'"));
  }
  const std::string splat = "property float f_dc_0\nproperty float f_dc_1\nproperty float f_dc_2\n";
  for (const std::string& file :
       {plyCloud("ascii", 1, splat, "0 0 0 9 -9 9\n"),
        plyCloud("binary_little_endian", 1, splat, packed(0, 0, 0, 9.0F, -9.0F, 9.0F))}) {
    const auto points = first<PointSet>(loadText(file, "a.ply"));
    EXPECT_THAT(points->colors(), ElementsAre(Rgba(1, 0, 1, 1)));
    EXPECT_EQ(points->findProperty("f_dc_1")->values, NumberArray(Array<float>{-9}));
  }
}

TEST(PointPropertiesOnThreads, StayInOrderInLongTexts) {
  constexpr std::uint32_t count = 20'000;
  std::string lines;
  std::vector<std::uint32_t> labels;
  for (std::uint32_t label = 0; label < count; ++label) {
    lines += fmt::format("0.125 0.25 0.5 {}\n", labels.emplace_back(label));
  }
  for (const std::string& file :
       {plyCloud("ascii", count, "property uint label\n", lines),
        fmt::format("FIELDS x y z label\nTYPE F F F U\nPOINTS {}\nDATA ascii\n{}", count, lines)}) {
    const Model text = loadText(file, "scan");
    EXPECT_THAT(first<PointSet>(text)->properties(),
                ElementsAre(PointProperty{"label", Array(labels)}));
    EXPECT_EQ(first<PointSet>(savedAndLoaded(text.root, "a.pcd"))->properties(),
              first<PointSet>(text)->properties());
  }
}

TEST(Ply, TakesUncountedVerticesBeforeAnEmptyElement) {
  constexpr const char* noFaces = "element face 0\nproperty list uchar int vertex_indices\n";
  for (const std::string& file :
       {plyCloud("ascii", 1, noFaces, "1 1 1\n0.5 2 3\n"),
        plyCloud("ascii", 1, noFaces, "1 1 1\n2 0 3\n"),
        plyCloud("ascii", 0, noFaces, "1 1 1\n0 0 3\n"),
        plyCloud("binary_little_endian", 1, noFaces, packed(1.0F, 1.0F, 1.0F, 0.0F, 2.0F, 3.0F))}) {
    const Model model = loadText(file, "a.ply");
    EXPECT_THAT(model, warnsOnceWith("'vertex'", "but the file has 2"));
    EXPECT_EQ(tightBounds(model).max.z, 3);
  }
  EXPECT_THAT([] { loadText(plyCloud("ascii", 3, noFaces, "1 1 1\n0.5 2 3\n"), "a.ply"); },
              throwsWith("truncated"));
}

}  // namespace
}  // namespace coppice::test
