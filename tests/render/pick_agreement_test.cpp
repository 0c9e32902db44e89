// Picks by pixel, with the picture's ids as their oracle.

#include "coppice/scene/effect_groups.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/label.h"
#include "coppice/scene/pick.h"
#include "coppice/scene/vertex_sets.h"

#include "render/stage.h"

namespace coppice::test {
namespace {

ImageData patchyImage() {
  std::vector<std::uint8_t> bytes;
  for (const int alpha : {255, 0, 0, 0, 200, 0, 255, 30, 0, 0, 0, 255}) {
    bytes.insert(bytes.end(), {255, 255, 255, static_cast<std::uint8_t>(alpha)});
  }
  return rgbaImage({4, 3}, std::move(bytes));
}

class PicksAndIds : public Stage {
 protected:
  PicksAndIds() {
    options_.outputs = {.color = false, .ids = true};
    material_->setAlphaMode(AlphaMode::Mask);
    material_->setTexture(TextureSlot::BaseColor, texture_);
  }

  /// Each test's subject covers a part of the picture, and would cover more without its alpha.
  void expectAgreement(int mostDifferent = 4) {
    const Picture picture = renderer_.render(scene_, options_);
    int different = 0;
    int shown = 0;
    int cutOut = 0;
    for (int at = 0; at < 64 * 64; ++at) {
      const auto [y, x] = std::div(at, 64);
      const auto pathAt = [&, pixel = Vec2(x, y)](const PickOptions& options) {
        return pick(scene_, picture.view, pixel, picture.size, options).value_or(Hit()).path;
      };
      const Path seen = picture.pathAt(x, y);
      different += pathAt({.tolerance = 0}) != seen ? 1 : 0;
      shown += seen.empty() ? 0 : 1;
      cutOut += pathAt({.tolerance = 0, .ignoreAlpha = true}) != seen ? 1 : 0;
    }
    EXPECT_LE(different, mostDifferent);
    EXPECT_GT(shown, 100);
    EXPECT_GT(cutOut, 100);
  }

  std::shared_ptr<Texture> texture_ = make<Texture>(patchyImage());
  std::shared_ptr<PbrMaterial> material_ = make<PbrMaterial>();
};

TEST_F(PicksAndIds, AgreeForEachWrapFilterAndUvSet) {
  MeshData mesh = quadMesh();
  for (const Vec2f& uv : mesh.uv0) mesh.uv1.edit().emplace_back(1.3F * uv.y - 0.7F, 0.9F * uv.x);
  place(mesh, material_);
  texture_->setTransform({.translation = {-0.31F, 0.12F},
                          .rotation = 0.4F,
                          .scale = {2.1F, 1.7F},
                          .center = {0.5F, 0.2F}});
  for (const Wrap wrap : {Wrap::Repeat, Wrap::Clamp, Wrap::Mirror}) {
    for (const Filter filter : {Filter::Nearest, Filter::Linear}) {
      for (const int uvSet : {0, 1}) {
        SCOPED_TRACE(testing::Message() << int(wrap) << ' ' << int(filter) << ' ' << uvSet);
        texture_->setSampler({.wrapU = wrap, .wrapV = Wrap::Mirror, .magnify = filter});
        texture_->setUvSet(uvSet);
        expectAgreement(8);
      }
    }
  }
}

TEST_F(PicksAndIds, AgreeOnVertexAndFactorAlphaAndOnBlending) {
  MeshData mesh = quadMesh();
  for (const Vec3f& at : mesh.positions)
    mesh.colors.edit().emplace_back(1, 1, 1, 0.6F + 0.4F * at.x);
  place(mesh, material_);
  material_->setBaseColor({1, 1, 1, 0.7F});
  material_->setAlphaCutoff(0.15F);
  expectAgreement();
  texture_->setSampler({.magnify = Filter::Nearest});
  material_->setAlphaMode(AlphaMode::Blend);
  expectAgreement();
}

TEST_F(PicksAndIds, AgreeOnSkinnedInstancesAndWhatLiesBehindThem) {
  place(quadMesh(1), nullptr, {0, 0, -2});
  MeshData mesh = quadMesh(0.9);
  for (const Vec3f& at : mesh.positions) mesh.influences.edit().push_back({0, at.x > 0 ? 1.0F : 0});
  const auto model = scene_.root().add<Instances>(
      Array<InstanceTransform>{{.translation = {-0.5, -0.3, 0}}, {.translation = {0.2, 0.3, 1}}});
  const auto joint = model->add<Transform>(Trs{.translation = {0.3, 0.2, 0}});
  model->add<Shape>(mesh, material_)
      ->setSkin(make<Skin>(std::vector<std::shared_ptr<Group>>{joint}));
  expectAgreement(8);
}

TEST_F(PicksAndIds, AgreeOnWhatIsWhollyTransparent) {
  place(quadMesh(1), nullptr, {0, 0, -2});
  place(quadMesh(), make<PhongMaterial>(PhongFactors{.transparency = 1}));
  place(quadMesh(), nullptr, {0, 0, 1}, scene_.root().add<TransparentGroup>(1.0F).get());
  const auto points =
      scene_.root().add<PointSet>(Array<Vec3f>{{0, 0, 2}}, Array<Rgba>{{1, 1, 1, 0.2F}});
  points->setMaterial(material_);
  points->setPointSize(20);
  expectAgreement(0);
}

TEST_F(PicksAndIds, AgreeOnSpritesAndText) {
  for (const auto& [space, size] :
       {std::pair(LabelSpace::Screen, 45.0F), {LabelSpace::World, 1.4F}}) {
    const LabelStyle style{.size = size, .space = space, .shift = {0.03F * size, 0}};
    scene_.root().clearChildren();
    scene_.root().add<Sprite>(make<Image>(patchyImage()), style);
    expectAgreement(12);
    scene_.root().clearChildren();
    scene_.root().add<Text>("Fo", style);
    expectAgreement(12);
  }
}

TEST_F(PicksAndIds, AGlyphIsHitWithinTheTolerance) {
  scene_.root().add<Text>("O", LabelStyle{.size = 50});
  const Picture picture = renderer_.render(scene_, options_);
  int gap = 0;  // From the middle of the ring to its ink.
  while (picture.idAt(32 + gap, 32) == 0) ++gap;
  ASSERT_GT(gap, 8);
  EXPECT_FALSE(pick(scene_, picture.view, {32, 32}, picture.size, {.tolerance = gap - 2.0}));
  EXPECT_TRUE(pick(scene_, picture.view, {32, 32}, picture.size, {.tolerance = gap + 1.0}));
}

TEST_F(PicksAndIds, ARayGoesOnToTheNextTriangleOfTheSameMesh) {
  MeshData mesh{.triangles = {{0, 1, 2}, {3, 4, 5}}};
  for (const float z : {1.0F, -2.0F}) {
    for (const Vec2f corner : {Vec2f(-1, -1), Vec2f(1, -1), Vec2f(0, 1)}) {
      mesh.positions.edit().emplace_back(corner, z);
      mesh.colors.edit().emplace_back(1, 1, 1, z > 0 ? 0.4F : 0.6F);
    }
  }
  material_->setTexture(TextureSlot::BaseColor, nullptr);
  place(mesh, material_);
  EXPECT_EQ(pick(scene_, Ray{{0, 0, 5}}).value_or(Hit()).distance, 7);
  material_->setAlphaMode(AlphaMode::Opaque);
  EXPECT_EQ(pick(scene_, Ray{{0, 0, 5}}).value_or(Hit()).distance, 4);
}

}  // namespace
}  // namespace coppice::test
