#ifdef COPPICE_WITH_OPENGL

#include <array>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>

#include <epoxy/egl.h>
#include <malloc.h>

#include "coppice/core/file.h"
#include "coppice/scene/shader_material.h"

#include "render/gl/api/target.h"
#include "render/gl/context/headless_context.h"
#include "render/stage.h"
#include "support/scoped_variable.h"

namespace coppice::test {
namespace {

/// Stands in for a window's context, which the program owns.
class OwnContext : public testing::Test {
 protected:
  void SetUp() override { scene_.root().add<Shape>(quadMesh(1), unlit(Color(0.5, 0, 1))); }

  static glm::ivec4 readPixel(int x, int y) {
    std::array<std::uint8_t, 4> bytes{};
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
    return {bytes[0], bytes[1], bytes[2], bytes[3]};
  }

  detail::render::gl::HeadlessContext context_{false};
  detail::render::gl::HeadlessContext::Current current_{context_};
  Scene scene_;
};

class OwnContextAndDevice : public OwnContext, public testing::WithParamInterface<const char*> {};

INSTANTIATE_TEST_SUITE_P(On, OwnContextAndDevice, testing::Values("cpu", "opengl"));

TEST_P(OwnContextAndDevice, DrawsSrgbIntoAnyFramebufferWhateverTheState) {
  Renderer renderer(Context::Current, GetParam());
  RenderOptions options = plainOptions();
  options.view->worldFromCamera[3].y = -0.5;
  options.background = Rgba(1, 1, 1, 0.2);
  for (const GLenum format : {GL_RGBA8, GL_SRGB8_ALPHA8}) {
    detail::render::gl::Target window;
    window.bind({.size = options.size, .colors = {format}});
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glEnable(0);  // An error of the program's own.

    EXPECT_EQ(renderer.draw(scene_, options, window.framebuffer()).drawn, 1);
    EXPECT_EQ(readPixel(32, 50), glm::ivec4(188, 0, 255, 255));
    EXPECT_EQ(readPixel(32, 10), glm::ivec4(51));
    EXPECT_FALSE(glIsEnabled(GL_BLEND) || glIsEnabled(GL_DEPTH_TEST) || glIsEnabled(GL_CULL_FACE));
  }
  EXPECT_THAT([&] { renderer.draw(scene_, options, 999); }, throwsWith("framebuffer 999"));
}

TEST_P(OwnContextAndDevice, DrawsThroughACurvedLens) {
  Renderer renderer(Context::Current, GetParam());
  RenderOptions options = plainOptions();
  options.view = {lookAt({0, -0.4, 0.5}, {0, -0.4, 0}),
                  {.intrinsics = Intrinsics{16, 16, 31.5, 31.5, {64, 64}, {}, LensModel::Fisheye}}};
  detail::render::gl::Target window;
  window.bind({.size = options.size, .colors = {GL_RGBA8}});
  EXPECT_EQ(renderer.draw(scene_, options, window.framebuffer()).drawn, 1);
  EXPECT_EQ(readPixel(32, 44), glm::ivec4(188, 0, 255, 255));
  EXPECT_EQ(readPixel(32, 20), glm::ivec4(0, 0, 0, 255));
}

TEST_F(OwnContext, TheCpuDrawsUnlessOpenGlIsOnAGpuOrChosen) {
  const ScopedVariable variable("COPPICE_DEVICE", nullptr);
  const std::string openGl = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  const std::string cpu = Renderer("cpu").device().name;
  EXPECT_EQ(Renderer(Context::Current).device().name, gpuCount() > 0 ? openGl : cpu);
  variable.set("opengl");
  EXPECT_EQ(Renderer(Context::Current).device().name, openGl);
  variable.set("cpu");
  EXPECT_EQ(Renderer(Context::Current).device().name, cpu);
  if (gpuCount() > 0) return;
  EXPECT_THAT([] { Renderer(Context::Current, "gpu"); }, throwsWith("has no GPU, but " + openGl));
}

TEST_F(OwnContext, StaysCurrentAroundAHeadlessRenderer) {
  const ScopedVariable variable("COPPICE_DEVICE", "opengl");
  EGLContext own = eglGetCurrentContext();
  Renderer inOwn(Context::Current);
  const Picture before = inOwn.render(scene_, plainOptions());
  EXPECT_EQ(levelsBetween(renderImage(scene_, plainOptions()), before), 0);
  EXPECT_EQ(eglGetCurrentContext(), own);
  EXPECT_EQ(levelsBetween(inOwn.render(scene_, plainOptions()), before), 0);
}

int liveBuffersAndArrays() {
  int count = 0;
  for (GLuint name = 1; name < 50'000; ++name) count += glIsBuffer(name) + glIsVertexArray(name);
  return count;
}

TEST_F(OwnContext, ReplacingAMeshTenThousandTimesKeepsMemoryAndObjectsLevel) {
  Renderer renderer(Context::Current, "opengl");
  const auto shape = scene_.root().add<Shape>(quadMesh(), unlit(red));
  RenderOptions options = plainOptions();
  options.size = {2, 2};
  const auto replaceMesh = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      shape->setMesh(make<Mesh>(quadMesh()));
      renderer.render(scene_, options);
    }
  };
  replaceMesh(100);
  const int objects = liveBuffersAndArrays();
  const std::size_t heap = mallinfo2().uordblks;
  replaceMesh(10'000);
  EXPECT_EQ(liveBuffersAndArrays(), objects);
  EXPECT_LT(mallinfo2().uordblks, heap + 200'000);
}

TEST(Contexts, HeadlessSaysWhatItUsesAndLeavesNoneCurrent) {
  const Renderer renderer("opengl");
  EXPECT_EQ(renderer.device().software, gpuCount() == 0);
  EXPECT_FALSE(renderer.device().name.empty());
  EXPECT_EQ(eglGetCurrentContext(), EGL_NO_CONTEXT);
  EXPECT_THAT([] { Renderer{Context::Current}; }, throwsWith("no OpenGL context is current"));
}

[[noreturn]] void startWithoutDrivers() {
  setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/nonexistent", 1);
  unsetenv("COPPICE_DEVICE");
  Scene scene;
  const auto shape = scene.root().add<Shape>(quadMesh());
  Renderer renderer;
  renderer.render(scene, plainOptions());
  const auto material = make<ShaderMaterial>(ShaderSource{.fragment = "// Never compiled."});
  material->setName("slime");
  shape->setMaterial(material);
  try {
    renderer.render(scene, plainOptions());
  } catch (const Error& error) {
    std::fputs(error.what(), stderr);
    std::_Exit(1);
  }
  std::_Exit(0);
}

TEST(ContextsDeathTest, WithoutADriverTheErrorSaysWhatToInstall) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // A new process, with no driver loaded yet.
  EXPECT_EXIT(startWithoutDrivers(), testing::ExitedWithCode(1),
              "material \"slime\".*OpenGL cannot start.*install libegl1");
}

TEST(ContextsDeathTest, WithoutLibEglTheErrorSaysWhatToInstall) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  // The new process finds an empty file in the library's place. It runs these lines too.
  std::optional<ScratchFolder> folder;
  const char* inherited = std::getenv("LD_LIBRARY_PATH");
  const std::string searchPath = inherited != nullptr ? inherited : "";
  if (searchPath.find("coppice-test-") == std::string::npos) {
    writeFile(folder.emplace() / "libEGL.so.1", "");
    setenv("LD_LIBRARY_PATH", (folder->path().string() + ":" + searchPath).c_str(), 1);
  }
  EXPECT_EXIT(startWithoutDrivers(), testing::ExitedWithCode(1),
              "libEGL.so.1 cannot be loaded.*install libegl1");
  setenv("LD_LIBRARY_PATH", searchPath.c_str(), 1);
}

}  // namespace
}  // namespace coppice::test

#endif
