#pragma once

#include <array>
#include <memory>

#include "coppice/geometry/primitives.h"
#include "coppice/scene/behaviour.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/transform.h"

namespace coppice::test {

inline const Color shipColor(0, 1, 0);

/// Turns its node about Y at a radian a second while a key is held, and counts its frames.
class Helm : public BehaviourOf<Transform> {
 public:
  explicit Helm(Key key) : key_(key) {}

  bool idle() const override { return true; }

  double secondsHeld = 0;
  int frames = 0;

 private:
  void update(const FrameContext& frame) override {
    if (!frame.input.held(key_)) return;
    secondsHeld += frame.step;
    node().setRotation(secondsHeld, Axis::Y);
  }
  void renderSetup(const FrameContext& /*frame*/) override { ++frames; }

  Key key_;
};

/// One cube of side 2, placed at x = 0, and below that at x = −3 and 3. Q turns the middle one with
/// the others, and W the one at the right.
struct Fleet {
  Fleet() {
    for (const auto& berth : {middle, left, right}) berth->addChild(ship);
  }

  /// From (0, 0, 10), at 40 pixels a metre in a picture 240 high.
  static View frontView() {
    return {.worldFromCamera = lookAt({0, 0, 10}, {0, 0, 0}),
            .lens = {.projection = Projection::Orthographic, .height = 6}};
  }
  static constexpr Size pictureSize{400, 240};
  static constexpr int shipPixels = 80 * 80;

  Scene scene;
  std::shared_ptr<Shape> ship = make<Shape>(boxMesh(Vec3(2)), make<UnlitMaterial>(shipColor));
  std::shared_ptr<Transform> middle = scene.root().add<Transform>();
  std::shared_ptr<Transform> left = middle->add<Transform>(Trs{.translation = {-3, 0, 0}});
  std::shared_ptr<Transform> right = middle->add<Transform>(Trs{.translation = {3, 0, 0}});
  std::shared_ptr<Helm> middleHelm = middle->attach<Helm>(Key::Q);
  std::shared_ptr<Helm> rightHelm = right->attach<Helm>(Key::W);
};

inline Vec3 eyeOf(const View& view) { return view.worldFromCamera[3]; }

}  // namespace coppice::test
