#include <algorithm>

#include "coppice/coppice.h"

#include "support/expect.h"

namespace coppice::test {
namespace {

std::filesystem::path savedFile(const char* name) {
  return std::filesystem::path(COPPICE_SOURCE "/tests/compat/1.0/files") / name;
}

TEST(Release1, AGraphWithEveryElementRuns) {
  const proc::Procedure stairs = proc::Engine().load(savedFile("stairs.xml"));
  EXPECT_TRUE(stairs.warnings().empty());
  const proc::Result result = stairs.run({{"steps", 4}});
  EXPECT_TRUE(isNear(bounds(result.get<Geometry>("geometry")), {{-1, 0, 0}, {1, 1, 4}}));
  EXPECT_EQ(result.get<Geometry>("geometry").surface.faceCount(), 4U * 6);
  EXPECT_EQ(result.get<float>("doubled"), 16);
  EXPECT_EQ(result.get<float>("area"), 8);
  EXPECT_EQ(result.get<std::string>("label"), "stairs");
}

TEST(Release1, AGraphKeepsWhatOnlyEditorsSee) {
  const proc::Graph graph = proc::Graph::open(savedFile("stairs.xml"));
  EXPECT_EQ(graph.node("flight").position, Vec2(240, -40));
  EXPECT_TRUE(graph.node("flight").folded);
  EXPECT_EQ(graph.notes().at(0), (proc::Note{"Mind the step.", {10, 200}, {180, 60}}));
  EXPECT_EQ(graph.rows(proc::Table::In).at(0).range, (proc::Range{1, 50}));
  EXPECT_THAT(graph.toXml(), testing::HasSubstr(R"(studio:owner="level design")"));
}

TEST(Release1, EveryNodeTypeKeepsItsSocketsAndTheirDefaults) {
  proc::Graph graph = proc::Graph::open(savedFile("every_node_type.xml"));
  for (const proc::Problem& problem : graph.problems())
    EXPECT_FALSE(problem.isError) << problem.message();
  const std::vector<proc::NodeView> nodes = graph.nodes();
  EXPECT_EQ(nodes.size(), 251U);
  // The file spells each default out. Other files leave them out, and so rest on them.
  for (const proc::NodeView& node : nodes) {
    if (node.type.empty()) continue;
    proc::Graph fresh;
    const proc::NodeView usual = fresh.node(fresh.addNode(node.type));
    for (const auto ports : {&proc::NodeView::settings, &proc::NodeView::inputs}) {
      for (const proc::Port& port : node.*ports) {
        const auto same = std::ranges::find(usual.*ports, port.socket.name,
                                            [](const proc::Port& p) { return p.socket.name; });
        ASSERT_NE(same, (usual.*ports).end()) << node.type << ' ' << port.socket.name;
        // A corrected fault: `color` sent heights and normals through the sRGB curve.
        const bool followsImage = port.socket.name == "content" && port.text == "color";
        EXPECT_EQ(same->text, followsImage ? "auto" : port.text)
            << node.type << ' ' << port.socket.name;
      }
    }
  }
}

TEST(Release1, TheGalleryLooksAsItDidBeforeItWasSaved) {
  const Model model = load(savedFile("gallery.glb"));
  EXPECT_TRUE(model.warnings.empty());
  Scene scene;
  scene.root().addChild(model.root);
  const ImageData before = readImage(savedFile("gallery.png"));
  const auto [width, height] = before.size();
  const ImageData now = renderImage(scene, {.size = before.size(),
                                            .view = viewFrom(find(model.root, "camera")),
                                            .background = Rgba(0.3F, 0.3F, 0.3F, 1)})
                            .color;
  int different = 0;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      different += largestDifference(before.pixel(x, y), now.pixel(x, y)) > 0.15 ? 1 : 0;
  }
  // Drivers differ at edges. The smallest exhibit covers more than this.
  EXPECT_LT(different, 200);
}

class Release1Workshop : public testing::Test {
 protected:
  Release1Workshop() {
    registerGraphFormat();
    model_ = load(savedFile("workshop.gltf"));
  }

  template <class T>
  std::shared_ptr<T> the(std::string_view name = {}) const {
    auto found = find<T>(model_.root, name);
    if (!found) throw Error("the node '" + std::string(name) + "' is lost");
    return found;
  }

  Model model_;
};

TEST_F(Release1Workshop, KeepsSharingPivotsAndData) {
  EXPECT_TRUE(model_.warnings.empty());
  EXPECT_EQ(model_.upAxis, Axis::Z);
  const auto pivot = the<Transform>("pivot");
  EXPECT_EQ(pivot->translation(), Vec3(10000000.125, 2, 3));
  EXPECT_EQ(pivot->offset(), Vec3(0, 1, 0));
  EXPECT_EQ(pivot->userData(), Value(Value::Map{{"mass", 2.5}, {"tags", Value::List{"a", 7}}}));
  EXPECT_EQ(pivot->layers(), 5U);
  EXPECT_EQ(pivot->fixedId(), 42U);

  const auto shared = the<Shape>("shared");
  EXPECT_EQ(shared->parents().size(), 3U);
  EXPECT_EQ(dynamic_cast<PhongMaterial&>(*shared->material()).factors().specularExponent, 9);
  EXPECT_EQ(the<SwitchGroup>("left")->control(), the<SwitchGroup>("right")->control());
  EXPECT_FALSE(the<SwitchGroup>("left")->on());
}

TEST_F(Release1Workshop, KeepsItsRobotSkinAndClip) {
  const Robot arm(the<Node>("arm"));
  EXPECT_EQ(arm.joint("elbow")->data().upper, 1.2);
  EXPECT_NEAR(arm.linkPose("hand")[3].z, 0.7 - 0.4 * std::sin(0.5), 1e-9);

  const auto animator = model_.root->behaviour<Animator>();
  ASSERT_TRUE(animator);
  animator->play("slide");
  animator->seek(0.5);
  EXPECT_TRUE(isNear(localBounds(the<Node>("rig"), Fit::Vertices), {{2, 0, 0}, {3, 2, 0}}));
}

TEST_F(Release1Workshop, KeepsItsLevelsPageAndProcedure) {
  EXPECT_EQ(the<Lod>()->minSizes(), (std::vector<double>{100, 4}));
  EXPECT_TRUE(loadPages(model_.root).empty());
  EXPECT_EQ(the<PagedGroup>()->range(), 80);
  EXPECT_EQ(localBounds(the<PagedGroup>()->content()).size(), Vec3(2, 4, 6));

  const auto stairs = the<ProceduralGroup>();
  EXPECT_EQ(localBounds(stairs).max, Vec3(1, 1.25, 5));
  stairs->set("rise", 1);
  stairs->wait();
  EXPECT_EQ(localBounds(stairs).max, Vec3(1, 5, 5));
}

}  // namespace
}  // namespace coppice::test
