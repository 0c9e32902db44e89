#include "coppice/scene/clone.h"

#include "coppice/scene/camera.h"
#include "coppice/scene/effect_groups.h"
#include "coppice/scene/fog.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/label.h"
#include "coppice/scene/light.h"
#include "coppice/scene/search.h"
#include "coppice/scene/shader_material.h"
#include "coppice/scene/switch_group.h"
#include "coppice/scene/vertex_sets.h"

#include "scene/fixtures.h"

namespace coppice::test {
namespace {

template <class T>
std::shared_ptr<T> cloneWithChildren(const std::shared_ptr<T>& group) {
  addNamed<Shape>(*group, "first");
  addNamed<Group>(*group, "second");
  auto copy = clone(*group);
  EXPECT_EQ(copy->childCount(), 2U);
  EXPECT_EQ(copy->child(1)->name(), "second");
  EXPECT_NE(copy->child(0), group->child(0));
  return copy;
}

TEST(Clone, EachKindOfGroupKeepsItsChildrenAndItsSettings) {
  cloneWithChildren(make<Group>());
  cloneWithChildren(make<Overlay>());
  const auto transform = make<Transform>(Trs{{1, 2, 3}, {0, 1, 0, 0}, {4, 5, 6}});
  transform->setOffset({7, 8, 9});
  EXPECT_EQ(cloneWithChildren(transform)->matrix(), transform->matrix());
  EXPECT_EQ(cloneWithChildren(make<AffineTransform>(transform->matrix()))->matrix(),
            transform->matrix());
  EXPECT_EQ(
      cloneWithChildren(make<Instances>(std::vector<InstanceTransform>(3)))->transforms().size(),
      3U);
  EXPECT_EQ(cloneWithChildren(make<BoundsGroup>(Stroke{.width = 5}))->stroke().width, 5);
  EXPECT_EQ(cloneWithChildren(make<HighlightGroup>(Stroke{.width = 6}))->stroke().width, 6);
  EXPECT_EQ(cloneWithChildren(make<TransparentGroup>(0.25F))->transparency(), 0.25F);
  EXPECT_EQ(cloneWithChildren(make<ViewportOverlay>(Anchor::Top))->anchor(), Anchor::Top);

  const auto switched = make<SwitchGroup>();
  const auto follower = cloneWithChildren(switched);
  const auto independent = clone(*switched, {.switches = true});
  switched->setOn(false);
  EXPECT_FALSE(follower->on());
  EXPECT_TRUE(independent->on());
}

TEST(Clone, LeavesKeepTheirSettings) {
  const auto spot = make<SpotLight>();
  spot->setCone({0.1F, 0.2F, 3});
  spot->setAttenuation({1, 2, 3});
  spot->setIntensity(4);
  spot->setCastsShadows(true);
  spot->setVisible(false);
  spot->setLayers(5);
  spot->setFixedId(6);
  spot->setUserData(Value::Map{{"mass", 2.5}});
  const auto copy = clone(*spot);
  EXPECT_EQ(copy->cone(), spot->cone());
  EXPECT_EQ(copy->attenuation(), spot->attenuation());
  EXPECT_EQ(std::tuple(copy->intensity(), copy->castsShadows(), copy->visible(), copy->layers(),
                       copy->fixedId()),
            std::tuple(4, true, false, 5U, 6U));
  EXPECT_EQ(copy->userData()["mass"].number(), 2.5);

  const auto camera = make<OrthographicCamera>();
  camera->setHeight(7);
  EXPECT_EQ(clone(*camera)->lens(), camera->lens());
  EXPECT_EQ(clone(*make<Fog>(Color(1), 9.0F))->visibilityRange(), 9);
  const auto text = make<Text>("hello", LabelStyle{.size = 3});
  EXPECT_EQ(clone(*text)->rectangle(), text->rectangle());
  const auto lines = make<LineSet>(edgeLines(boxMesh()));
  lines->setWidth(3);
  EXPECT_EQ(clone(*lines)->segments(), lines->segments());
  EXPECT_EQ(clone(*lines)->width(), 3);
  const auto shader = make<ShaderMaterial>(ShaderSource{.fragment = "code"});
  shader->setUniform("time", 2.0F);
  shader->setSampler("noise", make<Texture>());
  EXPECT_EQ(clone(*shader)->uniforms(), shader->uniforms());
  EXPECT_EQ(clone(*shader)->samplers(), shader->samplers());
}

TEST(Clone, WhatWasSharedIsSharedInsideTheCopy) {
  const auto image = make<Image>();
  const auto material = make<PbrMaterial>(Color(1, 0, 0));
  material->setTexture(TextureSlot::BaseColor, make<Texture>(image));
  const auto mesh = make<Mesh>(boxMesh());
  const auto car = make<Group>();
  const auto wheel = make<Shape>(mesh, material);
  placed(*car, Vec3(1), wheel);
  placed(*car, Vec3(2), wheel);
  car->add<Shape>(mesh, material);

  for (int choice = 0; choice < 4; ++choice) {
    CloneMap map({.meshes = choice == 1, .materials = choice == 2, .images = choice == 3});
    const auto shapes = findAll<Shape>(*map.clone(*car));
    ASSERT_EQ(shapes.size(), 2U);
    EXPECT_EQ(shapes[0], map.copyOf(*wheel));
    EXPECT_EQ(shapes[0]->parents().size(), 2U);
    EXPECT_EQ(shapes[0]->mesh(), shapes[1]->mesh());
    EXPECT_EQ(shapes[0]->material(), shapes[1]->material());
    EXPECT_EQ(shapes[0]->mesh() != mesh, choice == 1);
    EXPECT_EQ(shapes[0]->material() != material, choice >= 2);
    EXPECT_EQ(shapes[0]->material()->texture(TextureSlot::BaseColor)->image() != image,
              choice == 3);
  }
}

TEST(Clone, ATypeThatDoesNotSayHowIsRefused) {
  class Turret : public Transform {};
  const auto top = make<Group>();
  addNamed<Turret>(*top, "turret");
  EXPECT_THAT([&] { clone(*top); }, throwsWith("turret", "duplicate"));
  EXPECT_THAT([] { clone(*make<ItemList>()); }, throwsWith("duplicate"));
}

}  // namespace
}  // namespace coppice::test
