// A Qt window in which another thread posts 300,000 new points twenty times a second.

#include <QApplication>
#include <QMainWindow>
#include <QStatusBar>
#include <chrono>
#include <cmath>
#include <thread>

#include "coppice/qt/scene_widget.h"
#include "coppice/scene/label.h"
#include "coppice/scene/transform.h"
#include "coppice/scene/vertex_sets.h"

using namespace coppice;

namespace {

struct Scan {
  Array<Vec3f> points;
  Array<Rgba> colors;
  Vec3 crest;
};

/// Stands in for a scanner: it sweeps a pool in which a swell goes round.
Scan scanAt(double time) {
  const Vec2 swell = 5.5 * Vec2(std::cos(time / 2), std::sin(time / 2));
  std::vector<Vec3f> points;
  std::vector<Rgba> colors;
  for (int index = 0; index < 300'000; ++index) {
    const double bearing = index * 2.399963229728653;  // The golden angle spreads them evenly.
    const Vec2 place = std::sqrt(1 + index / 3000.0) * Vec2(std::cos(bearing), std::sin(bearing));
    const double distance = glm::distance(place, swell);
    const double height = 2 * std::cos(1.6 * distance) / (1 + distance * distance / 3);
    points.emplace_back(place, height);
    const auto share = static_cast<float>(std::pow((height + 1) / 3, 3));
    colors.push_back(glm::mix(Rgba(0, 0.1F, 0.3F, 1), Rgba(1, 3, 2, 1), share));
  }
  return {std::move(points), std::move(colors), {swell, 2}};
}

}  // namespace

int main(int argc, char** argv) {
  const QApplication application(argc, argv);

  Scene scene;
  scene.setUpAxis(Axis::Z);
  const auto cloud = scene.root().add<PointSet>();
  const LabelStyle above{.anchor = Anchor::Bottom, .shift = {0, 6}};
  const auto labels = scene.root().add<Overlay>();
  labels->add<Text>("Scanner", above);
  const auto crest = labels->add<Transform>();
  crest->add<Text>("Crest", above);

  QMainWindow window;
  auto* widget = new SceneWidget(scene);
  widget->setRenderOptions({.samples = 1, .background = Rgba(0.01F, 0.012F, 0.02F, 1)});
  widget->setView({.worldFromCamera = lookAt({17, 0, 12}, {2, 0, 0}, {0, 0, 1})});
  widget->onClick([&](const std::optional<Hit>& hit) {
    window.statusBar()->showMessage(hit ? QString("Height %1 m").arg(hit->point.z, 0, 'f', 2) : "");
  });
  window.setCentralWidget(widget);
  window.statusBar()->showMessage("Drag to orbit, and click a point for its height");
  window.resize(1100, 700);
  window.show();

  // This thread never touches the scene: it posts edits, which run on the GUI thread.
  const std::jthread scanner([&](const std::stop_token& stop) {
    const auto start = std::chrono::steady_clock::now();
    for (int count = 0; !stop.stop_requested(); ++count) {
      std::this_thread::sleep_until(start + count * std::chrono::milliseconds(50));
      scene.post([&, scan = scanAt(count * 0.05)] {
        cloud->setPoints(scan.points, scan.colors);
        crest->setTranslation(scan.crest);
      });
    }
  });
  return QApplication::exec();
}
