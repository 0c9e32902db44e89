// usage: gems [SEED] [--play [PICTURE.png]]
//
// Roll the ball with the arrow keys or the left stick, and collect the gems among the trees. Each
// seed is another level. With --play, the game plays itself, with no window.

#include <algorithm>
#include <iostream>

#include <coppice/coppice.h>
#include <coppice/viewer/viewer.h>

using namespace coppice;

namespace {

constexpr double ballRadius = 0.45;
constexpr double trunkRadius = 0.3;
constexpr double ballSpeed = 7;
constexpr double fence = 19.5;
constexpr Layers groundLayer = 1;
constexpr Layers otherLayer = 2;
constexpr Color skyColor(0.5F, 0.68F, 0.9F);

Vec3 level(const Vec3& vector) { return {vector.x, 0, vector.z}; }

std::vector<Vec3> pointsOf(const Geometry& geometry) {
  std::vector<Vec3> points;
  for (const Vec3f& point : geometry.points.positions)
    points.push_back(geometry.origin + Vec3(point));
  return points;
}

struct World {
  explicit World(int seed) {
    const proc::Result made =
        proc::Engine::shared().load(programFolder() / "level.xml").run({{"seed", seed}});
    scene.root().addChild(nodesFromGeometry(made.get<Geometry>("ground")));
    const auto things = scene.root().add<Group>();
    things->setLayers(otherLayer);
    things->addChild(nodesFromGeometry(made.get<Geometry>("forest")));
    trunks = pointsOf(made.get<Geometry>("trunks"));

    const auto gem = make<Transform>(Trs{.translation = {0, 0.7, 0}});
    gem->add<Shape>(
        withNormals(sphereMesh({.radius = 0.45, .segments = 5, .rings = 2}), 0),
        make<PbrMaterial>(PbrFactors{
            .baseColor = {1, 0.7F, 0.1F, 1}, .roughness = 0.3F, .emissive = {0.35F, 0.2F, 0}}));
    gem->attach<Spin>(Axis::Y, 2.0);
    for (const Vec3& place : pointsOf(made.get<Geometry>("gems"))) {
      gems.push_back(things->add<Transform>(Trs{.translation = place}));
      gems.back()->addChild(gem);
    }
    total = gems.size();

    ball = things->add<Transform>();
    // The outline shows where the ball is behind a tree.
    ball->add<HighlightGroup>(Stroke{.color = Color(1)})
        ->add<Shape>(sphereMesh({.radius = ballRadius}), make<PbrMaterial>(Color(0.8F, 0.03F, 0)));
    score =
        scene.root()
            .add<ViewportOverlay>(Anchor::TopLeft)
            ->add<Text>("", LabelStyle{.size = 28, .anchor = Anchor::TopLeft, .shift = {16, -12}});
    scene.root().add<Fog>(skyColor, 160.0F);
  }

  Scene scene;
  std::vector<Vec3> trunks;
  std::vector<std::shared_ptr<Transform>> gems;
  std::size_t total = 0;
  std::shared_ptr<Transform> ball;
  std::shared_ptr<Text> score;
};

class Roll : public BehaviourOf<Transform> {
 public:
  explicit Roll(World& world) : world_(world) {}

 private:
  void update(const FrameContext& frame) override {
    const Input& input = frame.input;
    Vec3 push(input.axis(Key::Left, Key::Right) + input.axis(GamepadAxis::LeftX), 0,
              input.axis(Key::Up, Key::Down) - input.axis(GamepadAxis::LeftY));
    push /= std::max(glm::length(push), 1.0);
    Vec3 place = node().translation() + push * ballSpeed * std::min(frame.step, 0.1);
    for (const Vec3& trunk : world_.trunks) {
      const Vec3 away = level(place - trunk);
      const double overlap = ballRadius + trunkRadius - glm::length(away);
      if (overlap > 0) place += glm::normalize(away) * overlap;
    }
    place = glm::clamp(place, -fence, fence);
    const Ray down{.origin = {place.x, 50, place.z}, .direction = {0, -1, 0}};
    if (const auto ground = pick(frame.scene, down, {.layers = groundLayer})) {
      place.y = ground->point.y + ballRadius;
    }
    node().setTranslation(place);
    collect(place);
  }

  void collect(const Vec3& place) {
    std::erase_if(world_.gems, [&](const std::shared_ptr<Transform>& gem) {
      const bool reached = glm::length(level(gem->translation() - place)) < 0.9;
      if (reached) gem->detach();
      return reached;
    });
    const std::size_t collected = world_.total - world_.gems.size();
    world_.score->setText(std::to_string(collected) + " of " + std::to_string(world_.total) +
                          (world_.gems.empty() ? " gems. You win!" : " gems"));
  }

  World& world_;
};

std::shared_ptr<Camera> addCamera(World& world) {
  const auto mount = world.scene.root().add<Transform>(Trs{.translation = {0, 13, 12}});
  mount->attach<Follow>(world.ball, FollowOptions{.offset = {0, 13, 12}, .lag = 0.3});
  mount->attach<LookAt>(world.ball);
  return mount->add<PerspectiveCamera>();
}

/// Pushes the stick towards the nearest gem, and a little aside, so as to slide round trunks.
void steer(const World& world, Input& input) {
  const auto wayTo = [&](const auto& gem) {
    return level(gem->translation() - world.ball->translation());
  };
  const auto nearest =
      std::ranges::min(world.gems, {}, [&](const auto& gem) { return glm::length(wayTo(gem)); });
  const Vec3 way = glm::normalize(wayTo(nearest));
  input.setAxis(GamepadAxis::LeftX, 0.9 * way.x + 0.1 * way.z);
  input.setAxis(GamepadAxis::LeftY, 0.1 * way.x - 0.9 * way.z);
}

bool playAlone(World& world, const std::shared_ptr<Camera>& camera, const std::string& picture) {
  FrameLoop loop(world.scene);
  for (int frame = 0; frame < 60 * 300 && !world.gems.empty(); ++frame) {
    steer(world, loop.input());
    loop.step();
    if (frame == 60 && !picture.empty()) {
      renderImage(world.scene, {.size = {960, 540}, .view = viewFrom(camera)}).save(picture);
    }
  }
  return world.gems.empty();
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const auto play = std::ranges::find(words, "--play");
  World world(play == words.begin() ? 1 : std::stoi(words.front()));
  world.ball->attach<Roll>(world);
  const auto camera = addCamera(world);

  bool succeeded = true;
  if (play != words.end()) {
    succeeded = playAlone(world, camera, play + 1 == words.end() ? "" : *(play + 1));
  } else {
    Viewer viewer(world.scene, {.title = "Gems", .size = {960, 540}});
    viewer.setCamera(camera);
    viewer.run();
  }
  std::cout << world.score->text() << '\n';
  return succeeded ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
