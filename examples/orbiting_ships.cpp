// One ship, placed seven times: one in the centre, two around it, and two around each of those.

#include <array>
#include <iostream>

#include "coppice/scene/behaviour.h"
#include "coppice/viewer/viewer.h"

#include "ship.h"

using namespace coppice;

namespace {

/// Turns its node while a key is held.
class Helm : public BehaviourOf<Transform> {
 public:
  explicit Helm(Key key) : key_(key) {}

  bool idle() const override { return true; }  // Without input, the window may sleep.

 private:
  void update(const FrameContext& frame) override {
    if (!frame.input.held(key_)) return;
    node().setRotation(glm::angleAxis(1.5 * frame.step, Vec3(0, 1, 0)) * node().rotation());
  }

  Key key_;
};

void addFleet(Transform& berth, const std::shared_ptr<Node>& ship, std::size_t level) {
  constexpr std::array keys{Key::Q, Key::W, Key::E};
  berth.addChild(ship);
  berth.attach<Helm>(keys.at(level));
  if (level + 1 == keys.size()) return;
  for (const double x : {-4.5, 4.5}) {
    const auto escort = berth.add<Transform>(Trs{.translation = {x, 0, 0}, .scale = Vec3(0.5)});
    addFleet(*escort, ship, level + 1);
  }
}

}  // namespace

int main() try {
  Scene scene;
  const auto ship = ship::build();
  addFleet(*scene.root().add<Transform>(), ship, 0);

  const auto arrow = scene.root().add<Transform>(Trs{.translation = {2.5, 0.6, 0}});
  arrow->add<Shape>(arrowMesh({.length = 1.4, .shaftRadius = 0.05, .headRadius = 0.13}),
                    make<PbrMaterial>(Color(1, 0.6F, 0)));

  Viewer viewer(scene, {.title = "Orbiting ships"});
  viewer.setRenderOptions({.background = Rgba(0.01F, 0.015F, 0.035F, 1)});
  viewer.setView({.worldFromCamera = lookAt({4, 7, 12}, {0, -1, 0})});
  viewer.setCaption(Anchor::BottomLeft,
                    "Q, W, E\tTurn the three levels\n"
                    "Click a ship\tStick the arrow to it\n"
                    "Click elsewhere\tTake the arrow off\n"
                    "Escape\tLeave");

  // The ships are one node, so it takes a path to say which was hit.
  viewer.onClick([&](const std::optional<Hit>& hit) {
    Path path = hit ? hit->path : Path();
    while (!path.empty() && path.node() != ship) path = path.parent();
    reparent(arrow, path.empty() ? Path(scene.root()) : path.parent());
    viewer.setHighlight(path);
  });
  viewer.run();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
