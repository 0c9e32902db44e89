#include <chrono>

#ifdef COPPICE_WITH_QT
#include <QApplication>
#include <QHBoxLayout>

#include "coppice/qt/scene_widget.h"
#endif
#include "coppice/viewer/viewer.h"

#include "manual/manual.h"
#include "support/x_display.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace coppice::test {
namespace {

constexpr Size wholeWindow{1280, 720};

std::optional<int> statusOf(Process& process) {
  eventually([&] { return process.status().has_value(); });
  return process.status();
}

TEST_F(Manual, ProgramsWithoutAWindowRun) {
  Process frame({programFolder() / "manual_frame_1"});
  Process island({programFolder() / "manual_installing_1", "island.xml"});
  EXPECT_EQ(statusOf(frame), 0);
  EXPECT_EQ(statusOf(island), 0);
  const Vec4f middle = readImage("island.png").pixel(320, 200);
  EXPECT_GT(std::abs(middle.r - middle.b), 0.02) << "land or sea, and not the grey background";
}

TEST_F(Manual, TheReadmesProgramRunsUntilEscape) {
  useOwnDisplay();
  Process program({programFolder() / "manual_readme_1"});
  xdotool("search --sync --onlyvisible --name Coppice windowfocus --sync key Escape");
  EXPECT_EQ(statusOf(program), 0);
  EXPECT_EQ(readImage("ships.png").size(), wholeWindow);
}

void showAShip() {
#include "windows_1.inc"
  EXPECT_GT(countContents(hub).triangles, 0U);
}

TEST_F(Manual, WindowsShowsAShipUntilEscape) {
  useOwnDisplay();
  const Process person({"xdotool", "search", "--sync", "--onlyvisible", "--name", "Coppice",
                        "windowfocus", "--sync", "key", "Escape"});
  showAShip();
}

TEST_F(Manual, WindowsHandlesTheMouse) {
  useOwnDisplay();
  const auto lever = scene.root().add<Shape>(boxMesh());
  double pulled = 0;
  const auto pull = [&](double pixels) { pulled += pixels; };
  Viewer viewer(scene, {.size = {200, 200}});
#include "windows_2.inc"
  viewer.step();
  const View before = viewer.view();
  xdotool("mousemove 100 100 mousedown 1 mousemove 100 130 mouseup 1");

  struct Simulation {
    std::function<void()> advance;
  };
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  const Simulation simulation{[&] {
    if (pulled == 30 || std::chrono::steady_clock::now() > deadline) viewer.close();
  }};
#include "windows_3.inc"
  EXPECT_EQ(pulled, 30);
  EXPECT_EQ(viewer.view().worldFromCamera, before.worldFromCamera);
}

TEST_F(Manual, RenderingDrawsIntoTheProgramsWindow) {
  useOwnDisplay();
  const Size pixels{64, 48};
  ASSERT_TRUE(glfwInit());
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  GLFWwindow* window = glfwCreateWindow(pixels.width, pixels.height, "", nullptr, nullptr);
  glfwMakeContextCurrent(window);
  const Color green(0, 1, 0);
  scene.root().add<Shape>(boxMesh({9, 9, 1}), make<UnlitMaterial>(green));
  const View view{.worldFromCamera = lookAt({0, 0, 2}, {0, 0, 0})};
  const std::uint32_t framebuffer = 0;
  {
#include "rendering_2.inc"
    glfwSwapBuffers(window);
    EXPECT_TRUE(eventually([&] { return pixelsOf(screenshot(pixels), green) == 64 * 48; }));
  }
  glfwDestroyWindow(window);
}

#ifdef COPPICE_WITH_QT
TEST_F(Manual, WindowsPutsAWidgetInALayout) {
  useOwnDisplay();
  std::string name = "manual";
  char* arguments = name.data();
  int count = 1;
  const QApplication application(count, &arguments);
  QWidget window;
  auto* layout = new QHBoxLayout(&window);
  scene.root().add<Shape>(boxMesh());
#include "windows_4.inc"
  std::uint64_t triangles = 0;
  widget->setRenderOptions({.shadows = false});
  widget->onDrawn([&](const FrameStats& stats) { triangles = stats.triangles; });
  window.show();
  EXPECT_TRUE(eventually([&] {
    QApplication::processEvents();
    return triangles == 12;
  }));
}
#endif

}  // namespace
}  // namespace coppice::test
