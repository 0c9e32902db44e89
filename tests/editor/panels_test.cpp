#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QListWidget>
#include <QTableView>
#include <QTreeWidget>

#include "coppice/qt/scene_widget.h"

#include "editor/artist.h"
#include "editor/graphs.h"

namespace coppice::test {
namespace {

using EditorPanels = Artist;

TEST(EditorPreview, ShowsDataWithoutTheSrgbCurve) {
  const ImageData floats({1, 1}, 3, Array<float>{0.5F, 0.5F, 1});
  EXPECT_EQ(editor::pictureOf(floats.as(ImageKind::Data)).pixel(0, 0), qRgb(128, 128, 255));
  EXPECT_EQ(editor::pictureOf(floats.as(ImageKind::Colors)).pixel(0, 0), qRgb(188, 188, 255));
}

TEST_F(EditorPanels, ThePreviewIsListedPickedAndHidden) {
  startEditor(movedBox(engine_));
  preview();
  const QAbstractItemModel& table = *inDock<QTableView>("Attributes").model();
  ASSERT_TRUE(waitFor([&] { return table.rowCount() == 8; }));
  EXPECT_THAT(table.index(0, 0).data().toString().toStdString(),
              testing::MatchesRegex("[23].500  -?0.500  -?0.500"));

  const auto& tree = inDock<QTreeWidget>("Scene");
  auto& view = static_cast<SceneWidget&>(inDock<QOpenGLWidget>("Preview"));
  const QPoint middle = view.grabFramebuffer().rect().center();
  click(middleOf(view));
  ASSERT_TRUE(waitFor([&] { return !tree.selectedItems().empty(); }));
  const QRect row = tree.visualItemRect(tree.selectedItems()[0]);
  click(pointIn(*tree.viewport(), {row.topLeft(), QSize(20, row.height())}));
  const QImage picture = view.grabFramebuffer();
  EXPECT_EQ(picture.pixel(middle), picture.pixel(0, 0));
}

TEST_F(EditorPanels, AProblemLeadsToItsNodeAndTheLibraryAddsOne) {
  proc::Graph faulty = movedBox(engine_);
  faulty.addProcedure("inner");
  faulty.edit("inner");
  faulty.addNode("Core::Repeat", "aimless");
  faulty.edit({});
  startEditor(std::move(faulty));
  EXPECT_EQ(preview().bounds.center().x, 3) << "the error is not behind the output";

  const auto& problems = inDock<QListWidget>("Problems");
  click(pointIn(*problems.viewport(), problems.visualItemRect(problems.item(0))));
  EXPECT_EQ(graph().editedProcedure(), "inner");
  EXPECT_EQ(document().selection().active, "aimless");

  const auto& procedures = inDock<QListWidget>("Procedures");
  click(pointIn(*procedures.viewport(), procedures.visualItemRect(procedures.item(0))));
  click(middleOf(inDock<QLineEdit>("Nodes")));
  type("grid");
  press("Return");
  EXPECT_EQ(graph().editedProcedure(), "");
  EXPECT_EQ(graph().node(document().selection().active).type, "Mesh::Grid");

  const std::string grid = document().selection().active;
  press("Shift+V");
  set({grid, "columns"}, "2000000000");
  preview();
  EXPECT_EQ(previewer().report().failedNode, grid);
}

TEST_F(EditorPanels, TheTimeReachesTheGraph) {
  proc::Graph clock(engine_);
  clock.join({clock.addNode("Core::time")}, {"outputs"});
  startEditor(std::move(clock));
  EXPECT_EQ(preview().text, "0");
  click(middleOf(inDock<QDoubleSpinBox>("Time")));
  press("Ctrl+A");
  type("2.5");
  press("Return");
  EXPECT_EQ(preview().text, "2.5");
}

}  // namespace
}  // namespace coppice::test
