#include "io/save/random_scene.h"

#include <functional>
#include <limits>
#include <random>
#include <span>

#include "coppice/geometry/material_properties.h"
#include "coppice/geometry/normals.h"
#include "coppice/geometry/primitives.h"
#include "coppice/io/page_file.h"
#include "coppice/scene/animator.h"
#include "coppice/scene/backdrop.h"
#include "coppice/scene/camera.h"
#include "coppice/scene/effect_groups.h"
#include "coppice/scene/fog.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/joint.h"
#include "coppice/scene/label.h"
#include "coppice/scene/light.h"
#include "coppice/scene/lod.h"
#include "coppice/scene/shader_material.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/switch_group.h"
#include "coppice/scene/variants.h"
#include "coppice/scene/vertex_sets.h"

namespace coppice::test {
namespace {

class SceneDice {
 public:
  SceneDice(std::uint32_t seed, bool flatThings) : random_(seed), flatThings_(flatThings) {}

  std::shared_ptr<Group> scene() {
    for (int count = 0; count < 4; ++count) images_.push_back(named(image()));
    for (int count = 0; count < 4; ++count) textures_.push_back(named(texture()));
    for (int kind = 0; kind < 6; ++kind) materials_.push_back(named(material(kind % 4)));
    for (int count = 0; count < 4; ++count) meshes_.push_back(named(make<Mesh>(mesh())));
    materials_.emplace_back();
    switches_ = {named(make<Switch>(true)), named(make<Switch>(oneIn(2)))};

    addLeaves();
    std::vector<std::shared_ptr<Node>> groups = {rig(), rig()};
    const std::vector<std::shared_ptr<Node>> leaves = nodes_;
    for (const std::shared_ptr<Group>& group : emptyGroups()) {
      for (int count = below(4); count > 0; --count)
        group->addChild(pick(oneIn(2) ? nodes_ : groups));
      groups.push_back(decorated(group));
    }
    auto root = named(make<Group>());
    for (const auto& node : groups) root->addChild(node);
    for (const auto& node : leaves) root->addChild(node);
    const std::shared_ptr<Node> levels = decorated(lod(groups));
    const std::shared_ptr<Group> copies = instances();
    copies->addChild(levels);
    for (const auto& node : {levels, decorated(copies), decorated(page(groups))})
      root->addChild(node);
    root->attach<Animator>(clips_);
    return root;
  }

 private:
  int below(int count) { return static_cast<int>(random_() % count); }
  bool oneIn(int count) { return below(count) == 0; }
  double real(double low = -1, double high = 1) { return low + (high - low) * 0x1p-32 * random_(); }
  float share() { return static_cast<float>(real(0, 1)); }
  Vec3 vector() { return {real(), real(), real()}; }
  Rgba color() { return {1.2F * share(), share(), share() - 0.1F, share()}; }
  Quat rotation() { return glm::normalize(Quat{real(), real(), real(), real()}); }
  Vec3 scale() {
    return oneIn(2) ? Vec3(real(0.5, 2)) : Vec3{real(0.5, 2), oneIn(3) ? -1 : 1, real(0.5, 2)};
  }
  Trs trs() { return {vector(), rotation(), scale()}; }
  template <class Enum>
  Enum choice(int count) {
    return static_cast<Enum>(below(count));
  }
  template <class T>
  T pick(const std::vector<T>& choices) {
    return choices[random_() % choices.size()];
  }

  template <class T>
  std::shared_ptr<T> named(std::shared_ptr<T> object) {
    if (oneIn(2)) object->setName(pick<std::string>({"a", "b c", "\"é\\\n\x01", "名"}));
    if (oneIn(4)) {
      object->setUserData(pick<Value>(
          {Value::Map{{"whole", 2}, {"real", 2.0}, {"", Value()}, {"tiny", -1e-300}},
           Value::List{true, std::numeric_limits<std::int64_t>::min(), Value::Map(), Value::List()},
           "text", real()}));
    }
    return object;
  }

  std::shared_ptr<Node> decorated(const std::shared_ptr<Node>& node) {
    node->setVisible(!oneIn(12));
    node->setEnabled(!oneIn(12));
    if (oneIn(6)) node->setLayers(random_());
    if (oneIn(6)) node->setFixedId(1 + below(1000));
    if (oneIn(6)) node->setClassId(1 + below(1000));
    return named(node);
  }

  std::shared_ptr<Image> image() {
    if (oneIn(6)) return make<Image>();
    const Size size{1 + below(4), 1 + below(4)};
    const int channels = 1 + below(4);
    std::vector<std::uint8_t> bytes(size.width * size.height * channels);
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random_());
    if (!oneIn(4)) return make<Image>(ImageData(size, channels, bytes));
    return make<Image>(ImageData(size, channels, std::vector<float>(bytes.begin(), bytes.end())));
  }

  std::shared_ptr<Texture> texture() {
    auto made = make<Texture>(oneIn(8) ? nullptr : pick(images_),
                              Sampler{choice<Wrap>(3), choice<Wrap>(3), choice<Filter>(2),
                                      choice<Filter>(2), choice<MipFilter>(3)});
    if (oneIn(2)) made->setTransform({Vec2f(vector()), share(), Vec2f(vector()), Vec2f(vector())});
    made->setUvSet(below(2));
    return made;
  }

  std::shared_ptr<Material> shader() {
    auto made = make<ShaderMaterial>(ShaderSource{"fragment\n", "vertex"});
    const std::vector<ShaderMaterial::Uniform> values{-below(9),
                                                      share(),
                                                      Vec2f(vector()),
                                                      Vec3f(vector()),
                                                      color(),
                                                      glm::mat3(toMatrix(trs())),
                                                      glm::mat4(toMatrix(trs()))};
    for (const auto& value : values) made->setUniform("u" + std::to_string(value.index()), value);
    made->setSampler("map", pick(textures_));
    return made;
  }

  /// Any of them may be out of its range, or at the end of it.
  PbrFactors pbrFactors() {
    PbrFactors factors;
    forEachFactor<PbrFactors>([&](const MaterialProperty& property, auto member) {
      auto& value = factors.*member;
      using Field = std::remove_reference_t<decltype(value)>;
      if (oneIn(2)) return;
      if constexpr (std::is_same_v<Field, float>) {
        value = share();
      } else {
        value = Field(color());
      }
      value *= pick<float>({1, 1, 3, 0, -1, 1000});
      if (property.range.enforced) value = Field(1 + share());
    });
    return factors;
  }

  void addVariants(Node& drawable) {
    std::vector<MaterialVariant> variants;
    for (const char* name : {"red", "\"é\\\n", "名"}) {
      if (oneIn(2)) variants.push_back({name, pick(materials_)});
    }
    setVariants(drawable, variants);
    if (!variants.empty() && oneIn(2)) selectVariant(drawable, pick(variants).name);
  }

  std::shared_ptr<Material> material(int kind) {
    std::shared_ptr<Material> made = shader();
    if (kind == 0) made = make<PbrMaterial>(pbrFactors());
    if (kind == 1)
      made = make<PhongMaterial>(
          PhongFactors{color(), color(), 99 * share(), color(), share(), share()});
    if (kind == 2) made = make<UnlitMaterial>(color());
    made->setAlphaMode(choice<AlphaMode>(3));
    made->setAlphaCutoff(share() - 0.2F);
    made->setSidedness(choice<Sidedness>(3));
    for (std::size_t slot = 0; slot < textureSlotCount; ++slot) {
      if (oneIn(2)) made->setTexture(static_cast<TextureSlot>(slot), pick(textures_));
    }
    return made;
  }

  /// Normals and tangents are of any length, and a few values are not numbers.
  template <class T>
  Array<T> attribute(std::size_t count) {
    std::vector<T> values;
    if (oneIn(3)) return values;
    while (values.size() < count) {
      values.push_back(oneIn(9) ? T(oneIn(2) ? 0 : std::numeric_limits<float>::quiet_NaN())
                                : T(color()));
    }
    return values;
  }

  std::vector<Vec3f> points(std::size_t count) {
    std::vector<Vec3f> values;
    while (values.size() < count) values.emplace_back(vector());
    return values;
  }

  MeshData mesh() {
    MeshData data{.positions = points(6), .solid = oneIn(2)};
    data.positions.edit()[5].x = std::numeric_limits<float>::infinity();  // It is not in use.
    if (!oneIn(10)) data.triangles = {{0, 1, 2}, {2, 1, 3}, {4, 4, 0}};
    data.normals = attribute<Vec3f>(6);
    data.tangents = attribute<Vec4f>(6);
    data.colors = attribute<Rgba>(6);
    data.uv0 = attribute<Vec2f>(6);
    data.uv1 = attribute<Vec2f>(6);
    return data;
  }

  Track track(const std::shared_ptr<Node>& target, Track::Property property, int width) {
    Track made{.target = target, .property = property, .interpolation = choice<Interpolation>(3)};
    made.times = pick<Array<double>>({{0.25}, {0, 0.1, 1}, {0.1, 0.3, 0.3, 0.9}});
    const int count = static_cast<int>(made.times.size()) * width *
                      (made.interpolation == Interpolation::Cubic ? 3 : 1);
    for (int index = 0; index < count; ++index) made.values.edit().push_back(real(0.5, 1));
    // The curve between keys that are not of unit length is not that between unit ones.
    for (int first = 0; width == 4 && first < count; first += 4) {
      const Quat unit = rotation();
      std::ranges::copy(std::array{unit.x, unit.y, unit.z, unit.w},
                        made.values.edit().begin() + first);
    }
    return made;
  }

  /// Joints that are hidden, repeated and missing; vertices with no weights, and with many.
  std::shared_ptr<Node> rig() {
    auto model = named(make<Group>());
    auto hip = model->add<Transform>(trs());
    auto knee = hip->add<Transform>(trs());
    knee->setOffset(vector());
    hip->setVisible(oneIn(2));
    const std::vector<std::shared_ptr<Group>> joints{hip, knee, hip, nullptr,
                                                     knee->add<AffineTransform>(sheared())};
    MeshData data = mesh();
    const int each = 1 + below(6);
    for (int index = 0; index < 6 * each; ++index) {
      data.influences.edit().push_back(
          {static_cast<std::uint32_t>(below(5)), oneIn(3) ? 0 : 2 * share()});
    }
    data.targets = {{"smile", points(6), points(6), points(6)}, {.normals = points(6)}};
    auto shape =
        model->add<Transform>(trs())->add<Shape>(named(make<Mesh>(data)), pick(materials_));
    shape->setSkin(named(
        make<Skin>(joints, Array<Mat4>{sheared(), sheared(), Mat4(1), sheared(), sheared()})));
    shape->setMorphWeights({share(), 0});
    model->add<Shape>(shape->mesh());
    using enum Track::Property;
    clips_.push_back(
        {"wave",
         {track(hip, Translation, 3), track(knee, Rotation, 4), track(hip, Translation, 3),
          track(knee, Scale, 3), track(shape, MorphWeights, 2)}});
    return model;
  }

  Mat4 sheared() { return toMatrix(trs()) * toMatrix(trs()); }

  template <class T>
  std::shared_ptr<T> light() {
    auto made = make<T>();
    made->setOn(!oneIn(4));
    made->setColor(color());
    made->setIntensity(share());
    made->setAmbientIntensity(share());
    made->setDirection(oneIn(3) ? Vec3(0, -1, 0) : vector());
    made->setCastsShadows(oneIn(2));
    made->setUnits(choice<LightUnits>(2));
    if constexpr (std::is_base_of_v<PositionalLight, T>) {
      made->setAttenuation({share(), share(), share()});
      made->setRange(oneIn(2) ? 0 : share());
    }
    if constexpr (std::is_same_v<SpotLight, T>) made->setCone({3 * share(), 3 * share(), share()});
    return made;
  }

  void addLeaves() {
    std::vector<Vec3f> broken = points(4);
    broken[3].y = std::numeric_limits<float>::quiet_NaN();
    auto lines = make<LineSet>(LineData{broken, {{0, 1}, {1, 2}, {2, 3}}, attribute<Rgba>(4)});
    lines->setWidth(1 + share());
    lines->setMaterial(pick(materials_));
    auto cloud = make<PointSet>(broken, attribute<Rgba>(4));
    cloud->setPointSize(1 + share());
    auto eye = make<PerspectiveCamera>();
    eye->setFieldOfView(real(0.1, 3), choice<FovSide>(2));
    eye->setClipRange(real(0.1, 1), oneIn(2) ? 9 : std::numeric_limits<double>::infinity());
    if (oneIn(2)) {
      Intrinsics lens{500, real(400, 600), 320, real(), {640, 480}};
      if (lens.fy > 470) lens.distortion = {lens.fy / 5000, 0.01, 0.001, 0.002};
      if (lens.fy > 540) lens.model = LensModel::Fisheye;
      eye->setIntrinsics(lens);
    }
    auto plan = make<OrthographicCamera>();
    plan->setHeight(real(1, 2));
    plan->setClipRange(real(-3, -2), real());
    plan->setSeenLayers(random_());

    std::vector<std::shared_ptr<Node>> leaves{lines,
                                              cloud,
                                              eye,
                                              plan,
                                              light<DirectionalLight>(),
                                              light<PointLight>(),
                                              light<SpotLight>(),
                                              make<Fog>(color(), share()),
                                              make<Twins>(pick(meshes_), real()),
                                              make<Shape>(),
                                              make<LineSet>()};
    for (int count = 0; count < 8; ++count)
      leaves.push_back(make<Shape>(pick(meshes_), pick(materials_)));
    for (const auto& leaf : std::span(leaves).last(4)) addVariants(*leaf);
    addVariants(*lines);
    if (flatThings_) {
      const auto style = [&] {
        return LabelStyle{share(), choice<LabelSpace>(2), color(), choice<Anchor>(9), vector()};
      };
      leaves.push_back(make<Text>("é\n2", style()));
      leaves.push_back(make<Sprite>(pick(images_), style()));
    }
    for (const auto& leaf : leaves) nodes_.push_back(decorated(leaf));
  }

  std::shared_ptr<Group> instances() {
    std::vector<InstanceTransform> entries(below(4));
    for (InstanceTransform& entry : entries) entry = {vector(), Quatf(rotation()) * 2.0F, scale()};
    return make<Instances>(entries);
  }

  std::shared_ptr<Group> gimbal() {
    auto made = make<Gimbal>();
    made->setTrs({vector(), rotation()});
    if (oneIn(2)) made->setTarget("a");
    return made;
  }

  std::shared_ptr<Group> joint() {
    JointData data{choice<JointKind>(7), vector(), rotation(), vector()};
    if (oneIn(2)) data.lower = real();
    if (oneIn(2)) data.mimic = Mimic{"a", real(), real()};
    if (oneIn(2)) data.keyframes = {{"home", std::vector(Joint(data).valueCount(), 1.0 + share())}};
    auto made = make<Joint>(data);
    if (made->hasValue()) made->setValue(real());
    if (oneIn(3)) made->setTranslation(vector());
    return made;
  }

  std::shared_ptr<Lod> lod(const std::vector<std::shared_ptr<Node>>& groups) {
    auto made = make<Lod>();
    for (int level = below(4); level > 0; --level)
      made->addLevel(pick(oneIn(2) ? nodes_ : groups), level - share());
    if (oneIn(2)) made->setHysteresis(share());
    if (oneIn(2)) made->setReferenceBox({vector() - 1.0, vector() + 1.0});
    return made;
  }

  /// Its file is never there.
  std::shared_ptr<PagedGroup> page(const std::vector<std::shared_ptr<Node>>& groups) {
    auto made = make<PagedGroup>(oneIn(4) ? nullptr : pageFromFile("tiles/名.glb", {Axis::Z, 1}));
    made->setBounds({vector() - 1.0, vector() + 1.0});
    made->setRange(pick<double>({0, share(), std::numeric_limits<double>::infinity()}));
    if (oneIn(2)) made->addChild(pick(nodes_));
    if (!oneIn(4)) made->setStandIn(pick(oneIn(2) ? nodes_ : groups));
    return made;
  }

  std::vector<std::shared_ptr<Group>> emptyGroups() {
    auto pivot = make<Transform>(trs());
    pivot->setOffset(vector());
    auto beacon = make<Beacon>();
    beacon->setTrs(trs());
    beacon->channel = below(99);
    const Mat4 flattened = sheared() * toMatrix({.scale = Vec3{below(2), 0, below(2)}}) * sheared();
    std::vector<std::shared_ptr<Group>> groups{make<Group>(),
                                               make<Transform>(trs()),
                                               make<Transform>(trs()),
                                               pivot,
                                               beacon,
                                               make<AffineTransform>(sheared()),
                                               make<AffineTransform>(flattened),
                                               instances(),
                                               instances(),
                                               instances(),
                                               make<SwitchGroup>(pick(switches_)),
                                               make<SwitchGroup>(pick(switches_)),
                                               make<BoundsGroup>(Stroke{color(), 1 + share()}),
                                               make<HighlightGroup>(Stroke{color(), 1 + share()}),
                                               make<TransparentGroup>(share()),
                                               make<Overlay>(),
                                               joint(),
                                               gimbal(),
                                               make<Backdrop>(),
                                               make<RobotLink>()};
    if (flatThings_)
      groups.push_back(
          make<ViewportOverlay>(oneIn(3) ? std::nullopt : std::optional(choice<Anchor>(9))));
    for (std::size_t last = groups.size() - 1; last > 0; --last)
      std::swap(groups[last], groups[random_() % (last + 1)]);
    return groups;
  }

  std::mt19937 random_;
  bool flatThings_;
  std::vector<std::shared_ptr<Image>> images_;
  std::vector<std::shared_ptr<Texture>> textures_;
  std::vector<std::shared_ptr<Material>> materials_;
  std::vector<std::shared_ptr<Mesh>> meshes_;
  std::vector<std::shared_ptr<Switch>> switches_;
  std::vector<std::shared_ptr<Node>> nodes_;
  std::vector<Clip> clips_;
};

}  // namespace

std::vector<Item> Twins::items() const {
  Mat4 aside(1);
  aside[1].x = aside[3].x = gap;
  return {{mesh, nullptr}, {mesh, nullptr, aside}};
}

void registerTestNodeTypes() {
  registerNodeType<Twins>(
      "test::Twins",
      [](const Twins& twins, NodeContext& context) {
        context.parts = {twins.mesh};
        return Value(twins.gap);
      },
      [](const Value& data, const NodeContext& context) {
        return make<Twins>(std::dynamic_pointer_cast<Mesh>(context.parts.at(0)), data.number());
      });
  registerNodeType<Beacon>(
      "test::Beacon",
      [](const Beacon& beacon, NodeContext&) { return Value::Map{{"channel", beacon.channel}}; },
      [](const Value& data, const NodeContext&) {
        auto beacon = make<Beacon>();
        beacon->channel = data["channel"].as<std::int64_t>();
        return beacon;
      });
}

std::shared_ptr<Group> randomScene(std::uint32_t seed, bool flatThings) {
  return SceneDice(seed, flatThings).scene();
}

}  // namespace coppice::test
