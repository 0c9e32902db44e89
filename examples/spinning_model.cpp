// Shows a file turning. Zoom in, and the HUD counts the shapes that have left the view.

#include <iostream>

#include "coppice/io/load.h"
#include "coppice/scene/controllers.h"
#include "coppice/scene/label.h"
#include "coppice/viewer/viewer.h"

int main(int argc, char** argv) try {
  using namespace coppice;
  if (argc != 2) throw Error("usage: spinning_model FILE");

  Scene scene;
  const auto turntable = scene.root().add<Transform>();
  turntable->addChild(load(argv[1], {.upAxis = Axis::Y}).root);
  turntable->attach<Spin>(Axis::Y, 0.5);

  const auto hud = scene.root().add<ViewportOverlay>(Anchor::TopLeft);
  const auto count = hud->add<Text>("", LabelStyle{.anchor = Anchor::TopLeft, .shift = {12, -12}});

  Viewer viewer(scene);
  viewer.onDrawn([&](const FrameStats& stats) {
    count->setText(std::to_string(stats.culled) + " shapes culled");
  });
  viewer.run();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
