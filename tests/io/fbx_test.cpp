#include <bit>
#include <cmath>

#include <fmt/core.h>
#include <zlib.h>

#include "coppice/codecs/image_file.h"
#include "coppice/scene/animator.h"
#include "coppice/scene/camera.h"
#include "coppice/scene/light.h"

#include "io/damage.h"

namespace coppice::test {
namespace {

std::string fbxArray(std::string_view name, std::string_view numbers) {
  return fmt::format("{}: *{} {{ a: {} }} ", name, std::ranges::count(numbers, ',') + 1, numbers);
}

std::string fbxProperty(std::string_view name, std::string_view values) {
  return fmt::format(R"(P: "{}", "", "", "",{} )", name, values);
}

std::string fbxProperties(std::string_view properties) {
  return fmt::format("Properties70: {{ {} }}", properties);
}

/// By default, model 1 holds geometry 2: a rectangle of 1 by 2 metres.
class Fbx : public testing::Test {
 protected:
  std::string text() const {
    return fmt::format(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {{ FBXVersion: 7400 }}\n"
        "GlobalSettings: {{ {} }}\nObjects: {{\nModel: 1, \"Model::n\", \"Mesh\" {{ {} }}\n"
        "Geometry: 2, \"Geometry::g\", \"Mesh\" {{ {}{}{} }}\n{}}}\n"
        "Connections: {{ C: \"OO\",1,0 C: \"OO\",2,1 {} }}",
        fbxProperties(settings_), fbxProperties(model_),
        fbxArray("Vertices", "0,0,0,1,0,0,1,2,0,0,2,0"), fbxArray("PolygonVertexIndex", faces_),
        layers_, objects_, connections_);
  }

  Model read() const { return loadText(text(), (folder_ / "a.fbx").c_str()); }

  void connect(int from, int to, std::string_view property = "") {
    connections_ += property.empty() ? fmt::format(R"(C: "OO",{},{} )", from, to)
                                     : fmt::format(R"(C: "OP",{},{},"{}" )", from, to, property);
  }

  /// Adds an object that is connected to `owner`, and returns its id.
  int add(std::string_view kind, std::string_view subkind, int owner, std::string_view content = "",
          std::string_view property = "", std::string_view name = "x") {
    objects_ += fmt::format("{0}: {1}, \"{0}::{2}\", \"{3}\" {{ {4} }}\n", kind, ++lastId_, name,
                            subkind, content);
    if (owner >= 0) connect(lastId_, owner, property);
    return lastId_;
  }

  /// Two keys, at 1 s and 3 s, in a clip that starts at 1 s.
  void animate(int target, std::string_view property, std::string_view component,
               std::string_view values, std::string_view shape = "") {
    if (layer_ == 0) {
      const std::string window =
          fbxProperty("LocalStart", "46186158000") + fbxProperty("LocalStop", "138558474000");
      layer_ = add("AnimationLayer", "",
                   add("AnimationStack", "", -1, fbxProperties(window), "", "walk"));
    }
    const int node = add("AnimationCurveNode", "", layer_);
    connect(node, target, property);
    add("AnimationCurve", "", node,
        fbxArray("KeyTime", "46186158000,138558474000") + fbxArray("KeyValueFloat", values) +
            std::string(shape),
        component);
  }

  static std::string keyShape(int flags, float leavingSlope = 0, float arrivingSlope = 0) {
    return fbxArray("KeyAttrFlags", std::to_string(flags)) + fbxArray("KeyAttrRefCount", "2") +
           fbxArray("KeyAttrDataFloat",
                    fmt::format("{},{},218434821,0", std::bit_cast<int>(leavingSlope),
                                std::bit_cast<int>(arrivingSlope)));
  }

  /// The rectangle's top follows the joint whose id this returns. Both joints have one name.
  int addSkin() {
    const int foot = add("Model", "LimbNode", 0);
    const int tip =
        add("Model", "LimbNode", foot, fbxProperties(fbxProperty("Lcl Translation", "0,1,0")));
    const int skin = add("Deformer", "Skin", 2);
    const auto cluster = [&](const char* vertices, int height) {
      return add(
          "Deformer", "Cluster", skin,
          fbxArray("Indexes", vertices) + fbxArray("Weights", "1,1") +
              fbxArray("Transform", fmt::format("1,0,0,0,0,1,0,0,0,0,1,0,0,{},0,1", -height)));
    };
    connect(foot, cluster("0,1", 0));
    connect(tip, cluster("2,3", 1));
    return tip;
  }

  static void seek(const Model& model, double time) {
    model.root->behaviour<Animator>()->play("walk", {.loop = false});
    model.root->behaviour<Animator>()->seek(time);
  }

  static Vec3 placed(const Model& model, const Vec3& local, const char* name = "n") {
    return transformPoint(worldTransform(first<Group>(model, name)), local);
  }

  ScratchFolder folder_;
  std::string settings_ = fbxProperty("UnitScaleFactor", "100");
  std::string model_;
  std::string faces_ = "0,1,2,-4";
  std::string layers_;
  std::string objects_;
  std::string connections_;
  int lastId_ = 2;
  int layer_ = 0;
};

TEST_F(Fbx, WarnsOfAMeshThatNoModelHolds) {
  add("Geometry", "Mesh", -1);
  EXPECT_THAT(read(), warnsOnceWith("'x' belongs to no model"));
}

TEST_F(Fbx, IsTurnedToYUpAndMetres) {
  EXPECT_THAT(read(), hasNoWarnings());
  EXPECT_EQ(first<Shape>(read())->material(), nullptr);
  settings_ = "";
  EXPECT_TRUE(isNear(tightBounds(read()), {{0, 0, 0}, {0.01, 0.02, 0}}));
  settings_ = fbxProperty("UnitScaleFactor", "2.54") + fbxProperty("UpAxis", "2") +
              fbxProperty("FrontAxis", "1") + fbxProperty("FrontAxisSign", "-1");
  EXPECT_TRUE(isNear(tightBounds(read()), {{0, 0, -0.0508}, {0.0254, 0, 0}}));
}

TEST_F(Fbx, PlacesAModelByItsWholeChainOfPivots) {
  const auto shift = [](const Vec3& by) { return toMatrix({.translation = by}); };
  const auto turn = [](double angle, Axis axis) {
    return glm::mat4_cast(glm::angleAxis(radians(angle), unitVector(axis)));
  };
  model_ = fbxProperty("Lcl Translation", "1,2,3") + fbxProperty("RotationOffset", "0,1,0") +
           fbxProperty("RotationPivot", "4,0,1") + fbxProperty("PreRotation", "10,0,20") +
           fbxProperty("Lcl Rotation", "30,40,50") + fbxProperty("RotationOrder", "4") +
           fbxProperty("PostRotation", "0,60,0") + fbxProperty("ScalingOffset", "0,0,2") +
           fbxProperty("ScalingPivot", "1,1,0") + fbxProperty("Lcl Scaling", "2,-3,4") +
           fbxProperty("GeometricTranslation", "7,0,0");
  add("Model", "Null", 1, "", "", "child");
  const Mat4 chain = shift({1, 2, 3}) * shift({0, 1, 0}) * shift({4, 0, 1}) * turn(20, Axis::Z) *
                     turn(10, Axis::X) * turn(40, Axis::Y) * turn(30, Axis::X) * turn(50, Axis::Z) *
                     turn(-60, Axis::Y) * shift({-4, 0, -1}) * shift({0, 0, 2}) * shift({1, 1, 0}) *
                     toMatrix({.scale = {2, -3, 4}}) * shift({-1, -1, 0});
  const Model model = read();
  EXPECT_TRUE(isNear(worldTransform(first<Group>(model, "child")), chain));
  EXPECT_TRUE(isNear(worldTransform(first<Shape>(model)), chain * shift({7, 0, 0})));
}

TEST_F(Fbx, ReadsLayersInEveryMapping) {
  faces_ = "0,1,-3,0,2,-4";
  const auto layer = [](const char* name, const char* mapping, const std::string& content) {
    return fmt::format(
        R"({}: 0 {{ MappingInformationType: "{}" ReferenceInformationType: "IndexToDirect" {} }})",
        name, mapping, content);
  };
  layers_ = layer("LayerElementNormal", "ByPolygon", fbxArray("Normals", "0,0,1,0,0,-2")) +
            layer("LayerElementUV", "ByVertice",
                  fbxArray("UV", "0,0,0.5,0.25") + fbxArray("UVIndex", "0,0,0,1")) +
            layer("LayerElementColor", "AllSame", fbxArray("Colors", "1,0,0,1"));
  const MeshData mesh = firstMesh(read());
  const std::uint32_t last = mesh.triangles[1][2];
  EXPECT_EQ(mesh.normals[mesh.triangles[0][0]], Vec3f(0, 0, 1));
  EXPECT_EQ(mesh.normals[last], Vec3f(0, 0, -1));
  EXPECT_EQ(mesh.uv0[last], Vec2f(0.5, 0.75));
  EXPECT_EQ(mesh.colors[last], Rgba(1, 0, 0, 1));

  layers_ = layer("LayerElementNormal", "ByPolygonVertex", fbxArray("Normals", "0,0,1"));
  EXPECT_THAT(read(), warnsOnceWith("line 6", "LayerElementNormal does not fit"));
}

TEST_F(Fbx, GivesEachInstanceItsOwnMaterials) {
  faces_ = "0,1,-3,0,2,-4";
  layers_ = R"(LayerElementMaterial: 0 { MappingInformationType: "ByPolygon" )" +
            fbxArray("Materials", "1,0") + "}";
  const int twin = add("Model", "Mesh", 0, "", "", "twin");
  const int other = add("Model", "Mesh", 0, "", "", "other");
  const std::string glass =
      fbxProperty("DiffuseColor", "1,0.5,0") + fbxProperty("DiffuseFactor", "0.5") +
      fbxProperty("TransparentColor", "1,1,1") + fbxProperty("TransparencyFactor", "0.25");
  connect(add("Material", "", 1, fbxProperties(glass), "", "glass"), twin);
  connect(add("Material", "", 1, "", "", "second"), twin);
  add("Material", "", other, "", "", "own");
  connect(2, twin);
  connect(2, other);
  const Model model = read();
  const auto shapes = findAll<Shape>(first<Group>(model, "n"));
  ASSERT_EQ(shapes.size(), 2U);
  EXPECT_EQ(shapes, findAll<Shape>(first<Group>(model, "twin")));
  EXPECT_EQ(shapes[0]->material()->name(), "second");
  const PhongFactors factors = dynamic_cast<const PhongMaterial&>(*shapes[1]->material()).factors();
  EXPECT_EQ(factors.diffuse, Color(0.5, 0.25, 0));
  EXPECT_EQ(factors.transparency, 0.25);
  EXPECT_EQ(find<Shape>(first<Group>(model, "other"))->material()->name(), "own");
}

TEST_F(Fbx, FindsImagesBesideItAndWithinIt) {
  const int texture = add(
      "Texture", "", add("Material", "", 1),
      R"(RelativeFilename: "..\maps\Wood.png" )" + fbxProperties(fbxProperty("Scaling", "2,4,1")),
      "DiffuseColor");
  const auto textureOf = [](const Model& model) {
    return first<Shape>(model)->material()->texture(TextureSlot::BaseColor);
  };
  EXPECT_THAT(read(), warnsOnceWith("Wood.png", "not found"));
  const ImageData pixels({1, 1}, 3, Array<std::uint8_t>{10, 20, 30});
  writeImage(folder_ / "wood.png", pixels);
  EXPECT_EQ(textureOf(read())->image()->data(), pixels);
  // The top left corner is (0, 1) to FBX, which the scaling takes to (0, 4).
  EXPECT_TRUE(isNear(textureOf(read())->transform().matrix() * Vec3(0, 0, 1), {0, 1 - 4, 1}));

  // A TGA file of one blue pixel, in two pieces.
  add("Video", "Clip", texture, "Content: ,\n\"AAACAAAAAAAAAAAA\",\n\"AQABABgA/wAA\"");
  EXPECT_THAT(read(), hasNoWarnings());
  EXPECT_EQ(textureOf(read())->image()->data().pixel(0, 0), Vec4f(0, 0, 1, 1));
}

TEST_F(Fbx, HasLinesCamerasAndLights) {
  add("Geometry", "Line", 1,
      fbxArray("Points", "0,0,0,1,0,0,1,1,0") + fbxArray("PointsIndex", "0,1,-3"));
  add("NodeAttribute", "Camera", 1, fbxProperties(fbxProperty("FieldOfView", "30")));
  add("NodeAttribute", "Light", 1,
      fbxProperties(fbxProperty("LightType", "1") + fbxProperty("Intensity", "50")));
  const Model model = read();
  EXPECT_EQ(countContents(model.root).lines, 2U);
  EXPECT_DOUBLE_EQ(first<Camera>(model)->lens().fieldOfView, pi / 6);
  EXPECT_TRUE(isNear(transformVector(worldTransform(first<Camera>(model)), {0, 0, -1}), {1, 0, 0}));
  EXPECT_EQ(first<DirectionalLight>(model)->direction(), Vec3(0, -1, 0));
  EXPECT_EQ(first<DirectionalLight>(model)->intensity(), 0.5);
  EXPECT_GT(first<DirectionalLight>(model)->ambientIntensity(), 0);
}

TEST_F(Fbx, SwingsAboutItsPivotInMidMotion) {
  model_ = fbxProperty("RotationPivot", "5,0,0") + fbxProperty("PreRotation", "0,0,90") +
           fbxProperty("Lcl Translation", "0,0,7");
  animate(1, "Lcl Rotation", "d|Z", "0,400");
  const Model model = read();
  EXPECT_EQ(model.root->behaviour<Animator>()->clips().at(0).duration(), 2);
  for (const double time : {0.3, 1.0, 1.77}) {
    seek(model, time);
    const double angle = radians(90 + 200 * time);
    EXPECT_TRUE(isNear(placed(model, {6, 0, 0}), {5 + std::cos(angle), std::sin(angle), 7}, 2e-3))
        << time;
  }
}

TEST_F(Fbx, FollowsCubicAndConstantKeys) {
  animate(1, "Lcl Translation", "d|X", "0,8", keyShape(0x408, 0, 12));  // Time cubed.
  animate(add("Model", "Null", 0, "", "", "hop"), "Lcl Translation", "d|X", "1,5", keyShape(0x2));
  animate(add("Model", "Null", 0, "", "", "ease"), "Lcl Translation", "d|X", "0,1",
          keyShape(0x6108));
  const Model model = read();
  for (const double time : {0.4, 1.0, 1.9}) {
    seek(model, time);
    EXPECT_NEAR(placed(model, Vec3(0)).x, time * time * time, 1e-3);
    EXPECT_EQ(placed(model, Vec3(0), "hop").x, 1);
    EXPECT_NEAR(placed(model, Vec3(0), "ease").x, time * time * (3 - time) / 4, 2e-4);
  }
}

TEST_F(Fbx, SkinsAndMorphsInMidMotion) {
  animate(addSkin(), "Lcl Rotation", "d|X", "0,120");
  const int channel = add("Deformer", "BlendShapeChannel", add("Deformer", "BlendShape", 2),
                          "DeformPercent: 50", "", "wide");
  add("Geometry", "Shape", channel, fbxArray("Indexes", "1") + fbxArray("Vertices", "4,0,0"));
  animate(channel, "DeformPercent", "d|DeformPercent", "0,100");
  const Model model = read();
  EXPECT_EQ(firstMesh(model).targets.at(0).name, "wide");
  EXPECT_TRUE(isNear(tightBounds(model), {{0, 0, 0}, {3, 2, 0}}, 1e-6));
  seek(model, 0.5);
  EXPECT_TRUE(isNear(tightBounds(model), {{0, 0, 0}, {2, 1 + std::cos(pi / 6), 0.5}}, 1e-6));
}

TEST_F(Fbx, NestsModelsToAnyDepth) {
  constexpr int depth = 20'000;
  const std::string step = fbxProperties(fbxProperty("Lcl Translation", "1,0,0"));
  int last = 1;
  for (int level = 0; level < depth; ++level) last = add("Model", "Null", last, step);
  connect(2, last);
  EXPECT_EQ(tightBounds(read()).max.x, depth + 1);
  connect(1, last);
  EXPECT_THAT([&] { read(); }, throwsWith("a.fbx: line 5", "cycle"));
}

TEST_F(Fbx, NamesTheLineAndTheCauseOfAFault) {
  animate(addSkin(), "Lcl Rotation", "d|X", "0,120");
  const auto fails = [&](const char* from, const std::string& to, const char* line,
                         const char* cause) {
    EXPECT_THAT([&] { loadText(replaced(text(), from, to), "a.fbx"); },
                throwsWith("a.fbx", line, cause));
  };
  fails("7400", "6100", "line 2", "FBX 2011");
  fails("2,-4", "2,-5", "line 6", "index 4 is out of range");
  fails("2,-4", "2,x", "line 6", "'x'");
  fails("1,2,0,", "1,inf,0,", "line 6", "not finite");
  fails("1,2,0,", "1,5,2,5,0,5,", "line 6", "decimal commas");
  fails("Properties70: {", "Properties70: {" + fbxProperty("Lcl Translation", "1,5,0,0"), "line 3",
        "decimal commas");
  fails("a: 2,3", "a: 2,9", "line 11", "index 9");
  fails("a: 0,120", "a: 0", "line", "2 times but 1 values");
  std::string nested;
  for (int level = 0; level < 1000; ++level) nested += "A: {";
  fails("Objects", nested, "line 4", "nested too deeply");
  EXPECT_THAT(loadText(replaced(text(), "*12", "*4000000000"), "a.fbx"),
              warnsOnceWith("4000000000"));
  EXPECT_THAT(loadText(replaced(text(), "*12", "*9"), "a.fbx"), warnsOnceWith("holds 12"));
}

TEST_F(Fbx, AsTextCutShortAnywhereIsAnError) {
  addSkin();
  EXPECT_EQ(truncationsThatLoad(text(), "a.fbx"), 0U);
}

/// A binary file of one triangle, with its vertices compressed.
class BinaryFbx {
 public:
  explicit BinaryFbx(std::uint32_t version) : wide_(version >= 7500) {
    bytes_ = std::string("Kaydara FBX Binary  \0\x1A\0", 23) + raw(version);
    const std::string vertices = raw(std::array<double, 9>{0, 0, 0, 300, 0, 0, 0, 400, 0});
    std::string packed(200, '\0');
    uLongf size = packed.size();
    compress(reinterpret_cast<Bytef*>(packed.data()), &size,
             reinterpret_cast<const Bytef*>(vertices.data()), vertices.size());
    packed.resize(size);

    record("Objects", {}, [&] {
      record("Model", {id(1), word(std::string("n\0\1Model", 8)), word("Mesh")}, [] {});
      record("Geometry", {id(2), word("g"), word("Mesh")}, [&] {
        record("Vertices", {"d" + raw(std::array{9, 1, static_cast<int>(size)}) + packed});
        record("PolygonVertexIndex", {"i" + raw(std::array{3, 0, 12, 0, 1, -3})});
      });
    });
    record("Connections", {}, [&] {
      record("C", {word("OO"), id(1), id(0)});
      record("C", {word("OO"), id(2), id(1)});
    });
    bytes_ += sizeField(0) + sizeField(0) + sizeField(0) + '\0';
  }

  const std::string& bytes() const { return bytes_; }

 private:
  template <class T>
  static std::string raw(const T& value) {
    return {reinterpret_cast<const char*>(&value), sizeof(value)};
  }
  static std::string id(std::int64_t number) { return "L" + raw(number); }
  static std::string word(const std::string& text) {
    return "S" + raw(static_cast<int>(text.size())) + text;
  }
  std::string sizeField(std::uint64_t size) const { return raw(size).substr(0, wide_ ? 8 : 4); }

  void record(const std::string& name, const std::vector<std::string>& fields,
              const std::function<void()>& addChildren = {}) {
    std::string data;
    for (const std::string& field : fields) data += field;
    const std::size_t start = bytes_.size();
    bytes_ += sizeField(0) + sizeField(fields.size()) + sizeField(data.size()) +
              static_cast<char>(name.size()) + name + data;
    if (addChildren) {
      addChildren();
      bytes_.append(wide_ ? 25 : 13, '\0');
    }
    bytes_.replace(start, wide_ ? 8 : 4, sizeField(bytes_.size()));
  }

  bool wide_;
  std::string bytes_;
};

TEST_F(Fbx, AsBinaryLoadsWholeOrFailsWhereverItIsCutOrDamaged) {
  for (const std::uint32_t version : {7400, 7500}) {
    const std::string file = BinaryFbx(version).bytes();
    const Model model = loadText(file, "a.bin");
    EXPECT_TRUE(isNear(tightBounds(model), {{0, 0, 0}, {3, 4, 0}}));
    EXPECT_NE(find(model.root, "n"), nullptr);
    EXPECT_EQ(truncationsThatLoad(file, "a.fbx"), 1U);  // It lacks only the empty last record.

    const std::size_t count = file.find("Verticesd") + 9;
    std::string huge = file;
    huge[count + 3] = '\x7F';
    EXPECT_THAT([&] { loadText(huge, "a.fbx"); }, throwsWith("a.fbx: byte", "cannot hold"));
    std::string damaged = file;
    std::ranges::replace(damaged, '\0', ' ');
    EXPECT_THAT([&] { loadText(damaged, "a.fbx"); }, throwsWith("saved it as text"));
    damaged = file;
    damaged[count + 20] ^= 1;
    EXPECT_THAT([&] { loadText(damaged, "a.fbx"); }, throwsWith("a.fbx: byte", "damaged"));
  }
}

}  // namespace
}  // namespace coppice::test
