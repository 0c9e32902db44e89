#include "coppice/scene/animator.h"
#include "coppice/scene/clone.h"
#include "coppice/scene/effect_groups.h"
#include "coppice/scene/overlay.h"
#include "coppice/scene/pick.h"

#include "render/stage.h"
#include "support/rigged_sheet.h"

namespace coppice::test {
namespace {

class Posing : public Stage {
 protected:
  /// Adds a shape that follows the joint returned.
  static std::shared_ptr<Transform> addSkinned(Group& parent, const MeshData& mesh,
                                               std::shared_ptr<Material> material) {
    auto joint = parent.add<Transform>();
    parent.add<Shape>(boundToOneJoint(mesh), std::move(material))
        ->setSkin(make<Skin>(std::vector<std::shared_ptr<Group>>{joint}));
    return joint;
  }
};

/// Its normal map leans along the tangent, so the normals drawn depend on the tangents too.
std::shared_ptr<Material> leaningMaterial() {
  auto material = make<PbrMaterial>();
  material->setTexture(TextureSlot::Normal,
                       make<Texture>(make<Image>(rgbaImage({1, 1}, {220, 128, 215, 255}))));
  return material;
}

/// Those whose depth or normal differ by more than rounding explains.
int pixelsApart(const Picture& left, const Picture& right) {
  int count = 0;
  for (int y = 0; y < left.size.height; ++y) {
    for (int x = 0; x < left.size.width; ++x) {
      const bool same = isNear(left.depth.pixel(x, y), right.depth.pixel(x, y), 1e-3) &&
                        isNear(left.normals.pixel(x, y), right.normals.pixel(x, y), 1e-2);
      count += same ? 0 : 1;
    }
  }
  return count;
}

TEST_F(Posing, DrawsWhatTheFormulaGives) {
  options_.outputs = {.color = false, .depth = true, .normals = true};
  for (const RiggedSheet::Counts counts : {RiggedSheet::Counts{300, 8, 40}, {5, 3, 0}, {0, 0, 3}}) {
    RiggedSheet sheet(counts);
    sheet.shape->setMaterial(leaningMaterial());
    scene_.root().clearChildren();
    scene_.root().addChild(sheet.root);
    Picture before = render();
    for (int round = 0; round < 2; ++round) {
      sheet.shake();
      Scene expected;
      expected.root().add<Shape>(sheet.expectedMesh(), sheet.shape->material());
      const Picture picture = render();
      // A pixel's centre may fall on either side of an edge.
      EXPECT_LE(pixelsApart(picture, renderer_.render(expected, options_)), 3) << counts.joints;
      EXPECT_GT(pixelsApart(picture, std::exchange(before, picture)), 500);
    }
  }
}

TEST_F(Posing, FollowsAJointMovedFarWithCullingOnAndOff) {
  const auto joint = addSkinned(scene_.root(), quadMesh(1), unlit(red));
  const Picture atHome = render();
  EXPECT_NEAR(areaOf(atHome), 32 * 32, 1e-3);
  joint->setTranslation({100, 0, 0});
  EXPECT_EQ(render().stats.culled, 1U);
  options_.view->worldFromCamera[3].x = 100;
  EXPECT_EQ(levelsBetween(render(), atHome), 0);
  options_.culling = false;
  EXPECT_EQ(levelsBetween(render(), atHome), 0);
}

TEST_F(Posing, KeepsTheFrontsOfAMirroredJoint) {
  MeshData quad = quadMesh(1);
  quad.solid = true;
  addSkinned(scene_.root(), quad, unlit(red))->setScale({-1, 1, 1});
  options_.outputs.normals = true;
  const Picture picture = render();
  EXPECT_NEAR(areaOf(picture), 32 * 32, 1e-3);
  EXPECT_TRUE(isNear(Vec3(picture.normals.pixel(32, 32)), Vec3(0, 0, 1), 1e-3));
}

TEST_F(Posing, ScalesAVolumesThickness) {
  options_.background = Rgba(1);
  const auto glass = make<PbrMaterial>(PbrFactors{.metallic = 0,
                                                  .roughness = 0,
                                                  .ior = 1,
                                                  .transmission = 1,
                                                  .thickness = 100,
                                                  .attenuationDistance = 1,
                                                  .attenuationColor = Color(0.5F)});
  addSkinned(scene_.root(), quadMesh(100), glass)->setScale(Vec3(0.01));
  EXPECT_NEAR(linearAt(render(), 32, 32).g, 0.5, 0.02);
}

TEST_F(Posing, MovesShadows) {
  place(quadMesh(), make<PhongMaterial>(white));
  const auto sun = scene_.root().add<DirectionalLight>();
  sun->setDirection({1, 0, -1});
  sun->setCastsShadows(true);
  options_.environment.intensity = 0;
  const auto joint = addSkinned(scene_.root(), quadMesh(0.5), unlit(red));
  for (const int side : {-1, 1}) {
    joint->setTranslation({-30 + 0.5 * side, 0, 30});
    const Picture picture = render();
    EXPECT_TRUE(shows(picture, 32 + 16 * side, 32, black));
    EXPECT_TRUE(shows(picture, 32 - 16 * side, 32, white * std::sqrt(0.5F)));
  }
}

TEST_F(Posing, MovesIdsPicksAndOutlinesTogether) {
  const auto group = scene_.root().add<HighlightGroup>(Stroke{.color = green, .width = 2});
  const auto joint = addSkinned(*group, quadMesh(0.5), unlit(red));
  options_.outputs.ids = true;
  const std::uint32_t id = render().idAt(32, 32);
  joint->setTranslation({0.5, 0, 0});
  const Picture picture = render();
  EXPECT_EQ(picture.idAt(32, 32), 0U);
  EXPECT_EQ(picture.idAt(48, 32), id);
  EXPECT_EQ(picture.pathAt(48, 32),
            pick(scene_, picture.view, {48, 32}, picture.size).value().path);
  EXPECT_TRUE(shows(picture, 56, 32, green));
}

TEST_F(Posing, WorksInAHud) {
  const auto hud = scene_.root().add<ViewportOverlay>();
  addSkinned(*hud, quadMesh(0.5), unlit(red))->setTranslation({0.5, 0, 0});
  const Picture picture = render();
  EXPECT_TRUE(shows(picture, 48, 32, red));
  EXPECT_TRUE(shows(picture, 32, 32, black));
}

TEST_F(Posing, TwoHundredClonesShareOneMeshAndOneDraw) {
  constexpr int clones = 200;
  const MeshData mesh =
      planeMesh({.size = Vec2(0.01), .facing = Axis::Z, .columns = 30, .rows = 30});
  const auto model = make<Transform>();
  const auto joint = addSkinned(*model, mesh, unlit(red));
  model->attach<Animator>(
      std::vector<Clip>{{"rise", {translationTrack(joint, {0, clones}, {{0, -1, 0}, {0, 1, 0}})}}});
  std::vector<std::shared_ptr<Animator>> animators;
  for (int index = 0; index < clones; ++index) {
    const auto copy = clone(*model);
    copy->setTranslation({-0.995 + 0.01 * index, 0.005, 0});
    scene_.root().addChild(copy);
    animators.push_back(copy->behaviour<Animator>());
    animators.back()->play("rise");
    animators.back()->seek(index * 7 % 190);
  }
  options_.size = {clones, clones};  // Each clone fills one pixel, and rises by one a second.
  const std::size_t positionBytes = std::span(mesh.positions).size_bytes();
  const std::uint64_t firstUpload = render().stats.bytesUploaded;
  std::uint64_t laterUpload = 0;

  for (int second = 1; second <= 3; ++second) {
    for (const auto& animator : animators) animator->advance(1);
    const Picture picture = render();
    EXPECT_EQ(picture.stats.drawCalls, 1U);
    laterUpload = std::max(laterUpload, picture.stats.bytesUploaded);
    for (int index = 0; index < clones; ++index) {
      ASSERT_TRUE(shows(picture, index, clones - 1 - (index * 7 % 190 + second), red));
    }
  }
  EXPECT_EQ(render().stats.bytesUploaded, onOpenGl() ? clones * 8U : 0);
  if (!onOpenGl()) return;  // The rasteriser poses each one's vertices itself.
  EXPECT_LT(firstUpload, 20 * positionBytes);
  // For each: its placement, four texels of pose, and two indices. Rows between are sent along.
  EXPECT_LE(laterUpload, clones * (2 * 64 + 64 + 8U));
}

TEST_F(Posing, SurvivesPosesThatComeAndGo) {
  addSkinned(scene_.root(), quadMesh(0.5), unlit(green))->setTranslation({0, 0.5, 0});
  std::vector<std::shared_ptr<Group>> kept;
  for (int round = 0; round < 30; ++round) {
    const auto model = scene_.root().add<Group>();
    const int side = round % 2 == 0 ? 1 : -1;
    addSkinned(*model, quadMesh(0.5), unlit(red))->setTranslation({0.5 * side, 0, 0});
    const Picture picture = render();
    ASSERT_TRUE(shows(picture, 32 + 16 * side, 32, red));
    ASSERT_TRUE(shows(picture, 32, 16, green));
    model->detach();
    if (round % 3 == 0) kept.push_back(model);
  }
}

}  // namespace
}  // namespace coppice::test
