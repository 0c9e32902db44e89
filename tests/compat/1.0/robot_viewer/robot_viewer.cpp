// usage: robot_viewer ROBOT.urdf
//
// Tab or a click chooses a joint, and the arrow keys move it. On leaving, it prints the joints'
// values and the place of the last link.

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <sstream>

#include <coppice/coppice.h>
#include <coppice/viewer/viewer.h>

using namespace coppice;

namespace {

class JointPanel {
 public:
  JointPanel(Robot& robot, Viewer& viewer) : robot_(robot), viewer_(viewer) {
    for (const auto& joint : robot.joints()) {
      if (joint->hasValue() && !joint->data().mimic) joints_.push_back(joint);
    }
    if (joints_.empty()) throw Error("the robot has no joint that can move");
    show();
  }

  void chooseNext() {
    chosen_ = (chosen_ + 1) % joints_.size();
    show();
  }

  /// Chooses the nearest joint that moves what was clicked.
  void choose(Path clicked) {
    for (; !clicked.empty(); clicked = clicked.parent()) {
      const auto found = std::ranges::find(joints_, clicked.node());
      if (found == joints_.end()) continue;
      chosen_ = found - joints_.begin();
      show();
      return;
    }
  }

  void move(double change) {
    const Joint& joint = *joints_[chosen_];
    const JointData& data = joint.data();
    robot_.setJoint(joint.name(), std::clamp(joint.value() + change, data.lower, data.upper));
    show();
  }

  std::string text() const {
    std::ostringstream lines;
    lines << std::fixed << std::setprecision(3);
    for (const auto& joint : joints_) {
      lines << joint->name() << '\t' << joint->value() << (joint == joints_[chosen_] ? " ←" : "")
            << '\n';
    }
    const std::string& tip = robot_.links().back()->name();
    const Vec3 place(robot_.linkPose(tip)[3]);
    lines << tip << '\t' << place.x << ' ' << place.y << ' ' << place.z;
    return lines.str();
  }

 private:
  void show() {
    viewer_.setHighlight(joints_[chosen_]);
    viewer_.setCaption(Anchor::TopLeft, text());
  }

  Robot& robot_;
  Viewer& viewer_;
  std::vector<std::shared_ptr<Joint>> joints_;
  std::size_t chosen_ = 0;
};

class ArrowKeys : public Behaviour {
 public:
  explicit ArrowKeys(JointPanel& panel) : panel_(panel) {}

  bool idle() const override { return true; }

 private:
  void update(const FrameContext& frame) override {
    const double push = frame.input.axis(Key::Left, Key::Right);
    if (push != 0) panel_.move(push * frame.step);
  }

  JointPanel& panel_;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw Error("usage: robot_viewer ROBOT.urdf");
  Scene scene;
  scene.setUpAxis(Axis::Z);
  const Model model = load(argv[1], {.upAxis = scene.upAxis()});
  for (const Warning& warning : model.warnings) std::cerr << warning.message() << '\n';
  scene.root().addChild(model.root);

  Robot robot(model.root);
  Viewer viewer(scene, {.title = "Robot viewer", .size = {800, 600}});
  JointPanel panel(robot, viewer);
  robot.links().back()->add<Overlay>()->add<Shape>(axesMesh({.length = 0.15}));
  scene.root().attach<ArrowKeys>(panel);

  viewer.setView(viewFraming(scene.root(), viewer.pictureSize(), {.margin = 0.2}));
  viewer.setGridVisible(true);
  viewer.setCaption(Anchor::BottomLeft, "Tab, click\tChoose a joint\nLeft, Right\tMove it");
  viewer.onKey([&](Key key) {
    if (key == Key::Tab) panel.chooseNext();
  });
  viewer.onClick([&](const std::optional<Hit>& hit) {
    if (hit) panel.choose(hit->path);
  });
  viewer.run();
  std::cout << panel.text() << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
