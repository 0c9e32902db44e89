#include "render/gl/api/state.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace coppice::detail::render::gl {
namespace {

int integerOf(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

std::string stringOf(GLenum name) {
  const GLubyte* text = glGetString(name);
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

bool namesSoftware(std::string_view renderer) {
  constexpr std::array names{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
  return std::ranges::any_of(
      names, [&](const char* name) { return renderer.find(name) != std::string_view::npos; });
}

std::vector<GLenum> extraEnablesOf(bool fixedFunction) {
  std::vector<GLenum> switches;
  if (fixedFunction) {
    switches = {GL_ALPHA_TEST, GL_POINT_SMOOTH, GL_POINT_SPRITE, GL_POLYGON_STIPPLE};
  }
  for (const auto& [extension, name] :
       {std::pair("GL_ARB_sample_shading", GL_SAMPLE_SHADING),
        std::pair("GL_EXT_depth_bounds_test", GL_DEPTH_BOUNDS_TEST_EXT),
        std::pair("GL_INTEL_conservative_rasterization", GL_CONSERVATIVE_RASTERIZATION_INTEL),
        std::pair("GL_NV_conservative_raster", GL_CONSERVATIVE_RASTERIZATION_NV)}) {
    if (epoxy_has_gl_extension(extension)) switches.push_back(name);
  }
  return switches;
}

void resetEnables() {
  for (const GLenum capability :
       {GL_BLEND, GL_COLOR_LOGIC_OP, GL_CULL_FACE, GL_DEPTH_CLAMP, GL_DEPTH_TEST,
        GL_FRAMEBUFFER_SRGB, GL_POLYGON_OFFSET_FILL, GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART,
        GL_PROGRAM_POINT_SIZE, GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
        GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_SCISSOR_TEST,
        GL_STENCIL_TEST, GL_TEXTURE_CUBE_MAP_SEAMLESS}) {
    glDisable(capability);
  }
  for (GLenum plane = 0; plane < 8; ++plane) glDisable(GL_CLIP_DISTANCE0 + plane);
  glEnable(GL_DITHER);
  glEnable(GL_MULTISAMPLE);
}

void resetRasterizer() {
  glBlendEquation(GL_FUNC_ADD);
  glBlendFunc(GL_ONE, GL_ZERO);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glCullFace(GL_BACK);
  glFrontFace(GL_CCW);
  glDepthFunc(GL_LESS);
  glDepthMask(GL_TRUE);
  glDepthRange(0, 1);
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  glPolygonOffset(0, 0);
  glPointParameterf(GL_POINT_FADE_THRESHOLD_SIZE, 1);
}

void resetBindings() {
  glUseProgram(0);
  glBindVertexArray(0);
  for (const GLenum target : {GL_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER}) {
    glBindBuffer(target, 0);
  }
  for (GLuint index = 0; index <= unit::scratch; ++index) glBindSampler(index, 0);
  glActiveTexture(GL_TEXTURE0);
}

void resetPixelLayout() {
  for (const GLenum name :
       {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS, GL_PACK_SWAP_BYTES,
        GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SWAP_BYTES}) {
    glPixelStorei(name, 0);
  }
  glPixelStorei(GL_PACK_ALIGNMENT, 4);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
  glClampColor(GL_CLAMP_READ_COLOR, GL_FIXED_ONLY);
}

void resetFixedFunction(float maxPointSize) {
  glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_FIXED_ONLY);
  glPointParameterf(GL_POINT_SIZE_MIN, 0);
  glPointParameterf(GL_POINT_SIZE_MAX, maxPointSize);
  glPixelTransferi(GL_MAP_COLOR, GL_FALSE);
  for (const GLenum scale : {GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE, GL_ALPHA_SCALE}) {
    glPixelTransferf(scale, 1);
  }
  for (const GLenum bias : {GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_ALPHA_BIAS}) {
    glPixelTransferf(bias, 0);
  }
}

void resetToDefaults(const Capabilities& capabilities) {
  resetEnables();
  resetRasterizer();
  resetBindings();
  resetPixelLayout();
  for (const GLenum name : capabilities.extraEnables) glDisable(name);
  if (capabilities.packInvert) glPixelStorei(GL_PACK_INVERT_MESA, 0);
  if (capabilities.fixedFunction) resetFixedFunction(capabilities.maxPointSize);
}

}  // namespace

Capabilities queryCapabilities() {
  Capabilities result;
  Device& device = result.device;
  device.version = stringOf(GL_VERSION);
  if (device.version.empty()) throw UsageError("no OpenGL context is current on this thread");
  if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33) {
    throw Error(
        fmt::format("the renderer needs OpenGL 3.3, and this context has {}", device.version));
  }
  device.name = stringOf(GL_RENDERER);
  device.software = namesSoftware(device.name);
  device.maxSamples = std::max(1, std::min(integerOf(GL_MAX_COLOR_TEXTURE_SAMPLES),
                                           integerOf(GL_MAX_DEPTH_TEXTURE_SAMPLES)));
  device.maxSize = integerOf(GL_MAX_TEXTURE_SIZE);

  result.clipControl = epoxy_has_gl_extension("GL_ARB_clip_control");
  result.sampleMasks = epoxy_has_gl_extension("GL_ARB_sample_shading");
  result.fixedFunction =
      (integerOf(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
  result.extraEnables = extraEnablesOf(result.fixedFunction);
  result.packInvert = epoxy_has_gl_extension("GL_MESA_pack_invert");
  if (result.fixedFunction) {
    std::array<float, 2> range{};
    glGetFloatv(GL_ALIASED_POINT_SIZE_RANGE, range.data());
    result.maxPointSize = range[1];
  }
  result.maxBufferTexels = static_cast<std::size_t>(integerOf(GL_MAX_TEXTURE_BUFFER_SIZE));
  if (!device.software && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic")) {
    result.anisotropy = static_cast<float>(std::min(8, integerOf(GL_MAX_TEXTURE_MAX_ANISOTROPY)));
  }
  return result;
}

StateScope::StateScope(const Capabilities& capabilities)
    : capabilities_(&capabilities),
      drawFramebuffer_(integerOf(GL_DRAW_FRAMEBUFFER_BINDING)),
      readFramebuffer_(integerOf(GL_READ_FRAMEBUFFER_BINDING)) {
  glGetIntegerv(GL_VIEWPORT, viewport_.data());
  // Errors left by the program are not ours to report. A lost context gives them without end.
  int flagsLeft = 8;
  while (flagsLeft > 0 && glGetError() != GL_NO_ERROR) --flagsLeft;

  resetToDefaults(capabilities);
  // Without this, such a profile rounds the sizes of points, or makes them discs.
  if (capabilities.fixedFunction) glEnable(GL_POINT_SPRITE);
  glDisable(GL_DITHER);
  glEnable(GL_PROGRAM_POINT_SIZE);
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glDepthFunc(GL_GEQUAL);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  if (capabilities.clipControl) glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
}

StateScope::~StateScope() {
  resetToDefaults(*capabilities_);
  if (capabilities_->clipControl) glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawFramebuffer_);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, readFramebuffer_);
  glViewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
}

void setRasterState(DepthUse depth, Blending blending) {
  setEnabled(GL_DEPTH_TEST, depth != DepthUse::None);
  glDepthMask(depth == DepthUse::TestAndWrite ? GL_TRUE : GL_FALSE);
  setEnabled(GL_BLEND, blending != Blending::None);
  glBlendEquation(blending == Blending::Min ? GL_MIN : GL_FUNC_ADD);
}

void throwIfFailed() {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY) throw DeviceFailure("the graphics device is out of memory");
  if (error != GL_NO_ERROR) {
    throw DeviceFailure(fmt::format("OpenGL reported the error {:#06x}", error));
  }
}

}  // namespace coppice::detail::render::gl
