// Whole pieces of work, from the start of the editor to its end.

#include <QAction>
#include <QDir>
#include <QOpenGLWidget>
#include <QToolButton>

#include "coppice/codecs/image_file.h"
#include "coppice/core/file.h"
#include "coppice/io/load.h"
#include "coppice/scene/bounds.h"

#include "core/text/text.h"
#include "editor/artist.h"
#include "editor/graphs.h"
#include "model/conversions.h"

namespace coppice::test {
namespace {

using editor::qtPath;
using testing::HasSubstr;
using EditorSession = Artist;

std::string textOfFile(const std::filesystem::path& file) {
  return std::string(detail::asText(readFile(file)));
}

TEST_F(EditorSession, BuildsAGraphFromNothingThatTheCommandRunsAlike) {
  startEmpty();
  const std::string empty = graph().toXml();
  const std::string box = add("cube", {40, -200});
  const std::string move = add("geometry transform", {300, -200});
  const std::string noise = add("noise texture", {40, 120});
  wire({box, "geometry"}, {move, "geometry"});
  wire({move, "geometry"}, {"outputs", ""});
  EXPECT_TRUE(isNear(preview().bounds, {Vec3(-0.5), Vec3(0.5)}));

  const std::string beforeRefusal = graph().toXml();
  wire({box, "geometry"}, {noise, "scale"});
  EXPECT_THAT(canvas().message().toStdString(), HasSubstr("does not convert"));
  wire({noise, "output"}, {move, "scale"});
  EXPECT_THAT(canvas().message().toStdString(), HasSubstr("field"));
  EXPECT_EQ(graph().toXml(), beforeRefusal);

  const QImage pictureBefore = inDock<QOpenGLWidget>("Preview").grabFramebuffer();
  set({box, "size"}, "2,4,6");
  const Box larger{{-1, -2, -3}, {1, 2, 3}};
  EXPECT_TRUE(isNear(preview().bounds, larger));
  EXPECT_NE(inDock<QOpenGLWidget>("Preview").grabFramebuffer(), pictureBefore);

  click(middleOf(inDock<QToolButton>("Properties", "expose size")));
  EXPECT_EQ(sourceOf({box, "size"}), "inputs.size");
  click(headerOf(box));
  click(headerOf(move), Qt::LeftButton, Qt::ShiftModifier);
  press("Ctrl+G");
  ASSERT_EQ(graph().procedures().size(), 1U);
  EXPECT_EQ(document().diagram().find(box), nullptr);
  press("Tab");
  EXPECT_NE(document().diagram().find(box), nullptr);
  EXPECT_TRUE(isNear(preview().bounds, larger));
  press("Tab");

  const std::string whole = graph().toXml();
  int steps = 0;
  for (; !graph().undoName().empty() && steps < 20; ++steps) press("Ctrl+Z");
  EXPECT_EQ(steps, 8) << "three nodes, two wires, a value, an input and a group";
  EXPECT_EQ(graph().toXml(), empty);
  EXPECT_TRUE(preview().value.empty());
  while (steps-- > 0) press("Ctrl+Shift+Z");
  EXPECT_EQ(graph().toXml(), whole);
  EXPECT_TRUE(isNear(preview().bounds, larger));

  answering({qtPath(folder_ / "made")}, [&] { press("Ctrl+S"); });
  EXPECT_FALSE(window_->isWindowModified());
  preview();  // It runs again in its new folder, and cannot be exported meanwhile.
  answering({qtPath(folder_ / "shown.glb")}, [&] { press("Ctrl+E"); });
  Process command({COPPICE_COMMAND, "run", folder_ / "made.xml", "--output",
                   "geometry=" + (folder_ / "run.glb").string()});
  ASSERT_TRUE(waitFor([&] { return command.status() && exists(folder_ / "shown.glb"); }));
  ASSERT_EQ(command.status(), 0);
  EXPECT_TRUE(isNear(localBounds(load(folder_ / "run.glb").root), larger));
  EXPECT_EQ(readFile(folder_ / "run.glb"), readFile(folder_ / "shown.glb"));
}

// The manual's tutorial, step by step. Its pictures come from here.
TEST_F(EditorSession, MakesATexturedAndWoodedTerrain) {
  startEditor(std::nullopt);
  photograph("editor_welcome");
  press("Escape");
  const std::string noise = add("noise", {-220, -300});
  set({noise, "scale"}, "3");
  const std::string heights = addAfter({noise, "output"}, "from field", {10, -300});
  const std::string rivers = addAfter({heights, "image"}, "erode", {250, -330});
  const std::string ground = addAfter({rivers, "image"}, "heights", {490, -300});
  click(propertyOf({ground, "columns"}));
  type("64");
  press("Return");
  EXPECT_EQ(preview().text, "8,192 triangles");
  press("Home");
  photograph("editor_ground");

  const std::string ramp = addAfter({noise, "output"}, "color ramp", {10, 140});
  set({ramp, "stops"}, "0: 0.05,0.2,0.02; 0.15: 0.3,0.22,0.12; 0.3: 0.9,0.9,0.9");
  const std::string colors = addAfter({ramp, "output"}, "from field", {250, 140});
  const std::string material = addAfter({colors, "image"}, "material", {490, 140});
  press("H");
  const std::string painted = addAfter({ground, "geometry"}, "set material", {760, 140});
  wire({material, "material"}, {painted, ""});

  const std::string spots = addAfter({ground, "geometry"}, "scatter", {760, -330});
  set({spots, "density"}, "0.03");
  const std::string trees = addAfter({spots, "geometry"}, "instance", {1000, -330});
  press("H");
  const std::string cone = add("cone", {520, -640});
  set({cone, "bottomRadius"}, "1.5");
  set({cone, "topRadius"}, "0");
  set({cone, "height"}, "6");
  const std::string fir = addAfter({cone, "geometry"}, "set material", {760, -640});
  const std::string green = add("material", {280, -900});
  click(propertyOf({green, "color"}));
  type("darkgreen");
  press("Return");
  wire({green, "material"}, {fir, ""});
  wire({fir, "geometry"}, {trees, ""});
  const std::string whole = addAfter({painted, "geometry"}, "join", {1000, 140});
  wire({trees, "geometry"}, {whole, ""});
  wire({whole, "geometry"}, {"outputs", ""});
  press("Ctrl+A");
  press("H");
  press("Ctrl+L");
  click(headerOf(ramp));
  for (int step = 0; step < 3; ++step) press("+");
  drag(middleOf(canvas()), middleOf(canvas()) - QPoint(90, 0), Qt::MiddleButton);
  photograph("editor_terrain");
  preview();
  EXPECT_TRUE(window_->findChild<QAction*>("Export the Preview…")->isEnabled());

  const Geometry made = preview().value.as<Geometry>();
  EXPECT_THAT(graph().problems(), testing::IsEmpty());
  EXPECT_EQ(made.surface.faceCount(), 64U * 64U);
  ASSERT_EQ(made.surface.materials.size(), 1U);
  EXPECT_EQ(made.surface.materials[0].textures[0].image.channels(), 4);
  EXPECT_NEAR(made.instances.transforms.size(), 0.03 * 100 * 100, 90) << "slopes add some area";

  click(headerOf(colors), Qt::LeftButton, Qt::ControlModifier | Qt::ShiftModifier);
  preview();
  answering({qtPath(folder_ / "colors")}, [&] { press("Ctrl+E"); });
  ASSERT_TRUE(waitFor([&] { return exists(folder_ / "colors.png"); }));
  EXPECT_EQ(readImage(folder_ / "colors.png").size(), (Size{256, 256}));
}

TEST_F(EditorSession, BuildsTheTerrainExampleAnew) {
  const proc::Graph model = proc::Graph::open(COPPICE_SOURCE "/examples/graphs/terrain.xml");
  startEmpty();
  window_->setUpdatesEnabled(false);  // Without a GPU, a picture for each event would take minutes.
  drag(headerOf("outputs"), headerOf("outputs") + QPoint(0, -200));
  int count = 0;
  for (const proc::NodeView& node : model.nodes()) {
    if (node.type.empty()) continue;
    const auto [row, column] = std::div(count++, 6);
    add(editor::qtText(node.type), {240.0 * column, 200.0 + 480 * row});
    press("F2");
    type(editor::qtText(node.name));
    press("Return");
    for (const auto* ports : {&node.settings, &node.inputs}) {
      for (const proc::Port& port : *ports) {
        if (port.isSet) set({node.name, port.socket.name}, editor::qtText(port.text).simplified());
      }
    }
  }
  for (const proc::SocketRef& first : {proc::SocketRef{"bent", "seed"},
                                       {"extent", "size"},
                                       {"extent", "height"},
                                       {"texels", "resolution"},
                                       {"uplift", "island"},
                                       {"cliffiness", "cliffs"},
                                       {"cover", "snowLine"}}) {
    wire({"inputs", ""}, first);
  }
  for (const proc::Row& row : model.rows(proc::Table::In)) {
    set({"inputs", row.name}, editor::qtText(row.defaultText));
  }
  for (const proc::Wire& each : model.wires()) {
    wire(each.from, each.to.node == "outputs" ? proc::SocketRef{"outputs", ""} : each.to);
    ASSERT_EQ(canvas().message().toStdString(), "") << each.to.node << '.' << each.to.socket;
  }
  EXPECT_EQ(preview().value.as<Geometry>(), model.compile().run().get<Geometry>("geometry"));
}

TEST_F(EditorSession, OffersTheWorkOfAnEditorThatWasKilled) {
  const std::string saved = movedBox(engine_).toXml();
  writeFile(folder_ / "g.xml", saved);
  Process other({"env", "XDG_CONFIG_HOME=" + folder_.path().string(), COPPICE_COMMAND, "edit",
                 folder_ / "g.xml"});
  xdotool("search --sync --onlyvisible --name g.xml windowfocus --sync");
  // All is selected and deleted, as often as it takes.
  ASSERT_TRUE(eventually([&] {
    xdotool("mousemove 500 300 key ctrl+a Delete");
    const QDir copies(qtPath(folder_ / "coppice/recovery"));
    return !copies.entryList({"*.unsaved"}).empty();
  }));
  other.kill();
  xdotool("mousemove 1399 899");

  const auto start = [&] { startEditor(std::nullopt); };
  EXPECT_THAT(answering({"Ask Next Time"}, start).toStdString(), HasSubstr("g.xml"));
  answering({"Recover"}, start);
  EXPECT_EQ(graph().file(), folder_ / "g.xml");
  EXPECT_EQ(graph().nodes().size(), 2U);
  EXPECT_TRUE(window_->isWindowModified());
  EXPECT_EQ(textOfFile(folder_ / "g.xml"), saved);
}

TEST_F(EditorSession, AsksAboutUnsavedWorkAndRemembersItsDocksAndFiles) {
  startWith(movedBox(engine_).toXml());
  set({"box", "size"}, "7,7,7");
  window_->findChild<QDockWidget*>("Time")->close();
  answering({"Cancel"}, [&] { press("Ctrl+Q"); });
  EXPECT_TRUE(window_->isVisible());
  answering({"Save"}, [&] { press("Ctrl+Q"); });
  EXPECT_FALSE(window_->isVisible());
  EXPECT_THAT(textOfFile(folder_ / "g.xml"), HasSubstr("7,7,7"));

  answering({}, [&] { startEditor(std::nullopt); });
  EXPECT_FALSE(window_->findChild<QDockWidget*>("Time")->isVisible());
  std::map<QString, const QToolButton*> choices;
  for (const auto* button : window_->findChild<QWidget*>("welcome")->findChildren<QToolButton*>()) {
    choices[button->text()] = button;
  }
  EXPECT_TRUE(choices.contains("Island"));
  click(middleOf(*choices.at("g.xml")));
  EXPECT_EQ(valueOf({"box", "size"}), "7,7,7");
}

TEST_F(EditorSession, KeepsWhatAMissingModuleOwnsAndShowsItOnceAdded) {
  startWith(textOfFile(COPPICE_SOURCE "/examples/module/steps.xml"));
  EXPECT_TRUE(document().diagram().find("slope")->view.missing);
  EXPECT_EQ(document().diagram().wires.size(), 5U);
  photograph("editor_missing");
  press("Ctrl+L");
  press("Ctrl+S");
  EXPECT_THAT(textOfFile(folder_ / "g.xml"), HasSubstr("<layout>"));

  answering({STUDIO_MODULE}, [&] { window_->findChild<QAction*>("Add a Module…")->trigger(); });
  EXPECT_FALSE(document().diagram().find("slope")->view.missing);
  // Tile i is 1.5 i high, rounded down to a multiple of 4.
  EXPECT_EQ(preview().text, "0 0 0 4 4 4 8 8");
  EXPECT_EQ(engine_.load(folder_ / "g.xml").run().get<float>("top"), 8);

  const std::string terrace = add("terrace", document().diagram().bounds().bottomLeft());
  set({terrace, "skyline"}, "3 9 13");
  click(headerOf(terrace), Qt::LeftButton, Qt::ControlModifier | Qt::ShiftModifier);
  EXPECT_EQ(preview().text, "0 8 12");
}

TEST_F(EditorSession, StaysResponsiveInALongRunWhichEscapeStops) {
  proc::Graph slow(engine_);
  slow.addNode("Noise::Fractal", "noise");
  slow.addNode("Image::FromField", "last");
  slow.join({"noise"}, {"last"});
  for (const char* side : {"width", "height"}) slow.setParameter("last", side, "1024");
  // These would outlast the test's patience many times over.
  for (int turn = 0; turn < 40; ++turn) {
    slow.renameNode("last", "before" + std::to_string(turn));
    slow.addNode("Terrain::ThermalErosion", "last");
    slow.setParameter("last", "iterations", "2000");
    slow.join({"before" + std::to_string(turn)}, {"last"});
  }
  slow.join({"last"}, {"outputs"});
  startEditor(std::move(slow));
  ASSERT_TRUE(waitFor([&] { return previewer().task().isSlow(); }));

  const QPointF origin = canvas().view().origin;
  drag(middleOf(canvas()), middleOf(canvas()) + QPoint(50, 30), Qt::MiddleButton);
  EXPECT_EQ(canvas().view().origin, origin + QPointF(50, 30));
  EXPECT_TRUE(previewer().busy());
  press("Escape");
  EXPECT_TRUE(preview().value.empty());
  EXPECT_TRUE(previewer().stopped());
}

}  // namespace
}  // namespace coppice::test
