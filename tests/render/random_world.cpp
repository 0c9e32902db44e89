#include "render/random_world.h"

#include <cmath>
#include <random>

#include "coppice/geometry/normals.h"
#include "coppice/scene/camera.h"
#include "coppice/scene/custom_node.h"
#include "coppice/scene/effect_groups.h"
#include "coppice/scene/fog.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/joint.h"
#include "coppice/scene/label.h"
#include "coppice/scene/lod.h"
#include "coppice/scene/paged_group.h"
#include "coppice/scene/switch_group.h"
#include "coppice/scene/vertex_sets.h"

#include "render/stage.h"
#include "support/rigged_sheet.h"

namespace coppice::test {
namespace {

class Pair : public CustomNode {
 public:
  explicit Pair(std::shared_ptr<Mesh> mesh) : mesh_(std::move(mesh)) {}

 private:
  std::vector<Item> items() const override {
    return {{mesh_}, {mesh_, nullptr, toMatrix({.translation = {0.9, 0.2, 0.1}})}};
  }

  std::shared_ptr<Mesh> mesh_;
};

class WorldDice {
 public:
  explicit WorldDice(unsigned seed) : random_(seed) {}

  RenderOptions fill(Scene& scene) {
    Group& root = scene.root();
    root.add<Transform>(Trs{.translation = {0, -2.5, 0}})
        ->add<Shape>(planeMesh({.size = {30, 30}}), make<PbrMaterial>(color()));
    for (const std::shared_ptr<Group>& group : groups()) {
      root.addChild(group);
      placed(*group)->addChild(shape());
    }
    for (const std::shared_ptr<Node>& leaf : leaves()) placed(root)->addChild(leaf);
    const auto hud = root.add<ViewportOverlay>(Anchor::BottomLeft);
    hud->add<Transform>(Trs{.translation = {30.3, 14.6, 0}})
        ->add<Shape>(quadMesh(19), unlit(color(), 0.6F));
    hud->add<Text>("HUD", LabelStyle{.anchor = Anchor::BottomLeft});
    addLights(root);
    if (oneIn(3)) root.add<Fog>(color(), 40);
    return options();
  }

 private:
  // Not a standard distribution, whose numbers differ between libraries.
  double between(double low, double high) {
    return low + (high - low) * (random_() / 4294967296.0);
  }
  int below(int count) { return static_cast<int>(random_() % count); }
  bool oneIn(int count) { return below(count) == 0; }
  Vec3 point(double reach) { return Vec3{between(-1, 1), between(-1, 1), between(-1, 1)} * reach; }
  Color color() { return point(0.4) + 0.5; }
  Quat rotation() {
    return glm::angleAxis(between(0, 3), glm::normalize(Vec3(1, 2, 3) + point(0.9)));
  }

  std::shared_ptr<Transform> placed(Group& parent) {
    Trs trs{point(2.4), rotation(), point(0.25) + 0.8};
    if (oneIn(4)) trs.scale.x *= -1;
    return parent.add<Transform>(trs);
  }

  /// Smooth, since drivers are free in how they choose a mipmap level.
  ImageData image() {
    const Size size{16 + 9 * below(3), 32};
    const Vec3 phase = point(3);
    std::vector<std::uint8_t> bytes;
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        const Vec2 turn = 2 * pi * Vec2(x, y) / Vec2(size.width, size.height);
        for (const double value :
             {128 + 50 * std::sin(turn.x + phase.x), 128 + 50 * std::sin(turn.y + phase.y),
              220 + 30 * std::sin(turn.x + turn.y), 150 + 100 * std::sin(turn.x + phase.z)}) {
          bytes.push_back(static_cast<std::uint8_t>(value));
        }
      }
    }
    return rgbaImage(size, std::move(bytes));
  }

  std::shared_ptr<Texture> texture() {
    auto made =
        make<Texture>(image(), Sampler{static_cast<Wrap>(below(3)), static_cast<Wrap>(below(3))});
    made->setTransform({Vec2f(point(0.5)), static_cast<float>(between(0, 1))});
    made->setUvSet(below(2));
    return made;
  }

  std::shared_ptr<Material> material() {
    const auto share = [&] { return static_cast<float>(between(0.3, 1)); };
    const std::array<std::shared_ptr<Material>, 4> kinds{
        make<PbrMaterial>(PbrFactors{{color(), share()}, share(), share(), color() * 0.1F}),
        make<PbrMaterial>(color(), share()), make<PhongMaterial>(PhongFactors{color(), color()}),
        make<UnlitMaterial>(Rgba{color(), share()})};
    const std::shared_ptr<Material>& made = kinds[below(4)];
    for (int slot = 0; slot < 5; ++slot) {
      if (oneIn(3)) made->setTexture(static_cast<TextureSlot>(slot), texture());
    }
    if (oneIn(2)) made->setAlphaMode(static_cast<AlphaMode>(below(3)));
    made->setAlphaCutoff(0.25F);
    made->setSidedness(static_cast<Sidedness>(below(3)));
    return made;
  }

  Array<Rgba> colors(std::size_t count) {
    std::vector<Rgba> all;
    while (all.size() < count) all.emplace_back(color(), 1);
    return all;
  }

  MeshData mesh() {
    MeshData made =
        std::array{boxMesh(Vec3(1.2)), sphereMesh({0.8, 24, 12}), torusMesh({0.7, 0.3, 24, 12}),
                   cylinderMesh({0.5, 1.4, 12, false}), quadMesh(1.6)}[below(5)];
    made.uv1 = made.uv0;
    for (Vec2f& uv : made.uv1.edit()) uv = Vec2f(uv.y, uv.x) * 0.7F;
    if (oneIn(3)) {
      for (const Vec3f& position : made.positions)
        made.colors.edit().emplace_back(position * 0.4F + 0.6F, 1);
    }
    if (oneIn(2)) return withTangents(made);
    if (oneIn(3)) made.normals = {};
    return made;
  }

  std::shared_ptr<Shape> shape() { return make<Shape>(mesh(), oneIn(8) ? nullptr : material()); }

  std::vector<std::shared_ptr<Group>> groups() {
    const auto sheared = make<AffineTransform>();
    sheared->setMatrix(Mat4(Mat3(1, 0.2, 0, 0, 1, 0.1, -0.2, 0, 1)));
    std::vector<InstanceTransform> copies;
    while (copies.size() < 3)
      copies.push_back({.translation = point(1.5), .scale = point(0.2) + 0.6});
    const auto levels = make<Lod>(std::vector{between(20, 60), 0.0});
    placed(*levels)->addChild(shape());
    return {make<Group>(),
            sheared,
            make<Instances>(Array<InstanceTransform>(std::move(copies))),
            make<SwitchGroup>(),
            make<Joint>(),
            levels,
            make<BoundsGroup>(Stroke{color(), 2}),
            make<HighlightGroup>(Stroke{color(), 3}),
            make<TransparentGroup>(0.4F),
            make<Overlay>()};
  }

  std::vector<std::shared_ptr<Node>> leaves() {
    std::vector<Vec3f> points;
    while (points.size() < 40) points.emplace_back(point(1));
    const auto lines =
        make<LineSet>(LineData{points, {{0, 1}, {1, 2}, {3, 4}, {5, 6}}, colors(40)});
    lines->setWidth(static_cast<float>(between(1, 5)));
    const auto cloud = make<PointSet>(points, colors(40));
    cloud->setPointSize(static_cast<float>(1 + below(6)));
    if (oneIn(2)) cloud->setMaterial(unlit(white, 0.7F));
    RiggedSheet sheet({4, 2, 2});
    sheet.shape->setMaterial(make<PhongMaterial>(color()));
    sheet.shake();
    const auto page =
        make<PagedGroup>(pageFromFunction([data = mesh()] { return make<Shape>(data); }),
                         PageOptions{{Vec3(-1), Vec3(1)}, 100});
    return {lines,
            cloud,
            sheet.root,
            page,
            make<Pair>(make<Mesh>(mesh())),
            make<PerspectiveCamera>(),
            make<Text>("Ash", LabelStyle{.size = 20, .color = {color(), 1}}),
            make<Text>("Elm", LabelStyle{1.2F, LabelSpace::World, {color(), 0.8F}}),
            make<Sprite>(make<Image>(image())),
            make<Sprite>(make<Image>(image()), LabelStyle{1.3F, LabelSpace::World}),
            shape(),
            shape(),
            shape()};
  }

  void addLights(Group& root) {
    if (oneIn(3)) return;
    const auto sun = root.add<DirectionalLight>();
    sun->setDirection(point(0.6) - Vec3(0, 1, 0));
    sun->setIntensity(0.5F);
    sun->setAmbientIntensity(0.2F);
    sun->setCastsShadows(true);
    const auto lamp = placed(root)->add<PointLight>();
    lamp->setColor(color());
    lamp->setRange(static_cast<float>(between(2, 6)));
    const auto spot =
        root.add<Transform>(Trs{.translation = point(2) + Vec3(0, 7, 0)})->add<SpotLight>();
    spot->setDirection({0, -1, 0});
    spot->setCone({0.3F, 0.6F, 1.5F});
    spot->setCastsShadows(true);
    spot->setIntensity(0.5F);
    if (oneIn(2)) return;
    spot->setUnits(LightUnits::Photometric);
    spot->setIntensity(60);
  }

  RenderOptions options() {
    RenderOptions made{.size = {250 + below(20), 190 + below(20)},
                       .view = View{lookAt(point(2) + Vec3(0, 2, 8), point(0.5))},
                       .samples = oneIn(3) ? 1 : 4,
                       .environment = {.rotation = between(0, 6), .visible = oneIn(3)},
                       .toneMapping = static_cast<ToneMapping>(below(3)),
                       .exposure = static_cast<float>(between(0.7, 1.5)),
                       .transparentLayers = 16,
                       .outputs = {true, true, true, true}};
    if (oneIn(4)) made.view->lens = {.projection = Projection::Orthographic, .height = 7};
    if (oneIn(4)) made.background = Rgba(color(), 1);
    return made;
  }

  std::mt19937 random_;
};

}  // namespace

RenderOptions fillAtRandom(Scene& scene, unsigned seed) { return WorldDice(seed).fill(scene); }

}  // namespace coppice::test
