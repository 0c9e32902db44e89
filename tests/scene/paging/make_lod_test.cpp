#include "coppice/scene/make_lod.h"

#include "coppice/geometry/normals.h"
#include "coppice/scene/bounds.h"
#include "coppice/scene/search.h"

#include "scene/fixtures.h"

namespace coppice::test {
namespace {

const MeshData& meshOfLevel(const Lod& lod, std::size_t level) {
  return find<Shape>(lod.child(level))->mesh()->data();
}

/// A sheet over the unit square, with waves of this height.
MeshData wavySheet(float height) {
  constexpr std::uint32_t side = 33;
  MeshData mesh;
  for (std::uint32_t at = 0; at < side * side; ++at) {
    const Vec2f place = Vec2f(at % side, at / side) / float{side - 1};
    mesh.positions.edit().emplace_back(place,
                                       height * std::sin(5 * place.x) * std::cos(4 * place.y));
    if (at % side == 0 || at < side) continue;
    mesh.triangles.edit().push_back({at - side - 1, at - side, at});
    mesh.triangles.edit().push_back({at - side - 1, at, at - 1});
  }
  return mesh;
}

TEST(MakeLod, LevelsThinOutByTheRatioAndSwitchAtAboutOnePixelOfError) {
  const auto material = make<PbrMaterial>();
  // Flat shading gives each face vertices of its own, which must not count as seams.
  const auto shape = make<Shape>(withNormals(wavySheet(0.2F), 0), material);
  const auto lod = makeLod(shape, {.levels = 3, .minSize = 2});
  ASSERT_EQ(lod->childCount(), 3);
  EXPECT_EQ(lod->child(0), shape);
  EXPECT_EQ(lod->minSizes()[2], 2);
  const double diagonal = glm::length(localBounds(shape).size());
  for (const std::size_t level : {1, 2}) {
    const MeshData& mesh = meshOfLevel(*lod, level);
    EXPECT_NEAR(mesh.triangles.size(), 2048 >> (2 * level), 4);
    EXPECT_EQ(mesh.normals.size(), mesh.positions.size());
    EXPECT_EQ(find<Shape>(lod->child(level))->material(), material);
    double error = 0;
    for (const auto& [a, b, c] : mesh.triangles) {
      const Vec3 at((mesh.positions[a] + mesh.positions[b] + mesh.positions[c]) / 3.0F);
      error = std::max(error, std::abs(at.z - 0.2 * std::sin(5 * at.x) * std::cos(4 * at.y)));
    }
    const double pixels = error / diagonal * lod->minSizes()[level - 1];
    EXPECT_GT(pixels, 0.3);
    EXPECT_LT(pixels, 4);
  }
}

TEST(MakeLod, KeepsBordersSharingAndSizesInAScaledModel) {
  const auto mesh = make<Mesh>(wavySheet(0.2F));
  const auto model = make<Transform>(Trs{.scale = Vec3(1000)});
  for (int copy = 0; copy < 2; ++copy) model->add<Shape>(mesh);
  const LodOptions options{.levels = 2, .lockBorders = true};
  const auto lod = makeLod(model, options);
  const auto shapes = findAll<Shape>(lod->child(1));
  EXPECT_EQ(shapes.at(0)->mesh(), shapes.at(1)->mesh());
  EXPECT_NEAR(lod->minSizes()[0], makeLod(make<Shape>(mesh), options)->minSizes()[0], 1e-6);
  const auto onBorder = [](const Vec3f& at) { return at.x * at.y == 0 || at.x == 1 || at.y == 1; };
  EXPECT_EQ(std::ranges::count_if(meshOfLevel(*lod, 1).positions, onBorder), 4 * 32);
}

TEST(MakeLod, CoarseLevelsOfASkinFollowItsJoints) {
  const auto joint = make<Transform>();
  MeshData mesh = wavySheet(0.2F);
  mesh.influences = std::vector<Influence>(mesh.positions.size(), {0, 1});
  mesh.targets = {{"lift", std::vector<Vec3f>(mesh.positions.size(), {0, 10, 0})}};
  const auto shape = make<Shape>(mesh);
  shape->setSkin(make<Skin>(std::vector<std::shared_ptr<Group>>{joint}, Array<Mat4>{Mat4(1)}));
  shape->setMorphWeight(0, 0.5F);
  const auto lod = makeLod(shape, {.levels = 2});
  const auto model = make<Group>();
  model->addChild(joint);
  model->addChild(lod);
  joint->setTranslation({100, 0, 0});
  const Box box = worldBounds(lod->child(1), Fit::Vertices);
  EXPECT_TRUE(isNear(box.center(), Vec3(100.5, 5.5, 0), 0.05));
}

TEST(MakeLod, LeavesWhatCannotBeSimplerAndRefusesBadOptions) {
  const auto triangle = make<Shape>(
      MeshData{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .triangles = {{0, 1, 2}}});
  EXPECT_EQ(makeLod(triangle)->childCount(), 1);
  EXPECT_EQ(makeLod(make<Group>())->childCount(), 1);
  EXPECT_THAT([&] { makeLod(triangle, {.ratio = 1}); }, throwsWith("ratio"));
  EXPECT_THAT([&] { makeLod(triangle, {.levels = 0}); }, throwsWith("levels"));
  EXPECT_THAT([&] { makeLod(nullptr); }, throwsWith("null"));
}

}  // namespace
}  // namespace coppice::test
