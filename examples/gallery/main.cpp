// Every type of node in one picture. usage: gallery [OUT.png] [plan]

#include <iostream>

#include "coppice/coppice.h"

#include "exhibits.h"

namespace {

using namespace coppice;

constexpr Rgba ink(0.015F, 0.02F, 0.03F, 1);

void addExhibits(Group& hall) {
  const auto plinth = make<Shape>(cylinderMesh({.radius = 1.1, .height = 0.12, .segments = 96}),
                                  make<PbrMaterial>(Color(0.42F), 0.8F));
  int place = 0;
  for (const gallery::Exhibit& exhibit : gallery::exhibits()) {
    const int row = place / 5;
    const int column = place++ % 5;
    const auto stand =
        hall.add<Transform>(Trs{.translation = {2.8 * (column - 2), 0.12, 4.2 * (row - 1.5)}});
    stand->add<Transform>(Trs{.translation = {0, -0.06, 0}})->addChild(plinth);
    exhibit.build(*stand);
    hall.add<Overlay>()
        ->add<Transform>(Trs{.translation = stand->translation() + Vec3(0, -0.12, 1.2)})
        ->add<Text>(exhibit.title, LabelStyle{.size = 18, .color = ink, .anchor = Anchor::Top});
  }
}

void addSurroundings(Group& hall) {
  hall.add<Shape>(planeMesh({.size = {80, 80}}),
                  make<PbrMaterial>(Color(0.6F, 0.58F, 0.54F), 1.0F));
  hall.add<Fog>(Color(0.75F, 0.8F, 0.88F), 1500.0F);
  hall.add<Effects>(EffectsData{.ambientOcclusion = true, .occlusionRadius = 0.4F});

  const auto sun = hall.add<DirectionalLight>();
  sun->setDirection({0.6, -1, -0.35});
  sun->setIntensity(0.75F);
  sun->setAmbientIntensity(0.12F);
  sun->setCastsShadows(true);

  hall.add<ViewportOverlay>(Anchor::TopLeft)
      ->add<Text>(
          "ViewportOverlay, over a DirectionalLight, Fog and Effects, through a camera",
          LabelStyle{.size = 18, .color = ink, .anchor = Anchor::TopLeft, .shift = {16, -12}});
}

std::shared_ptr<Camera> addCamera(Group& hall, bool plan) {
  const auto mount = hall.add<Transform>();
  if (plan) {
    mount->setPose(lookAt({0, 20, 0.3}, {0, 0, 0.3}));
    const auto camera = mount->add<OrthographicCamera>();
    camera->setHeight(17);
    return camera;
  }
  mount->setPose(lookAt({0, 27, 40}, {0, 0.2, 0.2}));
  const auto camera = mount->add<PerspectiveCamera>();
  camera->setFieldOfView(radians(13.4));
  camera->setClipRange(5, 100);
  return camera;
}

}  // namespace

int main(int argc, char** argv) try {
  Scene scene;
  addExhibits(scene.root());
  addSurroundings(scene.root());
  const auto camera = addCamera(scene.root(), argc > 2);
  renderImage(scene, {.size = {1400, 1000}, .view = viewFrom(camera)})
      .save(argc > 1 ? argv[1] : "gallery.png");
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
