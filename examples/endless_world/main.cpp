// A flight over a world that is made, tile by tile, as the camera nears.
//
//   endless_world                        opens a window
//   endless_world OUT.png [KM [HEIGHT]]  takes a picture so far along the route, and so high
//   endless_world OUT.glb                saves the world, as a reference to its graph

#include <algorithm>
#include <iostream>
#include <string>

#include "coppice/io/save.h"
#include "coppice/render/renderer.h"
#include "coppice/scene/background_work.h"
#include "coppice/scene/camera_controls.h"
#include "coppice/scene/frame_loop.h"
#include "coppice/scene/pick.h"
#include "coppice/viewer/viewer.h"

#include "world.h"

using namespace coppice;

namespace {

/// Of whatever is shown there now, which from afar is a coarse tile.
double groundAt(const Scene& scene, const Vec3& place) {
  const auto hit = pick(scene, Ray{{place.x, 5000, place.z}, {0, -1, 0}});
  return hit ? hit->point.y : 0;
}

View viewOnRoute(double distance, double altitude) {
  const Vec3 here = world::route(distance);
  const Vec3 heading = glm::normalize(world::route(distance + 500) - here);
  return world::viewAlong(here + Vec3(0, altitude, 0), heading - Vec3(0, 0.13, 0));
}

/// Follows the route, until Space hands the camera over.
class Pilot : public Behaviour {
 public:
  bool idle() const override { return !automatic_; }

 private:
  void update(const FrameContext& frame) override {
    if (frame.input.pressed(Key::Space)) automatic_ = !automatic_;
    View view = frame.view;
    if (automatic_) {
      view = advance(frame.scene, frame.step);
    } else {
      controls_.steer(view, frame.input, frame.size, frame.step);
    }
    frame.loop.setView(view);
  }

  View advance(const Scene& scene, double step) {
    distance_ = std::fmod(distance_ + 120 * step, 80'000);
    double peak = 0;
    for (const double ahead : {0, 200, 450, 800}) {
      peak = std::max(peak, groundAt(scene, world::route(distance_ + ahead)));
    }
    altitude_ = glm::mix(peak + 110, altitude_, std::exp(-step / 2));
    return viewOnRoute(distance_, altitude_);
  }

  bool automatic_ = true;
  double distance_ = 0;
  double altitude_ = 600;
  FlyControls controls_{.speed = 200};
};

void fly(Scene& scene) {
  scene.root().attach<Pilot>();
  Viewer viewer(scene, {.title = "Endless world"});
  viewer.setNavigation(Navigation::Off);
  viewer.setRenderOptions({.environment = world::sky()});
  viewer.setView(viewOnRoute(0, 600));
  viewer.setCaption(Anchor::BottomLeft,
                    "Space\tTake the controls, or give them back\n"
                    "W, A, S, D, Q, E\tFly; drag to look around\n"
                    "Escape\tLeave");
  viewer.run();
}

void takePicture(Scene& scene, const std::string& file, double distance, double height) {
  // A first look from the ground brings the tiles that say how high that is.
  Culler scout;
  scout.cull(scene, viewOnRoute(distance, 0), {16, 9});
  finishBackgroundWork(scene);
  const double altitude = groundAt(scene, world::route(distance)) + height;
  scout = Culler();
  renderImage(scene, {.view = viewOnRoute(distance, altitude), .environment = world::sky()})
      .save(file);
}

}  // namespace

int main(int argc, char** argv) try {
  Scene scene;
  world::build(scene, proc::Engine::shared().load(WORLD_TILE));
  if (argc < 2) {
    fly(scene);
  } else if (std::string_view(argv[1]).ends_with(".glb")) {
    save(scene.root(), argv[1]);
  } else {
    takePicture(scene, argv[1], argc > 2 ? 1000 * std::stod(argv[2]) : 0,
                argc > 3 ? std::stod(argv[3]) : 120);
  }
  const std::vector<Warning> warnings = scene.warnings();
  for (const Warning& warning : warnings) std::cerr << warning.message() << '\n';
  return warnings.empty() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
