#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "coppice/core/error.h"
#include "coppice/render/device.h"

#include "render/gl/api/objects.h"

namespace coppice::detail::render::gl {

struct Capabilities {
  Device device;
  bool clipControl = false;
  bool sampleMasks = false;    ///< A shader can choose the samples that it covers.
  bool fixedFunction = false;  ///< A compatibility profile, with old state that shaders still obey.
  /// The `glEnable` states of this profile and its extensions that could change a picture.
  std::vector<GLenum> extraEnables;
  bool packInvert = false;
  float maxPointSize = 1;
  float anisotropy = 1;  ///< 1 in software, where more is very slow.
  std::size_t maxBufferTexels = 0;
};

/// Of the current context. Throws unless it has OpenGL 3.3.
Capabilities queryCapabilities();

/// Sets up the state that every pass relies on, whatever the program had set. Afterwards the
/// framebuffers and the viewport are as they were, and all else is at OpenGL's defaults.
class StateScope {
 public:
  explicit StateScope(const Capabilities& capabilities);
  StateScope(const StateScope&) = delete;
  StateScope& operator=(const StateScope&) = delete;
  ~StateScope();

 private:
  const Capabilities* capabilities_;
  GLint drawFramebuffer_ = 0;
  GLint readFramebuffer_ = 0;
  std::array<GLint, 4> viewport_{};
};

enum class DepthUse { None, Test, TestAndWrite };
enum class Blending { None, Over, Min };

/// Depth is reversed: 1 is near. `Over` takes premultiplied alpha.
void setRasterState(DepthUse depth, Blending blending);

/// After this, any upload since the last check may be missing.
class DeviceFailure : public Error {
 public:
  using Error::Error;
};

/// Throws a `DeviceFailure` if OpenGL has reported an error within the present `StateScope`.
void throwIfFailed();

}  // namespace coppice::detail::render::gl
